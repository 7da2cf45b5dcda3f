use std::{cmp::Ordering, time::Duration};

use reversi_core::{Color, Game, Outcome, Rules};

/// What a file says about a game, beside its moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tags {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or the place.
    pub event: Option<String>,
    /// As it was written, since files spell dates in many ways.
    pub date: Option<String>,
    /// The result on record, which may differ from that on the board.
    pub result: Option<GameResult>,
    /// Discs that are taken from Black's margin. The result includes them.
    pub komi: Option<f64>,
    /// The number of discs, if the start position was drawn at random. Only GGF has it.
    pub random_start: Option<u32>,
    /// The number of first moves that were dealt to the players, as in XOT, and not chosen by them.
    /// Passes do not count.
    pub dealt_moves: usize,
    /// The clocks of Black and White after the last move. Only GGF has them, and they are not written.
    pub clocks: [Option<TimeLeft>; 2],
}

/// A recorded result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    outcome: Outcome,
    margin: Option<f64>,
    ending: Ending,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// Nothing special is on record.
    #[default]
    Normal,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed on the result.
    Agreement,
}

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLeft {
    /// The time on it.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
}

impl TimeLeft {
    /// The clock after a move that took this long.
    #[must_use]
    pub fn after_move(self, time: Duration) -> TimeLeft {
        let remaining = self.remaining.saturating_sub(time).saturating_add(self.increment);
        TimeLeft { remaining, ..self }
    }
}

impl GameResult {
    /// Black's margin in discs, negative if White won. What is no finite number counts as a draw.
    pub fn from_margin(margin: f64) -> GameResult {
        let (outcome, margin) = match margin.partial_cmp(&0.0).filter(|_| margin.is_finite()) {
            Some(Ordering::Greater) => (Outcome::Win(Color::Black), margin),
            Some(Ordering::Less) => (Outcome::Win(Color::White), margin),
            _ => (Outcome::Draw, 0.0),
        };
        GameResult { outcome, margin: Some(margin), ending: Ending::Normal }
    }

    /// A win by an unknown margin.
    pub fn win(winner: Color) -> GameResult {
        GameResult { outcome: Outcome::Win(winner), margin: None, ending: Ending::Normal }
    }

    /// The same result, reached in another way.
    #[must_use]
    pub fn with_ending(self, ending: Ending) -> GameResult {
        GameResult { ending, ..self }
    }

    /// Who won.
    pub fn outcome(self) -> Outcome {
        self.outcome
    }

    /// Black's margin, if it is on record. Komi can make it a fraction.
    pub fn margin(self) -> Option<f64> {
        self.margin
    }

    /// What ended the game.
    pub fn ending(self) -> Ending {
        self.ending
    }
}

impl Tags {
    /// The recorded result, with what the board can add. An unfinished game with none on record has none.
    pub fn result_of(&self, game: &Game<impl Rules>) -> Option<GameResult> {
        let end = game.position();
        let on_board = end.outcome().map(|_| {
            let discs = f64::from(end.final_score(Color::Black).get());
            GameResult::from_margin(discs - self.komi.unwrap_or(0.0))
        });
        match (self.result, on_board) {
            (Some(recorded), Some(played)) if recorded == GameResult { margin: None, ..played } => {
                Some(played)
            }
            (recorded, played) => recorded.or(played),
        }
    }
}
