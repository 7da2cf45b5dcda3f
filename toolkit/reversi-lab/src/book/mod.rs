//! Building, growing and saving an [opening book](reversi_search::book).
//!
//! ```
//! use reversi_core::Game;
//! use reversi_eval::Linear;
//! use reversi_lab::book::Author;
//! use reversi_search::{Limits, book::Book};
//!
//! let mut book = Book::default();
//! let author = Author::new(Linear::classic(), Limits::default().with_depth(4), 1)?;
//! author.learn(&mut book, &"f5d6c3d3c4".parse::<Game>()?);
//! while book.len() < 50 {
//!     author.grow(&mut book);
//! }
//! assert!(book.check().is_empty());
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod author;
mod exits;
mod file;
mod games;
mod growth;

pub use author::{Author, AuthorError};
pub use file::BookFile;
pub use games::GameCounts;
