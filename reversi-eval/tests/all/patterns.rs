//! The pattern evaluator's laws, which must hold for any weights, and its file.

use std::sync::LazyLock;

use proptest::prelude::*;
use reversi_core::{
    Board, Evaluator, Game, Score, Symmetry,
    evaluator::check_incremental,
    simd::{Job, Kernel, Simd},
};
use reversi_eval::{AnyEvaluator, ErrorModel, Patterns, WeightsError, training::PatternLayout};

use crate::support::{any_board, seeded, synthetic_model, with_checksum};

/// Multiples of 1/32 that look random, with a large one now and then.
fn noise(class: usize, stage: usize) -> [f32; 4] {
    let bits = ((class * 8 + stage) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    let size = if bits[4] == 0 { 16.0 } else { 1.0 };
    [0, 1, 2, 3].map(|part| size * f32::from(bits[part] as i8 / 8) / 32.0)
}

static NOISY: LazyLock<Patterns> = LazyLock::new(|| Patterns::from_weights(noise));
static LAYOUT: LazyLock<PatternLayout> = LazyLock::new(PatternLayout::new);

/// The score as the trainer works it out, and as a search on the same kernel does.
struct BothWays(Board);

impl Job for BothWays {
    type Output = (f64, Score);

    fn run<K: Kernel>(self, kernel: K) -> (f64, Score) {
        let mut terms = Vec::new();
        LAYOUT.describe(kernel, &self.0, &mut terms);
        let place = PatternLayout::stage_of(self.0.empties().count());
        let mut sum = 0.0;
        for stage in 0..PatternLayout::STAGES.len() {
            let share = (1.0 - (place - stage as f32).abs()).max(0.0);
            for (class, factors) in &terms {
                sum += share
                    * noise(*class, stage).iter().zip(factors).map(|(a, b)| a * b).sum::<f32>();
            }
        }
        (sum.into(), NOISY.estimate_with(kernel, &NOISY.state(&self.0), &self.0).score())
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn incremental_equals_from_scratch(board in any_board()) {
        prop_assert!(check_incremental(&*NOISY, board, 2).is_ok());
    }

    #[test]
    fn symmetric_boards_score_alike(board in any_board()) {
        for symmetry in Symmetry::ALL {
            prop_assert_eq!(NOISY.score(&board.transform(symmetry)), NOISY.score(&board));
        }
    }

    #[test]
    fn the_tables_give_the_sum_that_training_fits(board in any_board()) {
        for simd in Simd::available() {
            let (sum, score) = simd.run(BothWays(board));
            prop_assert_eq!(score, NOISY.score(&board));
            prop_assert!((sum.clamp(-64.0, 64.0) - score.discs()).abs() < 0.15, "{sum} {score}");
        }
    }
}

#[test]
fn incremental_equals_from_scratch_through_a_pass() {
    let game: Game = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5".parse().unwrap();
    check_incremental(&AnyEvaluator::from(NOISY.clone()), game.board(), 4).unwrap();
}

#[test]
fn an_error_model_recovers_known_flaws_and_corrects_them() {
    // A few measurements correct only part of a flaw, since it may be chance.
    assert!((1.0..1.2).contains(&synthetic_model(1).gain()));

    let model = synthetic_model(100);
    let found = [
        model.tempo(25),
        model.tempo(24),
        model.deviation(30, 2, 6),
        model.deviation(30, 3, 12),
        model.deviation(16, 2, 16),
    ];
    assert_eq!(found.map(|score| format!("{score:.1}")), ["+1.5", "+0.5", "+2.0", "+3.0", "+5.0"]);
    assert_eq!(format!("{:.2}", model.gain()), "1.25");

    let corrected = NOISY.clone().with_error_model(Some(model)).score(&Board::START);
    assert!((1.25 * NOISY.score(&Board::START).discs() + 0.5 - corrected.discs()).abs() < 0.1);
    assert_eq!(ErrorModel::fit(&[(30, [(1, Score::ZERO), (3, Score::ZERO)])]), None);
}

#[test]
fn a_weight_file_reads_back_and_faults_in_it_are_named() {
    let original = NOISY.clone().with_error_model(Some(synthetic_model(1)));
    let bytes = original.to_bytes();
    let read = Patterns::from_bytes(&bytes).unwrap();
    let game: Game =
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6"
            .parse()
            .unwrap();
    for (position, _) in game.history() {
        assert_eq!(read.score(&position.board()), original.score(&position.board()));
    }
    assert_eq!(read.deviation(30, 2, 6), original.deviation(30, 2, 6));

    let error = |bytes: &[u8]| Patterns::from_bytes(bytes).unwrap_err();
    let changed =
        |index: usize| [&bytes[..index], &[bytes[index] ^ 2], &bytes[index + 1..]].concat();
    assert_eq!(error(b"version = 1"), WeightsError::NotWeights);
    assert_eq!(
        error(&changed(8)).to_string(),
        "the weight file has version 3, but the newest that this program reads is 1"
    );
    for length in [8, 14, 30, bytes.len() - 1] {
        assert_eq!(error(&bytes[..length]), WeightsError::Truncated);
    }
    for damaged in [changed(16), changed(30), changed(bytes.len() / 2), [&bytes[..], &[0]].concat()]
    {
        assert_eq!(error(&damaged), WeightsError::Damaged);
    }
}

#[test]
fn an_error_model_that_is_not_a_number_is_refused() {
    let mut bytes = NOISY.clone().with_error_model(Some(synthetic_model(1))).to_bytes();
    bytes[24..28].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_eq!(Patterns::from_bytes(&with_checksum(bytes)).unwrap_err(), WeightsError::Damaged);
}
