//! Reading and writing files of Reversi (Othello) games and positions.
//!
//! A [`Reader`] tells each record's format from its content. It reads transcripts, diagrams, OBF,
//! GGF, PGN, SGF, FEN, CSV and WTHOR, and what Othello Quest, Othello Sensei, Egaroucid and
//! Logistello save. A [`Format`] writes a record.
//!
//! ```
//! use reversi_formats::{Format, Reader};
//!
//! // `Reader::open` reads a file.
//! let pgn = "[Event \"club night\"]\n1. F5 D6 2. C3 *";
//! for entry in Reader::new(pgn.as_bytes()) {
//!     let entry = entry?;
//!     assert_eq!(entry.tags.event.as_deref(), Some("club night"));
//!     assert_eq!(Format::Transcript.display(&entry.record, &entry.tags).to_string(), "f5d6c3");
//! }
//! # Ok::<_, reversi_formats::ReadError>(())
//! ```
//!
//! - [`Input`] reads whatever a user points to: a file, standard input, or the text itself.
//! - [`PositionRows`] exports every position of a game, for machine learning.
//! - [`text`] makes other people's text safe to read and to print.

// Each layer of the reader uses only those before it: `parts`, `formats`, `free_form`, `detection`.
mod conversion;
mod detection;
mod entry;
mod error;
mod format;
mod formats;
mod free_form;
mod input;
mod input_format;
mod parts;
mod place;
mod positions;
mod reader;
mod records;
mod tags;
pub mod text;

pub use conversion::{Conversion, ParseConversionError};
pub use entry::{Entry, Warning};
pub use error::{MAX_RECORD_BYTES, ReadError, ReadErrorKind};
pub use format::Format;
pub use formats::wthor::WthorNames;
pub use input::Input;
pub use input_format::InputFormat;
pub use place::Place;
pub use positions::PositionRows;
pub use reader::Reader;
pub use records::Records;
pub use tags::{Ending, GameResult, Tags, TimeLeft};
