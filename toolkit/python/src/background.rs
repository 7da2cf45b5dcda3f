//! Long work that leaves the interpreter free, shows progress, and stops at Ctrl-C.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPoolBuilder, prelude::*};
use reversi_search::{Cancel, Options};

const POLL: Duration = Duration::from_millis(50);
/// Small items are counted in groups, so that the threads do not fight over the count.
const GROUP: usize = 1024;

/// How the user wants the work done. It comes as a pair.
#[derive(FromPyObject)]
pub(crate) struct Manner(Option<NonZero<usize>>, Option<Py<PyAny>>);

impl Manner {
    /// One thread, and no progress.
    pub(crate) const ALONE: Manner = Manner(Some(NonZero::<usize>::MIN), None);
}

/// What the work shares with the thread that waits for it.
pub(crate) struct Job {
    pub(crate) cancel: Cancel,
    pub(crate) threads: usize,
    done: AtomicUsize,
    /// It is called with the number of items that are done.
    progress: Option<Py<PyAny>>,
}

impl Job {
    pub(crate) fn new(Manner(threads, progress): Manner) -> Job {
        let threads =
            threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let threads = threads.min(Options::MAX_THREADS);
        Job { cancel: Cancel::new(), threads, done: AtomicUsize::new(0), progress }
    }

    pub(crate) fn count(&self, items: usize) {
        self.done.fetch_add(items, Relaxed);
    }

    /// Does the work on another thread, since Python runs signal handlers only on this one.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            thread::scope(|scope| {
                let (sender, result) = mpsc::channel();
                thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work())))?;
                loop {
                    match result.recv_timeout(POLL) {
                        Ok(result) => return result,
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| self.poll(py))
                                .inspect_err(|_| self.cancel.cancel())?;
                        }
                        Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
                    }
                }
            })
        })
    }

    /// Works on small items with all threads. If several fail, the first one's error is raised.
    pub(crate) fn for_each<I: IndexedParallelIterator>(
        &self,
        py: Python<'_>,
        items: I,
        work: impl Fn(usize, I::Item) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let threads = self.threads.min(items.len().div_ceil(GROUP).max(1));
        let reason_to_stop = |(index, item)| {
            if index % GROUP == GROUP - 1 {
                self.count(GROUP);
            }
            if self.cancel.is_cancelled() { Some(Ok(())) } else { work(index, item).err().map(Err) }
        };
        self.run(py, || {
            // The threads of a global pool would be missing in a process that Python has forked.
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
            pool.install(|| items.enumerate().find_map_first(reason_to_stop)).unwrap_or(Ok(()))
        })
    }

    fn poll(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(progress) = &self.progress {
            progress.call1(py, (self.done.load(Relaxed),))?;
        }
        Ok(())
    }
}
