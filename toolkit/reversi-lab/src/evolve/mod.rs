//! Genetic programming: breeding players that are [`Expression`](reversi_eval::Expression) trees.
//!
//! The defaults follow Malkovitch and Stolyarov's GP-Othello.
//!
//! ```
//! use reversi_lab::evolve::Evolution;
//!
//! let evolution = Evolution::default().with_population(20).with_generations(3);
//! let last = evolution.run(|generation| {
//!     println!("{}: {}", generation.number(), generation.best_fitness());
//!     Ok(())
//! })?;
//! println!("{}", last.best());
//! # Ok::<_, reversi_lab::evolve::EvolveError>(())
//! ```

mod breeding;
mod evolution;
mod fitness;
mod generation;

mod player;

pub use breeding::Breeding;
pub use evolution::{Evolution, EvolveError};
pub use fitness::Fitness;
pub use generation::Generation;
pub use player::TreePlayer;
