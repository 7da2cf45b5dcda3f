//! What the tests share.

use reversi_eval::{AnyEvaluator, Linear};

/// The search is compiled again for each type of evaluator, and the library already has it for this one.
pub(crate) fn any(evaluator: impl Into<AnyEvaluator>) -> AnyEvaluator {
    evaluator.into()
}

pub(crate) fn classic() -> AnyEvaluator {
    any(Linear::classic())
}
