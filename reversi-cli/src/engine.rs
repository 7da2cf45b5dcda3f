//! The flags that set up an engine.

use std::{env, thread};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use reversi_core::simd::Simd;
use reversi_eval::{AnyEvaluator, NamedEvaluator};
use reversi_search::{Options, Searcher};

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    #[command(flatten)]
    pub(crate) threads: ThreadsArg,
    /// Size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 64)]
    pub(crate) hash: usize,
    #[command(flatten)]
    pub(crate) eval: EvalArg,
}

impl EngineArgs {
    pub(crate) fn options(&self) -> Result<Options> {
        Ok(options(self.hash)?.with_threads(self.threads.get()))
    }

    pub(crate) fn searcher(&self) -> Result<Searcher<AnyEvaluator>> {
        Ok(Searcher::with_options(self.eval.named().get()?, &self.options()?)?)
    }
}

#[derive(clap::Args)]
pub(crate) struct ThreadsArg {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Options::MAX_THREADS as u64))]
    threads: Option<usize>,
}

impl ThreadsArg {
    pub(crate) fn get(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores).min(Options::MAX_THREADS)
    }

    /// How many tasks to run at once, if each keeps this many cores busy.
    pub(crate) fn tasks_of(&self, cores: usize) -> usize {
        self.threads.unwrap_or((self.get() / cores).max(1))
    }
}

#[derive(clap::Args)]
pub(crate) struct EvalArg {
    /// A bundled evaluator or an evaluator file [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<NamedEvaluator>,
}

impl EvalArg {
    pub(crate) fn named(&self) -> NamedEvaluator {
        self.eval.clone().unwrap_or_default()
    }
}

/// A table of this size, and the code path that the environment asks for.
pub(crate) fn options(megabytes: usize) -> Result<Options> {
    let options = Options::default().with_table_megabytes(megabytes);
    Ok(match forced_simd()? {
        Some(simd) => options.with_simd(simd),
        None => options,
    })
}

pub(crate) fn forced_simd() -> Result<Option<Simd>> {
    let Some(name) = env::var_os("REVERSI_SIMD").filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let name = name.to_string_lossy();
    name.parse().and_then(Simd::new).map(Some).with_context(|| format!("REVERSI_SIMD={name}"))
}
