//! The flags that set up an engine.

use std::{
    env,
    sync::{Mutex, PoisonError},
    thread,
};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::RangedU64ValueParser;
use reversi_core::simd::Simd;
use reversi_eval::{AnyEvaluator, Linear, SizedLinear};
use reversi_search::{Options, Searcher, sized};

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 64)]
    pub(crate) hash: usize,
    /// A bundled evaluator or an evaluator file [default: the strongest bundled one]
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) eval: Option<String>,
}

impl EngineArgs {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(all_cores)
    }

    pub(crate) fn options(&self) -> Result<Options> {
        options(self.threads(), self.hash)
    }

    pub(crate) fn searcher(&self) -> Result<Searcher<AnyEvaluator>> {
        Ok(Searcher::with_options(self.evaluator()?, &self.options()?)?)
    }

    pub(crate) fn sized_searcher(&self, options: &Options) -> Result<sized::Searcher<SizedLinear>> {
        Ok(sized::Searcher::with_options(sized_evaluator(self.eval.as_deref())?, options)?)
    }

    pub(crate) fn evaluator(&self) -> Result<AnyEvaluator> {
        evaluator_or_default(self.eval.as_deref())
    }
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Options::MAX_THREADS as u64)
}

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(Options::MAX_THREADS))
}

pub(crate) fn evaluator_or_default(name_or_path: Option<&str>) -> Result<AnyEvaluator> {
    name_or_path.map_or_else(|| Ok(AnyEvaluator::default()), evaluator)
}

pub(crate) fn evaluator(name_or_path: &str) -> Result<AnyEvaluator> {
    if let Some(bundled) = AnyEvaluator::bundled(name_or_path) {
        return Ok(bundled);
    }
    AnyEvaluator::load(name_or_path).map_err(|error| match error.io_error() {
        Some(_) => {
            anyhow!("{error}; the bundled evaluators are {}", AnyEvaluator::NAMES.join(", "))
        }
        None => error.into(),
    })
}

pub(crate) fn sized_evaluator(name_or_path: Option<&str>) -> Result<SizedLinear> {
    let Some(name) = name_or_path else { return Ok(Linear::classic().for_any_size()?) };
    match evaluator(name)? {
        AnyEvaluator::Linear(linear) => Ok(linear.for_any_size()?),
        _ => bail!("{name} is for the 8x8 board; other sizes need a linear evaluator"),
    }
}

/// An evaluator that is loaded when the first thread needs it, and only then.
#[derive(Default)]
pub(crate) struct LazyEvaluator(Mutex<Option<AnyEvaluator>>);

impl LazyEvaluator {
    pub(crate) fn get(&self, name_or_path: Option<&str>) -> Result<AnyEvaluator> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        on_demand(&mut slot, || evaluator_or_default(name_or_path)).cloned()
    }
}

/// An engine that is set up when the first board of its kind comes.
pub(crate) fn on_demand<T>(
    slot: &mut Option<T>,
    make: impl FnOnce() -> Result<T>,
) -> Result<&mut T> {
    match slot {
        Some(engine) => Ok(engine),
        empty => Ok(empty.insert(make()?)),
    }
}

pub(crate) fn options(threads: usize, megabytes: usize) -> Result<Options> {
    let options = Options::default().with_threads(threads).with_table_megabytes(megabytes);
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
