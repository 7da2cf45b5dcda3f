//! Judging the moves of a game, from the last to the first.

use std::{collections::VecDeque, sync::Arc};

use reversi_core::{
    DiscDiff, Game, Move, Position, Rules, Score, SquareSet, Symmetry,
    sized::{self, Set, Size},
};
use reversi_formats::Tags;
use reversi_search::{
    Certainty, Limits, Report, ScoredMove, StopReason,
    book::{Book, BookMove},
};

use super::{Analysis, JudgedMove, judged::mark_losing_move};
use crate::opening::Opening;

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
    tags: Tags,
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
        Review { limits, book: Arc::default(), skipped: 0, tags: Tags::default() }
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

    /// Heeds what the game's record says. Moves that were dealt are left out, a win must make up for
    /// the komi, and the analysis has the names and the result.
    ///
    /// ```
    /// use reversi_core::{Board, Score, evaluator};
    /// use reversi_formats::Reader;
    /// use reversi_search::{Limits, Searcher};
    /// use reversi_study::analysis::Review;
    ///
    /// let pgn = "[Variant \"xot\"]\n1. c4 c3 2. f5 b4 3. b3 a3 4. b2 f4 5. a5 b1 *";
    /// let entry = Reader::new(pgn.as_bytes()).next().unwrap()?;
    /// let mut searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
    /// let review = Review::new(Limits::default().with_depth(2)).with_tags(&entry.tags);
    /// let game = entry.record.into_game();
    /// let analysis = review.of(&game, |board, limits| searcher.search(board, limits), |_| {});
    /// assert_eq!(analysis.moves()[0].ply(), 9);
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_tags(self, tags: &Tags) -> Review {
        Review { tags: tags.clone(), ..self }
    }

    /// Leaves out so many first moves, or those that were dealt if they are more.
    #[must_use]
    pub fn with_skipped(self, moves: usize) -> Review {
        Review { skipped: moves, ..self }
    }

    /// Judges a game with a searcher's `search`. If that is cancelled, it has only the last moves.
    ///
    /// It calls `progress` with each move, from the last to the first. The losing move is
    /// marked only afterwards.
    pub fn of<B: Rules>(
        &self,
        game: &Game<B>,
        mut search: impl FnMut(B, &Limits) -> Report<B::Square>,
        mut progress: impl FnMut(&JudgedMove<B>),
    ) -> Analysis<B> {
        let placed = game.history().iter().filter_map(|&(at, played)| Some((at, played.square()?)));
        let skipped = self.skipped.max(self.tags.dealt_moves);
        let wanted = Vec::from_iter((1..).zip(placed).skip(skipped));
        let mut moves = VecDeque::<JudgedMove<B>>::new();
        let (mut is_end_open, mut has_met_book) = (true, self.is_in_book(game.board()));
        for &(ply, (position, square)) in wanted.iter().rev() {
            let judged =
                self.follow_up(position, square, moves.front(), &mut search).and_then(|played| {
                    is_end_open &= !moves.is_empty() || played.certainty != Certainty::Proved;
                    self.judge(ply, position, played, &mut search)
                });
            let Ok(mut judged) = judged else { break };
            judged.leaves_book = !has_met_book && self.is_in_book(position.board());
            has_met_book |= judged.leaves_book;
            progress(&judged);
            moves.push_front(judged);
        }

        let mut moves = Vec::from(moves);
        let is_whole = moves.len() == wanted.len();
        if is_whole && !is_end_open {
            mark_losing_move(&mut moves);
        }
        let (end, opening) = (game.position(), Opening::of_game(game));
        let (tags, result) = (self.tags.clone(), self.tags.result_of(game));
        Analysis { moves, end, is_whole, opening, tags, result }
    }

    /// What the rest of the game says of a move. Only the last one of an unfinished game needs a search.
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
            return Valuation::of(search(board, &limits));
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
        mut played: Valuation<B::Square>,
        search: &mut impl FnMut(B, &Limits) -> Report<B::Square>,
    ) -> Result<JudgedMove<B>, Cancelled> {
        let (board, line) = (position.board(), played.scored.line());
        let alike = squares_like(board, line[0]);
        // A search that reached the end of the game knows better than the book.
        let known = match played.certainty {
            Certainty::Heuristic => self.book_moves(board),
            _ => Vec::new(),
        };
        let (same, others): (Vec<_>, Vec<_>) =
            known.into_iter().partition(|(square, _)| alike.contains((*square).into()));

        if let Some((_, choice)) = same.first() {
            played = Valuation::in_book(line[0], choice, &line[1..]);
        }
        let rival = match others.first() {
            Some((square, choice)) => Some(Valuation::in_book(Move::Place(*square), choice, &[])),
            // The book has found no other move that is as good as this one.
            None if !same.is_empty() => None,
            None => self.search_rival(board, alike, &played, search)?,
        };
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
            komi: self.tags.komi.unwrap_or(0.0),
            leaves_book: false,
            is_losing_move: false,
        })
    }

    /// The best of the moves that are not excluded, unless none can be better than the played one.
    fn search_rival<B: Rules>(
        &self,
        board: B,
        excluded: Set,
        played: &Valuation<B::Square>,
        search: &mut impl FnMut(B, &Limits) -> Report<B::Square>,
    ) -> Result<Option<Valuation<B::Square>>, Cancelled> {
        let proved = (played.certainty == Certainty::Proved).then_some(played.scored.score());
        let is_unbeatable =
            proved.is_some_and(|score| score.to_fixed(1) == board.size().area() as i32);
        if excluded.count() == board.legal_squares().count() || is_unbeatable {
            return Ok(None);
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

    /// The moves that the book has a value for, the best first, each with its square on this board.
    /// There are none if it lacks the best move, since the others would then seem to lose nothing.
    fn book_moves<B: Rules>(&self, board: B) -> Vec<(B::Square, BookMove)> {
        let standard = board.into().to_standard().filter(|&at| self.book.best_move(at).is_some());
        let Some(standard) = standard else { return Vec::new() };
        let with_square = |choice: BookMove| {
            let wanted = sized::Square::from(choice.square());
            let square =
                board.legal_squares().into_iter().find(|&square| square.into() == wanted)?;
            Some((square, choice))
        };
        self.book.moves(standard).into_iter().filter_map(with_square).collect()
    }

    fn is_in_book(&self, board: impl Rules) -> bool {
        board.into().to_standard().is_some_and(|board| self.book.value(board).is_some())
    }
}

impl<S: Copy> Valuation<S> {
    fn in_book(played: Move<S>, choice: &BookMove, continuation: &[Move<S>]) -> Valuation<S> {
        let scored = ScoredMove::new(played, choice.value(), continuation);
        Valuation { scored, depth: choice.depth(), certainty: Certainty::Heuristic }
    }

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

/// The squares that differ from a move by no more than a symmetry, with its own among them.
fn squares_like<B: Rules>(board: B, played: Move<B::Square>) -> Set {
    let reached = board.play(played).expect("it was played");
    let images = Symmetry::ALL.map(|symmetry| reached.transform(symmetry));
    let squares = board.legal_squares().into_iter();
    squares.filter(|&square| images.contains(&after(board, square))).map(Into::into).collect()
}

fn after<B: Rules>(board: B, square: B::Square) -> B {
    board.play_unchecked(square, board.flips(square))
}
