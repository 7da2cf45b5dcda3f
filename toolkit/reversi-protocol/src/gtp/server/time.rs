//! GTP's clocks, main time and then Canadian overtime, put in the terms of a [`Clock`].

use std::time::Duration;

use reversi_search::Clock;

/// The arguments of `time_settings`. The default is no limit.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeSettings {
    pub(super) main: Duration,
    pub(super) period: Duration,
    pub(super) moves: u32,
}

/// The arguments of `time_left`. In main time, `moves` is 0.
#[derive(Clone, Copy)]
pub(super) struct GtpClock {
    pub(super) time: Duration,
    pub(super) moves: u32,
}

impl GtpClock {
    /// The time that we can count on, given a controller's figure. It may have been rounded down, up or to
    /// the nearest second, so our own count holds if it is within a second, and otherwise a second is taken off.
    pub(super) fn refined_by(self, own: Option<GtpClock>) -> GtpClock {
        const SECOND: Duration = Duration::from_secs(1);

        let agrees =
            |own: &GtpClock| own.moves == self.moves && own.time.abs_diff(self.time) < SECOND;
        let at_least = GtpClock { time: self.time.saturating_sub(SECOND), ..self };
        if self.time.subsec_nanos() > 0 { self } else { own.filter(agrees).unwrap_or(at_least) }
    }
}

impl TimeSettings {
    /// The time for a new game. A period without moves is how GTP says that there is no limit.
    pub(super) fn at_start(self) -> Option<GtpClock> {
        let main = GtpClock { time: self.main, moves: 0 };
        let is_sudden_death = self.period.is_zero() && !self.main.is_zero();
        let first = self.overtime().filter(|_| self.main.is_zero()).unwrap_or(main);
        (is_sudden_death || self.overtime().is_some()).then_some(first)
    }

    pub(super) fn clock(self, left: GtpClock) -> Clock {
        match self.overtime() {
            _ if left.moves > 0 => Clock::new(left.time).with_moves_to_go(left.moves),
            Some(GtpClock { time, moves }) if left.time.is_zero() => {
                Clock::new(time).with_moves_to_go(moves)
            }
            Some(GtpClock { time, moves }) => {
                Clock::new(left.time.saturating_add(time / moves)).with_increment(time / moves)
            }
            None => Clock::new(left.time),
        }
    }

    /// What is left after a move, by our own count.
    pub(super) fn after_move(self, left: GtpClock, spent: Duration) -> GtpClock {
        match (left.moves, self.overtime()) {
            (0, Some(period)) if spent >= left.time => self.after_move(period, spent - left.time),
            (1, Some(period)) => period,
            (moves, _) => {
                GtpClock { time: left.time.saturating_sub(spent), moves: moves.saturating_sub(1) }
            }
        }
    }

    fn overtime(self) -> Option<GtpClock> {
        let period = GtpClock { time: self.period, moves: self.moves };
        (!period.time.is_zero() && period.moves > 0).then_some(period)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(main: u64, period: u64, moves: u32) -> TimeSettings {
        TimeSettings { main: Duration::from_secs(main), period: Duration::from_secs(period), moves }
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let settings = settings(10, 30, 3);
        let mut left = settings.at_start().unwrap();
        for (spent, expected) in [(6, (4, 0)), (9, (25, 2)), (5, (20, 1)), (19, (30, 3))] {
            left = settings.after_move(left, Duration::from_secs(spent));
            assert_eq!((left.time.as_secs(), left.moves), expected);
        }
    }

    #[test]
    fn our_own_count_holds_while_it_agrees_with_the_controller() {
        let left = |millis| GtpClock { time: Duration::from_millis(millis), moves: 0 };
        for (told, own, believed) in
            [(0, 900, 900), (0, 1100, 0), (2000, 1900, 1900), (5000, 1900, 4000), (500, 900, 500)]
        {
            assert_eq!(left(told).refined_by(Some(left(own))).time.as_millis(), believed);
        }
    }

    #[test]
    fn no_way_of_rounding_promises_more_than_there_is() {
        for round in [f64::floor, f64::round, f64::ceil] {
            for millis in (0..5000).step_by(7) {
                let real = Duration::from_millis(millis);
                let told =
                    GtpClock { time: Duration::from_secs_f64(round(real.as_secs_f64())), moves: 0 };
                let own =
                    GtpClock { time: real.saturating_sub(Duration::from_millis(10)), moves: 0 };
                assert!(
                    told.refined_by(Some(own)).time <= real && told.refined_by(None).time <= real
                );
            }
        }
    }

    #[test]
    fn the_clock_never_promises_more_than_a_move_may_take() {
        let seconds = |settings: TimeSettings| {
            settings.at_start().map(|left| settings.clock(left).remaining().as_secs())
        };
        assert_eq!(seconds(settings(60, 0, 0)), Some(60));
        assert_eq!(seconds(settings(60, 30, 3)), Some(70));
        assert_eq!(seconds(settings(0, 5, 1)), Some(5));
        assert_eq!(seconds(settings(0, 1, 0)), None);
        assert_eq!(seconds(settings(0, 0, 0)), None);
    }
}
