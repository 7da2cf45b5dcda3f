//! Boards of any size against a naive one, against the standard board, and in text.

use proptest::prelude::*;
use reversi_core::{
    Color, IllegalMoveReason, Move, Rules, SquareSet, Symmetry,
    record::AnyRecord,
    sized::{Board, Game, Position, Set, Size, Square},
};

use crate::support::{any_board, any_game, seeded, sized_game};

fn size(side: usize) -> Size {
    Size::new(side).unwrap()
}

fn to_sized(set: reversi_core::Bitboard) -> Set {
    set.into_iter().map(Square::from).collect()
}

/// Discs strewn at random on a board of any size, from sparse to nearly full.
fn strewn_board() -> impl Strategy<Value = Board> {
    (2..=8usize, prop::collection::vec(0..100u32, 256), 2..70u32).prop_map(
        |(half, draws, empty)| {
            let size = size(2 * half);
            let squares = || Board::start(size).squares().into_iter().zip(&draws);
            let discs = |side| {
                squares().filter(move |&(_, &d)| d >= empty && d % 2 == side).map(|(s, _)| s)
            };
            Board::new(size, discs(0).collect(), discs(1).collect()).unwrap()
        },
    )
}

/// Walks outwards square by square.
fn naive_flips(board: Board, from: Square) -> Set {
    let mut flips = Vec::new();
    for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
        let at = |steps: isize| {
            let column = from.column().checked_add_signed(steps * dx)?;
            Square::from_coords(column, from.row().checked_add_signed(steps * dy)?)
        };
        let run = Vec::from_iter((1..).map_while(at).take_while(|&s| board.opponent().contains(s)));
        if at(run.len() as isize + 1).is_some_and(|end| board.mover().contains(end)) {
            flips.extend(run);
        }
    }
    flips.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn moves_are_those_of_a_naive_board(board in strewn_board()) {
        for square in board.empties() {
            prop_assert_eq!(board.flips(square), naive_flips(board, square));
            prop_assert_eq!(board.legal_squares().contains(square), !board.flips(square).is_empty());
        }
        prop_assert_eq!(board.squares().count(), board.size().area());
    }

    #[test]
    fn at_size_8_both_boards_agree(standard in any_board()) {
        let board = Board::from(standard);
        prop_assert_eq!(board.legal_squares(), to_sized(standard.legal_squares()));
        prop_assert_eq!(board.final_score(), standard.final_score());
        prop_assert_eq!(board.edges(), Rules::edges(standard).map(to_sized));
        prop_assert_eq!(board.mover().neighbors() & board.squares(), to_sized(standard.mover().neighbors()));
        prop_assert_eq!(board.perft(3), reversi_core::perft(standard, 3));
        for square in reversi_core::Square::ALL {
            prop_assert_eq!(board.play(Square::from(square)), standard.play(square).map(Board::from));
        }
        for symmetry in Symmetry::ALL {
            prop_assert_eq!(board.transform(symmetry), standard.transform(symmetry).into());
        }
        // The standard board knows more about its edges.
        prop_assert!((board.stable_discs() & !to_sized(standard.stable_discs())).is_empty());
    }

    #[test]
    fn at_size_8_both_read_and_write_alike(standard in any_game()) {
        let game = Game::parse_sized(Size::STANDARD, &format!("{standard:#}")).unwrap();
        prop_assert_eq!(game.to_string(), standard.to_string());
        prop_assert_eq!(game.position().to_string(), standard.position().to_string());
    }

    #[test]
    fn stable_discs_keep_their_colour(game in sized_game()) {
        let last = game.position();
        for &(earlier, _) in game.history().iter().step_by(7) {
            prop_assert!((earlier.board().stable_discs() & !last.discs(earlier.turn())).is_empty());
        }
        if last.board().empties().is_empty() {
            prop_assert_eq!(last.board().stable_discs(), last.board().mover());
        }
    }

    #[test]
    fn games_survive_their_text_and_undo(mut game in sized_game()) {
        let size = game.board().size();
        prop_assume!(size != Size::STANDARD);
        prop_assert_eq!(&format!("{game:#}").parse::<Game>().unwrap(), &game);
        prop_assert_eq!(game.position().to_string().parse::<Position>().unwrap(), game.position());

        // A transcript does not show a pass at its end.
        let placed = |game: &Game| Vec::from_iter(game.moves().filter_map(Move::square));

        prop_assert_eq!(placed(&Game::parse_sized(size, &game.to_string()).unwrap()), placed(&game));

        while game.undo().is_some() {}
        prop_assert_eq!(game.position(), Position::start_sized(size));
    }
}

#[test]
fn the_4x4_board_has_its_60060_games() {
    assert_eq!(Board::start(size(4)).perft(30), 60_060);
}

#[test]
fn large_boards_count_like_the_standard_one_until_its_edge_matters() {
    for side in [8, 10, 12, 14, 16] {
        assert_eq!(Board::start(size(side)).perft(6), 8200);
    }
}

#[test]
fn sizes_and_squares_have_limits() {
    assert!(["2", "5", "18", "", "-4"].iter().all(|text| text.parse::<Size>().is_err()));
    assert!(["a0", "a17", "q1", "11"].iter().all(|text| text.parse::<Square>().is_err()));
    let last: Square = "P16".parse().unwrap();
    assert_eq!((last.column(), last.row(), last.to_string()), (15, 15, "p16".into()));

    assert_eq!(Board::start(size(6)).play(last).unwrap_err().reason(), IllegalMoveReason::OffBoard);
    assert_eq!(Board::new(size(6), last.into(), Set::default()), None);
    assert_eq!(Board::new(size(16), last.into(), last.into()), None);
}

#[test]
fn a_wipe_out_is_worth_the_whole_board() {
    let position: Position = format!("XX{} O", "-".repeat(254)).parse().unwrap();
    assert_eq!(position.final_score(Color::Black).get(), 256);
}

#[test]
fn faults_name_the_size() {
    let fault = |text: &str| AnyRecord::parse(text, size(6)).unwrap_err().to_string();
    assert_eq!(fault("c2g7"), "column 3: move 2: g7 is illegal: the square is off the board");
    assert!(fault(&format!("{} X", "-".repeat(35))).contains("a position is 36 squares"));
    assert!(fault("-----OX--XO----- X; +18").contains("from -16 to +16"));
}
