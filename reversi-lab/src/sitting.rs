//! A game between a person and a player, whatever the screen and the keys.
//!
//! ```
//! use reversi_core::{Color, Game, Square};
//! use reversi_lab::sitting::Sitting;
//! use reversi_search::{Cancel, player::Gain};
//!
//! let mut sitting = Sitting::new(Game::new(), Color::Black, Box::new(Gain::new(1)));
//! sitting.play(Square::F5)?;
//! while sitting.awaits_opponent() {
//!     sitting.let_opponent_move(&Cancel::new())?;
//! }
//! assert_eq!(sitting.events()[0].to_string(), "white plays f4");
//! assert_eq!(sitting.take_back(), Some(Square::F5));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use reversi_core::{Board, Color, Game, IllegalMove, Move, Rules, sized};
use reversi_search::{
    Cancel,
    player::{Player, PlayerError, Turn},
};

/// The game and what a person can do in it. Forced passes are played for both sides.
pub struct Sitting<B: Rules = Board> {
    game: Game<B>,
    person: Color,
    opponent: Box<dyn Player<B>>,
    events: Vec<Event>,
    has_resigned: bool,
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
}

impl<B: Rules> Sitting<B> {
    /// Goes on with a game in which the person has this colour.
    pub fn new(game: Game<B>, person: Color, opponent: Box<dyn Player<B>>) -> Sitting<B> {
        let mut sitting = Sitting { game, person, opponent, events: vec![], has_resigned: false };
        sitting.pass_if_forced();
        sitting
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

    /// Whether the game has ended, on the board or by resignation.
    pub fn is_over(&self) -> bool {
        self.has_resigned || self.game.board().is_over()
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
        let Some(turn) = Turn::new(&self.game).filter(|_| self.awaits_opponent()) else {
            return Ok(());
        };
        match self.opponent.choose(&turn.with_cancel(cancel.clone())) {
            _ if cancel.is_cancelled() => {}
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
        if self.has_resigned {
            return Err(Refusal::Resigned);
        } else if self.awaits_opponent() {
            return Err(Refusal::OutOfTurn);
        }
        self.game.play(square)?;
        self.events.clear();
        self.pass_if_forced();
        Ok(())
    }

    /// Takes back the person's last move and everything after it, and returns its square.
    pub fn take_back(&mut self) -> Option<B::Square> {
        let own = self.game.history().iter().rposition(|&(position, played)| {
            position.turn() == self.person && played != Move::Pass
        })?;
        let square = self.game.history()[own].1.square();
        while self.game.history().len() > own {
            self.game.undo();
        }
        self.events.clear();
        self.has_resigned = false;
        square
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
        }
    }
}
