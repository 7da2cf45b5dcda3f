//! Openings of random moves.

use std::collections::HashSet;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use reversi_core::{Board, Evaluator, Game, Move, Position, Rules, SquareSet, Symmetry};
use reversi_search::{Limits, Options, Searcher, SetupError};

use crate::random_play::random_game;

/// After this many useless lines in a row, there are taken to be no more.
const PATIENCE: usize = 2000;

/// A balanced opening is within this many discs of a draw.
const MARGIN: f64 = 2.0;

/// Random openings that a search finds about even, no two of them alike even by symmetry.
///
/// The iterator ends when new ones have become too hard to find.
///
/// ```
/// use reversi_eval::Linear;
/// use reversi_lab::arena::BalancedOpenings;
///
/// let mut openings = BalancedOpenings::new(Linear::classic(), 1)?.with_moves(6);
/// assert_eq!(openings.next().map(|game| game.moves().len()), Some(6));
/// # Ok::<_, reversi_search::SetupError>(())
/// ```
#[derive(Debug)]
pub struct BalancedOpenings<E> {
    searcher: Searcher<E>,
    rng: Pcg64Mcg,
    tried: HashSet<Board>,
    moves: u32,
    depth: u32,
}

impl<E: Evaluator> BalancedOpenings<E> {
    /// Openings of 8 moves that this evaluator, at depth 6, puts within 2 discs of a draw.
    ///
    /// # Errors
    ///
    /// If there is no memory for a small table.
    pub fn new(evaluator: E, seed: u64) -> Result<BalancedOpenings<E>, SetupError> {
        let options = Options::default().with_table_megabytes(1);
        Ok(BalancedOpenings {
            searcher: Searcher::with_options(evaluator, &options)?,
            rng: Pcg64Mcg::seed_from_u64(seed),
            tried: HashSet::new(),
            moves: 8,
            depth: 6,
        })
    }

    /// The length of each opening. With 0, the only one is the start position.
    #[must_use]
    pub fn with_moves(self, moves: u32) -> BalancedOpenings<E> {
        BalancedOpenings { moves, ..self }
    }

    /// The depth of the search that judges them.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> BalancedOpenings<E> {
        BalancedOpenings { depth, ..self }
    }

    fn attempt(&mut self) -> Option<Game> {
        let game = new_opening(Position::START, self.moves, &mut self.rng, &mut self.tried)?;
        (self.moves == 0 || self.is_balanced(game.board())).then_some(game)
    }

    fn is_balanced(&mut self, board: Board) -> bool {
        self.searcher.clear();
        let score = self.searcher.search(board, &Limits::default().with_depth(self.depth)).score();
        score.discs().abs() <= MARGIN
    }
}

impl<E: Evaluator> Iterator for BalancedOpenings<E> {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| self.attempt())
    }
}

/// Openings of so many random moves on any board, balanced or not, no two of them alike even by symmetry.
///
/// The iterator ends when new ones have become too hard to find.
pub fn random_openings<B: Rules>(
    start: Position<B>,
    moves: u32,
    seed: u64,
) -> impl Iterator<Item = Game<B>> + Send {
    let (mut rng, mut tried) = (Pcg64Mcg::seed_from_u64(seed), HashSet::new());
    std::iter::from_fn(move || {
        (0..PATIENCE).find_map(|_| new_opening(start, moves, &mut rng, &mut tried))
    })
}

/// A random line, unless it has a pass, or ends without a square to play or on an image of a board that was tried.
fn new_opening<B: Rules>(
    start: Position<B>,
    moves: u32,
    rng: &mut Pcg64Mcg,
    tried: &mut HashSet<B>,
) -> Option<Game<B>> {
    let game = random_game(start, moves, rng);
    if game.moves().filter_map(Move::square).count() < moves as usize {
        return None;
    }
    let board = game.board();
    let is_new = Symmetry::ALL.iter().all(|&symmetry| !tried.contains(&board.transform(symmetry)));
    (is_new && !board.legal_squares().is_empty() && tried.insert(board)).then_some(game)
}
