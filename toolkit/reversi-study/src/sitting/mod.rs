//! A game between a person and a player, whatever the screen and the keys.
//!
//! A [`Sitting`] keeps the turns and the clocks, and a [`Coach`] adds hints and puzzles.
//!
//! ```
//! use reversi_core::{Color, Game, Square};
//! use reversi_search::{Cancel, player::Gain};
//! use reversi_study::sitting::Sitting;
//!
//! let mut sitting = Sitting::new(Game::new(), Color::Black, Box::new(Gain::new(1)));
//! sitting.play(Square::F5)?;
//! while sitting.awaits_opponent() {
//!     sitting.let_opponent_move(&Cancel::new())?;
//! }
//! assert!(sitting.events()[0].to_string().starts_with("white plays"));
//! assert_eq!(sitting.take_back(), Some(Square::F5));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod coach;

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

pub use coach::Coach;
use reversi_core::{Board, Color, Game, IllegalMove, Move, Rules, sized};
use reversi_search::{
    Cancel, Clock,
    player::{NewGame, Player, PlayerError, Turn},
};

/// The game and what a person can do in it. Forced passes are played for both sides.
pub struct Sitting<B: Rules = Board> {
    game: Game<B>,
    person: Color,
    opponent: Box<dyn Player<B>>,
    seed: u64,
    /// The opponent has been told of this game.
    has_started: bool,
    events: Vec<Event>,
    has_resigned: bool,
    clocks: Option<Clocks>,
    /// So many first moves cannot be taken back.
    fixed_moves: usize,
}

struct Clocks {
    /// Black's comes first. One whose flag has fallen is gone.
    sides: [Option<Clock>; 2],
    /// The person's clock has run since then, if the person is to move.
    since: Instant,
    /// The game has been this long before, so the moves up to there have had their increments.
    longest: usize,
}

/// Something to tell the person. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The opponent has played this square.
    Played(Color, sized::Square),
    /// The opponent has played this square from its book.
    PlayedFromBook(Color, sized::Square),
    /// This side had to pass.
    Passed(Color),
    /// The opponent has given up.
    Resigned(Color),
    /// This side has run out of time.
    LostOnTime(Color),
}

/// Why the person's move was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The rules do not allow it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The opponent is to move.
    #[error("it is not your turn")]
    OutOfTurn,
    /// The opponent has given up.
    #[error("the game is over")]
    Resigned,
    /// A side has run out of time.
    #[error("the game was lost on time")]
    LostOnTime,
}

impl<B: Rules> Sitting<B> {
    /// Goes on with a game in which the person has this colour. The opponent gets a new seed each time.
    pub fn new(game: Game<B>, person: Color, opponent: Box<dyn Player<B>>) -> Sitting<B> {
        let mut sitting = Sitting {
            game,
            person,
            opponent,
            seed: RandomState::new().hash_one(()),
            has_started: false,
            events: vec![],
            has_resigned: false,
            clocks: None,
            fixed_moves: 0,
        };
        sitting.pass_if_forced();
        sitting
    }

    /// Fixes the opponent's random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Sitting<B> {
        Sitting { seed, has_started: false, ..self }
    }

    /// Gives each side this clock. The person's starts now, and the opponent's runs while it thinks.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Sitting<B> {
        let clocks =
            Clocks { sides: [Some(clock.clone()), Some(clock)], since: Instant::now(), longest: 0 };
        Sitting { clocks: Some(clocks), has_started: false, ..self }
    }

    /// Keeps the moves so far from being taken back, as suits an opening that was drawn at random.
    #[must_use]
    pub fn with_fixed_opening(self) -> Sitting<B> {
        Sitting { fixed_moves: self.game.history().len(), ..self }
    }

    /// Tells the opponent of the game, its seed and its clock, unless that has been done. It happens
    /// before the opponent's first move anyway, so call it only to learn of a failure sooner.
    ///
    /// # Errors
    ///
    /// If the opponent cannot start.
    pub fn start(&mut self, cancel: &Cancel) -> Result<(), PlayerError> {
        if self.has_started {
            return Ok(());
        }
        let mut game = NewGame::default().with_seed(self.seed).with_cancel(cancel.clone());
        if let Some(clock) = self.opponents_clock() {
            game = game.with_clock(clock);
        }
        let started = self.opponent.start_game(&game);
        if cancel.is_cancelled() {
            return Ok(());
        }
        self.has_started = started.is_ok();
        // The person does not pay for a slow start.
        if let Some(clocks) = &mut self.clocks {
            clocks.since = Instant::now();
        }
        started
    }

    /// Goes on with another game against the same opponent, without a clock.
    fn restart(&mut self, game: Game<B>, person: Color) {
        (self.game, self.person, self.has_resigned, self.clocks) = (game, person, false, None);
        (self.fixed_moves, self.has_started) = (0, false);
        self.events.clear();
        self.pass_if_forced();
    }

    /// The time that a side has now, if there is a clock.
    pub fn time_left(&self, side: Color) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        let left = clocks.sides[side as usize].as_ref().map_or(Duration::ZERO, Clock::remaining);
        let is_running = side == self.person && self.awaits_person();
        Some(if is_running { left.saturating_sub(clocks.since.elapsed()) } else { left })
    }

    /// Ends the game if the person's time is up, and says whether it did. Call it while you wait for a move.
    pub fn check_clock(&mut self) -> bool {
        let is_up = self.awaits_person() && self.time_left(self.person) == Some(Duration::ZERO);
        is_up && !self.charge(self.person, Duration::MAX)
    }

    /// The game so far.
    pub fn game(&self) -> &Game<B> {
        &self.game
    }

    /// The person's colour.
    pub fn person(&self) -> Color {
        self.person
    }

    /// What has happened since the person last moved or took a move back.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the game has ended, on the board, by resignation or on time.
    pub fn is_over(&self) -> bool {
        self.has_resigned || self.has_flag_fallen() || self.game.board().is_over()
    }

    /// Whether the opponent is to move.
    pub fn awaits_opponent(&self) -> bool {
        !self.is_over() && self.game.position().turn() != self.person
    }

    /// Has the opponent think and move, if it is to move. It plays nothing if it is cancelled.
    ///
    /// # Errors
    ///
    /// If the opponent fails, or chooses an illegal square.
    pub fn let_opponent_move(&mut self, cancel: &Cancel) -> Result<(), PlayerError> {
        if !self.awaits_opponent() {
            return Ok(());
        }
        self.start(cancel)?;
        let Some(mut turn) = Turn::new(&self.game).filter(|_| self.has_started) else {
            return Ok(());
        };
        let clock = self.opponents_clock();
        let start = clock.as_ref().map(|_| Instant::now());
        if let Some(clock) = clock {
            turn = turn.with_clock(clock);
        }
        match self.opponent.choose(&turn.with_cancel(cancel.clone())) {
            _ if cancel.is_cancelled() => {}
            _ if start.is_some_and(|start| !self.charge(!self.person, start.elapsed())) => {}
            Err(PlayerError::Resigned) => {
                self.has_resigned = true;
                self.events.push(Event::Resigned(!self.person));
            }
            choice => {
                let square = choice?;
                self.game.play(square).map_err(PlayerError::failed)?;
                let event = if self.opponent.chose_from_book() {
                    Event::PlayedFromBook
                } else {
                    Event::Played
                };
                self.events.push(event(!self.person, square.into()));
                self.pass_if_forced();
            }
        }
        Ok(())
    }

    /// Plays the person's move.
    ///
    /// # Errors
    ///
    /// If it cannot be played now.
    pub fn play(&mut self, square: B::Square) -> Result<(), Refusal> {
        if self.check_clock() || self.has_flag_fallen() {
            return Err(Refusal::LostOnTime);
        } else if self.has_resigned {
            return Err(Refusal::Resigned);
        } else if self.awaits_opponent() {
            return Err(Refusal::OutOfTurn);
        }
        self.game.play(square)?;
        self.events.clear();
        if let Some(spent) = self.clocks.as_ref().map(|clocks| clocks.since.elapsed()) {
            self.charge(self.person, spent);
        }
        self.pass_if_forced();
        Ok(())
    }

    /// Takes back the person's last move and everything after it, and returns its square.
    /// No time comes back, so a loss on time stands.
    pub fn take_back(&mut self) -> Option<B::Square> {
        if self.check_clock() || self.has_flag_fallen() {
            return None;
        }
        let own = self.game.history().iter().rposition(|&(position, played)| {
            position.turn() == self.person && played != Move::Pass
        });
        let own = own.filter(|&own| own >= self.fixed_moves)?;
        let (square, was_running) = (self.game.history()[own].1.square(), self.awaits_person());
        if let Some(clocks) = &mut self.clocks {
            clocks.longest = clocks.longest.max(self.game.history().len());
            clocks.since = if was_running { clocks.since } else { Instant::now() };
        }
        while self.game.history().len() > own {
            self.game.undo();
        }
        self.events.clear();
        self.has_resigned = false;
        square
    }

    fn opponents_clock(&self) -> Option<Clock> {
        self.clocks.as_ref()?.sides[!self.person as usize].clone()
    }

    fn awaits_person(&self) -> bool {
        !self.is_over() && !self.awaits_opponent()
    }

    fn has_flag_fallen(&self) -> bool {
        self.clocks.as_ref().is_some_and(|clocks| clocks.sides.iter().any(Option::is_none))
    }

    /// Takes the time of a move off a side's clock, and says whether the side had that much.
    fn charge(&mut self, side: Color, spent: Duration) -> bool {
        let Some(Clocks { sides, since, longest }) = &mut self.clocks else { return true };
        // The person's move is in the history by now, and the opponent's is not.
        let is_repeated = self.game.history().len() + usize::from(side != self.person) <= *longest;
        let clock = &mut sides[side as usize];
        *clock = clock.as_ref().and_then(|clock| match is_repeated {
            true => Some(
                Clock::new(clock.remaining().checked_sub(spent)?).with_increment(clock.increment()),
            ),
            false => clock.after_move(spent),
        });
        *since = Instant::now();
        self.events.extend(clock.is_none().then_some(Event::LostOnTime(side)));
        clock.is_some()
    }

    fn pass_if_forced(&mut self) {
        let turn = self.game.position().turn();
        if self.game.play(Move::Pass).is_ok() {
            self.events.push(Event::Passed(turn));
        }
    }
}

impl<B: Rules> fmt::Debug for Sitting<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sitting").field("game", &self.game).finish_non_exhaustive()
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Event::Played(color, square) => write!(f, "{color} plays {square}"),
            Event::PlayedFromBook(color, square) => {
                write!(f, "{color} plays {square} from its book")
            }
            Event::Passed(color) => write!(f, "{color} passes"),
            Event::Resigned(color) => write!(f, "{color} resigns"),
            Event::LostOnTime(color) => write!(f, "{color} loses on time"),
        }
    }
}
