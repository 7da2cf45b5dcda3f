//! Judging the moves of a game, from the last to the first.

use std::{collections::VecDeque, sync::Arc};

use reversi_core::{
    Board, DiscDiff, Game, Move, Position, Rules, Score, SquareSet, Symmetry,
    sized::{self, Set, Size},
};
use reversi_search::{Certainty, Limits, Report, ScoredMove, StopReason, book::Book};

use super::{Analysis, JudgedMove, consistency};
use crate::opening::Opening;

/// The book has looked deeper, so it is believed unless the game contradicts it by more discs than this.
const TRUST_IN_BOOK: f64 = 4.0;

/// How to make an [`Analysis`], on a board of any size.
///
/// ```
/// use reversi_core::{Board, Game, Score, evaluator};
/// use reversi_search::{Limits, Searcher, book::Book};
/// use reversi_study::analysis::Review;
///
/// let game: Game = "f5f4e3".parse()?;
/// let mut searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
/// let review = Review::new(Limits::default().with_depth(4)).with_book(Book::bundled());
/// let analysis = review.of(&game, |board, limits| searcher.search(board, limits), |_| {});
///
/// assert_eq!(analysis.opening().unwrap().name(), "Parallel Opening");
/// assert_eq!(analysis.moves()[0].loss(), Score::ZERO);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    limits: Limits,
    book: Arc<Book>,
    skipped: usize,
}

/// A score for one move, and what it rests on.
struct Valuation<S> {
    scored: ScoredMove<S>,
    depth: u32,
    certainty: Certainty,
}

/// A search was cancelled.
struct Cancelled;

impl Review {
    /// A review that searches within these limits for each move.
    pub fn new(limits: Limits) -> Review {
        let limits = limits.with_top_moves(1).without_misjudgment().without_window();
        Review { limits, book: Arc::default(), skipped: 0 }
    }

    /// Limits that take seconds for a whole game. They solve its last 24 empty squares,
    /// or 16 on a board larger than the standard one.
    pub fn default_limits(size: Size) -> Limits {
        let (depth, exact_from) = match size.get() {
            ..8 => (10, 24),
            8 => (17, 24),
            10 => (6, 16),
            _ => (4, 16),
        };
        Limits::default().with_depth(depth).with_selective_from(27).with_exact_from(exact_from)
    }

    /// Judges the opening with this book too.
    #[must_use]
    pub fn with_book(self, book: impl Into<Arc<Book>>) -> Review {
        Review { book: book.into(), ..self }
    }

    /// Leaves out so many first moves, such as the eight of a random opening.
    #[must_use]
    pub fn with_skipped(self, moves: usize) -> Review {
        Review { skipped: moves, ..self }
    }

    /// Judges a game with a searcher's `search`. If that is cancelled, it has only the last moves.
    ///
    /// It calls `progress` with each move, from the last to the first. Those estimates may yet be
    /// adjusted to the book, and to the start being a draw.
    pub fn of<B: Rules>(
        &self,
        game: &Game<B>,
        mut search: impl FnMut(B, &Limits) -> Report<B::Square>,
        mut progress: impl FnMut(&JudgedMove<B>),
    ) -> Analysis<B> {
        let placed = game.history().iter().filter_map(|&(at, played)| Some((at, played.square()?)));
        let wanted = Vec::from_iter((1..).zip(placed).skip(self.skipped));
        let mut moves = VecDeque::<JudgedMove<B>>::new();
        let (mut is_end_open, mut has_met_book) = (true, false);
        for &(ply, (position, square)) in wanted.iter().rev() {
            let judged =
                self.follow_up(position, square, moves.front(), &mut search).and_then(|played| {
                    is_end_open &= !moves.is_empty() || played.certainty != Certainty::Proved;
                    self.judge(ply, position, played, &mut search)
                });
            let Ok(judged) = judged else { break };
            moves.push_front(judged);

            if let Some(value) = self.book_value(position.board()).filter(|_| !has_met_book) {
                has_met_book = true;
                moves[0].leaves_book = moves.len() > 1 || self.book_value(game.board()).is_none();
                let tolerance = Score::from_discs(TRUST_IN_BOOK);
                consistency::anchor(moves.make_contiguous(), value, tolerance, is_end_open);
            }
            progress(&moves[0]);
        }

        let mut moves = Vec::from(moves);
        let is_whole = moves.len() == wanted.len();
        // Takizawa proved in 2023 that the standard game is a draw.
        if moves
            .first()
            .is_some_and(|first| first.position.board().into().to_standard() == Some(Board::START))
        {
            consistency::anchor(&mut moves, Score::ZERO, Score::MAX, is_end_open);
        }
        if is_whole && !is_end_open {
            consistency::mark_losing_move(&mut moves);
        }
        let (end, opening) = (game.position(), Opening::of_game(game));
        Analysis { moves, end, is_whole, opening, names: [None, None], event: None }
    }

    /// What the move that was played is worth. Only the last one of an unfinished game needs a search.
    fn follow_up<B: Rules>(
        &self,
        position: Position<B>,
        square: B::Square,
        next: Option<&JudgedMove<B>>,
        search: &mut impl FnMut(B, &Limits) -> Report<B::Square>,
    ) -> Result<Valuation<B::Square>, Cancelled> {
        let (board, played) = (position.board(), Move::Place(square));
        let reached = after(board, square);
        if reached.is_over() {
            let score = -Score::from(reached.final_score());
            let scored = ScoredMove::new(played, score, &[]);
            return Ok(Valuation {
                scored,
                depth: board.empties().count(),
                certainty: Certainty::Proved,
            });
        }
        let Some(next) = next else {
            let others = board.legal_squares().into_iter().filter(|&other| other != square);
            let limits = self.limits.clone().with_excluded(others);
            return Valuation::of(self.book.revise(board, search(board, &limits)));
        };
        let pass = (next.color() == position.turn()).then_some(Move::Pass);
        let continuation = [pass.as_slice(), next.best().line()].concat();
        let score = next.turned_to(position.turn(), next.best().score());
        let scored = ScoredMove::new(played, score, &continuation);
        Ok(Valuation { scored, depth: next.depth + 1, certainty: next.certainty })
    }

    fn judge<B: Rules>(
        &self,
        ply: usize,
        position: Position<B>,
        played: Valuation<B::Square>,
        search: &mut impl FnMut(B, &Limits) -> Report<B::Square>,
    ) -> Result<JudgedMove<B>, Cancelled> {
        let rival = self.rival(position.board(), &played, search)?;
        let certainty = match (played.certainty, rival.as_ref().map(|rival| rival.certainty)) {
            (Certainty::Heuristic, _) => Certainty::Heuristic,
            (certainty, None | Some(Certainty::Proved)) | (_, Some(certainty)) => certainty,
        };
        Ok(JudgedMove {
            ply,
            position,
            played: played.scored,
            depth: rival.as_ref().map_or(played.depth, |rival| rival.depth.min(played.depth)),
            rival: rival.map(|rival| rival.scored),
            certainty,
            leaves_book: false,
            is_losing_move: false,
        })
    }

    /// The best of the moves that differ from the played one by more than a symmetry.
    fn rival<B: Rules>(
        &self,
        board: B,
        played: &Valuation<B::Square>,
        search: &mut impl FnMut(B, &Limits) -> Report<B::Square>,
    ) -> Result<Option<Valuation<B::Square>>, Cancelled> {
        let reached = board.play(played.scored.played()).expect("it was played");
        let images = Symmetry::ALL.map(|symmetry| reached.transform(symmetry));
        let same = board
            .legal_squares()
            .into_iter()
            .filter(|&square| images.contains(&after(board, square)));
        let excluded = Set::from_iter(same.map(Into::into));

        let proved = (played.certainty == Certainty::Proved).then_some(played.scored.score());
        let is_unbeatable =
            proved.is_some_and(|score| score.to_fixed(1) == board.size().area() as i32);
        if excluded.count() == board.legal_squares().count() || is_unbeatable {
            return Ok(None);
        }

        if let Some(known) = self.rival_in_book(board, excluded).filter(|_| proved.is_none()) {
            return Ok(Some(known));
        }
        let mut limits = self.limits.clone().with_excluded(excluded);
        // To prove that no move is better takes far less than to prove by how much.
        if let Some(score) = proved
            && limits.solves(board.empties().count())
        {
            limits = limits.with_window(DiscDiff::new(score.to_fixed(1)), DiscDiff::new(i32::MAX));
        }
        Valuation::of(search(board, &limits)).map(Some)
    }

    /// The book knows it unless the played move is the best one that leaves the book.
    fn rival_in_book<B: Rules>(&self, board: B, played: Set) -> Option<Valuation<B::Square>> {
        let choices = self.book.moves(board.into().to_standard()?);
        let (same, others): (Vec<_>, Vec<_>) =
            choices.iter().partition(|choice| played.contains(choice.square().into()));
        let choice = others.first().filter(|_| !same.iter().any(|same| same.leaves_book()))?;
        let wanted = sized::Square::from(choice.square());
        let played =
            Move::Place(board.legal_squares().into_iter().find(|&square| square.into() == wanted)?);
        let scored = ScoredMove::new(played, choice.value(), &[]);
        Some(Valuation { scored, depth: choice.depth(), certainty: Certainty::Heuristic })
    }

    fn book_value(&self, board: impl Rules) -> Option<Score> {
        self.book.value(board.into().to_standard()?)
    }
}

impl<S: Copy> Valuation<S> {
    fn of(report: Report<S>) -> Result<Valuation<S>, Cancelled> {
        let certainty = match report.stop_reason() {
            Some(StopReason::Cancelled) => return Err(Cancelled),
            // A proof that was stopped has not seen every move.
            Some(_) if report.certainty() == Certainty::Proved => Certainty::Heuristic,
            _ => report.certainty(),
        };
        let scored = report.moves().first().expect("a move was left to search").clone();
        Ok(Valuation { scored, depth: report.depth(), certainty })
    }
}

fn after<B: Rules>(board: B, square: B::Square) -> B {
    board.play_unchecked(square, board.flips(square))
}
