//! A linear evaluator that is read can score a board, and reads back from its own text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_eval::Linear;

fuzz_target!(|text: &str| {
    if let Ok(linear) = Linear::from_toml(text) {
        reversi_fuzz::check_scores(&linear);
        let written = linear.to_toml();
        assert_eq!(Linear::from_toml(&written).unwrap().to_toml(), written);
    }
});
