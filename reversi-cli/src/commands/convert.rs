use std::{
    fmt::Write as _,
    io::{self, BufWriter, Write},
};

use anyhow::{Context, Result};
use reversi_core::{
    record::{AnyRecord, Format, PositionRows, Record},
    sized,
};

use crate::{
    Status,
    input::{self, Item},
    output,
    selection::GamesArgs,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// transcript, obf, ggf, pgn, sgf, or csv for a table of every position
    #[arg(long, value_name = "FORMAT", value_parser = parse_form)]
    to: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Records(Format),
    Positions,
}

fn parse_form(text: &str) -> Result<Form> {
    let table = text.eq_ignore_ascii_case("csv").then_some(Form::Positions);
    let form = text.parse().ok().map(Form::Records).or(table);
    form.context("expected transcript, obf, ggf, pgn, sgf or csv")
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut out = BufWriter::new(io::stdout().lock());
    // On a terminal, the records themselves show the progress.
    let counter = (!io::IsTerminal::is_terminal(out.get_ref()))
        .then(|| output::progress("{human_pos} records"));
    // The formats write a character at a time, which a string takes faster than a stream.
    let mut text = String::new();
    if let Form::Positions = args.to {
        writeln!(out, "{}", PositionRows::HEADER)?;
    }
    let status = input::for_each(args.games.records()?, |Item { record, tags, place }| {
        text.clear();
        match (args.to, record) {
            (Form::Positions, record) => {
                let game = record.into_sized().into_game();
                write!(text, "{}", PositionRows::new(place.record(), &game, &tags))?
            }
            (Form::Records(to), AnyRecord::Standard(record)) => {
                writeln!(text, "{}", to.display(&record, &tags))?
            }
            // Bare moves read back with the same --size.
            (Form::Records(Format::Transcript), AnyRecord::Other(Record::Game(game)))
                if game.start() == sized::Position::start_sized(args.games.input.size)
                    && !game.history().is_empty() =>
            {
                writeln!(text, "{game}")?
            }
            (Form::Records(to), AnyRecord::Other(record)) => match to.display_sized(&record, &tags)
            {
                Some(written) => writeln!(text, "{written}")?,
                None => {
                    let fault = "this format has only the 8x8 board; use transcript, obf or ggf";
                    return Ok(output::complain(format_args!("{place}: {fault}")));
                }
            },
        }
        out.write_all(text.as_bytes())?;
        match &counter {
            Some(counter) => counter.inc(1),
            None => out.flush()?,
        }
        Ok(Status::Success)
    })?;
    out.flush()?;
    Ok(status)
}
