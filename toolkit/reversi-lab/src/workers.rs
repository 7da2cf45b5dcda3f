//! The threads of every experiment.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// The system refused to start some threads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot start {threads} threads")]
pub struct ThreadError {
    threads: usize,
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool, ThreadError> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(|_| ThreadError { threads })
}

/// Threads that each keep a tool of their own, such as a searcher, from one batch of work to the next.
pub(crate) struct Workers<T> {
    pool: ThreadPool,
    tools: Vec<Mutex<T>>,
}

impl<T: Send> Workers<T> {
    /// A thread for each tool.
    pub(crate) fn new(tools: Vec<T>) -> Result<Workers<T>, ThreadError> {
        let pool = thread_pool(tools.len())?;
        Ok(Workers { pool, tools: tools.into_iter().map(Mutex::new).collect() })
    }

    /// The results, in the order of the items.
    pub(crate) fn map<I: Send, R: Send, C: FromParallelIterator<R> + Send>(
        &self,
        items: Vec<I>,
        work: impl Fn(&mut T, I) -> R + Sync,
    ) -> C {
        let with_own_tool = |item| {
            let tool = &self.tools[self.pool.current_thread_index().unwrap_or(0)];
            work(&mut tool.lock().unwrap_or_else(PoisonError::into_inner), item)
        };
        self.pool.install(|| items.into_par_iter().with_max_len(1).map(with_own_tool).collect())
    }
}
