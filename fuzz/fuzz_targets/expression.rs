//! A tree that is read can score a board, and reads back from its own text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use reversi_eval::Expression;

fuzz_target!(|text: &str| {
    if let Ok(tree) = text.parse::<Expression>() {
        reversi_fuzz::check_scores(&tree);
        assert_eq!(tree.to_string().parse(), Ok(tree));
    }
});
