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
//! | Name | Player |
//! |---|---|
//! | `random`, `greedy` | [`Random`](reversi_search::player::Random) and [`Greedy`](reversi_search::player::Greedy) |
//! | `gain[:OPTIONS]` | [`Gain`](reversi_search::player::Gain), with `depth`, `corner`, `near` and `edge` |
//! | `engine[:OPTIONS]` | A searcher, with `skill`, `level`, `depth`, `time`, `nodes`, `selectivity`, `exact`, `eval`, `threads`, `hash`, `book` and `variety` |
//! | `expr:FILE` | A [`TreePlayer`](crate::evolve::TreePlayer). The tree may stand in place of the file |
//! | `gtp:COMMAND LINE` | A [`GtpPlayer`](crate::arena::GtpPlayer) |
//!
//! Options are `KEY=VALUE`, with commas between them. The bundled evaluators and book are those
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
