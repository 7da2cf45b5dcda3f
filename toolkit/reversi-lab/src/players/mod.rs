//! Players by name, such as `engine:depth=8`, as the command line writes them.
//!
//! ```
//! use reversi_core::Game;
//! use reversi_lab::players::Roster;
//! use reversi_search::player::{Gain, Player, Turn};
//!
//! let mut roster = Roster::default();
//! roster.register("careful", |_options| Ok(Gain::new(6)));
//!
//! for name in ["engine:depth=2,eval=classic", "careful"] {
//!     let mut player = roster.entrant(&roster.parse(name)?)?.make_player()?;
//!     player.choose(&Turn::new(&Game::new()).unwrap())?;
//! }
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/matches.md` lists the built-in names and their options. The bundled evaluators and book are those
//! that your program embeds through the features of `reversi-eval` and `reversi-search`.
//!
//! A name can run a program or read a file. Before you use one from a stranger, look at
//! [`PlayerSpec::is_external`] and [`PlayerSpec::files`].

mod error;
mod options;
mod roster;
mod spec;
mod standard;

pub use error::SpecError;
pub use options::{parse_clock, parse_discs};
pub use roster::Roster;
pub use spec::PlayerSpec;
