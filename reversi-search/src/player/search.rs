use reversi_core::{Board, Evaluator, Game, Move, Square};

use super::{NewGame, Player, PlayerError, Turn};
use crate::{Cancel, Limits, Report, Searcher};

/// A search this deep guesses a reply in about a millisecond, when the last line has none.
const GUESSING_DEPTH: u32 = 6;

/// The engine as a player: a [`Searcher`] with [`Limits`] for each move.
///
/// A game clock is one more limit. Without a clock, the default limits would
/// have it solve the game from the first move.
#[derive(Debug)]
pub struct SearchPlayer<E> {
    searcher: Searcher<E>,
    limits: Limits,
    /// The search behind the last move, with the board that it started from.
    last: Option<(Board, Report)>,
    /// The same for the search on the opponent's time.
    pondered: Option<(Board, Report)>,
}

impl<E: Evaluator> SearchPlayer<E> {
    /// A player that searches within these limits. The cancel handle is that of each [`Turn`].
    pub fn new(searcher: Searcher<E>, limits: Limits) -> SearchPlayer<E> {
        SearchPlayer { searcher, limits, last: None, pondered: None }
    }

    /// The opponent's move in the last principal variation, or else what a short search expects.
    fn expected_reply(&mut self, board: Board) -> Option<Move> {
        if let Some((before, report)) = &self.last
            && let [own, reply, ..] = *report.line()
            && before.play(own) == Ok(board)
        {
            return Some(reply);
        }
        self.searcher.search(board, &Limits::default().with_depth(GUESSING_DEPTH)).best_move()
    }

    /// After a ponder hit, the search goes on from where the pondering was.
    fn search(&mut self, board: Board, limits: &Limits) -> Report {
        match self.pondered.take().filter(|(pondered, _)| *pondered == board) {
            None => self.searcher.search(board, limits),
            Some((_, finished)) if finished.stop_reason().is_none() => finished,
            Some((_, stopped)) => self.searcher.resume(board, limits, stopped),
        }
    }
}

impl<E: Evaluator> Player for SearchPlayer<E> {
    fn start_game(&mut self, _: &NewGame) -> Result<(), PlayerError> {
        self.searcher.clear();
        (self.last, self.pondered) = (None, None);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let (board, limits) = (turn.board(), self.limits.clone());
        let (square, report) = turn.searched(&limits, |limits| self.search(board, limits));
        self.last = report.map(|report| (board, report));
        Ok(square)
    }

    fn last_report(&self) -> Option<&Report> {
        self.last.as_ref().map(|(_, report)| report)
    }

    fn ponder(&mut self, game: &Game, cancel: &Cancel) {
        let reply = self.expected_reply(game.board());
        if let Some(board) = reply.and_then(|reply| game.board().play(reply).ok()) {
            let limits = self.limits.clone().for_pondering().with_cancel(cancel.clone());
            self.pondered = Some((board, self.searcher.search(board, &limits)));
        }
    }
}
