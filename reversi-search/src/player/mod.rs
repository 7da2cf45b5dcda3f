//! Whatever plays games: the [`Player`] trait, and the players that need only a search.
//!
//! ```
//! use reversi_core::Game;
//! use reversi_search::player::{Gain, Player, Turn};
//!
//! let mut player = Gain::new(4);
//! let mut game = Game::new();
//! while let Some(turn) = Turn::next_in(&mut game) {
//!     let square = player.choose(&turn)?;
//!     game.play(square)?;
//! }
//! assert!(game.position().outcome().is_some());
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod gain;
mod gain_search;
mod gain_sized;
mod random;
mod search;
mod skill;
mod turn;

use std::error::Error;

pub use gain::{Bonuses, Gain, Greedy};
pub use random::Random;
use reversi_core::{Board, Game, Rules};
pub use search::SearchPlayer;
pub use skill::{Skill, SkillError, Skilled};
pub use turn::{NewGame, Turn};

use crate::{Cancel, Report};

/// Chooses moves. It is never asked for a pass, since that is no choice.
pub trait Player<B: Rules = Board>: Send {
    /// Gets ready for a game. This does not count as thinking time.
    ///
    /// For games to be repeatable, forget earlier ones here and take all
    /// randomness from [`NewGame::seed`].
    ///
    /// # Errors
    ///
    /// If the player cannot play.
    fn start_game(&mut self, _game: &NewGame) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Picks one of the legal squares.
    ///
    /// # Errors
    ///
    /// If the player cannot or will not go on.
    fn choose(&mut self, turn: &Turn<'_, B>) -> Result<B::Square, PlayerError>;

    /// Whether the last square that it chose came from an opening book.
    fn chose_from_book(&self) -> bool {
        false
    }

    /// The search behind the last square that it chose. There is none for a player that
    /// does not search, nor for a move that it had no choice in.
    fn last_report(&self) -> Option<&Report<B::Square>> {
        None
    }

    /// Thinks on the opponent's time, in a game where the opponent is to move.
    ///
    /// It returns soon after the handle is cancelled, or when there is no more to find out.
    /// Call it on another thread, and cancel it when the opponent has moved. If that was the
    /// move that it expected, the next [`choose`](Player::choose) builds on the work.
    fn ponder(&mut self, _game: &Game<B>, _cancel: &Cancel) {}
}

macro_rules! forward_player {
    ($pointer:ty) => {
        impl<B: Rules, P: Player<B> + ?Sized> Player<B> for $pointer {
            fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
                (**self).start_game(game)
            }

            fn choose(&mut self, turn: &Turn<'_, B>) -> Result<B::Square, PlayerError> {
                (**self).choose(turn)
            }

            fn chose_from_book(&self) -> bool {
                (**self).chose_from_book()
            }

            fn last_report(&self) -> Option<&Report<B::Square>> {
                (**self).last_report()
            }

            fn ponder(&mut self, game: &Game<B>, cancel: &Cancel) {
                (**self).ponder(game, cancel);
            }
        }
    };
}

forward_player!(Box<P>);
forward_player!(&mut P);

/// [`Random`], [`Greedy`] or [`Gain`] as a player on [boards of any size](reversi_core::sized).
#[derive(Clone, Debug, Default)]
pub struct AnySize<P>(pub P);

/// Why a [`Player`] has no move to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It gives the game up.
    #[error("resigned")]
    Resigned,
    /// It was cancelled before it had an answer.
    #[error("was cancelled")]
    Cancelled,
    /// Something broke. See [`PlayerError::failed`].
    #[error(transparent)]
    Failed(Box<dyn Error + Send + Sync>),
}

impl PlayerError {
    /// A failure with this cause, which may be any error or a message.
    pub fn failed(cause: impl Into<Box<dyn Error + Send + Sync>>) -> PlayerError {
        PlayerError::Failed(cause.into())
    }
}

impl From<crate::SetupError> for PlayerError {
    fn from(error: crate::SetupError) -> PlayerError {
        PlayerError::failed(error)
    }
}
