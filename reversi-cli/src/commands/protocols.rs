//! The commands that serve a GUI: `gtp` and `nboard`.

use std::{error::Error, io};

use anyhow::Result;
use reversi_core::{Game, sized::Size};
use reversi_eval::AnyEvaluator;
use reversi_lab::{
    book::{Author, BookFile},
    players::{PlayerSpec, Roster},
};
use reversi_protocol::{gtp, nboard};
use reversi_search::{Limits, book::Book, player::Skill};

use crate::{Status, book::BookArgs, engine::EngineArgs, limits::LimitArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(clap::Args)]
pub(crate) struct GtpArgs {
    /// Play as a person would, from 1 (beginner) to 20 (a strong engine)
    #[arg(long, value_name = "N", conflicts_with = "level")]
    skill: Option<Skill>,
    #[command(flatten)]
    common: Args,
}

pub(crate) fn gtp(GtpArgs { skill, common }: &GtpArgs) -> Result<Status> {
    let Args { limits, book, engine } = common;
    let limits = match skill {
        Some(skill) => limits.apply(skill.limits(Size::STANDARD)),
        None => limits.limits(),
    };
    let mut roster = Roster::default()
        .with_evaluator(engine.eval.named())
        .with_book(book.name())
        .with_variety(book.variety)
        .with_options(engine.options()?);
    let player =
        roster.entrant(&PlayerSpec::engine(limits, *skill, engine.threads.get()))?.make_player()?;
    gtp::Server::new(player).with_seed(book.seed()).serve(
        io::stdin(),
        io::stdout(),
        io::stderr(),
    )?;
    Ok(Status::Success)
}

pub(crate) fn nboard(Args { limits, book, engine }: &Args) -> Result<Status> {
    let searcher = engine.searcher()?;
    let learner = Learner {
        book: book.name().into(),
        evaluator: searcher.evaluator().clone(),
        threads: engine.threads.get(),
    };
    let server = nboard::Server::new(searcher, limits.limits())
        .with_book(crate::book::read(book.name())?, book.variety, book.seed())
        .with_learner(move |book, game, limits| learner.learn(book, game, limits));
    server.serve(io::stdin(), io::stdout(), io::stderr())?;
    Ok(Status::Success)
}

/// What NBoard's command `learn` needs.
struct Learner {
    /// The name that the user gave for the book.
    book: String,
    evaluator: AnyEvaluator,
    threads: usize,
}

impl Learner {
    /// A file takes each game at once, the bundled book keeps them only in memory, and `off` learns nothing.
    fn learn(
        &self,
        book: &mut Book,
        game: &Game,
        limits: &Limits,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        let author = || Author::new(self.evaluator.clone(), limits.clone(), self.threads);
        match self.book.as_str() {
            "off" => {}
            "bundled" => author()?.learn(book, game),
            // Another process may have changed the file, so it is read again.
            path => {
                let (file, mut latest) = BookFile::open(path)?;
                author()?.learn(&mut latest, game);
                file.save(&latest)?;
                *book = latest;
            }
        }
        Ok(())
    }
}
