//! The flags that say how far an engine searches.

use std::{num::NonZero, time::Duration};

use reversi_search::{Level, Limits, Selectivity};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// A preset strength from 1 (beginner) to 30, which the other limits adjust
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Look this many moves ahead
    #[arg(long, value_name = "N")]
    depth: Option<NonZero<u32>>,
    /// Stop after this long on each position, such as 50ms, 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How boldly to prune: off, or 1 to 5 [default: the level's, 1 to 3 with only a depth below 18, or else 4]
    #[arg(long, value_name = "N")]
    selectivity: Option<Selectivity>,
}

impl LimitArgs {
    /// The limits that were asked for, and one second for a search that has none.
    pub(crate) fn limits(&self) -> Limits {
        self.adjust(Limits::default()).with_fallback_time(DEFAULT_TIME)
    }

    /// Applies the flags to a command's own limits. A level, a time or nodes take the place of those.
    pub(crate) fn adjust(&self, own: Limits) -> Limits {
        self.apply(match self.level {
            Some(level) => level.into(),
            None if self.time.is_some() || self.nodes.is_some() => Limits::default(),
            None => own,
        })
    }

    /// Adds the flags to a preset.
    pub(crate) fn apply(&self, mut limits: Limits) -> Limits {
        if let Some(selectivity) = self.selectivity {
            limits = limits.with_selectivity(selectivity);
        }
        if let Some(depth) = self.depth {
            limits = limits.with_depth(depth.get());
        }
        if let Some(time) = self.time {
            limits = limits.with_time(time);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        limits
    }
}
