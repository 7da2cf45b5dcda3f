//! Reading a player's name.

use std::{fmt, num::NonZero, path::Path, str::FromStr, time::Duration};

use reversi_core::{Score, sized::Size};
use reversi_search::{
    Level, Limits, Selectivity,
    player::{Bonuses, Gain, Skill},
};

use super::{
    SpecError,
    options::{OptionList, parse_discs, split_command},
};
use crate::arena::Entrant;

const GAIN_DEPTH: u32 = 4;

/// A player's name that has been read. It prints as it was written.
///
/// `parse` reads the built-in names, and [`Roster::parse`](super::Roster::parse) the registered ones too.
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    pub(super) text: String,
    pub(super) kind: Kind,
    /// Whether a user wrote the text, so that an error should quote it.
    pub(super) is_written: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Random,
    Greedy,
    Gain(Gain),
    Engine(Box<EngineSpec>),
    /// This is a file's name, or the tree itself.
    Tree(String),
    Gtp {
        program: String,
        arguments: Vec<String>,
        is_on_clock: bool,
    },
    Registered(Entrant),
}

#[derive(Clone, Debug, Default)]
pub(super) struct EngineSpec {
    pub(super) skill: Option<Skill>,
    /// These take the place of a skill's own limits.
    preset: Option<Limits>,
    depth: Option<u32>,
    time: Option<Duration>,
    nodes: Option<u64>,
    selectivity: Option<Selectivity>,
    exact_from: Option<u32>,
    pub(super) eval: Option<String>,
    pub(super) book: Option<String>,
    pub(super) variety: Option<Score>,
    pub(super) threads: usize,
    pub(super) hash: Option<usize>,
}

impl EngineSpec {
    /// The limits on a board of this size. The depth is for an engine that names no limit.
    pub(super) fn limits(&self, size: Size, default_depth: Option<u32>) -> Limits {
        let preset = self.preset.clone().or(self.skill.map(|skill| skill.limits(size)));
        let is_unlimited = preset.is_none() && self.time.is_none() && self.nodes.is_none();
        let mut limits = preset.unwrap_or_default();
        if let Some(depth) = self.depth.or(default_depth.filter(|_| is_unlimited)) {
            limits = limits.with_depth(depth);
        }
        if let Some(time) = self.time {
            limits = limits.with_time(time);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        if let Some(selectivity) = self.selectivity {
            limits = limits.with_selectivity(selectivity);
        }
        if let Some(empties) = self.exact_from {
            limits = limits.with_exact_from(empties);
        }
        limits
    }
}

impl PlayerSpec {
    /// The engine on so many threads, for a program that has its settings as values and not as text.
    ///
    /// With a skill, it chooses among the moves as that skill does. The limits should then be [the skill's](Skill::limits).
    pub fn engine(limits: Limits, skill: Option<Skill>, threads: usize) -> PlayerSpec {
        let spec = EngineSpec { preset: Some(limits), skill, threads, ..EngineSpec::default() };
        PlayerSpec { text: "engine".into(), kind: Kind::Engine(Box::new(spec)), is_written: false }
    }

    /// Whether it runs another program.
    pub fn is_external(&self) -> bool {
        matches!(self.kind, Kind::Gtp { .. })
    }

    /// Whether it plays on the clock of a match. Only `gtp:clock=off,COMMAND` does not.
    pub fn is_on_clock(&self) -> bool {
        !matches!(self.kind, Kind::Gtp { is_on_clock: false, .. })
    }

    /// The threads that it thinks on. Those of another program are not known.
    pub fn threads(&self) -> Option<usize> {
        match &self.kind {
            Kind::Engine(spec) => Some(spec.threads.max(1)),
            Kind::Gtp { .. } => None,
            _ => Some(1),
        }
    }

    /// Whether it plays by an evolved tree.
    pub fn is_tree(&self) -> bool {
        matches!(self.kind, Kind::Tree(_))
    }

    /// The names of its evaluator, book, tree or program, which may be those of files.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let names = match &self.kind {
            Kind::Engine(spec) => [spec.eval.as_ref(), spec.book.as_ref()],
            Kind::Gtp { program: name, .. } | Kind::Tree(name) => [Some(name), None],
            _ => [None; 2],
        };
        names.into_iter().flatten().map(Path::new)
    }

    /// The message about an unknown name lists the `registered` ones too.
    pub(super) fn built_in<'a>(
        text: &str,
        registered: impl Iterator<Item = &'a String>,
    ) -> Result<PlayerSpec, SpecError> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = match name {
            "random" => OptionList::read(rest, |_| Ok(Kind::Random)),
            "greedy" => OptionList::read(rest, |_| Ok(Kind::Greedy)),
            "gain" => OptionList::read(rest, read_gain),
            "engine" => OptionList::read(rest, read_engine),
            "expr" if rest.is_empty() => {
                Err(SpecError::new("expected a file or a tree after `expr:`"))
            }
            "expr" => Ok(Kind::Tree(rest.into())),
            "gtp" => read_gtp(rest),
            _ => Err(SpecError::new(format!(
                "the players are {}random, greedy, gain, engine, expr:FILE and gtp:COMMAND",
                String::from_iter(registered.flat_map(|name| [name, ", "]))
            ))),
        };
        Ok(PlayerSpec { text: text.into(), kind: kind?, is_written: true })
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<PlayerSpec, SpecError> {
        PlayerSpec::built_in(text, [].into_iter())
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn read_gtp(text: &str) -> Result<Kind, SpecError> {
    let (is_on_clock, line) = match text.split_once(',') {
        Some(("clock=on", line)) => (true, line),
        Some(("clock=off", line)) => (false, line),
        _ if text.starts_with("clock=") => {
            return Err(SpecError::new("expected `clock=on,COMMAND` or `clock=off,COMMAND`"));
        }
        _ => (true, text),
    };
    match &split_command(line)?[..] {
        [program, rest @ ..] => {
            Ok(Kind::Gtp { program: program.clone(), arguments: rest.into(), is_on_clock })
        }
        [] => Err(SpecError::new("expected a command line after `gtp:`")),
    }
}

fn read_gain(options: &mut OptionList<'_>) -> Result<Kind, SpecError> {
    let depth = options.take("depth")?.map_or(GAIN_DEPTH, NonZero::get);
    let bonuses = Bonuses::default()
        .with_corner(options.take("corner")?.unwrap_or(0))
        .with_near_corner(options.take("near")?.unwrap_or(0))
        .with_edge(options.take("edge")?.unwrap_or(0));
    Ok(Kind::Gain(Gain::new(depth).with_bonuses(bonuses)))
}

fn read_engine(options: &mut OptionList<'_>) -> Result<Kind, SpecError> {
    let skill = options.take("skill")?;
    let level: Option<Level> = options.take("level")?;
    if skill.is_some() && level.is_some() {
        return Err(SpecError::new("give `skill` or `level`, not both"));
    }
    Ok(Kind::Engine(Box::new(EngineSpec {
        skill,
        preset: level.map(Limits::from),
        depth: options.take("depth")?.map(NonZero::get),
        time: options.take_with("time", humantime::parse_duration)?,
        nodes: options.take("nodes")?,
        selectivity: options.take("selectivity")?,
        exact_from: options.take("exact")?,
        eval: options.take("eval")?,
        threads: options.take("threads")?.map_or(1, NonZero::get),
        hash: options.take("hash")?,
        book: options.take("book")?,
        variety: options.take_with("variety", parse_discs)?,
    })))
}
