//! The commands that serve a GUI: `gtp` and `nboard`.

use std::io::{self, Read};

use anyhow::Result;
use reversi_lab::book::{Author, BookFile};
use reversi_search::{
    book::{Book, BookPlayer},
    gtp, nboard,
    player::SearchPlayer,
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

pub(crate) fn gtp(Args { limits, book, engine }: &Args, input: impl Read) -> Result<Status> {
    let player = SearchPlayer::new(engine.searcher()?, limits.limits());
    let player = BookPlayer::new(Book::named(book.name())?, player).with_variety(book.variety);
    gtp::Server::new(player).with_seed(book.seed()).serve(input, io::stdout(), io::stderr())?;
    Ok(Status::Success)
}

pub(crate) fn nboard(args: &Args, input: impl Read + Send + 'static) -> Result<Status> {
    let (searcher, name) = (args.engine.searcher()?, args.book.name().to_owned());
    let (evaluator, threads) = (searcher.evaluator().clone(), args.engine.threads.get());
    let server = nboard::Server::new(searcher, args.limits.limits())
        .with_book(Book::named(&name)?, args.book.variety, args.book.seed())
        .with_learner(move |book, game, limits| {
            let author = || Author::new(evaluator.clone(), limits.clone(), threads);
            match name.as_str() {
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
        });
    server.serve(input, io::stdout(), io::stderr())?;
    Ok(Status::Success)
}
