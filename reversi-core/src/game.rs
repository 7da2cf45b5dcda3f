use alloc::vec::Vec;

use crate::{Board, IllegalMove, Move, Position, Rules, SquareSet, Symmetry, sized};

/// A game from some start position, with its history.
///
/// Its text form is a [transcript](crate::record#transcripts).
///
/// ```
/// use reversi_core::{Game, Move, Square};
///
/// let mut game = Game::new();
/// game.play(Square::F5)?;
/// game.play(Square::D6)?;
/// assert_eq!(game.undo(), Some(Move::Place(Square::D6)));
/// assert_eq!(game.to_string(), "f5");
/// # Ok::<_, reversi_core::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game<B: Rules = Board> {
    history: Vec<(Position<B>, Move<B::Square>)>,
    position: Position<B>,
}

impl Game {
    /// A game at the standard start position.
    pub fn new() -> Game {
        Game::from_position(Position::START)
    }

    /// The game turned or mirrored, with its start.
    #[must_use]
    pub fn transform(&self, symmetry: Symmetry) -> Game {
        let image = |&(position, played): &(Position, Move)| {
            (position.transform(symmetry), played.transform(symmetry))
        };
        let history = self.history.iter().map(image).collect();
        Game { history, position: self.position.transform(symmetry) }
    }

    /// One form for all images of the game that have its start, and the symmetry that leads to it.
    /// From the standard start there are four, and this is the one that begins with f5.
    ///
    /// ```
    /// use reversi_core::Game;
    ///
    /// let game: Game = "c4e3f6".parse()?;
    /// assert_eq!(game.canonical().0.to_string(), "f5d6c3");
    /// # Ok::<_, reversi_core::ParseError>(())
    /// ```
    pub fn canonical(&self) -> (Game, Symmetry) {
        let start = self.start();
        // In the order of notation f5 comes after c4, d3 and e6.
        let names = |symmetry| {
            let squares =
                self.moves().filter_map(move |played| played.transform(symmetry).square());
            squares.map(|square| (square.column(), square.row()))
        };
        let last = Symmetry::ALL
            .into_iter()
            .filter(|&symmetry| start.transform(symmetry) == start)
            .reduce(|last, next| if names(next).gt(names(last)) { next } else { last })
            .unwrap_or(Symmetry::Identity);
        (self.transform(last), last)
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

impl<B: Rules> Game<B> {
    /// A game that starts from any position.
    pub fn from_position(position: Position<B>) -> Game<B> {
        Game { history: Vec::new(), position }
    }

    /// Makes room for the rest of the game, which speeds up playing it through.
    pub fn reserve(&mut self) {
        self.history.reserve(self.position.board().empties().count() as usize + 4);
    }

    /// The position before the first move.
    pub fn start(&self) -> Position<B> {
        self.history.first().map_or(self.position, |&(start, _)| start)
    }

    /// The position after the last move.
    pub fn position(&self) -> Position<B> {
        self.position
    }

    /// The board after the last move, seen from the side to move.
    pub fn board(&self) -> B {
        self.position.board()
    }

    /// Every position so far, from the start to the current one.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position<B>> + Clone {
        self.history.iter().map(|&(position, _)| position).chain([self.position])
    }

    /// Every move so far, passes included, with the position in which it was played.
    pub fn history(&self) -> &[(Position<B>, Move<B::Square>)] {
        &self.history
    }

    /// Every move so far, passes included.
    pub fn moves(
        &self,
    ) -> impl DoubleEndedIterator<Item = Move<B::Square>> + ExactSizeIterator + Clone {
        self.history.iter().map(|&(_, played)| played)
    }

    /// Plays a move for the side to move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
    #[inline]
    pub fn play(&mut self, attempt: impl Into<Move<B::Square>>) -> Result<(), IllegalMove> {
        let attempt = attempt.into();
        let after = self.position.play(attempt)?;
        self.history.push((self.position, attempt));
        self.position = after;
        Ok(())
    }

    /// Plays a move for whichever side can make it, recording a forced pass before a square.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
    pub fn play_inferring_pass(
        &mut self,
        attempt: impl Into<Move<B::Square>>,
    ) -> Result<(), IllegalMove> {
        let attempt = attempt.into();
        self.play(attempt).or_else(|refusal| {
            let passed = self.position.play(Move::Pass).map_err(|_| refusal)?;
            passed.play(attempt)?;
            self.play(Move::Pass)?;
            self.play(attempt)
        })
    }

    /// Takes back one move, which may be a pass, and returns it.
    pub fn undo(&mut self) -> Option<Move<B::Square>> {
        let (before, played) = self.history.pop()?;
        self.position = before;
        Some(played)
    }

    /// The same game as [`sized`] has it.
    pub fn to_sized(&self) -> sized::Game {
        let history = self.history.iter();
        let history = history.map(|&(position, played)| (position.to_sized(), played.to_sized()));
        Game { history: history.collect(), position: self.position.to_sized() }
    }
}

impl sized::Game {
    /// The same game on the standard board, if it has that size.
    pub fn to_standard(&self) -> Option<Game> {
        let start = Position::new(self.start().board().to_standard()?, self.start().turn());
        let mut game = Game::from_position(start);
        for played in self.moves() {
            let played = match played {
                Move::Place(square) => Move::Place(square.to_standard()?),
                Move::Pass => Move::Pass,
            };
            game.play(played).ok()?;
        }
        Some(game)
    }
}
