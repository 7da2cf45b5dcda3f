//! Measuring the span of a search, which is the longest chain of nodes that threads cannot share.
//!
//! One thread follows the rules for sharing, and takes all the moves itself. The span of the
//! moves that a node shares is that of the longest. Everything else adds up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use reversi_core::Evaluator;

use super::Worker;

/// The nodes that would have run beside a longer chain.
static OVERLAP: AtomicU64 = AtomicU64::new(0);

/// Runs a search on one thread, which gives its nodes, and says how many of them are its span.
///
/// No other search may run meanwhile.
pub fn measure_span(search: impl FnOnce() -> u64) -> u64 {
    OVERLAP.store(0, Relaxed);
    search() - OVERLAP.load(Relaxed)
}

/// The shared moves of one node, as points on the chain.
pub(super) struct Brothers {
    start: u64,
    end: u64,
}

impl Brothers {
    pub(super) fn begin<K, E: Evaluator>(worker: &Worker<'_, K, E>) -> Brothers {
        let start = span_so_far(worker);
        Brothers { start, end: start }
    }

    pub(super) fn finish_one<K, E: Evaluator>(&mut self, worker: &Worker<'_, K, E>) {
        let (longest, this) = (self.end - self.start, span_so_far(worker).saturating_sub(self.end));
        OVERLAP.fetch_add(longest.min(this), Relaxed);
        self.end = self.start + longest.max(this);
    }
}

fn span_so_far<K, E: Evaluator>(worker: &Worker<'_, K, E>) -> u64 {
    (worker.shared.watch.nodes() + worker.nodes).saturating_sub(OVERLAP.load(Relaxed))
}
