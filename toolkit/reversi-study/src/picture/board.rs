use reversi_core::{
    Color, Rules, Sheet, SquareSet,
    sized::{Position, Square},
};
use svg::node::element::{Circle, Group};

use super::{Picture, dot, label, rectangle};

const CELL: f64 = 44.0;
const MARGIN: f64 = 28.0;

pub(super) fn draw(position: Position, last_move: Option<Square>) -> Picture {
    let legal = position.board().legal_squares();
    draw_squares(position, |mut content, square, x, y| {
        if let Some(color) = position.color_at(square) {
            content = content.add(disc(x, y, color));
        } else if legal.contains(square) {
            content = content
                .add(dot(x, y, 0.11 * CELL, &position.turn().to_string()).set("opacity", 0.5));
        }
        if last_move == Some(square) {
            content = content.add(dot(x, y, 0.1 * CELL, "#e03131"));
        }
        content
    })
}

pub(super) fn draw_sheet(sheet: &Sheet) -> Picture {
    draw_squares(sheet.end(), |content, square, x, y| match sheet.disc_at(square) {
        Some((color, Some(number))) => {
            let number = label(x, y + 5.0, "middle", number).set("fill", (!color).to_string());
            content.add(disc(x, y, color)).add(number.set("font-size", 15))
        }
        Some((color, None)) => content.add(disc(x, y, color)),
        None => content,
    })
}

/// The board with its coordinates and the position's caption. `fill` gets each square and its centre.
fn draw_squares(position: Position, fill: impl Fn(Group, Square, f64, f64) -> Group) -> Picture {
    let size = position.board().size().get();
    let (mut content, side) = (Group::new(), size as f64 * CELL + 2.0 * MARGIN);
    let center = |index: usize| MARGIN + (index as f64 + 0.5) * CELL;
    for (index, letter) in ('a'..).take(size).enumerate() {
        content = content.add(label(center(index), MARGIN - 9.0, "middle", letter));
        content = content.add(label(MARGIN - 13.0, center(index) + 5.0, "middle", index + 1));
    }
    for square in position.board().squares() {
        let (x, y) = (center(square.column()), center(square.row()));
        let felt = rectangle(x - CELL / 2.0, y - CELL / 2.0, CELL, CELL, "#2e8b57");
        content = fill(content.add(felt.set("stroke", "#14452b")), square, x, y);
    }

    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).count());
    let turn = if position.board().is_over() {
        "the game is over".into()
    } else {
        format!("{} to move", position.turn())
    };
    let caption = format!("black {black}, white {white}: {turn}");
    Picture {
        content: content.add(label(side / 2.0, side - 6.0, "middle", caption)),
        width: side,
        height: side + 8.0,
    }
}

fn disc(x: f64, y: f64, color: Color) -> Circle {
    dot(x, y, 0.41 * CELL, &color.to_string()).set("stroke", "#111")
}
