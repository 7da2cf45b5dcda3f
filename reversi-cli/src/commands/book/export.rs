//! A book as transcripts, or in another program's format.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use reversi_core::{Color, Game, Score};
use reversi_lab::{OutputFile, players::parse_discs};
use reversi_search::book::{Book, Format};
use reversi_study::repertoire::{Excerpt, Repertoire};

use super::Source;
use crate::{
    Status, book,
    input::{self, InputArg},
    output,
    wording::counted,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    source: Source,
    /// Make a repertoire for black or white, with one best move for that side
    #[arg(long, visible_alias = "color", value_name = "SIDE")]
    side: Option<Color>,
    /// Take only the replies that lose at most this much [default with --side: 2]
    #[arg(long, value_name = "DISCS", value_parser = parse_discs, default_value_if("side", clap::builder::ArgPredicate::IsPresent, "2"))]
    max_loss: Option<Score>,
    /// End the lines with this move of the game [default: where the book ends]
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// Write the whole book in this program's format
    #[arg(long, value_name = "FORMAT", requires = "out")]
    #[arg(conflicts_with_all = ["input", "side", "max_loss", "moves"])]
    to: Option<Program>,
    /// The file for --to, or - for standard output
    #[arg(long, value_name = "FILE", requires = "to")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Edax,
    Egaroucid,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    match (args.to, &args.out) {
        (Some(Program::Edax), Some(out)) => convert(&args.source.book, Format::Edax, out),
        (Some(Program::Egaroucid), Some(out)) => convert(&args.source.book, Format::Egaroucid, out),
        _ if args.side.is_none() && args.max_loss.is_none() && args.moves.is_none() => {
            all_lines(&book::read(&args.source.book)?, &args.input)
        }
        _ => excerpt(&book::read(&args.source.book)?, args),
    }
}

fn convert(name: &str, format: Format, out: &Path) -> Result<Status> {
    let out = output::claim(out, [Path::new(name)])?;
    let book = book::read(name)?;
    let spinner = output::spinner().with_message(format!("writing {format}'s format"));
    let bytes = book.to_bytes_as(format);
    match out {
        Some(path) => OutputFile::replace(path, &bytes).with_context(output::about(path))?,
        None => io::stdout().write_all(&bytes)?,
    }
    drop(spinner);
    output::print(format_args!("{} in {format}'s format", counted(book.len(), "position")))?;
    Ok(Status::Success)
}

fn all_lines(book: &Book, input: &InputArg) -> Result<Status> {
    input::for_each(input.standard_records()?, |record| {
        let lead_in = record.into_game();
        for line in book.lines(lead_in.position()) {
            let mut game = lead_in.clone();
            line.moves().try_for_each(|played| game.play(played))?;
            output::print(game)?;
        }
        Ok(())
    })
}

fn excerpt(book: &Book, args: &Args) -> Result<Status> {
    let mut excerpt = Excerpt::default();
    excerpt = args.side.into_iter().fold(excerpt, Excerpt::with_side);
    excerpt = args.max_loss.into_iter().fold(excerpt, Excerpt::with_max_loss);
    excerpt = args.moves.into_iter().fold(excerpt, Excerpt::with_moves);

    let mut repertoire = args.side.map(Repertoire::new);
    let (mut printed, mut cut_short) = (0, 0);
    let lead_ins = args.input.standard_records()?.map(|record| {
        let lead_in = record?.into_game();
        check_lead_in(book, excerpt, &lead_in).map(|()| lead_in)
    });
    let status = input::for_each(lead_ins, |lead_in| {
        for line in excerpt.lines(book, &lead_in) {
            output::print(&line)?;
            repertoire.iter_mut().for_each(|repertoire| repertoire.add(&line));
            printed += 1;
            cut_short += usize::from(excerpt.is_cut_short(&line));
        }
        Ok(())
    })?;

    let transcripts = counted(printed, "transcript");
    match repertoire.map(|repertoire| repertoire.line_count()) {
        _ if printed == 0 => {}
        None => output::note(transcripts),
        Some(lines) if lines == printed => output::note(counted(lines, "line") + " to learn"),
        Some(lines) => output::note(format_args!(
            "{} to learn, in {transcripts}: some transpose, or differ only in the last reply",
            counted(lines, "line")
        )),
    }
    if cut_short > 0 {
        output::note(format_args!(
            "the book ends early in {cut_short}, and may lack replies there; `book grow` adds them"
        ));
    }
    Ok(status)
}

fn check_lead_in(book: &Book, excerpt: Excerpt, lead_in: &Game) -> Result<()> {
    let has_lines = |excerpt: Excerpt| excerpt.lines(book, lead_in).next().is_some();
    ensure!(
        has_lines(Excerpt::default()),
        "the book has no move after {lead_in:#}; `book grow` adds it"
    );
    ensure!(has_lines(excerpt), "{lead_in} has as many moves as --moves allows");
    Ok(())
}
