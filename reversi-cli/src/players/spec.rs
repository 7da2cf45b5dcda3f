//! Reading a player's name and options.

use std::{fmt::Display, num::NonZero, path::Path, str::FromStr};

use anyhow::{Context, Result, anyhow, bail};
use reversi_core::Score;
use reversi_search::player::{Bonuses, Gain};

use crate::{book, limits::LimitArgs};

const GAIN_DEPTH: u32 = 4;

#[derive(Clone)]
pub(crate) struct PlayerSpec {
    pub(super) text: String,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Random,
    Greedy,
    Gain(Gain),
    Engine(EngineSpec),
    /// A file, or the tree itself.
    Tree(String),
    Gtp {
        program: String,
        arguments: Vec<String>,
    },
}

#[derive(Clone)]
pub(super) struct EngineSpec {
    pub(super) limits: LimitArgs,
    pub(super) exact_from: Option<u32>,
    pub(super) eval: Option<String>,
    pub(super) book: Option<String>,
    pub(super) variety: Option<Score>,
    pub(super) threads: usize,
    pub(super) hash: Option<usize>,
}

impl PlayerSpec {
    pub(crate) fn is_external(&self) -> bool {
        matches!(self.kind, Kind::Gtp { .. })
    }

    /// The names of its evaluator, book or program, which may be those of files.
    pub(crate) fn engine_files(&self) -> impl Iterator<Item = &Path> {
        let names = match &self.kind {
            Kind::Engine(spec) => [spec.eval.as_ref(), spec.book.as_ref()],
            Kind::Gtp { program, .. } => [Some(program), None],
            _ => [None; 2],
        };
        names.into_iter().flatten().map(Path::new)
    }

    /// The same with the name of its tree.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let tree = if let Kind::Tree(name) = &self.kind { Some(Path::new(name)) } else { None };
        self.engine_files().chain(tree)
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
            "expr" if rest.is_empty() => bail!("expected a file or a tree after `expr:`"),
            "expr" => Kind::Tree(rest.into()),
            "gtp" => {
                let mut words = split_command(rest)?.into_iter();
                let program = words.next().context("expected a command line after `gtp:`")?;
                Kind::Gtp { program, arguments: words.collect() }
            }
            _ => bail!("the players are random, greedy, gain, engine, expr:FILE and gtp:COMMAND"),
        };
        Ok(PlayerSpec { text: text.into(), kind })
    }
}

/// Splits as a shell does, but keeps the backslashes of a Windows path: on Windows all, and
/// elsewhere those in front of a letter, a digit, a dot or an underscore, where they would escape nothing.
fn split_command(line: &str) -> Result<Vec<String>> {
    /// No argument can hold this character.
    const STAND_IN: char = '\0';

    let (mut hidden, mut symbols) = (String::new(), line.chars().peekable());
    while let Some(symbol) = symbols.next() {
        let is_in_path =
            |&next: &char| cfg!(windows) || next.is_alphanumeric() || "._".contains(next);
        match symbol {
            '\\' if symbols.peek().is_some_and(is_in_path) => hidden.push(STAND_IN),
            '\\' => hidden.extend([symbol].into_iter().chain(symbols.next())),
            _ => hidden.push(symbol),
        }
    }
    Ok(shell_words::split(&hidden)?.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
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
    let variety = options.take::<String>("variety")?;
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
        book: options.take("book")?,
        variety: variety.map(|discs| book::discs(&discs)).transpose().context("variety")?,
    };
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
