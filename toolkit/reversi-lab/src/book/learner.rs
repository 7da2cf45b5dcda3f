use std::error::Error;

use reversi_core::{Evaluator, Game};
use reversi_search::{Limits, book::Book};

use super::{Author, BookFile};

/// What an NBoard server's `with_learner` needs, for the book [of this name](Book::named).
///
/// A file takes each game at once, the bundled book keeps them only in memory, and `off` learns nothing.
pub fn learner<E: Evaluator + Clone>(
    name: String,
    evaluator: E,
    threads: usize,
) -> impl FnMut(&mut Book, &Game, &Limits) -> Result<(), Box<dyn Error + Send + Sync>> {
    move |book, game, limits| {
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
    }
}
