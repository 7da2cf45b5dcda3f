use std::time::Duration;

/// Covers the time that passes outside the search, such as in pipes and the scheduler.
const RESERVE: Duration = Duration::from_millis(50);
/// Below this many empty squares, moves cost next to nothing.
const SOLVED_EMPTIES: u32 = 16;

/// The mover's game clock, which the search spreads over the rest of the game.
///
/// ```
/// use std::time::Duration;
/// use reversi_search::{Clock, Limits};
///
/// let clock = Clock::new(Duration::from_secs(60)).with_increment(Duration::from_secs(1));
/// let limits = Limits::default().with_clock(clock.clone());
///
/// let later = clock.after_move(Duration::from_secs(5)).unwrap();
/// assert_eq!(later.remaining(), Duration::from_secs(56));
/// assert!(later.after_move(Duration::from_secs(57)).is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    remaining: Duration,
    increment: Duration,
    moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock with this much time for all remaining moves.
    pub fn new(remaining: Duration) -> Clock {
        Clock { remaining, increment: Duration::ZERO, moves_to_go: None }
    }

    /// Time that is added after each move.
    #[must_use]
    pub fn with_increment(self, increment: Duration) -> Clock {
        Clock { increment, ..self }
    }

    /// The clock is refilled after this many of the mover's moves.
    #[must_use]
    pub fn with_moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: Some(moves), ..self }
    }

    /// The time left.
    pub fn remaining(&self) -> Duration {
        self.remaining
    }

    /// The time that is added after each move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// The mover's moves until the clock is refilled, if it ever is.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.moves_to_go
    }

    /// The clock after a move that took this long, unless the flag fell. Refilling it is up to you.
    pub fn after_move(&self, spent: Duration) -> Option<Clock> {
        Some(Clock {
            remaining: self.remaining.checked_sub(spent)?.saturating_add(self.increment),
            increment: self.increment,
            moves_to_go: self.moves_to_go.map(|moves| moves.saturating_sub(1)),
        })
    }

    pub(crate) fn allowance(&self, empties: u32) -> Allowance {
        let until_solved = empties.saturating_sub(SOLVED_EMPTIES) / 2 + 3;
        let moves = self.moves_to_go.map_or(until_solved, |moves| moves.clamp(1, until_solved));
        let usable = (self.remaining - self.remaining / 20).saturating_sub(RESERVE);
        let share = (usable / moves).saturating_add(self.increment);
        // An iteration takes about as long as all before it, so one begun at
        // two thirds of the share ends near it. A hard one may run over.
        let most = if moves == 1 { usable } else { usable / 2 };
        let deadline = (share / 2).saturating_mul(5).min(most);
        Allowance { last_start: (share - share / 3).min(deadline), deadline }
    }
}

/// Best-move stability: the number of iterations in a row that have kept the best move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stability(usize);

impl Stability {
    /// This leaves the allowance as it is.
    pub(crate) const USUAL: Stability = Stability(3);

    pub(crate) fn after_iteration(self, kept_best_move: bool) -> Stability {
        Stability(if kept_best_move { self.0 + 1 } else { 0 })
    }
}

/// The time for one move, counted from the start of the search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// No iteration begins after this, in a search of usual stability.
    last_start: Duration,
    pub(crate) deadline: Duration,
}

impl Allowance {
    pub(crate) fn fixed(time: Duration) -> Allowance {
        Allowance { last_start: Duration::MAX, deadline: time }
    }

    /// A best move that has just changed deserves more time than one that has stood for long.
    pub(crate) fn last_start(self, stability: Stability) -> Duration {
        const PERCENT: [u32; 7] = [170, 140, 115, 100, 85, 75, 65];

        (self.last_start / 100).saturating_mul(PERCENT[stability.0.min(PERCENT.len() - 1)])
    }

    pub(crate) fn min(self, other: Allowance) -> Allowance {
        Allowance {
            last_start: self.last_start.min(other.last_start),
            deadline: self.deadline.min(other.deadline),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_uses_every_deadline_keeps_time_in_hand() {
        for seconds in [1, 10, 600] {
            let mut remaining = Duration::from_secs(seconds);
            for empties in (1..=60).rev() {
                remaining -= Clock::new(remaining).allowance(empties).deadline;
            }
            assert!(remaining >= RESERVE);
        }
    }

    #[test]
    fn stability_shortens_a_share_of_the_clock_but_no_fixed_time() {
        let second = Duration::from_secs(1);
        let (changed, settled) = (Stability(9).after_iteration(false), Stability(9));
        let share = Clock::new(60 * second).allowance(40);
        assert!(share.last_start(changed) > 2 * share.last_start(settled));
        assert!(Allowance::fixed(second).last_start(settled) >= second);
    }

    #[test]
    fn the_time_goes_where_the_clock_allows() {
        let minute = Clock::new(Duration::from_secs(60));
        let start = |clock: &Clock, empties| clock.allowance(empties).last_start;
        assert!((1.0..3.0).contains(&start(&minute, 60).as_secs_f64()));
        assert!(start(&minute, 24) > start(&minute, 60));
        assert!(start(&minute.clone().with_moves_to_go(1), 60) > Duration::from_secs(30));

        let poor = Clock::new(Duration::from_secs(1)).with_increment(Duration::MAX);
        assert!(poor.allowance(60).deadline < Duration::from_secs(1));
    }
}
