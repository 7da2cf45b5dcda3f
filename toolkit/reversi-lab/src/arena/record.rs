//! What is known of a finished game.

use std::{fmt, time::Duration};

use reversi_core::{Board, Color, DiscDiff, Game, Move, Outcome, Rules};

/// A game of a match, played out or forfeited.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord<B: Rules = Board> {
    pub(super) number: u64,
    /// Black first, here and in `thinking`.
    pub(super) players: [usize; 2],
    pub(super) thinking: [Thinking; 2],
    pub(super) game: Game<B>,
    pub(super) opening_moves: usize,
    pub(super) forfeit: Option<Forfeit>,
}

impl<B: Rules> GameRecord<B> {
    /// Its place in the whole match, from 0. Games `2n` and `2n + 1` are a pair.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The index of the entrant who had this colour.
    pub fn player(&self, color: Color) -> usize {
        self.players[color as usize]
    }

    /// The time that one side took.
    pub fn thinking(&self, color: Color) -> Thinking {
        self.thinking[color as usize]
    }

    /// The moves, the opening included.
    pub fn game(&self) -> &Game<B> {
        &self.game
    }

    /// How many of the moves the opening supplied.
    pub fn opening_moves(&self) -> usize {
        self.opening_moves
    }

    /// What ended the game, if it was not played out.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The result, on the board or by forfeit.
    pub fn outcome(&self) -> Outcome {
        match &self.forfeit {
            Some(forfeit) => Outcome::Win(!forfeit.color),
            None => self.game.position().outcome().expect("only a forfeit ends a game early"),
        }
    }

    /// One side's final margin, unless the game was forfeited.
    pub fn margin(&self, color: Color) -> Option<DiscDiff> {
        self.forfeit.is_none().then(|| self.game.position().final_score(color))
    }

    pub(super) fn has_pass(&self) -> bool {
        self.game.moves().any(|played| played == Move::Pass)
    }

    pub(super) fn half_points(&self, color: Color) -> usize {
        match self.outcome() {
            Outcome::Win(winner) if winner == color => 2,
            Outcome::Win(_) => 0,
            Outcome::Draw => 1,
        }
    }
}

/// The wall time that a player took to choose its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thinking {
    pub(super) total: Duration,
    pub(super) longest: Duration,
}

impl Thinking {
    /// The time for all moves.
    pub fn total(self) -> Duration {
        self.total
    }

    /// The time for the slowest move.
    pub fn longest(self) -> Duration {
        self.longest
    }

    pub(super) fn add(&mut self, other: Thinking) {
        self.total = self.total.saturating_add(other.total);
        self.longest = self.longest.max(other.longest);
    }
}

/// A loss off the board. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub(super) color: Color,
    pub(super) kind: ForfeitKind,
    pub(super) reason: String,
}

impl Forfeit {
    /// The side that lost.
    pub fn color(&self) -> Color {
        self.color
    }

    /// What it did.
    pub fn kind(&self) -> ForfeitKind {
        self.kind
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// The ways to lose off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForfeitKind {
    /// The player gave up.
    Resignation,
    /// It chose a square that the rules do not allow.
    IllegalMove,
    /// Its game clock ran out.
    Time,
    /// It crashed, hung, panicked or gave an answer that is no square.
    Failure,
}
