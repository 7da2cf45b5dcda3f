//! The stored forms of clocks, levels and limits.

use std::{convert::Infallible, num::NonZero, time::Duration};

use reversi_core::DiscDiff;
use serde::{Deserialize, Serialize};

use super::by_way_of;
use crate::{Clock, Level, Limits, Selectivity, player::Skill, units::DISC, window::Window};

by_way_of!(Level as u8, |level: &Level| level.get(), Level::new);
by_way_of!(Skill as u8, |skill: &Skill| skill.get(), Skill::new);
by_way_of!(Selectivity as u8, |level: &Selectivity| level.get(), Selectivity::new);
by_way_of!(Seconds as f64, |time: &Seconds| time.0.as_secs_f64(), Seconds::new);
by_way_of!(Clock as StoredClock, StoredClock::of, StoredClock::restore);
by_way_of!(Limits as StoredLimits, StoredLimits::of, StoredLimits::restore);

#[derive(Clone, Copy, Default)]
struct Seconds(Duration);

impl Seconds {
    /// The longest duration rounds up to a number that no longer fits one.
    fn new(seconds: f64) -> Result<Seconds, &'static str> {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        if seconds >= 0.0 { Ok(Seconds(time)) } else { Err("a time is 0 seconds or more") }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clock", deny_unknown_fields)]
struct StoredClock {
    remaining: Seconds,
    #[serde(default)]
    increment: Seconds,
    moves_to_go: Option<u32>,
}

impl StoredClock {
    fn of(clock: &Clock) -> StoredClock {
        let (remaining, increment) = (Seconds(clock.remaining()), Seconds(clock.increment()));
        StoredClock { remaining, increment, moves_to_go: clock.moves_to_go() }
    }

    fn restore(self) -> Result<Clock, Infallible> {
        let mut clock = Clock::new(self.remaining.0).with_increment(self.increment.0);
        if let Some(moves) = self.moves_to_go {
            clock = clock.with_moves_to_go(moves);
        }
        Ok(clock)
    }
}

/// An unknown field is refused, since a misspelt limit would let a search run for ever.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Limits", default, deny_unknown_fields)]
struct StoredLimits {
    depth: Option<NonZero<u32>>,
    time: Option<Seconds>,
    fallback_time: Option<Seconds>,
    clock: Option<Clock>,
    nodes: Option<u64>,
    top_moves: u32,
    selectivity: Option<Selectivity>,
    exact_from: u32,
    selective_from: u32,
    window: Option<[DiscDiff; 2]>,
    misjudgment: u8,
}

impl StoredLimits {
    fn of(limits: &Limits) -> StoredLimits {
        let Window { alpha, beta } = limits.window;
        let window = [alpha, beta].map(|score| DiscDiff::new(score / DISC));
        StoredLimits {
            depth: limits.depth.and_then(NonZero::new),
            time: limits.time.map(Seconds),
            fallback_time: limits.fallback_time.map(Seconds),
            clock: limits.clock.clone(),
            nodes: limits.nodes,
            top_moves: limits.top_moves.max(1).try_into().unwrap_or(u32::MAX),
            selectivity: limits.selectivity,
            exact_from: limits.exact_from,
            selective_from: limits.selective_from,
            window: (limits.window != Window::default()).then_some(window),
            misjudgment: limits.misjudgment as u8,
        }
    }

    fn restore(self) -> Result<Limits, Infallible> {
        Ok(Limits {
            depth: self.depth.map(NonZero::get),
            time: self.time.map(|time| time.0),
            fallback_time: self.fallback_time.map(|time| time.0),
            clock: self.clock,
            nodes: self.nodes,
            top_moves: self.top_moves as usize,
            selectivity: self.selectivity,
            exact_from: self.exact_from,
            selective_from: self.selective_from,
            window: self.window.map_or(Window::default(), |[low, high]| Window::between(low, high)),
            misjudgment: self.misjudgment.into(),
            ..Limits::default()
        })
    }
}
