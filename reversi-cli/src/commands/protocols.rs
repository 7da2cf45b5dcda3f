//! The commands that serve a GUI: `gtp` and `nboard`.

use std::io::{self, Read};

use anyhow::Result;
use reversi_core::sized::Size;
use reversi_lab::book::learner;
use reversi_search::{
    book::{Book, BookPlayer},
    gtp, nboard,
    player::{Player, SearchPlayer, Skill, Skilled},
};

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

pub(crate) fn gtp(GtpArgs { skill, common }: &GtpArgs, input: impl Read) -> Result<Status> {
    let Args { limits, book, engine } = common;
    let player = |limits| anyhow::Ok(SearchPlayer::new(engine.searcher()?, limits));
    let player: Box<dyn Player> = match *skill {
        Some(skill) => {
            Box::new(Skilled::new(skill, player(limits.apply(skill.limits(Size::STANDARD)))?))
        }
        None => Box::new(player(limits.limits())?),
    };
    let name = if skill.is_none_or(Skill::knows_openings) { book.name() } else { "off" };
    let player = BookPlayer::new(Book::named(name)?, player).with_variety(book.variety);
    gtp::Server::new(player).with_seed(book.seed()).serve(input, io::stdout(), io::stderr())?;
    Ok(Status::Success)
}

pub(crate) fn nboard(args: &Args, input: impl Read + Send + 'static) -> Result<Status> {
    let (searcher, name) = (args.engine.searcher()?, args.book.name().to_owned());
    let (evaluator, threads) = (searcher.evaluator().clone(), args.engine.threads.get());
    let server = nboard::Server::new(searcher, args.limits.limits())
        .with_book(Book::named(&name)?, args.book.variety, args.book.seed())
        .with_learner(learner(name, evaluator, threads));
    server.serve(input, io::stdout(), io::stderr())?;
    Ok(Status::Success)
}
