//! Ending a search early.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use crate::{
    Limits,
    clock::{Allowance, Stability},
};

/// A handle that stops searches from another thread. Its clones share one state.
///
/// ```
/// use reversi_core::Board;
/// use reversi_search::{Cancel, Goal, Limits, Solver, StopReason};
///
/// let cancel = Cancel::new();
/// let limits = Limits::default().with_cancel(cancel.clone());
/// std::thread::spawn(move || cancel.cancel());
///
/// let report = Solver::new()?.solve_with(Board::START, Goal::default(), &limits);
/// assert_eq!(report.stop_reason(), Some(StopReason::Cancelled));
/// assert!(!report.is_exact());
/// # Ok::<_, reversi_search::SetupError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Stops every search that has this handle, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Why a search ended before reaching its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum StopReason {
    /// Its time ran out.
    Time,
    /// It used up its nodes.
    Nodes,
    /// Its [`Cancel`] handle was used.
    Cancelled,
    /// Its [stop test](Limits::with_stop_test) said so.
    Test,
}

/// The caller's own limit.
#[derive(Clone)]
pub(crate) struct StopTest(Arc<dyn Fn() -> bool + Send + Sync>);

impl StopTest {
    pub(crate) fn new(test: impl Fn() -> bool + Send + Sync + 'static) -> StopTest {
        StopTest(Arc::new(test))
    }

    fn says_stop(&self) -> bool {
        (self.0)()
    }
}

impl fmt::Debug for StopTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StopTest")
    }
}

/// Unwinds a search whose result is no longer wanted. Nothing of it is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Watches the limits on behalf of all threads.
pub(crate) struct Watch {
    timer: Option<(Instant, Allowance)>,
    node_limit: u64,
    cancel: Option<Cancel>,
    test: Option<StopTest>,
    nodes: AtomicU64,
    reason: OnceLock<StopReason>,
}

impl Watch {
    pub(crate) fn start(limits: &Limits, empties: u32) -> Watch {
        Watch {
            timer: limits.allowance(empties).map(|allowance| (Instant::now(), allowance)),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            cancel: limits.cancel.clone(),
            test: limits.stop_test.clone(),
            nodes: AtomicU64::new(0),
            reason: OnceLock::new(),
        }
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn check_limits(&self) {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            self.stop(StopReason::Cancelled);
        } else if self.nodes() >= self.node_limit {
            self.stop(StopReason::Nodes);
        } else if self.timer.is_some_and(|(start, allowed)| start.elapsed() >= allowed.deadline) {
            self.stop(StopReason::Time);
        } else if self.test.as_ref().is_some_and(StopTest::says_stop) {
            self.stop(StopReason::Test);
        }
    }

    /// Also stops if the time left is too short for another iteration.
    pub(crate) fn check_before_iteration(&self, stability: Stability) {
        self.check_limits();
        if let Some((start, allowed)) = self.timer
            && start.elapsed() >= allowed.last_start(stability)
        {
            self.stop(StopReason::Time);
        }
    }

    pub(crate) fn stop(&self, reason: StopReason) {
        self.reason.get_or_init(|| reason);
    }

    #[inline(always)]
    pub(crate) fn reason(&self) -> Option<StopReason> {
        self.reason.get().copied()
    }
}
