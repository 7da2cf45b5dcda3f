//! The players that count flips.

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Board, Rules, Square, SquareSet, simd::Simd, sized};

use super::{
    AnySize, NewGame, Player, PlayerError, Turn,
    gain_search::{FirstBest, INFINITY},
    gain_sized::PlainSearch,
};

/// Maximises its flips minus the opponent's flips over the next few moves.
///
/// Passes take no depth, and the end of the game is worth nothing in itself.
/// It chooses at random among equal moves, and ignores the clock.
///
/// ```
/// use reversi_search::player::{Bonuses, Gain};
///
/// let player = Gain::new(5).with_bonuses(Bonuses::default().with_corner(10).with_edge(2));
/// ```
#[derive(Clone, Debug)]
pub struct Gain {
    depth: u32,
    bonuses: Bonuses,
    simd: Simd,
    rng: Pcg64Mcg,
}

impl Gain {
    /// A player that looks this many moves ahead, at least one.
    pub fn new(depth: u32) -> Gain {
        Gain {
            // No game is longer.
            depth: depth.clamp(1, 256),
            bonuses: Bonuses::default(),
            simd: Simd::detect(),
            rng: Pcg64Mcg::seed_from_u64(0),
        }
    }

    /// Adds these to the flips of the last move that it looks at, whoever plays it.
    #[must_use]
    pub fn with_bonuses(self, bonuses: Bonuses) -> Gain {
        Gain { bonuses, ..self }
    }

    /// The code path, by default the fastest that the CPU has.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Gain {
        Gain { simd, ..self }
    }
}

impl Player for Gain {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.rng = Pcg64Mcg::seed_from_u64(game.seed());
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        // The first of the best in a random order is a fair draw among them.
        let mut squares = turn.squares().to_vec();
        squares.shuffle(&mut self.rng);
        let search = FirstBest {
            board: turn.board(),
            squares: &squares,
            depth: self.depth,
            bonuses: Square::ALL.map(|square| self.bonuses.at(Board::START, square)),
            cancel: turn.cancel(),
        };
        self.simd.run(search).ok_or(PlayerError::Cancelled)
    }
}

impl Player<sized::Board> for AnySize<Gain> {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_, sized::Board>) -> Result<sized::Square, PlayerError> {
        self.0.choose_sized(turn)
    }
}

impl Gain {
    fn choose_sized(
        &mut self,
        turn: &Turn<'_, sized::Board>,
    ) -> Result<sized::Square, PlayerError> {
        let mut squares = turn.squares().to_vec();
        squares.shuffle(&mut self.rng);
        let search = PlainSearch { bonuses: &self.bonuses, cancel: turn.cancel() };
        let (_, square) = search.first_best(turn.board(), squares, self.depth, -INFINITY..INFINITY);
        square.filter(|_| !turn.cancel().is_cancelled()).ok_or(PlayerError::Cancelled)
    }
}

/// What a [`Gain`] player counts for a square, in flips. All are 0 by default.
#[derive(Clone, Debug, Default)]
pub struct Bonuses {
    corner: i16,
    near_corner: i16,
    edge: i16,
}

impl Bonuses {
    /// Sets the bonus for the four corners.
    #[must_use]
    pub fn with_corner(self, corner: i16) -> Bonuses {
        Bonuses { corner, ..self }
    }

    /// Sets the bonus for the twelve squares that touch a corner. It is usually negative.
    #[must_use]
    pub fn with_near_corner(self, near_corner: i16) -> Bonuses {
        Bonuses { near_corner, ..self }
    }

    /// Sets the bonus for the other squares on the edges.
    #[must_use]
    pub fn with_edge(self, edge: i16) -> Bonuses {
        Bonuses { edge, ..self }
    }

    #[inline]
    pub(super) fn at<B: Rules>(&self, board: B, square: B::Square) -> i32 {
        i32::from(match square {
            _ if board.corners().contains(square) => self.corner,
            _ if board.corners().neighbors().contains(square) => self.near_corner,
            _ if board.edges().iter().any(|edge| edge.contains(square)) => self.edge,
            _ => 0,
        })
    }
}

/// Plays the square that leaves it the most discs, and chooses at random among equals.
#[derive(Clone, Debug)]
pub struct Greedy(Gain);

impl Default for Greedy {
    fn default() -> Greedy {
        Greedy(Gain::new(1))
    }
}

impl Player for Greedy {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        self.0.choose(turn)
    }
}

impl Player<sized::Board> for AnySize<Greedy> {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_, sized::Board>) -> Result<sized::Square, PlayerError> {
        self.0.0.choose_sized(turn)
    }
}
