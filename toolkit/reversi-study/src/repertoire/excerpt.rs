//! Taking the lines worth learning from a book.

use reversi_core::{Color, Game, Score, Square};
use reversi_search::book::Book;
use rustc_hash::FxHashSet;

use super::{Key, after_any_pass};

/// Which lines to take from a book. By default, they have every move that it has a value for.
///
/// ```
/// use reversi_core::{Color, Game, Score};
/// use reversi_search::book::Book;
/// use reversi_study::repertoire::Excerpt;
///
/// let excerpt = Excerpt::default().with_side(Color::White).with_max_loss(Score::from_discs(2.0));
/// for line in excerpt.with_moves(8).lines(&Book::bundled(), &"f5d6".parse::<Game>()?) {
///     assert_eq!(line.moves().count(), 8);
/// }
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Excerpt {
    side: Option<Color>,
    max_loss: Option<Score>,
    moves: Option<u32>,
}

impl Excerpt {
    /// Takes only one best move for this side.
    #[must_use]
    pub fn with_side(self, side: Color) -> Excerpt {
        Excerpt { side: Some(side), ..self }
    }

    /// Takes only the moves that lose at most this much against the best one.
    #[must_use]
    pub fn with_max_loss(self, max_loss: Score) -> Excerpt {
        Excerpt { max_loss: Some(max_loss), ..self }
    }

    /// Ends the lines with this move of the game, passes not counted, if the book goes that far.
    #[must_use]
    pub fn with_moves(self, moves: u32) -> Excerpt {
        Excerpt { moves: Some(moves), ..self }
    }

    /// Whether a line stops short of the moves that were asked for, because the book knows no more.
    pub fn is_cut_short(&self, line: &Game) -> bool {
        !line.board().is_over() && self.moves.is_some_and(|moves| moves_made(line) < moves)
    }

    /// The lines that go on from a game, the best first.
    ///
    /// A line that transposes into an earlier one follows only the best moves from there.
    pub fn lines(&self, book: &Book, lead_in: &Game) -> impl Iterator<Item = Game> {
        let (mut open, mut seen) = (vec![lead_in.clone()], FxHashSet::default());
        std::iter::from_fn(move || {
            loop {
                let game = open.pop()?;
                let mut squares = self.squares(book, &game);
                if !seen.insert(Key::of(game.position())) {
                    squares.truncate(1);
                }
                if squares.is_empty() {
                    return Some(game).filter(|game| game != lead_in);
                }
                open.extend(squares.into_iter().rev().filter_map(|square| {
                    let mut longer = game.clone();
                    longer.play_inferring_pass(square).ok().map(|_| longer)
                }));
            }
        })
    }

    /// The moves to take after a game, the best first, and only one of those that mirror each other.
    fn squares(&self, book: &Book, game: &Game) -> Vec<Square> {
        let position = after_any_pass(game.position());
        let goes_on = self.moves.is_none_or(|moves| moves_made(game) < moves);
        let Some(best) = book.best_move(position.board()).filter(|_| goes_on) else {
            return Vec::new();
        };
        let mut moves = book.moves(position.board());
        moves.retain(|choice| {
            self.max_loss.is_none_or(|most| best.value() - choice.value() <= most)
        });
        // Of equal moves, one that stays in the book leads to more. Players open with f5 by custom.
        moves.sort_by_key(|it| (-it.value(), it.leaves_book(), it.square() != Square::F5));
        if self.side == Some(position.turn()) {
            moves.truncate(1);
        }
        let mut results = FxHashSet::default();
        let squares = moves.iter().map(|choice| choice.square());
        squares.filter(|&square| results.insert(position.play(square).ok().map(Key::of))).collect()
    }
}

/// Each move adds one disc to the first four.
fn moves_made(game: &Game) -> u32 {
    60_u32.saturating_sub(game.board().empties().count())
}
