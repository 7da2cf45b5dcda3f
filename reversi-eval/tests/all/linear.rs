//! Features against counts made by eye, and evaluator files.

use std::sync::{Arc, LazyLock};

use proptest::{prelude::*, test_runner::RngSeed};
use reversi_core::{Bitboard, Board, Evaluator, Position, Score, Symmetry};
use reversi_eval::{AnyEvaluator, Builtin, Feature, Linear, SquareTable, Term};

static BUNDLED: LazyLock<Vec<AnyEvaluator>> = LazyLock::new(|| {
    AnyEvaluator::NAMES.iter().map(|name| AnyEvaluator::bundled(name).unwrap()).collect()
});

struct Named(String);

impl Feature for Named {
    fn name(&self) -> &str {
        &self.0
    }

    fn value(&self, board: &Board) -> f64 {
        board.mover().count().into()
    }
}

fn sample() -> Board {
    let diagram = "
        XXO-----
        X------O
        -------O
        ---OX--O
        ---XO--O
        -------O
        -X-----O
        -------- X";
    diagram.parse::<Position>().unwrap().board()
}

#[test]
fn features_count_what_they_say() {
    let expected = [
        (Builtin::Discs, 6 - 9),
        (Builtin::Mobility, 5 - 4),
        (Builtin::PotentialMobility, 24 - 21),
        (Builtin::Frontier, 6 - 9),
        (Builtin::Stable, 3),
        (Builtin::Corners, 1),
        (Builtin::NearCorners, 1 - 2),
        (Builtin::Edges, 2 - 7),
        (Builtin::BalancedEdges, -1),
        (Builtin::Parity, 1),
    ];
    for (feature, value) in expected {
        assert_eq!(feature.value(&sample()), f64::from(value), "{feature:?}");
    }
    let row_numbers = SquareTable::new(std::array::from_fn(|row| [row as f64; 8]));
    assert_eq!(row_numbers.value(&sample()), f64::from((1 + 3 + 4 + 6) - (3 + 4 + 21)));
}

#[test]
fn weights_blend_over_the_game() {
    let term = Term::phased(Builtin::Discs, [0.0, 3.0, 1.0]);
    assert_eq!(
        [64, 60, 50, 30, 15, 0].map(|empties| term.weight_at(empties)),
        [0.0, 0.0, 1.0, 3.0, 2.0, 1.0]
    );
}

#[test]
fn a_short_file_gives_the_sum_that_it_spells() {
    let evaluator = Linear::from_toml("[weights]\nstable = 0.3\nmobility = -0.1").unwrap();
    assert_eq!(evaluator.score(&sample()), Score::from_discs(0.8));
    let shares: Vec<_> =
        evaluator.shares(&sample()).map(|s| (s.name(), s.value(), s.weight())).collect();
    assert_eq!(shares, [("stable", 3.0, 0.3), ("mobility", 1.0, -0.1)]);
}

#[test]
fn faults_in_a_file_name_their_line() {
    let cases = [
        (
            "[weights]\n\nmobilty = 1",
            "line 3: unknown feature \"mobilty\"; the features are discs, mobility",
        ),
        ("[weights]\ndiscs = \"one\"", "line 2: a weight is a number or a list of numbers"),
        ("[weights]\ndiscs = []", "line 2: the feature \"discs\" has no weight"),
        ("[weights]\ndiscs = nan", "line 2: the feature \"discs\" has a number that is not finite"),
        ("[weights]\ndiscs = 1\ndiscs = 2", "line 3: duplicate key"),
        ("\nversion = 2\nnew = 1", "line 2: the file has version 2"),
        ("square_values = [[1]]\n[weights]", "line 1: square_values is 8 rows of 8 numbers"),
        ("discs = 1", "line 1: unknown field `discs`"),
        ("", "line 1: missing field `weights`"),
    ];
    for (text, start) in cases {
        let message = Linear::from_toml(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert!(Linear::new([Term::new(Builtin::Discs, 1.0), Term::new(Builtin::Discs, 2.0)]).is_err());
}

#[test]
fn files_load_as_editors_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("evaluator.toml");
    let missing = AnyEvaluator::load(&path).unwrap_err();
    assert!(missing.io_error().is_some() && missing.to_string().contains("evaluator.toml"));

    std::fs::write(&path, Linear::classic().to_toml()).unwrap();
    let marked =
        format!("\u{feff}{}", std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    for bytes in
        [marked.clone().into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(
            AnyEvaluator::load(&path).unwrap().score(&sample()),
            Linear::classic().score(&sample())
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn bundled_evaluators_score_symmetric_boards_alike(occupied: u64, movers: u64) {
        let board = Board::new(Bitboard(occupied & movers), Bitboard(occupied & !movers)).unwrap();
        for evaluator in BUNDLED.iter() {
            for symmetry in Symmetry::ALL {
                prop_assert_eq!(evaluator.score(&board.transform(symmetry)), evaluator.score(&board));
            }
        }
    }

    #[test]
    fn files_round_trip_whatever_a_feature_is_called(
        name in r#"[a-c"'\n\]=.#\\ é]{0,8}"#,
        weights in prop::collection::vec(prop::num::f64::NORMAL, 1..5),
        rows in prop::array::uniform8(prop::array::uniform8(-9.0..9.0)),
    ) {
        let own = Term::phased(Named(name.clone()), weights.clone());
        let evaluator = Linear::new([Term::new(SquareTable::new(rows), 0.1), own]).unwrap();
        let read = Linear::from_toml_with(&evaluator.to_toml(), &[Arc::new(Named(name))]).unwrap();
        prop_assert_eq!(read.terms()[1].weights(), weights);
        let discs = |linear: &Linear| linear.shares(&sample()).next().unwrap().discs();
        prop_assert_eq!(discs(&read), discs(&evaluator));
    }
}

#[test]
fn at_size_8_features_agree_on_both_boards() {
    let terms = Builtin::ALL.iter().filter(|&&builtin| builtin != Builtin::Stable);
    let terms = terms.map(|&builtin| Term::phased(builtin, [1.0, 3.0, -2.0]));
    let standard = Linear::new(terms.chain([Term::new(SquareTable::default(), 1.0)])).unwrap();
    let sized = standard.clone().for_any_size().unwrap();
    let next = |board: &Board| board.play(board.legal_moves().last()?).ok();
    for board in std::iter::successors(Some(Board::START), next).chain([sample()]) {
        let [ours, theirs] =
            [Vec::from_iter(sized.shares(&board.into())), standard.shares(&board).collect()]
                .map(|shares| Vec::from_iter(shares.iter().map(|share| share.discs())));
        assert_eq!(ours, theirs);
    }
}

#[test]
fn features_find_the_rim_of_a_smaller_board() {
    let diagram = "
        -XXXX-
        ------
        -----O
        -----O
        ----O-
        O----- X";
    let board = diagram.parse::<reversi_core::sized::Position>().unwrap().board();
    let expected = [
        (Builtin::Corners, -1.0),
        (Builtin::NearCorners, 1.0),
        (Builtin::Edges, 2.0),
        (Builtin::BalancedEdges, 0.0),
        (Builtin::Stable, -1.0),
    ];
    for (feature, value) in expected {
        assert_eq!(feature.sized_value(&board), Some(value), "{feature:?}");
    }
    let squares = SquareTable::default().sized_value(&board).unwrap();
    assert!((squares - (2.0 * (0.8 - 1.5) - (2.0 * 0.8 - 3.5 + 9.0))).abs() < 1e-9);

    let own = Linear::new([Term::new(Named("mine".into()), 1.0)]).unwrap();
    assert!(
        own.for_any_size().unwrap_err().to_string().contains("\"mine\" is for the standard board")
    );
}
