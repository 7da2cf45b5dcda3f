//! Multi-ProbCut: a shallow search that misses the window by enough stands in for the deep one.

use reversi_core::{Evaluator, simd::Kernel};

use super::{Node, StaticValue, Worker, horizon, scout::NullWindow};
use crate::{
    Selectivity,
    stop::Stopped,
    table::{Draft, FailSoft},
    units::{self, MAX},
};

/// A probe is two moves deeper for every so many to go. A solve is cheap for its depth, so its probes are shallower.
const MIDGAME_PROBE_STEP: u32 = 4;
const SOLVING_PROBE_STEP: u32 = 6;
const SOLVING_PROBE_FROM: u32 = 6;
/// A probe is tried if the evaluator falls short of its bound by at most this percentage of their deviation.
const LEEWAY: i32 = 50;

/// The evaluator's error model, tabulated by empty squares and depth. Nothing is pruned where it has a gap.
pub(crate) struct Margins(Vec<[Option<Probe>; 65]>);

#[derive(Clone, Copy)]
struct Probe {
    depth: u32,
    /// The deep value deviates this much from the probe's.
    deviation: i32,
    /// The probe's value deviates this much from the evaluator's.
    static_deviation: i32,
}

impl Probe {
    /// By how much the probe must miss the window. A quiet board needs less than a volatile one.
    #[inline(always)]
    fn margin(self, estimate: StaticValue, draft: Draft) -> i32 {
        estimate.scale(self.deviation) * draft.selectivity.required_miss() / 100
    }
}

impl Margins {
    /// An evaluator without an error model has no margins.
    pub(crate) fn tabulate(evaluator: &impl Evaluator) -> Option<Margins> {
        let probe = |empties, deep| {
            let deviation = |shallow, deep| {
                evaluator
                    .deviation(empties, shallow, deep)
                    .map(|score| units::estimate(score).max(0))
            };
            let depth = if deep <= horizon::DEPTH { 0 } else { probe_depth(empties, deep) };
            let static_deviation = if depth == 0 { 0 } else { deviation(0, depth)? };
            Some(Probe { depth, deviation: deviation(depth, deep)?, static_deviation })
        };
        let row = |empties| {
            std::array::from_fn(|deep| {
                (1..=empties).contains(&(deep as u32)).then(|| probe(empties, deep as u32))?
            })
        };
        let table = Vec::from_iter((0..=64).map(row));
        table.as_flattened().iter().any(Option::is_some).then_some(Margins(table))
    }
}

/// Values swing between odd and even depths, so the probe keeps the parity.
fn probe_depth(empties: u32, deep: u32) -> u32 {
    let pairs = if deep == empties {
        deep.saturating_sub(SOLVING_PROBE_FROM) / SOLVING_PROBE_STEP
    } else {
        deep / MIDGAME_PROBE_STEP
    };
    2 * pairs + deep % 2
}

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    #[inline(always)]
    fn probe_for(&self, node: &Node<E::State>, draft: Draft) -> Option<Probe> {
        let Margins(table) =
            self.shared.margins.filter(|_| draft.selectivity != Selectivity::OFF)?;
        table[node.board.empties().count() as usize][draft.depth as usize]
    }

    /// Futility pruning: near the horizon, the evaluator alone may miss the window by enough.
    #[inline(always)]
    pub(super) fn futility(
        &mut self,
        node: &Node<E::State>,
        draft: Draft,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let probe = self.probe_for(node, draft).filter(|_| self.shared.reduces_depth)?;
        let estimate = self.estimate(node);
        let margin = probe.margin(estimate, draft);
        let (low, high) = (estimate.score - margin, estimate.score + margin);
        if low >= beta { Some(low) } else { (high <= alpha).then_some(high) }
    }

    /// The ProbCut: a fail high or a fail low, if a shallow probe makes one likely enough.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
    ) -> Result<Option<FailSoft>, Stopped> {
        let NullWindow { draft, alpha, beta, .. } = window;
        let Some(probe) = self.probe_for(node, draft) else { return Ok(None) };
        let shallow = Draft { depth: probe.depth, ..draft };
        let threshold = alpha + (beta - alpha) / 2;
        let estimate = self.estimate(node);
        let margin = probe.margin(estimate, draft);

        // Probe only on the side where the evaluator gives it a chance.
        let leeway = estimate.scale(probe.static_deviation) * LEEWAY / 100;
        let (high, low) = (threshold + margin, threshold - margin);
        let score = if estimate.score > threshold.max(high - leeway)
            && high < MAX
            && self.scout(node, NullWindow::midgame(shallow, high))?.score > high
        {
            beta
        } else if estimate.score < threshold.min(low + leeway)
            && low > -MAX
            && self.scout(node, NullWindow::midgame(shallow, low))?.score <= low
        {
            alpha
        } else {
            return Ok(None);
        };
        Ok(Some(FailSoft { score, pruned: true }))
    }
}
