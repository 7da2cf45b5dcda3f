use reversi_core::{Color, Rules};

use super::{GameRecord, Pairs, Thinking};

/// Games summed up from one player's side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Losses, draws and wins.
    by_half_points: [u64; 3],
    pairs: Pairs,
    discs: i64,
    games_with_pass: u64,
    /// The player's, then the opponent's, here and in `thinking`.
    forfeits: [u64; 2],
    thinking: [Thinking; 2],
}

impl Tally {
    /// All games, forfeits included.
    pub fn games(&self) -> u64 {
        self.by_half_points.iter().sum()
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        self.by_half_points[2]
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.by_half_points[1]
    }

    /// The games lost.
    pub fn losses(&self) -> u64 {
        self.by_half_points[0]
    }

    /// The player's share of the points, from 0 to 1, if there is any game.
    pub fn share(&self) -> Option<f64> {
        let points = self.wins() as f64 + self.draws() as f64 / 2.0;
        (self.games() > 0).then(|| points / self.games() as f64)
    }

    /// The results of the openings that were played with both colours, which give the Elo.
    pub fn pairs(&self) -> Pairs {
        self.pairs
    }

    /// The mean margin in discs, if any game was played out.
    pub fn mean_margin(&self) -> Option<f64> {
        let played_out = self.games() - self.forfeits() - self.opponent_forfeits();
        (played_out > 0).then(|| self.discs as f64 / played_out as f64)
    }

    /// The games in which either side passed.
    pub fn games_with_pass(&self) -> u64 {
        self.games_with_pass
    }

    /// The losses by forfeit.
    pub fn forfeits(&self) -> u64 {
        self.forfeits[0]
    }

    /// The wins by forfeit.
    pub fn opponent_forfeits(&self) -> u64 {
        self.forfeits[1]
    }

    /// The time that the player took.
    pub fn thinking(&self) -> Thinking {
        self.thinking[0]
    }

    /// The time that its opponents took.
    pub fn opponent_thinking(&self) -> Thinking {
        self.thinking[1]
    }

    pub(super) fn add_game(&mut self, record: &GameRecord<impl Rules>, color: Color) {
        self.by_half_points[record.half_points(color)] += 1;
        self.discs += record.margin(color).map_or(0, |margin| i64::from(margin.get()));
        self.games_with_pass += u64::from(record.has_pass());
        if let Some(forfeit) = record.forfeit() {
            self.forfeits[usize::from(forfeit.color() != color)] += 1;
        }
        self.thinking[0].add(record.thinking(color));
        self.thinking[1].add(record.thinking(!color));
    }

    pub(super) fn add_pair(&mut self, half_points: usize) {
        self.pairs.0[half_points] += 1;
    }
}
