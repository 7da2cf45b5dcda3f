//! Boards, evaluators and oracles for the tests.

use std::ops::{Range, RangeInclusive};

use proptest::{prelude::*, test_runner::RngSeed};
use reversi_core::{
    Bitboard, Board, Evaluator, Game, Move, Score, Square, Step,
    evaluator::{self, FromFn},
};
use reversi_search::{Bound, Options, Report};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// A board from a random game, which may have ended sooner.
pub(crate) fn played_board(empties: RangeInclusive<u32>) -> impl Strategy<Value = Board> {
    (empties, prop::collection::vec(any::<usize>(), 128)).prop_map(|(empties, choices)| {
        choices.into_iter().fold(Board::START, |board, choice| {
            let moves: Vec<_> =
                board.legal_moves().filter(|_| board.empties().count() > empties).collect();
            if moves.is_empty() { board } else { board.play(moves[choice % moves.len()]).unwrap() }
        })
    })
}

/// Discs strewn at random, often lopsidedly, which makes passes and early endings common.
pub(crate) fn strewn_board(empties: RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    (prop::sample::subsequence(&Square::ALL, empties), any::<[u64; 3]>(), 0..4usize).prop_map(
        |(empties, [a, b, c], share)| {
            let (empties, movers) =
                (Bitboard::from_iter(empties), Bitboard([a, a & b & c, a | b, a | b | c][share]));
            Board::new(movers & !empties, !movers & !empties).unwrap()
        },
    )
}

pub(crate) fn board_after(transcript: &str) -> Board {
    transcript.parse::<Game>().unwrap().board()
}

pub(crate) fn smallest_table() -> Options {
    Options::default().with_table_megabytes(0)
}

pub(crate) fn small_table() -> Options {
    Options::default().with_table_megabytes(1)
}

/// Mobility, corners and discs. Its state is the board itself, so a search that
/// hands it the wrong state is caught.
#[derive(Clone, Copy)]
pub(crate) struct Rough {
    /// A small one makes the search prune recklessly.
    pub(crate) deviation: Option<f64>,
}

pub(crate) const FULL_WIDTH: Rough = Rough { deviation: None };
pub(crate) const RECKLESS: Rough = Rough { deviation: Some(1.0) };

impl Evaluator for Rough {
    type State = Board;

    fn state(&self, board: &Board) -> Board {
        *board
    }

    fn advance(&self, parent: &Board, step: &Step) -> Board {
        parent.play(step.played()).unwrap()
    }

    fn evaluate(&self, state: &Board, board: &Board) -> Score {
        assert_eq!(state, board);
        let merit = |side: Board| {
            let corners = side.mover() & Bitboard::CORNERS;
            (100 * side.legal_squares().count() + 700 * corners.count() + 7 * side.mover().count())
                as i32
        };
        Score::from_fixed(merit(*board) - merit(board.swapped()), 100)
    }

    fn deviation(&self, _: u32, _: u32, _: u32) -> Option<Score> {
        self.deviation.map(Score::from_discs)
    }
}

type Function<'a> = Box<dyn Fn(&Board) -> Score + Send + Sync + 'a>;

/// The search is compiled again for each type of evaluator, so all functions share this one.
pub(crate) fn from_fn<'a>(
    score: impl Fn(&Board) -> Score + Send + Sync + 'a,
) -> FromFn<Function<'a>> {
    evaluator::from_fn(Box::new(score))
}

/// The exact score, from nothing but the rules.
pub(crate) fn brute_force(board: Board) -> i32 {
    let scores = board.legal_moves().map(|played| -brute_force(board.play(played).unwrap()));
    scores.max().unwrap_or_else(|| board.final_score().get())
}

/// The board at the end of a line, and 1 or -1 for whether the first mover is to move there.
pub(crate) fn follow(board: Board, line: &[Move]) -> (Board, i32) {
    line.iter().fold((board, 1), |(board, sign), &played| (board.play(played).unwrap(), -sign))
}

/// Every line of an exact report must run to the end of the game and end on its score.
pub(crate) fn assert_perfect_lines(board: Board, report: &Report) {
    assert_eq!(report.best_move().is_none(), board.is_over());
    for scored in report.moves() {
        let (end, sign) = follow(board, scored.line());
        assert!(end.is_over());
        assert_eq!(sign * end.final_score().get(), scored.score().to_fixed(1));
    }
}

pub(crate) fn assert_fits_window(score: Score, bound: Bound, truth: i32, window: Range<i32>) {
    let (expected, possible) = match truth {
        _ if truth <= window.start => (Bound::Upper, truth..=window.start),
        _ if truth >= window.end => (Bound::Lower, window.end..=truth),
        _ => (Bound::Exact, truth..=truth),
    };
    assert!(
        bound == expected && possible.contains(&score.to_fixed(1)),
        "{bound} {score} for {truth} in {window:?}"
    );
}
