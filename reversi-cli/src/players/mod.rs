//! Players as the command line names them, such as `gain:depth=4`.

mod spec;

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use reversi_core::{Board, Rules, Score, sized};
use reversi_eval::{AnyEvaluator, Expression};
use reversi_lab::{
    arena::{Entrant, GtpPlayer},
    evolve::TreePlayer,
};
use reversi_search::{
    Limits, Options, Searcher,
    book::BookPlayer,
    player::{AnySize, Greedy, Random, SearchPlayer},
    sized as sized_search,
};

pub(crate) use self::spec::PlayerSpec;
use self::spec::{EngineSpec, Kind};
use crate::{book, engine};

pub(crate) const HELP: &str = "\
Players:
  random
  greedy               the most discs after its move
  gain[:OPTIONS]       its flips minus the opponent's: depth=4, and bonuses corner=0, near=0, edge=0
  engine[:OPTIONS]     level=N, depth=N, time=T, nodes=N, exact=EMPTIES, selectivity=N,
                       eval=NAME|FILE, threads=1, hash=MB, book=bundled|off|FILE, variety=DISCS;
                       with no limit and no --clock, depth=8, or 4 on other boards than 8x8
  expr:FILE            the square that a tree values most; the tree may stand in place of the file
  gtp:COMMAND LINE     an external program; the line is split into words, never given to a shell

Example:
  reversi match engine:depth=6,eval=classic 'gtp:gtp-rhino -l 3' --games 20";

const ENGINE_DEPTH: u32 = 8;
/// Other boards have no selective search, and the larger ones many more moves.
const SIZED_ENGINE_DEPTH: u32 = 4;

/// What a match lays down for all of its players.
pub(crate) struct Defaults<'a> {
    pub(crate) eval: Option<&'a str>,
    pub(crate) book: &'a str,
    pub(crate) variety: Score,
    pub(crate) hash: usize,
    pub(crate) timeout: Duration,
    pub(crate) has_clock: bool,
}

/// Loads each evaluator once, however many players and threads use it.
#[derive(Default)]
pub(crate) struct Evaluators(HashMap<Option<String>, AnyEvaluator>);

impl Evaluators {
    pub(crate) fn get(&mut self, name_or_path: Option<&str>) -> Result<AnyEvaluator> {
        let key = name_or_path.map(String::from);
        if let Some(loaded) = self.0.get(&key) {
            return Ok(loaded.clone());
        }
        let loaded = engine::evaluator_or_default(name_or_path)?;
        Ok(self.0.entry(key).or_insert(loaded).clone())
    }
}

/// The entrants, named as they were written, with `#2` and so on for repeats.
pub(crate) fn entrants<B: Playable>(
    specs: &[PlayerSpec],
    defaults: &Defaults<'_>,
    evaluators: &mut Evaluators,
) -> Result<Vec<Entrant<B>>> {
    let entrant = |(index, spec): (usize, &PlayerSpec)| {
        let name = match specs[..index].iter().filter(|other| other.text == spec.text).count() {
            0 => spec.text.clone(),
            earlier => format!("{} #{}", spec.text, earlier + 1),
        };
        B::entrant(spec, name, defaults, evaluators)
            .with_context(|| format!("player {}", spec.text))
    };
    specs.iter().enumerate().map(entrant).collect()
}

/// A kind of board, with the players that it has.
pub(crate) trait Playable: Rules {
    fn entrant(
        spec: &PlayerSpec,
        name: String,
        defaults: &Defaults<'_>,
        evaluators: &mut Evaluators,
    ) -> Result<Entrant<Self>>;
}

impl Playable for Board {
    fn entrant(
        spec: &PlayerSpec,
        name: String,
        defaults: &Defaults<'_>,
        evaluators: &mut Evaluators,
    ) -> Result<Entrant> {
        let (simd, timeout) = (engine::forced_simd()?.unwrap_or_default(), defaults.timeout);
        Ok(match spec.kind.clone() {
            Kind::Random => Entrant::new(name, || Ok(Random::default())),
            Kind::Greedy => Entrant::new(name, || Ok(Greedy::default())),
            Kind::Gain(gain) => Entrant::new(name, move || Ok(gain.clone().with_simd(simd))),
            Kind::Tree(source) => {
                let is_tree = source.starts_with('(') && !Path::new(&source).exists();
                let tree = if is_tree { source.parse()? } else { Expression::load(source)? };
                Entrant::new(name, move || Ok(TreePlayer(tree.clone())))
            }
            Kind::Gtp { program, arguments } => Entrant::new(name, move || {
                Ok(GtpPlayer::spawn(&program, &arguments)?.with_timeout(timeout))
            }),
            Kind::Engine(spec) => {
                let (limits, options) = settings(&spec, defaults, ENGINE_DEPTH)?;
                let evaluator = evaluators.get(spec.eval.as_deref().or(defaults.eval))?;
                let book = Arc::new(book::load(spec.book.as_deref().unwrap_or(defaults.book))?);
                let variety = spec.variety.unwrap_or(defaults.variety);
                Entrant::new(name, move || {
                    let searcher = Searcher::with_options(evaluator.clone(), &options)?;
                    let player = SearchPlayer::new(searcher, limits.clone());
                    Ok(BookPlayer::new(book.clone(), player).with_variety(variety))
                })
            }
        })
    }
}

impl Playable for sized::Board {
    fn entrant(
        spec: &PlayerSpec,
        name: String,
        defaults: &Defaults<'_>,
        _: &mut Evaluators,
    ) -> Result<Entrant<sized::Board>> {
        Ok(match spec.kind.clone() {
            Kind::Random => Entrant::new(name, || Ok(AnySize(Random::default()))),
            Kind::Greedy => Entrant::new(name, || Ok(AnySize(Greedy::default()))),
            Kind::Gain(gain) => Entrant::new(name, move || Ok(AnySize(gain.clone()))),
            Kind::Engine(spec) if spec.book.as_deref().and_then(book::path).is_some() => {
                bail!("books are for the 8x8 board only")
            }
            Kind::Tree(_) | Kind::Gtp { .. } => bail!("this player is for the 8x8 board only"),
            Kind::Engine(spec) => {
                let (limits, options) = settings(&spec, defaults, SIZED_ENGINE_DEPTH)?;
                let evaluator = engine::sized_evaluator(spec.eval.as_deref().or(defaults.eval))?;
                Entrant::new(name, move || {
                    let searcher =
                        sized_search::Searcher::with_options(evaluator.clone(), &options)?;
                    Ok(sized_search::SearchPlayer::new(searcher, limits.clone()))
                })
            }
        })
    }
}

fn settings(
    spec: &EngineSpec,
    defaults: &Defaults<'_>,
    default_depth: u32,
) -> Result<(Limits, Options)> {
    let mut limits = spec.limits.given();
    if spec.limits.is_unlimited() && !defaults.has_clock {
        limits = limits.with_depth(default_depth);
    }
    if let Some(empties) = spec.exact_from {
        limits = limits.with_exact_from(empties);
    }
    let options = engine::options(spec.threads, spec.hash.unwrap_or(defaults.hash))?;
    Ok((limits, options))
}
