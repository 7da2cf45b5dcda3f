use reversi_core::{Color, Rules};
use svg::node::element::{Group, Line, Polygon, Polyline, Title};

use super::{Picture, dot, label, rectangle};
use crate::analysis::{Analysis, JudgedMove};

const WIDTH: f64 = 860.0;
const HEIGHT: f64 = 400.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = HEIGHT - 58.0;

const MISTAKE: &str = "#f08c00";
const TURNING_POINT: &str = "#e03131";
const LOSING_MOVE: &str = "#7048e8";

/// Maps plies and Black's scores onto the page.
struct Axes {
    plies: f64,
    /// The score at the top edge.
    reach: f64,
}

impl Axes {
    fn x(&self, ply: usize) -> f64 {
        (LEFT + (RIGHT - LEFT) * ply as f64 / self.plies).round()
    }

    fn y(&self, score: f64) -> f64 {
        ((TOP + BOTTOM - (BOTTOM - TOP) * score / self.reach) / 2.0).round()
    }
}

pub(super) fn draw(analysis: &Analysis<impl Rules>) -> Picture {
    let moves = analysis.moves();
    let widest = moves.iter().map(|judged| for_black(judged).abs()).fold(8.0, f64::max);
    let axes = Axes {
        plies: moves.last().map_or(1, JudgedMove::ply) as f64,
        reach: 8.0 * (widest / 8.0).ceil(),
    };

    let mut content = Group::new()
        .add(label(LEFT, 28.0, "start", analysis.title()).set("font-size", 17))
        .add(label(LEFT, 50.0, "start", "Discs for Black after each move").set("fill", "#555"));
    if let Some(first) = moves.iter().rev().take_while(|judged| judged.is_exact()).last() {
        let from = axes.x(first.ply() - 1);
        content = content.add(rectangle(from, TOP, RIGHT - from, BOTTOM - TOP, "#e7f5ff"));
    }
    content = content.add(
        label(RIGHT, 50.0, "end", "dashed: estimated; solid on blue: proved")
            .set("fill", "#1971c2"),
    );
    if let Some(opening) = analysis.opening() {
        content = content.add(label(RIGHT, HEIGHT - 12.0, "end", format!("opening: {opening}")));
    }
    content = content.add(grid(&axes)).add(curve(moves, &axes));
    for judged in moves.iter().filter(|judged| judged.is_mistake() || judged.is_losing_move()) {
        content = content.add(mark(judged, &axes));
    }
    for (x, color, meaning) in [
        (LEFT, MISTAKE, "mistake"),
        (LEFT + 90.0, TURNING_POINT, "turning point"),
        (LEFT + 210.0, LOSING_MOVE, "losing move"),
    ] {
        content = content.add(dot(x + 5.0, HEIGHT - 17.0, 5.0, color)).add(label(
            x + 15.0,
            HEIGHT - 12.0,
            "start",
            meaning,
        ));
    }
    Picture { content, width: WIDTH, height: HEIGHT }
}

fn for_black(judged: &JudgedMove<impl Rules>) -> f64 {
    judged.score_for(Color::Black).discs()
}

fn grid(axes: &Axes) -> Group {
    let mut grid = Group::new().set("fill", "#555");
    for score in (-4..=4).map(|step| f64::from(step) * axes.reach / 4.0) {
        let (y, stroke) = (axes.y(score), if score == 0.0 { "#555" } else { "#ddd" });
        let rule = Line::new().set("x1", LEFT).set("x2", RIGHT).set("y1", y).set("y2", y);
        let text = if score == 0.0 { "0".into() } else { format!("{score:+}") };
        grid = grid.add(rule.set("stroke", stroke)).add(label(LEFT - 8.0, y + 4.0, "end", text));
    }
    let ticks = (0..=axes.plies as usize).step_by(if axes.plies > 100.0 { 20 } else { 5 });
    ticks.fold(grid, |grid, ply| grid.add(label(axes.x(ply), BOTTOM + 20.0, "middle", ply)))
}

fn curve(moves: &[JudgedMove<impl Rules>], axes: &Axes) -> Group {
    let points = Vec::from_iter(
        moves.iter().map(|judged| (axes.x(judged.ply()), axes.y(for_black(judged)))),
    );
    let on_axis =
        [points.last(), points.first()].into_iter().flatten().map(|&(x, _)| (x, axes.y(0.0)));
    let area = Vec::from_iter(points.iter().copied().chain(on_axis));
    let line = |points: &[(f64, f64)]| {
        let line = Polyline::new().set("points", points.to_vec()).set("fill", "none");
        line.set("stroke", "#222").set("stroke-width", 2)
    };
    let estimated = moves.iter().rposition(|judged| !judged.is_exact()).map_or(0, |last| last + 1);
    Group::new()
        .add(Polygon::new().set("points", area).set("opacity", 0.12))
        .add(line(&points[..points.len().min(estimated + 1)]).set("stroke-dasharray", "5 4"))
        .add(line(&points[estimated..]))
}

fn mark(judged: &JudgedMove<impl Rules>, axes: &Axes) -> Group {
    let (x, y) = (axes.x(judged.ply()), axes.y(for_black(judged)));
    let (played, best) = (judged.played().played(), judged.best().played());
    let color = match (judged.is_losing_move(), judged.is_turning_point()) {
        (true, _) => LOSING_MOVE,
        (_, true) => TURNING_POINT,
        _ => MISTAKE,
    };
    let about = if judged.is_exact() { "" } else { "about " };
    // Black's mistakes send the curve down, which leaves room below it.
    let beside = if judged.color() == Color::Black { y + 19.0 } else { y - 10.0 };
    let beside = if beside > BOTTOM + 4.0 { y - 10.0 } else { beside };
    Group::new()
        .add(Title::new(format!(
            "{}. {played} loses {about}{:.1} discs; {best} is best",
            judged.ply(),
            judged.loss().discs()
        )))
        .add(dot(x, y, 5.0, color))
        .add(label(x, beside, "middle", played).set("fill", color).set("font-size", 12))
}
