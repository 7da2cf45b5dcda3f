//! Letting idle threads sleep, at almost no cost while none does.

use std::sync::{
    Condvar, Mutex, PoisonError,
    atomic::{
        AtomicUsize,
        Ordering::{Relaxed, SeqCst},
        fence,
    },
};

#[derive(Default)]
pub(super) struct EventCount {
    sleepers: AtomicUsize,
    events: Mutex<u64>,
    changed: Condvar,
}

impl EventCount {
    /// Wakes every sleeper. Call it after each change that one may be waiting for.
    pub(super) fn notify_all(&self) {
        // With the sleeper's fence, either this thread sees the sleeper or that one sees the change.
        fence(SeqCst);
        if self.sleepers.load(Relaxed) > 0 {
            *self.events.lock().unwrap_or_else(PoisonError::into_inner) += 1;
            self.changed.notify_all();
        }
    }

    /// Sleeps until the next event, unless a last look finds something.
    pub(super) fn sleep_unless<T>(&self, look: impl FnOnce() -> Option<T>) -> Option<T> {
        let lock = || self.events.lock().unwrap_or_else(PoisonError::into_inner);
        self.sleepers.fetch_add(1, Relaxed);
        fence(SeqCst);
        let seen = *lock();
        let found = look();
        if found.is_none() {
            drop(self.changed.wait_while(lock(), |events| *events == seen));
        }
        self.sleepers.fetch_sub(1, Relaxed);
        found
    }
}
