//! The rules against a naive array board and against published counts.

use proptest::prelude::*;
use reversi_core::{
    Bitboard, Board, Color, Evaluator, Game, IllegalMoveReason, Move, Outcome, Position, Rules,
    Score, Square, Step, Symmetry,
    evaluator::check_incremental,
    perft, perft_with,
    simd::{Job, Kernel, Simd},
};

use crate::support::{any_board, any_game, seeded};

/// Walks outwards square by square, sharing nothing with the kernels.
fn naive_flips(board: Board, from: Square) -> Bitboard {
    let cells = Square::ALL
        .map(|s| i8::from(board.mover().contains(s)) - i8::from(board.opponent().contains(s)));
    let mut flips = Bitboard::EMPTY;
    for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
        let (mut x, mut y, mut run) =
            (from.column() as i32 + dx, from.row() as i32 + dy, Bitboard::EMPTY);
        while (0..8).contains(&x) && (0..8).contains(&y) {
            let index = (8 * y + x) as usize;
            match cells[index] {
                -1 => run |= Square::ALL[index],
                1 => {
                    flips |= run;
                    break;
                }
                _ => break,
            }
            (x, y) = (x + dx, y + dy);
        }
    }
    flips
}

struct MatchesNaive(Board);

impl Job for MatchesNaive {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let board = self.0;
        for square in board.empties() {
            assert_eq!(
                kernel.flips(board, square),
                naive_flips(board, square),
                "{kernel:?} {square}"
            );
        }
        let legal = board.empties().into_iter().filter(|&square| naive_flips(board, square).any());
        let legal: Bitboard = legal.collect();
        assert_eq!(kernel.legal_squares(board), legal, "{kernel:?}");

        let first_eight: Bitboard = legal.into_iter().take(8).collect();
        let siblings = kernel.siblings(board, first_eight);
        for (lane, square) in legal.into_iter().enumerate() {
            let flips = naive_flips(board, square);
            let replies = board.play_unchecked(square, flips).legal_squares();
            assert_eq!(kernel.flips_and_replies(board, square), (flips, replies), "{kernel:?}");
            if let Some(siblings) = siblings.filter(|_| lane < 8) {
                let found = (siblings.placed[lane], siblings.flips[lane], siblings.replies[lane]);
                assert_eq!(found, (square.into(), flips, replies), "{kernel:?} {square}");
            }
        }
        if let Some(siblings) = siblings {
            let spare = &siblings.placed[first_eight.count() as usize..];
            assert!(spare.iter().all(|placed| placed.is_empty()), "{kernel:?}");
        }

        let (quick, stable) = (kernel.quick_stable_discs(board), board.stable_discs());
        assert_eq!(quick & !stable, Bitboard::EMPTY, "{kernel:?}");
        assert_eq!(quick & Bitboard::EDGES, stable & Bitboard::EDGES, "{kernel:?}");
    }
}

fn naive_perft(board: Board, depth: u32) -> u64 {
    if depth == 0 || board.is_over() {
        return 1;
    }
    board.legal_moves().map(|played| naive_perft(board.play(played).unwrap(), depth - 1)).sum()
}

/// The mover's discs that no sequence of moves flips, in any order of turns.
fn never_flipped(board: Board) -> Bitboard {
    let mut kept = board.mover();
    for square in board.empties() {
        let ours = board.play_unchecked(square, naive_flips(board, square)).swapped();
        let theirs = board.swapped().play_unchecked(square, naive_flips(board.swapped(), square));
        kept &= never_flipped(ours) & never_flipped(theirs);
    }
    kept
}

fn position_after(transcript: &str) -> Position {
    transcript.parse::<Game>().unwrap().position()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_kernel_matches_the_naive_board(board in any_board(), game in any_game()) {
        for simd in Simd::available() {
            simd.run(MatchesNaive(board));
            simd.run(MatchesNaive(game.board()));
        }
    }

    #[test]
    fn perft_matches_a_plain_count(game in any_game(), depth in 0..4u32) {
        let board = game.board();
        for simd in Simd::available() {
            prop_assert_eq!(perft_with(simd, board, depth), naive_perft(board, depth));
        }
    }

    #[test]
    fn only_legal_moves_are_played(board in any_board()) {
        let legal: Vec<_> = board.legal_moves().collect();
        for attempt in Square::ALL.map(Move::Place).into_iter().chain([Move::Pass]) {
            prop_assert_eq!(board.play(attempt).is_ok(), legal.contains(&attempt));
        }
        for step in board.steps() {
            prop_assert_eq!(*step.after(), board.play(step.played()).unwrap());
        }
    }

    #[test]
    fn symmetries_keep_the_rules(board in any_board()) {
        for symmetry in Symmetry::ALL {
            let image = board.transform(symmetry);
            prop_assert_eq!(image.transform(symmetry.inverse()), board);
            prop_assert_eq!(image.legal_squares(), board.legal_squares().transform(symmetry));
            prop_assert_eq!(image.stable_discs(), board.stable_discs().transform(symmetry));
            let (canonical, leading_there) = image.canonical();
            prop_assert_eq!(canonical, board.canonical().0);
            prop_assert_eq!(image.transform(leading_there), canonical);
        }
    }

    #[test]
    fn stable_discs_are_never_flipped(movers: [u64; 2], holes: [u8; 4]) {
        let empties: Bitboard = holes.iter().map(|&hole| Square::ALL[usize::from(hole) % 64]).collect();
        let movers = Bitboard(movers[0] | movers[1]);
        let board = Board::new(movers & !empties, !movers & !empties).unwrap();
        prop_assert_eq!(board.stable_discs() & !never_flipped(board), Bitboard::EMPTY);
    }

    #[test]
    fn undo_retraces_the_game(mut game in any_game()) {
        for (before, played) in game.history().to_vec().into_iter().rev() {
            prop_assert_eq!(game.undo(), Some(played));
            prop_assert_eq!(game.position(), before);
        }
        prop_assert_eq!(game.undo(), None);
        prop_assert_eq!(game, Game::new());
    }
}

#[test]
fn kernels_handle_more_than_32_moves() {
    let text = "-----X---OOOXOO--OXXXO-----OX----O---XO--OX-XXO--OXO-OO--X-X---- X";
    let board = text.parse::<Position>().unwrap().board();
    assert!(board.legal_squares().count() > 32);
    Simd::available().for_each(|simd| simd.run(MatchesNaive(board)));
}

#[test]
fn perft_matches_the_published_counts() {
    let published =
        [1, 4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284, 212_258_800];
    for (depth, leaves) in (0..).zip(published) {
        assert_eq!(perft(Board::START, depth), leaves, "depth {depth}");
    }
}

#[test]
fn symmetries_move_squares_as_named() {
    use Square::*;
    assert_eq!(
        Symmetry::ALL.map(|symmetry| B1.transform(symmetry)),
        [B1, H2, G8, A7, G1, B8, A2, H7]
    );
}

#[test]
fn stability_grows_from_corners_and_full_lines() {
    let text = "XXX----- XX------ X------- ---OX--- ---XO--- -------- -------- -XXXXXX- X";
    let board = text.parse::<Position>().unwrap().board();
    assert_eq!(board.stable_discs(), Bitboard(0x01_03_07));

    let full =
        Board::new(Bitboard(0x55aa_55aa_55aa_55aa), Bitboard(0xaa55_aa55_aa55_aa55)).unwrap();
    assert_eq!(full.stable_discs(), full.mover());
}

#[test]
fn a_forced_pass_does_not_end_the_game() {
    let position = position_after("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
    assert_eq!((position.turn(), position.outcome()), (Color::Black, None));
    assert_eq!(Vec::from_iter(position.board().legal_moves()), [Move::Pass]);
    let replies = position.play(Move::Pass).unwrap().board().legal_squares();
    assert_eq!(Vec::from_iter(replies), [Square::C3, Square::G3, Square::B4]);
}

#[test]
fn empty_squares_go_to_the_winner() {
    let wipe_out = position_after("e6f4e3f6g5d6e7f5c5");
    assert_eq!(wipe_out.discs(Color::Black).count(), 13);
    assert_eq!(wipe_out.outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(wipe_out.final_score(Color::Black).get(), 64);
    assert_eq!(wipe_out.final_score(Color::White).get(), -64);

    let draw: Position =
        "-XXXXXXXOOOOXXOXOOOXOXOXOXXOXOOXOXXXOXOXOXXXOOOXOXXXXOOXOOOOOOO- X".parse().unwrap();
    assert_eq!(draw.outcome(), Some(Outcome::Draw));
    assert_eq!(draw.final_score(Color::Black).get(), 0);
}

#[test]
fn illegal_moves_name_their_reason_and_change_nothing() {
    let reason = |position: Position, attempt: Move| position.play(attempt).unwrap_err().reason();
    assert_eq!(reason(Position::START, Square::D4.into()), IllegalMoveReason::Occupied);
    assert_eq!(reason(Position::START, Square::A1.into()), IllegalMoveReason::NoFlips);
    assert_eq!(reason(Position::START, Move::Pass), IllegalMoveReason::UnforcedPass);
    assert_eq!(
        reason(position_after("e6f4e3f6g5d6e7f5c5"), Move::Pass),
        IllegalMoveReason::GameOver
    );

    let mut game: Game = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8".parse().unwrap();
    let before = game.clone();
    assert!(game.play_inferring_pass(Square::A1).is_err());
    assert_eq!(game, before);
}

#[test]
fn overlapping_discs_are_refused() {
    let error = Board::new(Bitboard(0b110), Bitboard(0b011)).unwrap_err();
    assert_eq!(error.to_string(), "both sides have a disc on b1");
}

#[test]
fn scores_saturate() {
    assert_eq!(Score::from_discs(f64::INFINITY), Score::MAX);
    assert_eq!(Score::from_discs(-1e300), Score::MIN);
    assert_eq!(Score::from_fixed(i32::MIN, 0), Score::MIN);
    assert_eq!(Score::MAX.to_fixed(u16::MAX), 256 * 65535);
    assert_eq!(Score::from_discs(-0.299).to_string(), "-0.30");
}

#[test]
fn the_checker_catches_an_evaluator_that_forgets_passes() {
    struct Forgetful;

    impl Evaluator for Forgetful {
        type State = u32;

        fn state(&self, board: &Board) -> u32 {
            board.mover().count()
        }

        fn advance(&self, parent: &u32, step: &Step) -> u32 {
            if step.is_pass() { *parent } else { self.state(step.after()) }
        }

        fn evaluate(&self, discs: &u32, _: &Board) -> Score {
            Score::from_discs(f64::from(*discs))
        }
    }

    let board = position_after("e6f6c4c5c6d6g7f4g4g6e7h8h6g5").board();
    assert!(check_incremental(&Forgetful, board, 3).unwrap_err().step().is_pass());
    assert!(check_incremental(&Forgetful, Board::START, 4).is_ok());
}
