//! What the table knows about one board.

use reversi_core::{Board, Square};

use crate::{Selectivity, units::MAX};

/// How thoroughly a board is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    /// The depth is never more than the number of empty squares.
    pub(crate) depth: u32,
    pub(crate) selectivity: Selectivity,
}

/// The outcome of a null-window search: an upper bound if it is at most alpha, else a lower bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FailSoft {
    pub(crate) score: i32,
    /// Whether selective pruning had a part in it. If not, it holds at every selectivity.
    pub(crate) pruned: bool,
}

impl Draft {
    #[inline(always)]
    pub(crate) fn reaches_end(self, board: Board) -> bool {
        self.depth >= board.empties().count()
    }

    #[inline(always)]
    pub(crate) fn after_move(self) -> Draft {
        Draft { depth: self.depth - 1, ..self }
    }
}

impl FailSoft {
    #[inline(always)]
    pub(crate) fn proved(score: i32) -> FailSoft {
        FailSoft { score, pruned: false }
    }
}

impl std::ops::Neg for FailSoft {
    type Output = FailSoft;

    #[inline(always)]
    fn neg(self) -> FailSoft {
        FailSoft { score: -self.score, ..self }
    }
}

/// Two bounds at one depth. Each has its own selectivity, so that a selective
/// bound can sit beside a proved one without ever passing for proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    lower: i16,
    upper: i16,
    lower_selectivity: u8,
    upper_selectivity: u8,
    depth: u8,
    best: u8,
}

const NO_SQUARE: u8 = 64;

impl Entry {
    /// What a search with this `alpha` showed.
    #[inline(always)]
    pub(crate) fn new(draft: Draft, alpha: i32, result: FailSoft, best: Option<Square>) -> Entry {
        let selectivity = if result.pruned { draft.selectivity.0 } else { 0 };
        let unbounded = Entry {
            lower: -MAX as i16,
            upper: MAX as i16,
            lower_selectivity: 0,
            upper_selectivity: 0,
            depth: draft.depth as u8,
            best: best.map_or(NO_SQUARE, |square| square as u8),
        };
        if result.score > alpha {
            Entry { lower: result.score as i16, lower_selectivity: selectivity, ..unbounded }
        } else {
            Entry { upper: result.score as i16, upper_selectivity: selectivity, ..unbounded }
        }
    }

    #[inline(always)]
    pub(crate) fn best(self) -> Option<Square> {
        Square::from_index(self.best.into())
    }

    #[inline(always)]
    pub(super) fn depth(self) -> u8 {
        self.depth
    }

    /// The answer to a null-window search, if a bound is thorough enough to give it.
    #[inline(always)]
    pub(crate) fn cutoff(self, draft: Draft, alpha: i32) -> Option<FailSoft> {
        let (score, selectivity) = if i32::from(self.lower) > alpha {
            (self.lower, self.lower_selectivity)
        } else if i32::from(self.upper) <= alpha {
            (self.upper, self.upper_selectivity)
        } else {
            return None;
        };
        (u32::from(self.depth) >= draft.depth && selectivity <= draft.selectivity.0)
            .then_some(FailSoft { score: score.into(), pruned: selectivity > 0 })
    }

    /// Adds what an older entry for the same board still has to say.
    #[inline(always)]
    pub(super) fn merged_with(mut self, old: Entry) -> Entry {
        if old.depth > self.depth {
            return old;
        }
        if self.best == NO_SQUARE {
            self.best = old.best;
        }
        if old.depth == self.depth {
            if self.lower == -MAX as i16 && old.lower <= self.upper {
                (self.lower, self.lower_selectivity) = (old.lower, old.lower_selectivity);
            }
            if self.upper == MAX as i16 && old.upper >= self.lower {
                (self.upper, self.upper_selectivity) = (old.upper, old.upper_selectivity);
            }
        }
        self
    }

    #[inline(always)]
    pub(super) fn pack(self) -> u64 {
        let ([a, b], [c, d]) = (self.lower.to_le_bytes(), self.upper.to_le_bytes());
        u64::from_le_bytes([
            a,
            b,
            c,
            d,
            self.lower_selectivity,
            self.upper_selectivity,
            self.depth,
            self.best,
        ])
    }

    #[inline(always)]
    pub(super) fn unpack(bits: u64) -> Entry {
        let [a, b, c, d, lower_selectivity, upper_selectivity, depth, best] = bits.to_le_bytes();
        let (lower, upper) = (i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
        Entry { lower, upper, lower_selectivity, upper_selectivity, depth, best }
    }
}
