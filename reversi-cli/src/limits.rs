//! The flags that say how far an engine searches.

use std::{num::NonZero, time::Duration};

use reversi_search::{Level, Limits, Selectivity};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args, Clone, Default)]
pub(crate) struct LimitArgs {
    /// A preset strength from 1 (beginner) to 30, which the other limits adjust
    #[arg(long, value_name = "N")]
    pub(crate) level: Option<Level>,
    /// Look this many moves ahead
    #[arg(long, value_name = "N")]
    pub(crate) depth: Option<NonZero<u32>>,
    /// Stop after this long on each position, such as 50ms, 2s or 5m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    pub(crate) time: Option<Duration>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N")]
    pub(crate) nodes: Option<u64>,
    /// How boldly to prune: off, or 1 to 5 [default: the level's, 1 to 3 with only a depth below 18, or else 4]
    #[arg(long, value_name = "N")]
    pub(crate) selectivity: Option<Selectivity>,
}

impl LimitArgs {
    /// Whether a search would go on until the game is solved.
    pub(crate) fn is_unlimited(&self) -> bool {
        self.level.is_none() && self.depth.is_none() && self.time.is_none() && self.nodes.is_none()
    }

    /// The limits that were asked for, or else one second.
    pub(crate) fn limits(&self) -> Limits {
        if self.is_unlimited() { self.given().with_time(DEFAULT_TIME) } else { self.given() }
    }

    /// Only the limits that were asked for, as for a search that also has a game clock.
    pub(crate) fn given(&self) -> Limits {
        self.adjust(self.level.map_or_else(Limits::default, Limits::from))
    }

    /// Applies every flag but the level.
    pub(crate) fn adjust(&self, mut limits: Limits) -> Limits {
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
