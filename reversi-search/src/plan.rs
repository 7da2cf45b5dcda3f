//! Iterative deepening: the iterations of one search, from the shallowest to the one that was asked for.

use reversi_core::{Board, sized::Set};

use crate::{
    Bound, Certainty, Goal, Limits, Report, Selectivity, table::Draft, units::INFINITY,
    window::Window,
};

/// A search to the end costs about as much as one that stops this many moves short of it.
const SOLVING_HEAD_START: u32 = 12;

/// Iterative widening prepares an exact solve by these selective ones. Each has the number of
/// empty squares from which it saves more than it costs.
const WIDENING_STEPS: [(Selectivity, u32); 3] =
    [(Selectivity(4), 18), (Selectivity(2), 20), (Selectivity(1), 26)];

pub(crate) struct Plan {
    pub(crate) iterations: Vec<Draft>,
    pub(crate) top_moves: usize,
    pub(crate) excluded: Set,
    pub(crate) window: Window,
    /// Whether selective midgame searches use futility pruning and late move reductions. In a
    /// solve they save next to nothing, and a worse first guess at the score costs much.
    pub(crate) reduces_depth: bool,
    /// The result of an earlier search of the same board, which this one goes on from.
    pub(crate) resumed: Option<Report>,
}

impl Plan {
    pub(crate) fn search(board: Board, limits: &Limits, can_prune: bool) -> Plan {
        let empties = board.empties().count();
        let chosen = if can_prune { limits.selectivity } else { Some(Selectivity::OFF) };
        let selectivity = chosen.unwrap_or_default();
        let depth = limits.depth.unwrap_or(empties);
        // Every other depth is enough to order the moves, unless a limit may end the search at any of them.
        let stride = if limits.is_budgeted() { 1 } else { 2 };

        let iterations = if limits.clock.is_some() && board.legal_moves().count() == 1 {
            deepen(1, 1, selectivity)
        } else if limits.solves(empties) {
            approach_end(empties, stride, selectivity, Selectivity::OFF)
        } else if empties <= limits.selective_from {
            approach_end(empties, stride, selectivity, selectivity.for_solving())
        } else if limits.is_budgeted() {
            deepen(depth, stride, selectivity)
        } else {
            deepen(depth, stride, chosen.unwrap_or(Selectivity::for_depth(depth)))
        };
        Plan {
            iterations,
            top_moves: limits.moves_to_score(),
            excluded: limits.excluded_on(board),
            window: limits.window.within(INFINITY),
            reduces_depth: true,
            resumed: None,
        }
    }

    pub(crate) fn solve(
        board: Board,
        goal: Goal,
        limits: &Limits,
        guided: bool,
        can_prune: bool,
    ) -> Plan {
        let empties = board.empties().count();
        let selectivity = if can_prune { Selectivity::default() } else { Selectivity::OFF };
        let mut iterations = approach_end(empties, 2, selectivity, Selectivity::OFF);
        if !guided {
            iterations.retain(|draft| draft.depth == 1 || draft.depth == empties);
        }
        Plan {
            iterations,
            top_moves: goal.top_moves(),
            excluded: limits.excluded_on(board),
            window: goal.window(limits).within(INFINITY),
            reduces_depth: false,
            resumed: None,
        }
    }

    /// Leaves out the iterations that an earlier search has completed.
    pub(crate) fn resuming(mut self, earlier: Report) -> Plan {
        // The selective solves all have one depth, so it does not tell which of them are done.
        let is_done = earlier.bound == Bound::Exact && earlier.certainty == Certainty::Heuristic;
        self.iterations.retain(|draft| draft.depth >= earlier.depth + u32::from(is_done));
        Plan { resumed: Some(earlier), ..self }
    }
}

/// Starts at depth 1, which cannot be interrupted.
fn deepen(last: u32, stride: u32, selectivity: Selectivity) -> Vec<Draft> {
    let depths = (1..=last).filter(|depth| *depth == 1 || (last - depth).is_multiple_of(stride));
    depths.map(|depth| Draft { depth, selectivity }).collect()
}

fn approach_end(empties: u32, stride: u32, boldest: Selectivity, last: Selectivity) -> Vec<Draft> {
    let mut iterations = deepen(empties.saturating_sub(SOLVING_HEAD_START).max(1), stride, boldest);
    let widening = WIDENING_STEPS.into_iter().filter(|&(selectivity, from)| {
        empties >= from && last < selectivity && selectivity <= boldest
    });
    let solves = widening.map(|(selectivity, _)| selectivity).chain([last]);
    iterations.extend(solves.map(|selectivity| Draft { depth: empties, selectivity }));
    iterations
}
