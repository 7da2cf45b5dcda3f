//! Going over a game, to see where it was won and lost.
//!
//! Every score comes from a search, the book or a later position. A move that the book knows has the
//! book's value. Any other is worth what the best move after it is worth, so what is learned late in
//! the game corrects what came before.
//!
//! ```
//! use reversi_core::{Board, Color, Game, Score, evaluator};
//! use reversi_search::{Limits, Searcher};
//! use reversi_study::analysis::Analysis;
//!
//! // White's last move allows a wipe-out.
//! let game: Game = "e6f4e3f6g5d6e7f5c5".parse()?;
//! let mut searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
//! let analysis = Analysis::of(&game, &mut searcher, &Limits::default().with_depth(2), |_| {});
//!
//! let blunder = analysis.losing_move().unwrap();
//! assert_eq!((blunder.ply(), blunder.color(), blunder.loss().discs()), (8, Color::White, 64.0));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod json;
mod judged;
mod review;

use reversi_core::{Board, Color, Evaluator, Game, Position, Rules, Score};
use reversi_formats::{GameResult, Tags, text::printable};
use reversi_search::{Limits, Searcher};

pub use self::{judged::JudgedMove, review::Review};
use crate::opening::Opening;

/// Every move of a game beside the best one. Passes are no choice, and are left out.
#[derive(Clone, Debug)]
pub struct Analysis<B: Rules = Board> {
    moves: Vec<JudgedMove<B>>,
    end: Position<B>,
    is_whole: bool,
    opening: Option<Opening>,
    tags: Tags,
    result: Option<GameResult>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The moves that it made.
    pub moves: usize,
    /// Those that lost nothing.
    pub best_moves: usize,
    /// Those that are [mistakes](JudgedMove::is_mistake).
    pub mistakes: usize,
    /// The discs that it lost in all.
    pub loss: f64,
    /// Whether every move's loss is proved.
    pub exact: bool,
}

impl Analysis {
    /// Judges each move within the limits, as a [`Review`] without a book or tags does.
    pub fn of<E: Evaluator>(
        game: &Game,
        searcher: &mut Searcher<E>,
        limits: &Limits,
        progress: impl FnMut(&JudgedMove),
    ) -> Analysis {
        let search = |board, limits: &_| searcher.search(board, limits);
        Review::new(limits.clone()).of(game, search, progress)
    }
}

impl<B: Rules> Analysis<B> {
    /// The moves, in the order of the game.
    pub fn moves(&self) -> &[JudgedMove<B>] {
        &self.moves
    }

    /// Whether it has every move that was asked for. A cancelled one lacks the first moves.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The last opening with a name that the game went through.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The move after which the game stayed lost on the board, komi included. A draw has none, and
    /// nor has an unfinished game whose result is not proved. The [result](Analysis::result) on
    /// record may have another loser, as after a loss on time.
    pub fn losing_move(&self) -> Option<&JudgedMove<B>> {
        self.moves.iter().find(|judged| judged.is_losing_move())
    }

    /// The totals of one side.
    pub fn summary(&self, color: Color) -> Summary {
        let own = || self.moves.iter().filter(move |judged| judged.color() == color);
        Summary {
            moves: own().count(),
            best_moves: own().filter(|judged| judged.loss() == Score::ZERO).count(),
            mistakes: own().filter(|judged| judged.is_mistake()).count(),
            loss: own().fold(0.0, |sum, judged| sum + judged.loss().discs()),
            exact: own().all(JudgedMove::is_exact),
        }
    }

    /// The position after the last move.
    pub fn end(&self) -> Position<B> {
        self.end
    }

    /// What the game's record says, if the review was [given](Review::with_tags) that.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The result on record, or else that on the board with any komi.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// The two players, as in `Ada (Black) against White`. It is safe to print.
    pub fn title(&self) -> String {
        format!("{} against {}", self.title_of(Color::Black), self.title_of(Color::White))
    }

    /// One of them.
    pub fn title_of(&self, color: Color) -> String {
        let (name, side) = match color {
            Color::Black => (&self.tags.black, "Black"),
            Color::White => (&self.tags.white, "White"),
        };
        name.as_deref().map_or(side.into(), |name| format!("{} ({side})", printable(name)))
    }
}
