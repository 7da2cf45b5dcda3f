use reversi_core::{Color, Outcome};
use reversi_formats::GameResult;
use serde::Serialize;

/// How some games ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// All of the games, also those with no result.
    pub games: u32,
    /// Those that it won.
    pub wins: u32,
    /// Those that it drew.
    pub draws: u32,
    /// Those that it lost.
    pub losses: u32,
}

impl Outcomes {
    /// The share of the points in the games that have a result, if any has.
    pub fn share(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0)
            .then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(decided))
    }

    pub(crate) fn add(&mut self, result: Option<GameResult>, side: Color) {
        self.games += 1;
        match result.map(GameResult::outcome) {
            Some(Outcome::Win(winner)) if winner == side => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}
