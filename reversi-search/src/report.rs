use std::fmt;

use reversi_core::{DiscDiff, Move, Score, Square, sized};

use crate::StopReason;

/// How a score relates to the value that was searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Bound {
    /// It is that value, which may itself be an estimate: see [`Certainty`].
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

/// What a score rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Certainty {
    /// Perfect play to the end of the game.
    Proved,
    /// Play to the end of the game, with unlikely lines skipped.
    Selective,
    /// An evaluator's opinion of positions before the end.
    Heuristic,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        })
    }
}

impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Certainty::Proved => "proved",
            Certainty::Selective => "selective",
            Certainty::Heuristic => "heuristic",
        })
    }
}

/// A move with its score, which is as certain as the [`Report`] that lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredMove<S = Square> {
    pub(crate) played: Move<S>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) line: Vec<Move<S>>,
}

impl<S: Copy> ScoredMove<S> {
    /// A move with a score that is no bound, and the best play after it as far as that is known.
    pub fn new(played: Move<S>, score: Score, continuation: &[Move<S>]) -> ScoredMove<S> {
        ScoredMove { played, score, bound: Bound::Exact, line: [&[played], continuation].concat() }
    }

    /// The move.
    pub fn played(&self) -> Move<S> {
        self.played
    }

    /// Its score for the side that plays it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether that score is only a bound.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The move and the best play after it, passes included.
    pub fn line(&self) -> &[Move<S>] {
        &self.line
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<S = Square> {
    pub(crate) moves: Vec<ScoredMove<S>>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) certainty: Certainty,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) stop_reason: Option<StopReason>,
}

impl<S: Copy> Report<S> {
    pub(crate) fn of_finished_game(score: Score, bound: Bound) -> Report<S> {
        let certainty = Certainty::Proved;
        Report { moves: Vec::new(), score, bound, certainty, depth: 0, nodes: 0, stop_reason: None }
    }

    /// The best move found, which may be a pass. There is none only when the game is over.
    pub fn best_move(&self) -> Option<Move<S>> {
        self.moves.first().map(ScoredMove::played)
    }

    /// The score for the side to move. [`bound`](Report::bound) and
    /// [`certainty`](Report::certainty) say what it is worth.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is only a bound.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// Whether the score is proved or an estimate.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// Whether the score is the result of perfect play: proved, and no bound.
    pub fn is_exact(&self) -> bool {
        self.certainty == Certainty::Proved && self.bound == Bound::Exact
    }

    /// The result of perfect play, if that is what the score is.
    pub fn exact_score(&self) -> Option<DiscDiff> {
        self.is_exact().then(|| DiscDiff::new(self.score.to_fixed(1)))
    }

    /// Those of the [`moves`](Report::moves) whose result with perfect play is known, with that result.
    pub fn exact_move_scores(&self) -> impl Iterator<Item = (Move<S>, DiscDiff)> {
        let is_proved = self.certainty == Certainty::Proved;
        let exact =
            self.moves.iter().filter(move |scored| is_proved && scored.bound == Bound::Exact);
        exact.map(|scored| (scored.played, DiscDiff::new(scored.score.to_fixed(1))))
    }

    /// The best line, passes included. It is always legal, and for an exact
    /// score it runs to the end of the game and ends on that score.
    pub fn line(&self) -> &[Move<S>] {
        self.moves.first().map_or(&[], ScoredMove::line)
    }

    /// The moves that were asked for, best first. A stopped search may have fewer.
    pub fn moves(&self) -> &[ScoredMove<S>] {
        &self.moves
    }

    /// How many moves ahead the search looked, passes not counted.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The number of positions visited, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What ended the search, if it did not reach its depth.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// The same report as [`sized`] has it.
    pub fn to_sized(&self) -> Report<sized::Square>
    where
        S: Into<sized::Square>,
    {
        let moves = self.moves.iter().map(|scored| ScoredMove {
            played: scored.played.to_sized(),
            score: scored.score,
            bound: scored.bound,
            line: scored.line.iter().map(|played| played.to_sized()).collect(),
        });
        let &Report { score, bound, certainty, depth, nodes, stop_reason, .. } = self;
        Report { moves: moves.collect(), score, bound, certainty, depth, nodes, stop_reason }
    }
}
