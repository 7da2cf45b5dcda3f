//! An error model on its own, and attached to an evaluator that is not ours.

use reversi_core::{
    Board, Evaluator, Score, Step,
    evaluator::{self, Estimate, check_incremental},
    simd::{Backend, Job, Kernel, Simd},
};
use reversi_eval::{Calibrated, ErrorModel, WeightsError};

use crate::support::{synthetic_model, with_checksum};

#[test]
fn a_model_corrects_any_evaluator_and_gives_its_deviations() {
    let model = synthetic_model(100);
    let calibrated =
        Calibrated::new(evaluator::from_fn(|_: &Board| Score::from_discs(8.0)), model.clone());
    assert_eq!(format!("{:.1}", calibrated.score(&Board::START)), "+10.5");
    assert_eq!(calibrated.inner().score(&Board::START).discs(), 8.0);
    assert_eq!(calibrated.deviation(30, 2, 6), Some(model.deviation(30, 2, 6)));
}

#[test]
fn a_model_reads_back_and_any_change_to_its_file_is_refused() {
    let model = synthetic_model(1);
    let bytes = model.to_bytes();
    assert_eq!(ErrorModel::from_bytes(&bytes), Ok(model));
    for index in 0..bytes.len() {
        assert!(ErrorModel::from_bytes(&bytes[..index]).is_err());
        assert!(
            ErrorModel::from_bytes(
                &[&bytes[..index], &[!bytes[index]], &bytes[index + 1..]].concat()
            )
            .is_err()
        );
    }
    for odd in [[&bytes[..], &[0]].concat(), [&bytes[..20], &[0; 4]].concat()] {
        assert_eq!(ErrorModel::from_bytes(&with_checksum(odd)), Err(WeightsError::Damaged));
    }
}

/// It scores every board as even, unless the named method is called on the portable code path.
struct Faulty(&'static str);

impl Faulty {
    fn discs<K: Kernel>(&self, kernel: K, method: &str) -> f64 {
        if self.0 == method && kernel.backend() == Backend::Portable { 1.0 } else { 0.0 }
    }
}

impl Evaluator for Faulty {
    type State = f64;

    fn state(&self, _: &Board) -> f64 {
        0.0
    }

    fn advance_with<K: Kernel>(&self, kernel: K, _: &f64, _: &Step) -> f64 {
        self.discs(kernel, "advance_with")
    }

    fn evaluate(&self, discs: &f64, _: &Board) -> Score {
        Score::from_discs(*discs)
    }

    fn estimate_with<K: Kernel>(&self, kernel: K, discs: &f64, _: &Board) -> Estimate {
        Estimate::new(Score::from_discs(discs + self.discs(kernel, "estimate_with")))
            .with_volatility(2.0)
    }
}

#[test]
fn the_checker_finds_a_fault_in_each_method_that_a_search_calls() {
    for method in ["none", "advance_with", "estimate_with"] {
        let wrapped = Box::new(Calibrated::new(Faulty(method), synthetic_model(1)));
        assert_eq!(
            check_incremental(&wrapped, Board::START, 1).is_ok(),
            method == "none",
            "{method}"
        );
    }
}

#[test]
fn a_kernel_names_its_code_path_and_the_volatility_passes_through() {
    struct Ask;

    impl Job for Ask {
        type Output = (Backend, f32);

        fn run<K: Kernel>(self, kernel: K) -> (Backend, f32) {
            let calibrated = Calibrated::new(Faulty("none"), synthetic_model(1));
            (kernel.backend(), calibrated.estimate_with(kernel, &0.0, &Board::START).volatility())
        }
    }

    for simd in Simd::available() {
        assert_eq!(simd.run(Ask), (simd.backend(), 2.0));
    }
}
