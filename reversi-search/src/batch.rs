//! Many records at once, with the results in their order.
//!
//! Threads that share one small search mostly wait for each other. So a [`Batch`] gives each
//! thread a record of its own while the records are small, and all threads a large one.
//!
//! ```
//! use std::convert::Infallible;
//! use reversi_core::{Board, Position};
//! use reversi_search::{Options, Solver, batch::{self, Batch}};
//!
//! let position: Position =
//!     "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
//! let boards = position.board().legal_moves().filter_map(|played| position.board().play(played).ok());
//!
//! let mut scores = Vec::new();
//! Batch::new(&Options::default().with_threads(2), Solver::with_options)?.run(
//!     boards,
//!     |&board| batch::is_small_solve(board),
//!     |solver, board| solver.solve(board),
//!     |report| Ok::<_, Infallible>(scores.push(-report.score().to_fixed(1))),
//! )?;
//! assert_eq!(scores, [-2, 0, -22, -4, -2]);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

use std::{
    panic,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, SyncSender},
    },
    thread,
};

use reversi_core::Board;

use crate::{Limits, Options, plan::Plan};

/// Work of these sizes takes one thread about a tenth of a second.
const SMALL_EMPTIES: u32 = 20;
const SMALL_DEPTH: u32 = 17;
const SMALL_NODES: u64 = 1_000_000;

/// The threads' own tables take at most this much together, or else a megabyte each.
const OWN_TABLES_MEGABYTES: usize = 32;
/// Each thread may be this many records ahead of the delivery, so that a slow record does not idle the others.
const RECORDS_AHEAD: usize = 32;

/// Whether a solve is too short to share between threads.
pub fn is_small_solve(board: Board) -> bool {
    board.empties().count() <= SMALL_EMPTIES
}

/// Whether a search is too short to share between threads.
/// One with a limit in time never is, since more threads give it a better answer.
pub fn is_small_search(board: Board, limits: &Limits) -> bool {
    let is_shallow = Plan::search(board, limits, true).iterations.last().is_none_or(|last| {
        if last.reaches_end(board) { is_small_solve(board) } else { last.depth <= SMALL_DEPTH }
    });
    let has_few_nodes = limits.nodes.is_some_and(|nodes| nodes <= SMALL_NODES);
    !limits.is_timed() && (is_shallow || has_few_nodes)
}

/// Engines for a stream of records: one that uses all threads, and a small one for each thread.
///
/// An engine is a [`Solver`](crate::Solver), a [`Searcher`](crate::Searcher), or anything else that is made from [`Options`].
#[derive(Debug)]
pub struct Batch<T> {
    shared: T,
    own: Vec<T>,
}

impl<T: Send> Batch<T> {
    /// Makes the engines. With more than one thread, the small ones take up to 32 MB beyond the options' table.
    ///
    /// # Errors
    ///
    /// The first that `make` gives.
    pub fn new<E>(
        options: &Options,
        make: impl Fn(&Options) -> Result<T, E>,
    ) -> Result<Batch<T>, E> {
        let shared = make(options)?;
        let threads =
            if options.threads > 1 { options.threads.min(Options::MAX_THREADS) } else { 0 };
        let megabytes = (OWN_TABLES_MEGABYTES / threads.max(1)).max(1).min(options.table_megabytes);
        let alone = options.clone().with_threads(1).with_table_megabytes(megabytes);
        Ok(Batch { shared, own: (0..threads).map(|_| make(&alone)).collect::<Result<_, E>>()? })
    }

    /// Does the `work` on each record, and hands the results to `deliver` in the records' order.
    ///
    /// A result is delivered as soon as those before it are, even while `records` waits for more.
    /// The first record gets all threads, since it may be the only one. With one thread in the
    /// options, no thread is started.
    ///
    /// # Errors
    ///
    /// The first that `deliver` gives, which ends the run.
    pub fn run<I: Send, R: Send, E: Send>(
        &mut self,
        records: impl IntoIterator<Item = I>,
        is_small: impl Fn(&I) -> bool,
        work: impl Fn(&mut T, I) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut records = records.into_iter().peekable();
        while let Some(record) = records.next() {
            deliver(work(&mut self.shared, record))?;
            if !self.own.is_empty() && records.peek().is_some_and(&is_small) {
                self.side_by_side(
                    std::iter::from_fn(|| records.next_if(&is_small)),
                    &work,
                    &mut deliver,
                )?;
            }
        }
        Ok(())
    }

    /// This thread reads, one delivers, and the others work. If the system
    /// refuses the threads, the records are left to the shared engine.
    fn side_by_side<I: Send, R: Send, E: Send>(
        &mut self,
        records: impl Iterator<Item = I>,
        work: &(impl Fn(&mut T, I) -> R + Sync),
        deliver: &mut (impl FnMut(R) -> Result<(), E> + Send),
    ) -> Result<(), E> {
        // Each record has a channel for its result, and those channels queue up in order.
        let (tasks, open_tasks) = mpsc::channel::<(I, SyncSender<R>)>();
        let (in_order, results) =
            mpsc::sync_channel::<mpsc::Receiver<R>>(RECORDS_AHEAD * self.own.len());
        let (open_tasks, abandoned) = (&Mutex::new(open_tasks), &AtomicBool::new(false));
        let next_task = || open_tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();

        thread::scope(|scope| {
            let workers = self.own.iter_mut().filter_map(|engine| {
                let serve = move || {
                    while let Some((record, result)) =
                        next_task().filter(|_| !abandoned.load(Relaxed))
                    {
                        // Nobody listens once the delivery has failed.
                        let _ = result.send(work(engine, record));
                    }
                };
                thread::Builder::new().spawn_scoped(scope, serve).ok()
            });
            let has_workers = workers.count() > 0;
            let deliver_all = move || {
                // A result goes missing only if its worker panics, which the scope passes on.
                let outcome =
                    results.iter().map_while(|result| result.recv().ok()).try_for_each(deliver);
                abandoned.store(true, Relaxed);
                outcome
            };
            let delivery = thread::Builder::new().spawn_scoped(scope, deliver_all);

            if has_workers && delivery.is_ok() {
                for record in records {
                    let (result, awaited) = mpsc::sync_channel(1);
                    if tasks.send((record, result)).is_err() || in_order.send(awaited).is_err() {
                        break;
                    }
                }
            }
            // Closing the channels lets the other threads end.
            drop((tasks, in_order));
            delivery.map_or(Ok(()), |thread| {
                thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
            })
        })
    }
}
