use std::path::Path;

use reversi_core::{Board, Evaluator, Score};

use crate::{Builtin, Linear, LoadError, Term};

/// An evaluator of any kind in this crate, for programs that choose one at run time.
/// Clones are cheap.
///
/// ```
/// use reversi_eval::AnyEvaluator;
///
/// assert!(AnyEvaluator::bundled("classic").is_some());
/// assert!(AnyEvaluator::load("no-such-file.toml").is_err());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyEvaluator {
    /// A weighted sum of features.
    Linear(Linear),
}

impl AnyEvaluator {
    /// The names that [`bundled`](AnyEvaluator::bundled) knows, strongest first.
    pub const NAMES: &[&str] = &["classic", "discs"];

    /// The evaluator of this name that comes with the crate.
    pub fn bundled(name: &str) -> Option<AnyEvaluator> {
        match name {
            "classic" => Some(Linear::classic().into()),
            "discs" => Linear::new([Term::new(Builtin::Discs, 1.0)]).ok().map(AnyEvaluator::from),
            _ => None,
        }
    }

    /// Reads an evaluator file of any kind.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not an evaluator.
    pub fn load(path: impl AsRef<Path>) -> Result<AnyEvaluator, LoadError> {
        Linear::load(path, &[]).map(AnyEvaluator::from)
    }
}

impl Default for AnyEvaluator {
    /// The strongest bundled evaluator.
    fn default() -> AnyEvaluator {
        AnyEvaluator::bundled(AnyEvaluator::NAMES[0]).expect("every listed name is bundled")
    }
}

impl From<Linear> for AnyEvaluator {
    fn from(linear: Linear) -> AnyEvaluator {
        AnyEvaluator::Linear(linear)
    }
}

impl Evaluator for AnyEvaluator {
    type State = ();

    #[inline(always)]
    fn state(&self, _: &Board) {}

    #[inline(always)]
    fn evaluate(&self, (): &(), board: &Board) -> Score {
        match self {
            AnyEvaluator::Linear(linear) => linear.score(board),
        }
    }
}
