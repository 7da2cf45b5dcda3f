//! Parallel search by the Young Brothers Wait Concept: threads share a node's moves at a split point.
//!
//! Each thread offers its large nodes on a list of its own, and works through
//! their moves as it would alone. An idle thread joins the largest offer that
//! it finds, so it seldom needs to look again. An owner that runs out of moves
//! helps its helpers, and a cutoff stops all work below the node.
//!
//! A node is offered once its eldest move has failed low, or at once if that is likely.

use std::{
    hint, iter, ptr,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{
            AtomicBool, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
    thread,
};

use reversi_core::{Board, Evaluator, simd::Kernel};

use super::{
    Node, Worker,
    event_count::EventCount,
    ordering::Candidate,
    scout::{BestSoFar, NullWindow},
};
use crate::{
    Selectivity, StopReason,
    stop::Stopped,
    table::Draft,
    units::{DISC, INFINITY},
};

/// Smaller nodes are done in about the time that it takes to share them.
const SHARED_EMPTIES: u32 = 13;
const SHARED_DEPTH: u32 = 5;

/// A node that looks this much worse than alpha seldom has a move that fails high.
const ALL_NODE_MARGIN: i32 = 2 * DISC;

impl Draft {
    /// Whether a search of this size takes much longer than starting threads.
    pub(crate) fn repays_threads(self, board: Board) -> bool {
        self.depth >= if self.reaches_end(board) { SHARED_EMPTIES + 4 } else { SHARED_DEPTH + 3 }
    }
}

/// A node whose remaining moves any thread may take.
pub(super) struct Split<S> {
    parent: Option<Arc<Split<S>>>,
    node: Node<S>,
    window: NullWindow,
    candidates: Vec<Candidate>,
    next: AtomicUsize,
    helpers: AtomicUsize,
    /// This is an error if a move was left unfinished before the node had a cutoff.
    so_far: Mutex<Result<BestSoFar, Stopped>>,
    has_cutoff: AtomicBool,
    /// A selective solve shares many nodes that then have a cutoff. They are the last
    /// choice of an idle thread until one of their moves has failed low.
    is_promising: AtomicBool,
}

impl<S> Split<S> {
    /// Whether this node, or one that it serves, already has its answer.
    #[inline]
    pub(super) fn is_moot(&self) -> bool {
        self.ancestry().any(|split| split.has_cutoff.load(Relaxed))
    }

    fn ancestry(&self) -> impl Iterator<Item = &Split<S>> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn priority(&self) -> (bool, u32) {
        (self.is_promising.load(Relaxed), self.window.draft.depth)
    }

    fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.candidates.len()
    }
}

/// The threads of one search.
pub(crate) struct Team<S> {
    desks: Vec<Desk<S>>,
    dismissed: AtomicBool,
    /// Idle threads wake for a new offer, for a helper that leaves a node, and for the dismissal.
    wakeups: EventCount,
}

/// One thread's offers, on cache lines of their own.
#[repr(align(128))]
struct Desk<S> {
    offers: Mutex<Vec<Arc<Split<S>>>>,
    /// This lets idle threads pass by without taking the lock.
    open: AtomicBool,
}

impl<S> Team<S> {
    pub(crate) fn new(threads: usize) -> Team<S> {
        let desk = || Desk { offers: Mutex::default(), open: AtomicBool::new(false) };
        Team {
            desks: iter::repeat_with(desk).take(threads).collect(),
            dismissed: AtomicBool::new(false),
            wakeups: EventCount::default(),
        }
    }

    /// Sends the helpers home when the leader is done, even if it panics.
    pub(crate) fn dismiss_on_drop(&self) -> impl Drop {
        OnDrop(|| {
            self.dismissed.store(true, Relaxed);
            self.wakeups.notify_all();
        })
    }

    /// Signs up with the most promising offer, among those below `within` if that is given.
    fn join(&self, within: Option<&Split<S>>) -> Option<Arc<Split<S>>> {
        let is_within =
            |split: &Split<S>| within.is_none_or(|own| split.ancestry().any(|s| ptr::eq(s, own)));
        let offers = self.desks.iter().filter(|desk| desk.open.load(Relaxed)).filter_map(|desk| {
            desk.edit(|offers| {
                let offers = offers.iter().filter(|split| is_within(split));
                Some((desk, offers.max_by_key(|split| split.priority())?.clone()))
            })
        });
        let (desk, split) = offers.max_by_key(|(_, split)| split.priority())?;
        // This happens under the lock, so that the owner cannot leave between the check and the count.
        desk.edit(|_| split.has_work().then(|| split.helpers.fetch_add(1, Relaxed)))?;
        Some(split)
    }
}

impl<S> Desk<S> {
    /// Works on the list, after dropping the offers that have run out.
    fn edit<R>(&self, change: impl FnOnce(&mut Vec<Arc<Split<S>>>) -> R) -> R {
        let mut offers = lock(&self.offers);
        offers.retain(|split| split.has_work());
        let result = change(&mut offers);
        self.open.store(!offers.is_empty(), Relaxed);
        result
    }
}

impl<K: Kernel, E: Evaluator> Worker<'_, K, E> {
    #[inline(always)]
    pub(super) fn can_share(&self, window: NullWindow) -> bool {
        (self.shared.team.desks.len() > 1 || cfg!(feature = "span"))
            && window.draft.depth >= if window.is_endgame { SHARED_EMPTIES } else { SHARED_DEPTH }
    }

    /// Whether the eldest move of a solve is so likely to fail low that it is not worth waiting for.
    ///
    /// A bolder solve of the board knows best. Without one, a selective solve has pruned the clear
    /// cases, so the eldest often fails. An exact one asks the evaluator.
    #[inline(always)]
    pub(super) fn doubts_eldest(&mut self, node: &Node<E::State>, window: NullWindow) -> bool {
        if !window.is_endgame || !self.shared.guided {
            return false;
        }
        let bolder = Draft { selectivity: Selectivity::MAX, ..window.draft };
        let entry = self.shared.table.probe(node.board);
        match entry.and_then(|entry| entry.cutoff(bolder, window.alpha)) {
            Some(result) => result.score <= window.alpha,
            None if window.draft.selectivity != Selectivity::OFF => true,
            None => self.estimate(node).score < window.alpha - ALL_NODE_MARGIN,
        }
    }

    /// Searches the remaining moves of a node together with whoever is idle.
    pub(super) fn share(
        &mut self,
        node: &Node<E::State>,
        window: NullWindow,
        candidates: &[Candidate],
        so_far: BestSoFar,
    ) -> Result<BestSoFar, Stopped> {
        let is_selective_solve = window.is_endgame && window.draft.selectivity != Selectivity::OFF;
        let split = Arc::new(Split {
            parent: self.split.clone(),
            node: node.clone(),
            window,
            candidates: candidates.to_vec(),
            // The owner keeps the first move, which spares it a race for it.
            next: AtomicUsize::new(1),
            helpers: AtomicUsize::new(0),
            so_far: Mutex::new(Ok(so_far)),
            has_cutoff: AtomicBool::new(false),
            is_promising: AtomicBool::new(!is_selective_solve || so_far.result.score > -INFINITY),
        });
        let desk = &self.shared.team.desks[self.id];
        desk.edit(|offers| offers.push(split.clone()));
        self.shared.team.wakeups.notify_all();
        self.work_on(&split, 0);
        desk.edit(|_| {});

        self.help_while(Some(&split), || split.helpers.load(Acquire) > 0);
        *lock(&split.so_far)
    }

    pub(crate) fn help_until_dismissed(mut self) {
        let team = &self.shared.team;
        self.help_while(None, || !team.dismissed.load(Relaxed));
    }

    fn help_while(&mut self, within: Option<&Split<E::State>>, waiting: impl Fn() -> bool) {
        /// Waking a thread takes about as long as this many looks for work.
        const SPINS_BEFORE_SLEEPING: u32 = 1000;

        let team = &self.shared.team;
        let mut idle_rounds = 0;
        while waiting() {
            let offer = if idle_rounds < SPINS_BEFORE_SLEEPING {
                idle_rounds += 1;
                hint::spin_loop();
                team.join(within)
            } else {
                // The end of the wait is as good a reason to stay awake as an offer is.
                team.wakeups
                    .sleep_unless(
                        || if waiting() { team.join(within).map(Some) } else { Some(None) },
                    )
                    .flatten()
            };
            if let Some(split) = offer {
                let _sign_off = OnDrop(|| {
                    split.helpers.fetch_sub(1, Release);
                    team.wakeups.notify_all();
                });
                self.work_on(&split, split.next.fetch_add(1, Relaxed));
                idle_rounds = 0;
            }
        }
    }

    /// Takes moves, beginning with the one at `index`, until none is left.
    fn work_on(&mut self, split: &Arc<Split<E::State>>, mut index: usize) {
        let watch = &self.shared.watch;
        let _on_panic = OnDrop(|| {
            // The evaluator's panic reaches the caller once every thread has stopped.
            if thread::panicking() {
                watch.stop(StopReason::Cancelled);
                *lock(&split.so_far) = Err(Stopped);
            }
        });
        let outer = self.split.replace(split.clone());
        #[cfg(feature = "span")]
        let mut brothers = super::span::Brothers::begin(self);

        while let Some(candidate) = split.candidates.get(index) {
            let result = self.kernel.enter(
                #[inline(always)]
                || self.scout_move(&split.node, candidate, split.window),
            );
            #[cfg(feature = "span")]
            brothers.finish_one(self);
            let mut so_far = lock(&split.so_far);
            if !split.has_cutoff.load(Relaxed) {
                match (&mut *so_far, result) {
                    (Ok(so_far), Ok(result)) => {
                        let has_cutoff = so_far.add(candidate.square, result, split.window.alpha);
                        split.has_cutoff.store(has_cutoff, Relaxed);
                        split.is_promising.store(true, Relaxed);
                    }
                    _ => *so_far = Err(Stopped),
                }
            }
            if so_far.is_err() || split.has_cutoff.load(Relaxed) {
                split.next.store(split.candidates.len(), Relaxed);
            }
            index = split.next.fetch_add(1, Relaxed);
        }
        self.split = outer;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
