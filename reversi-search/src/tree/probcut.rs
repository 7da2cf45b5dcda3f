//! Multi-ProbCut: a shallow search that misses the window by enough stands in for the deep one.

use reversi_core::{Evaluator, simd::Kernel};

use super::{Node, Worker, scout::Question};
use crate::{
    Selectivity,
    stop::Stopped,
    table::{Draft, Verdict},
    units::{self, MAX},
};

/// A probe is two moves deeper for every so many to go. A solve is cheap for its depth, so its probes are shallower.
const MIDGAME_PROBE_STEP: u32 = 4;
const SOLVING_PROBE_STEP: u32 = 6;
const SOLVING_PROBE_FROM: u32 = 6;
/// In percent of the probe's deviation from the evaluator: how far short the evaluator may fall.
const LEEWAY: i32 = 50;

/// The evaluator's error model, tabulated by empty squares and depth.
pub(crate) struct Margins(Vec<[Probe; 65]>);

#[derive(Clone, Copy, Default)]
struct Probe {
    depth: u32,
    /// Of the deep value from the probe's.
    deviation: i32,
    /// Of the probe's value from the evaluator's.
    static_deviation: i32,
}

impl Margins {
    /// `None` for an evaluator without an error model.
    pub(crate) fn tabulate(evaluator: &impl Evaluator) -> Option<Margins> {
        let deviation = |empties, shallow, deep| {
            evaluator.deviation(empties, shallow, deep).map(units::estimate)
        };
        let mut table = vec![[Probe::default(); 65]; 65];
        for (empties, row) in (0..).zip(&mut table) {
            for deep in 3..=empties {
                let depth = probe_depth(empties, deep);
                row[deep as usize] = Probe {
                    depth,
                    deviation: deviation(empties, depth, deep)?.max(0),
                    static_deviation: if depth == 0 { 0 } else { deviation(empties, 0, depth)? },
                };
            }
        }
        Some(Margins(table))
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
    /// The likely answer to a question, if it is likely enough.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<E::State>,
        question: Question,
    ) -> Result<Option<Verdict>, Stopped> {
        let Question { draft, alpha, beta } = question;
        let Some(Margins(table)) =
            self.shared.margins.filter(|_| draft.selectivity != Selectivity::OFF)
        else {
            return Ok(None);
        };
        let probe = table[node.board.empties().count() as usize][draft.depth as usize];
        let shallow = Draft { depth: probe.depth, ..draft };
        let threshold = alpha + (beta - alpha) / 2;
        let margin = probe.deviation * draft.selectivity.required_miss() / 100;

        // Probe only on the side where the evaluator gives it a chance.
        let estimate = self.estimate(node);
        let leeway = probe.static_deviation * LEEWAY / 100;
        let (high, low) = (threshold + margin, threshold - margin);
        let score = if estimate > threshold.max(high - leeway)
            && high < MAX
            && self.scout(node, Question::midgame(shallow, high))?.score > high
        {
            beta
        } else if estimate < threshold.min(low + leeway)
            && low > -MAX
            && self.scout(node, Question::midgame(shallow, low))?.score <= low
        {
            alpha
        } else {
            return Ok(None);
        };
        Ok(Some(Verdict { score, pruned: true }))
    }
}
