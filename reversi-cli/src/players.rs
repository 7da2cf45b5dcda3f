//! Players as the command line names them, such as `gain:depth=4`.

use std::{collections::HashMap, fmt::Display, num::NonZero, str::FromStr, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use reversi_eval::AnyEvaluator;
use reversi_lab::arena::{Entrant, GtpPlayer};
use reversi_search::{
    Options, Searcher,
    player::{Bonuses, Gain, Greedy, Random, SearchPlayer},
};

use crate::{engine, limits::LimitArgs};

pub(crate) const HELP: &str = "\
Players:
  random
  greedy               the most discs after its move
  gain[:OPTIONS]       its flips minus the opponent's: depth=4, and bonuses corner=0, near=0, edge=0
  engine[:OPTIONS]     level=N, depth=N, time=T, nodes=N, exact=EMPTIES, selectivity=N,
                       eval=NAME|FILE, threads=1, hash=MB, book=off; with no limit and no --clock, depth=8
  gtp:COMMAND LINE     an external program; the line is split into words, never given to a shell

Example:
  reversi match engine:depth=6,eval=classic 'gtp:gtp-rhino -l 3' --games 20";

const GAIN_DEPTH: u32 = 4;
const ENGINE_DEPTH: u32 = 8;

#[derive(Clone)]
pub(crate) struct PlayerSpec {
    text: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Random,
    Greedy,
    Gain(Gain),
    Engine(EngineSpec),
    Gtp { program: String, arguments: Vec<String> },
}

#[derive(Clone)]
struct EngineSpec {
    limits: LimitArgs,
    exact_from: Option<u32>,
    eval: Option<String>,
    threads: usize,
    hash: Option<usize>,
}

/// What a match lays down for all of its players.
pub(crate) struct Defaults<'a> {
    pub(crate) eval: Option<&'a str>,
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
pub(crate) fn entrants(
    specs: &[PlayerSpec],
    defaults: &Defaults<'_>,
    evaluators: &mut Evaluators,
) -> Result<Vec<Entrant>> {
    let entrant = |(index, spec): (usize, &PlayerSpec)| {
        let name = match specs[..index].iter().filter(|other| other.text == spec.text).count() {
            0 => spec.text.clone(),
            earlier => format!("{} #{}", spec.text, earlier + 1),
        };
        spec.entrant(name, defaults, evaluators).with_context(|| format!("player {}", spec.text))
    };
    specs.iter().enumerate().map(entrant).collect()
}

impl PlayerSpec {
    pub(crate) fn is_external(&self) -> bool {
        matches!(self.kind, Kind::Gtp { .. })
    }

    fn entrant(
        &self,
        name: String,
        defaults: &Defaults<'_>,
        evaluators: &mut Evaluators,
    ) -> Result<Entrant> {
        let (simd, timeout) = (engine::simd()?, defaults.timeout);
        Ok(match self.kind.clone() {
            Kind::Random => Entrant::new(name, || Ok(Random::default())),
            Kind::Greedy => Entrant::new(name, || Ok(Greedy::default())),
            Kind::Gain(gain) => Entrant::new(name, move || Ok(gain.clone().with_simd(simd))),
            Kind::Gtp { program, arguments } => Entrant::new(name, move || {
                Ok(GtpPlayer::spawn(&program, &arguments)?.with_timeout(timeout))
            }),
            Kind::Engine(mut spec) => {
                if spec.limits.is_unlimited() && !defaults.has_clock {
                    spec.limits.depth = NonZero::new(ENGINE_DEPTH);
                }
                let mut limits = spec.limits.given();
                if let Some(empties) = spec.exact_from {
                    limits = limits.with_exact_from(empties);
                }
                let evaluator = evaluators.get(spec.eval.as_deref().or(defaults.eval))?;
                let options = Options::default()
                    .with_threads(spec.threads)
                    .with_table_megabytes(spec.hash.unwrap_or(defaults.hash))
                    .with_simd(simd);
                Entrant::new(name, move || {
                    let searcher = Searcher::with_options(evaluator.clone(), &options)?;
                    Ok(SearchPlayer::new(searcher, limits.clone()))
                })
            }
        })
    }
}

impl FromStr for PlayerSpec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<PlayerSpec> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = match name {
            "random" => with_options(rest, |_| Ok(Kind::Random))?,
            "greedy" => with_options(rest, |_| Ok(Kind::Greedy))?,
            "gain" => with_options(rest, read_gain)?,
            "engine" => with_options(rest, read_engine)?,
            "gtp" => {
                let mut words = shell_words::split(rest)?.into_iter();
                let program = words.next().context("expected a command line after `gtp:`")?;
                Kind::Gtp { program, arguments: words.collect() }
            }
            _ => bail!("the players are random, greedy, gain, engine and gtp:COMMAND"),
        };
        Ok(PlayerSpec { text: text.into(), kind })
    }
}

fn read_gain(options: &mut OptionList<'_>) -> Result<Kind> {
    let depth = options.take("depth")?.map_or(GAIN_DEPTH, NonZero::get);
    let bonuses = Bonuses::default()
        .with_corner(options.take("corner")?.unwrap_or(0))
        .with_near_corner(options.take("near")?.unwrap_or(0))
        .with_edge(options.take("edge")?.unwrap_or(0));
    Ok(Kind::Gain(Gain::new(depth).with_bonuses(bonuses)))
}

fn read_engine(options: &mut OptionList<'_>) -> Result<Kind> {
    let spec = EngineSpec {
        limits: LimitArgs {
            level: options.take("level")?,
            depth: options.take("depth")?,
            time: options.take::<humantime::Duration>("time")?.map(Into::into),
            nodes: options.take("nodes")?,
            selectivity: options.take("selectivity")?,
        },
        exact_from: options.take("exact")?,
        eval: options.take("eval")?,
        threads: options.take("threads")?.map_or(1, NonZero::get),
        hash: options.take("hash")?,
    };
    let book = options.take::<String>("book")?;
    ensure!(book.is_none_or(|book| book == "off"), "there is no book, so it can only be `off`");
    Ok(Kind::Engine(spec))
}

/// The `key=value` items that are still unread, and the keys that have been looked for.
struct OptionList<'a> {
    items: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl OptionList<'_> {
    fn take<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.known.push(key);
        match Vec::from_iter(self.items.extract_if(.., |(name, _)| *name == key))[..] {
            [] => Ok(None),
            [(_, value)] => value.parse().map(Some).map_err(|why| anyhow!("{key}={value}: {why}")),
            _ => bail!("`{key}` is given more than once"),
        }
    }
}

fn with_options(text: &str, read: fn(&mut OptionList<'_>) -> Result<Kind>) -> Result<Kind> {
    let items = text.split(',').filter(|item| !item.trim().is_empty()).map(|item| {
        let (key, value) =
            item.split_once('=').with_context(|| format!("expected KEY=VALUE, found `{item}`"))?;
        Ok((key.trim(), value.trim()))
    });
    let mut options = OptionList { items: items.collect::<Result<_>>()?, known: Vec::new() };
    let kind = read(&mut options)?;
    match options.items.first() {
        None => Ok(kind),
        Some(_) if options.known.is_empty() => bail!("this player has no options"),
        Some((key, _)) => bail!("no option `{key}`; there are {}", options.known.join(", ")),
    }
}
