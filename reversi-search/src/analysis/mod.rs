//! Going over a game, to see where it was won and lost.
//!
//! ```
//! use reversi_core::{Board, Color, Game, Score, evaluator};
//! use reversi_search::{Limits, Searcher, analysis::Analysis};
//!
//! // White's last move allows a wipe-out.
//! let game: Game = "e6f4e3f6g5d6e7f5c5".parse()?;
//! let mut searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
//! let analysis = Analysis::of(&game, &mut searcher, &Limits::default().with_depth(2), |_| {});
//!
//! let blunder = analysis.moves().iter().find(|judged| judged.is_turning_point()).unwrap();
//! assert_eq!((blunder.ply(), blunder.color(), blunder.loss().discs()), (8, Color::White, 64.0));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod table;

use reversi_core::{Color, Evaluator, Game, Move, Position, Score};

pub use self::table::Table;
use crate::{Limits, Report, ScoredMove, Searcher, StopReason, text::printable, window::Window};

/// Every move of a game beside the best one. Passes are no choice, and are left out.
#[derive(Clone, Debug)]
pub struct Analysis {
    moves: Vec<JudgedMove>,
    end: Position,
    /// Black's name comes first.
    names: [Option<String>; 2],
}

/// One move beside the best one. Scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct JudgedMove {
    ply: usize,
    position: Position,
    played: ScoredMove,
    best: ScoredMove,
    depth: u32,
    exact: bool,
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
}

impl Analysis {
    /// Judges each move within the limits, calling `progress` after each.
    ///
    /// It works from the last move to the first, so that each search profits
    /// from those before. If cancelled, it has only the moves that it finished.
    pub fn of<E: Evaluator>(
        game: &Game,
        searcher: &mut Searcher<E>,
        limits: &Limits,
        mut progress: impl FnMut(&JudgedMove),
    ) -> Analysis {
        let placed = game.history().iter().filter(|(_, played)| *played != Move::Pass);
        let mut moves = Vec::new();
        for (ply, &(position, played)) in Vec::from_iter((1..).zip(placed)).into_iter().rev() {
            let limits = Limits {
                focus: Some(played),
                top_moves: 1,
                misjudgment: 0,
                window: Window::default(),
                ..limits.clone()
            };
            let report = searcher.search(position.board(), &limits);
            if report.stop_reason() == Some(StopReason::Cancelled) {
                break;
            }
            let judged = JudgedMove::new(ply, position, played, &report);
            progress(&judged);
            moves.push(judged);
        }
        moves.reverse();
        Analysis { moves, end: game.position(), names: [None, None] }
    }

    /// The players' names, for its table and its picture.
    #[must_use]
    pub fn with_names(self, black: Option<&str>, white: Option<&str>) -> Analysis {
        Analysis { names: [black, white].map(|name| name.map(String::from)), ..self }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} against {}", self.title_of(Color::Black), self.title_of(Color::White))
    }

    fn title_of(&self, color: Color) -> String {
        let (name, side) = (&self.names[color as usize], ["Black", "White"][color as usize]);
        name.as_deref().map_or(side.into(), |name| format!("{} ({side})", printable(name)))
    }

    /// Limits that take a few seconds for a whole game, and solve its last 20 moves.
    /// For a game that stops with more than four empty squares, they solve fewer.
    pub fn default_limits(game: &Game) -> Limits {
        let left_over = game.board().empties().count();
        let exact_from = if left_over <= 4 { 20 + left_over } else { 20 };
        Limits::default().with_depth(17).with_selective_from(24).with_exact_from(exact_from)
    }

    /// The moves, in the order of the game.
    pub fn moves(&self) -> &[JudgedMove] {
        &self.moves
    }

    /// The totals of one side.
    pub fn summary(&self, color: Color) -> Summary {
        let own = || self.moves.iter().filter(move |judged| judged.color() == color);
        Summary {
            moves: own().count(),
            best_moves: own().filter(|judged| judged.loss() == Score::ZERO).count(),
            mistakes: own().filter(|judged| judged.is_mistake()).count(),
            loss: own().fold(0.0, |sum, judged| sum + judged.loss().discs()),
        }
    }
}

impl JudgedMove {
    fn new(ply: usize, position: Position, played: Move, report: &Report) -> JudgedMove {
        let own = report.moves().iter().find(|scored| scored.played() == played);
        let played = own.expect("every report scores the move in focus").clone();
        let best =
            if played.score() >= report.score() { &played } else { &report.moves()[0] }.clone();
        JudgedMove { ply, position, played, best, depth: report.depth(), exact: report.is_exact() }
    }

    /// The move's number from 1, passes not counted.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position before the move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The side that made the move.
    pub fn color(&self) -> Color {
        self.position.turn()
    }

    /// The move that was played.
    pub fn played(&self) -> &ScoredMove {
        &self.played
    }

    /// The best move: the one played, if none is better.
    pub fn best(&self) -> &ScoredMove {
        &self.best
    }

    /// The discs by which the best move is better.
    pub fn loss(&self) -> Score {
        self.best.score() - self.played.score()
    }

    /// The depth of the search.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Whether both scores are proved.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Whether the move loses four discs or more, or is a turning point.
    pub fn is_mistake(&self) -> bool {
        self.loss().discs() >= 4.0 || self.is_turning_point()
    }

    /// Whether the move gives away a win or a draw. An estimate within a disc
    /// of zero counts as a draw, and must fall by two.
    pub fn is_turning_point(&self) -> bool {
        let prospect = |scored: &ScoredMove| scored.score().discs().clamp(-1.0, 1.0).trunc();
        self.loss().discs() >= 2.0 && prospect(&self.played) < prospect(&self.best)
    }
}
