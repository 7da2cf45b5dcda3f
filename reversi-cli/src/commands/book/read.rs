use anyhow::Result;
use reversi_core::{Board, Move, Position, Square};
use reversi_search::book::{Book, BookMove};
use serde_json::json;

use crate::{
    Status, book,
    input::InputArg,
    output::{self, OutputArgs, json_score},
};

#[derive(clap::Args)]
struct Source {
    /// A book file, or `bundled`
    #[arg(long, value_name = "FILE", default_value = "bundled")]
    book: String,
}

#[derive(clap::Args)]
pub(super) struct ShowArgs {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    source: Source,
}

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn show(args: &ShowArgs) -> Result<Status> {
    let book = book::load(&args.source.book)?;
    args.input.for_each(|item| {
        let position = item.record.position();
        if args.output.json { print_json(&book, position) } else { print_table(&book, position) }?;
        Ok(Status::Success)
    })
}

fn print_json(book: &Book, position: Position) -> std::io::Result<()> {
    let describe = |choice: &BookMove| {
        json!({
            "move": choice.square(),
            "value": json_score(choice.value()),
            "depth": choice.depth(),
            "games": choice.games(),
            "leaves_book": choice.leaves_book(),
        })
    };
    let moves = Vec::from_iter(book.moves(position.board()).iter().map(describe));
    let value = book.value(position.board()).map(json_score);
    let others = other_moves(book, position.board());
    output::print(
        json!({ "position": position, "value": value, "moves": moves, "other_moves": others }),
    )
}

/// The legal squares that the book has no value for.
fn other_moves(book: &Book, board: Board) -> Vec<Square> {
    let known = book.moves(board);
    let is_unknown = |&square: &Square| known.iter().all(|choice| choice.square() != square);
    board.legal_squares().into_iter().filter(is_unknown).collect()
}

fn print_table(book: &Book, position: Position) -> std::io::Result<()> {
    let (board, turn) = (position.board(), position.turn());
    match book.value(board) {
        None => return output::print(format_args!("{position}: not in the book")),
        Some(value) if board.must_pass() => {
            return output::print(format_args!("{position}: {value} for {turn}, who must pass"));
        }
        Some(value) => output::print(format_args!("{position}: {value} for {turn}"))?,
    }
    output::print("move    value  depth    games")?;
    book.moves(board).iter().try_for_each(|choice| {
        let (square, value, depth, games) =
            (choice.square(), choice.value(), choice.depth(), choice.games());
        let remark = if choice.leaves_book() { "  leaves the book" } else { "" };
        output::print(format_args!("{square:4}  {value:7}  {depth:5}  {games:7}{remark}"))
    })?;
    other_moves(book, board)
        .into_iter()
        .try_for_each(|square| output::print(format_args!("{square:4}{:27}not in the book", "")))
}

pub(super) fn export(args: &ExportArgs) -> Result<Status> {
    let book = book::load(&args.source.book)?;
    args.input.for_each(|item| {
        let lead_in = item.record.into_game();
        for line in book.lines(lead_in.position()) {
            let mut game = lead_in.clone();
            line.moves().try_for_each(|played: Move| game.play(played))?;
            output::print(game)?;
        }
        Ok(Status::Success)
    })
}

pub(super) fn check(args: &CheckArgs) -> Result<Status> {
    let (name, book) = (&args.source.book, book::load(&args.source.book)?);
    let (positions, faults) = (book.len(), book.check());
    let statuses = faults.iter().map(|fault| output::complain(format_args!("{name}: {fault}")));
    let status = statuses.max().unwrap_or(Status::Success);
    if args.output.json {
        output::print(json!({ "positions": positions, "faults": faults.len() }))?;
    } else {
        output::print(format_args!("{positions} positions, {} with a fault", faults.len()))?;
    }
    Ok(status)
}
