//! Playing from a book.

use std::sync::Arc;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Game, Move, Rules, Score, Square};

use super::{Book, BookMove};
use crate::{
    Bound, Cancel, Certainty, Report, ScoredMove,
    player::{NewGame, Player, PlayerError, Turn},
    table::hash,
    units::DISC,
};

impl Book {
    /// A move for the side to move, drawn by the seed from those that are good enough.
    ///
    /// For variety, a side may give up this many discs against the book's best moves, over the whole game.
    pub fn choose(&self, game: &Game, variety: Score, seed: u64) -> Option<BookMove> {
        let (position, units) = (game.position(), |score: Score| score.to_fixed(DISC as u16));
        let own_moves =
            game.history().iter().filter(|(before, _)| before.turn() == position.turn());
        let given_up = own_moves.filter_map(|&(before, played)| {
            let moves = self.moves(before.board());
            let chosen = moves.iter().find(|choice| Move::Place(choice.square) == played)?;
            Some(units(moves[0].value) - units(chosen.value))
        });

        let best = self.best_move(position.board())?;
        let floor = units(best.value) - (units(variety) - given_up.sum::<i32>()).max(0);
        let mut moves = self.moves(position.board());
        moves.retain(|choice| units(choice.value) >= floor);
        moves.choose(&mut Pcg64Mcg::seed_from_u64(seed ^ hash(position.board()))).cloned()
    }

    /// Gives the moves of a report on this board the book's values, where it has any, and sorts them again.
    /// A report that reaches the end of the game knows better, and stays as it is.
    pub fn revise<B: Rules>(&self, board: B, mut report: Report<B::Square>) -> Report<B::Square> {
        let board = board.into().to_standard().filter(|_| report.certainty == Certainty::Heuristic);
        for known in board.into_iter().flat_map(|board| self.moves(board)) {
            let is_it = |scored: &&mut ScoredMove<_>| {
                scored.played.to_sized() == Move::Place(known.square).to_sized()
            };
            report.moves.iter_mut().filter(is_it).for_each(|scored| scored.score = known.value);
        }
        report.moves.sort_by_key(|scored| -scored.score);
        report.score = report.moves.first().map_or(report.score, ScoredMove::score);
        report
    }
}

/// Plays from a book while it can, and otherwise as the player inside.
#[derive(Debug)]
pub struct BookPlayer<P> {
    book: Arc<Book>,
    player: P,
    variety: Score,
    seed: u64,
    /// What the book said of the last move, if that came from it.
    from_book: Option<Report>,
}

impl<P: Player> BookPlayer<P> {
    /// A player that takes only the book's best moves.
    pub fn new(book: impl Into<Arc<Book>>, player: P) -> BookPlayer<P> {
        BookPlayer { book: book.into(), player, variety: Score::ZERO, seed: 0, from_book: None }
    }

    /// The discs that it may give up in a game. See [`Book::choose`].
    #[must_use]
    pub fn with_variety(self, variety: Score) -> BookPlayer<P> {
        BookPlayer { variety, ..self }
    }
}

impl<P: Player> Player for BookPlayer<P> {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        (self.seed, self.from_book) = (game.seed(), None);
        self.player.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let choice = self.book.choose(turn.game(), self.variety, self.seed);
        self.from_book = choice.as_ref().map(report_of);
        choice.map_or_else(|| self.player.choose(turn), |choice| Ok(choice.square))
    }

    fn chose_from_book(&self) -> bool {
        self.from_book.is_some()
    }

    /// The report of a book move has the book's value and depth, and no nodes.
    fn last_report(&self) -> Option<&Report> {
        self.from_book.as_ref().or_else(|| self.player.last_report())
    }

    fn ponder(&mut self, game: &Game, cancel: &Cancel) {
        self.player.ponder(game, cancel);
    }
}

fn report_of(choice: &BookMove) -> Report {
    let (score, bound) = (choice.value, Bound::Exact);
    let moves = vec![ScoredMove::new(choice.square.into(), score, &[])];
    let (certainty, depth) = (Certainty::Heuristic, choice.depth);
    Report { moves, score, bound, certainty, depth, nodes: 0, stop_reason: None }
}
