//! The customary names of openings.
//!
//! They are those in common use among players, as listed with Gunnar Andersson's Zebra.
//!
//! ```
//! use reversi_core::Game;
//! use reversi_study::opening::Opening;
//!
//! let game: Game = "f5d6c3d3c4b3".parse()?;
//! assert_eq!(Opening::of_game(&game).map(Opening::name), Some("Aubrey / Tanaka"));
//! # Ok::<_, reversi_core::ParseError>(())
//! ```

use std::{fmt, sync::LazyLock};

use reversi_core::{Board, Game, Rules};
use rustc_hash::FxHashMap;

/// No line with a name is longer than this.
const MOST_MOVES: usize = 21;

static BY_BOARD: LazyLock<FxHashMap<Board, Opening>> =
    LazyLock::new(|| Opening::all().map(|opening| (opening.board, opening)).collect());

/// A position with a name. It has that name under every symmetry, and by every order of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    name: &'static str,
    board: Board,
}

impl Opening {
    /// Every opening.
    pub fn all() -> impl Iterator<Item = Opening> {
        include_str!("../data/opening-names.tsv").lines().map(|line| {
            let (moves, name) = line.split_once('\t').expect("the table has two columns");
            let game: Game = moves.parse().expect("the table's moves are legal");
            Opening { name, board: game.board().canonical().0 }
        })
    }

    /// The opening that ends on this very board.
    pub fn of_board(board: impl Rules) -> Option<Opening> {
        BY_BOARD.get(&board.into().to_standard()?.canonical().0).copied()
    }

    /// The last opening that a game went through.
    pub fn of_game(game: &Game<impl Rules>) -> Option<Opening> {
        game.positions().take(MOST_MOVES + 1).filter_map(|at| Opening::of_board(at.board())).last()
    }

    /// Its name. Several names have ` / ` between them.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The [canonical](Board::canonical) board that it ends on.
    pub fn board(self) -> Board {
        self.board
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_is_within_reach_and_has_a_board_of_its_own() {
        for opening in Opening::all() {
            assert!(opening.board.empties().count() as usize >= 60 - MOST_MOVES, "{opening}");
            assert_eq!(Opening::of_board(opening.board), Some(opening));
        }
    }
}
