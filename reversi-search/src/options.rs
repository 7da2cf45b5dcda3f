use reversi_core::simd::Simd;

/// The resources that a [`Searcher`](crate::Searcher) or [`Solver`](crate::Solver) may use.
///
/// ```
/// use reversi_search::Options;
///
/// let options = Options::default().with_table_megabytes(256).with_threads(4);
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) table_megabytes: usize,
    pub(crate) threads: usize,
    pub(crate) simd: Simd,
}

impl Options {
    /// The most threads that one search can use.
    pub const MAX_THREADS: usize = 256;

    /// The size of the transposition table in MiB, 16 by default.
    /// At 0 it has two entries: the search is slow, but still right.
    #[must_use]
    pub fn with_table_megabytes(self, table_megabytes: usize) -> Options {
        Options { table_megabytes, ..self }
    }

    /// The number of threads, 1 by default. They run only during a search.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Options {
        Options { threads, ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The code path, by default the one that searches fastest on this CPU.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Options {
        Options { simd, ..self }
    }

    /// The code path.
    pub fn simd(&self) -> Simd {
        self.simd
    }
}

impl Default for Options {
    fn default() -> Options {
        Options { table_megabytes: 16, threads: 1, simd: Simd::detect() }
    }
}

/// [`Options`] that cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There is not enough memory for the table.
    #[error("cannot allocate a transposition table of {megabytes} MB")]
    #[non_exhaustive]
    TableTooLarge {
        /// The size asked for.
        megabytes: usize,
    },
    /// No threads, or more than [`Options::MAX_THREADS`].
    #[error("cannot search on {threads} threads: the range is 1 to {}", Options::MAX_THREADS)]
    #[non_exhaustive]
    ThreadCount {
        /// The number asked for.
        threads: usize,
    },
}
