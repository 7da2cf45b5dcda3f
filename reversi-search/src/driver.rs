//! What the searcher and the solver share: the memory that outlives a search, and starting one.

use std::{fmt, thread};

use reversi_core::{
    Board, Evaluator,
    simd::{Job, Kernel, Simd},
};

use crate::{
    Limits, Options, Report, SetupError,
    plan::Plan,
    root,
    stop::Watch,
    table::Table,
    tree::{Caches, Leader, Margins, Shared, Team, Worker},
};

pub(crate) struct Driver<E> {
    evaluator: E,
    /// Whether the evaluator's opinion is worth asking for when ordering moves.
    guided: bool,
    margins: Option<Margins>,
    table: Table,
    /// Each thread has caches of its own.
    caches: Vec<Caches>,
    simd: Simd,
}

impl<E: Evaluator> Driver<E> {
    pub(crate) fn new(evaluator: E, options: &Options) -> Result<Driver<E>, SetupError> {
        let &Options { table_megabytes: megabytes, threads, simd } = options;
        if !(1..=Options::MAX_THREADS).contains(&threads) {
            return Err(SetupError::ThreadCount { threads });
        }
        Ok(Driver {
            guided: true,
            margins: Margins::tabulate(&evaluator),
            table: Table::new(megabytes).ok_or(SetupError::TableTooLarge { megabytes })?,
            caches: (0..threads).map(|_| Caches::new()).collect(),
            simd,
            evaluator,
        })
    }

    pub(crate) fn unguided(self) -> Driver<E> {
        Driver { guided: false, ..self }
    }

    pub(crate) fn is_guided(&self) -> bool {
        self.guided
    }

    pub(crate) fn can_prune(&self) -> bool {
        self.margins.is_some()
    }

    pub(crate) fn evaluator(&self) -> &E {
        &self.evaluator
    }

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.caches.iter_mut().for_each(Caches::clear);
    }

    /// Kept out of line, this is compiled once for an evaluator, and not again in each crate that calls it.
    #[inline(never)]
    pub(crate) fn run(
        &mut self,
        board: Board,
        plan: &Plan,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let watch = Watch::start(limits, board.empties().count());
        self.table.begin_search();
        self.simd.run(Search { driver: self, board, plan, watch, progress })
    }
}

struct Search<'a, E> {
    driver: &'a mut Driver<E>,
    board: Board,
    plan: &'a Plan,
    watch: Watch,
    progress: &'a mut dyn FnMut(&Report),
}

impl<E: Evaluator> Job for Search<'_, E> {
    type Output = Report;

    fn run<K: Kernel>(self, kernel: K) -> Report {
        let Search { driver, board, plan, watch, progress } = self;
        let worth_sharing = plan.iterations.iter().any(|draft| draft.repays_threads(board));
        let threads = if worth_sharing { driver.caches.len() } else { 1 };
        let shared = &Shared {
            evaluator: &driver.evaluator,
            simd: driver.simd,
            guided: driver.guided,
            reduces_depth: plan.reduces_depth,
            margins: driver.margins.as_ref(),
            table: &driver.table,
            watch,
            team: Team::new(threads),
        };
        let mut workers = driver.caches[..threads]
            .iter_mut()
            .enumerate()
            .map(|(id, caches)| Worker::new(kernel, shared, id, caches));
        let leader = workers.next().expect("there is at least one thread");
        let mut leader = Leader::new(leader, board);

        let mut report = if threads == 1 {
            root::search(&mut leader, board, plan, progress)
        } else {
            thread::scope(|scope| {
                let _dismissal = shared.team.dismiss_on_drop();
                for helper in workers {
                    // If the system refuses a thread, the others do its share.
                    let _ = thread::Builder::new()
                        .spawn_scoped(scope, || helper.help_until_dismissed());
                }
                root::search(&mut leader, board, plan, progress)
            })
        };
        // The leader reports its last nodes as it is dropped.
        drop(leader);
        report.nodes = shared.watch.nodes();
        report
    }
}

impl<E> fmt::Debug for Driver<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("threads", &self.caches.len())
            .field("backend", &self.simd.backend())
            .finish_non_exhaustive()
    }
}
