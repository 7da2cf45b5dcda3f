use std::path::Path;

use reversi_core::{Board, Evaluator, Score, Step, evaluator::Estimate, simd::Kernel};

use crate::{
    Builtin, ErrorModel, Expression, Linear, LoadError, Network, Patterns, Term,
    configurations::{Configurations, Groups},
    expression, load, network, pattern,
};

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
    /// Learned pattern tables.
    Patterns(Patterns),
    /// A formula over disc counts.
    Expression(Expression),
    /// A learned network.
    Network(Network),
}

impl AnyEvaluator {
    /// The names that [`bundled`](AnyEvaluator::bundled) knows, strongest first.
    pub const NAMES: &[&str] = &[
        #[cfg(feature = "bundled-network")]
        "network",
        #[cfg(feature = "bundled-weights")]
        "patterns",
        "fitted",
        "classic",
        "discs",
    ];

    /// The evaluator of this name that comes with the crate.
    pub fn bundled(name: &str) -> Option<AnyEvaluator> {
        match name {
            #[cfg(feature = "bundled-network")]
            "network" => Some(Network::bundled().into()),
            #[cfg(feature = "bundled-weights")]
            "patterns" => Some(Patterns::bundled().into()),
            "fitted" => Some(Linear::fitted().into()),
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
        load::parse_file(path.as_ref(), |bytes| {
            if bytes.starts_with(pattern::MAGIC) {
                return Ok(Patterns::from_bytes(bytes)?.into());
            }
            if bytes.starts_with(network::MAGIC) {
                return Ok(Network::from_bytes(bytes)?.into());
            }
            let text = load::decode(bytes);
            match text.parse::<Expression>() {
                Ok(expression) => Ok(expression.into()),
                Err(error) if expression::opens_tree(&text) => Err(error.into()),
                Err(_) => Ok(Linear::from_toml(&text)?.into()),
            }
        })
    }

    /// The content of a file that [`load`](AnyEvaluator::load) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            AnyEvaluator::Linear(linear) => linear.to_toml().into_bytes(),
            AnyEvaluator::Patterns(patterns) => patterns.to_bytes(),
            AnyEvaluator::Expression(expression) => format!("{expression}\n").into_bytes(),
            AnyEvaluator::Network(network) => network.to_bytes(),
        }
    }

    /// The same weights with another error model, or none. Only a network and the patterns hold one.
    pub fn with_error_model(self, model: Option<ErrorModel>) -> Option<AnyEvaluator> {
        match self {
            AnyEvaluator::Patterns(patterns) => Some(patterns.with_error_model(model).into()),
            AnyEvaluator::Network(network) => Some(network.with_error_model(model).into()),
            _ => None,
        }
    }

    #[inline(always)]
    fn groups(&self) -> &Groups {
        match self {
            AnyEvaluator::Network(network) => network.groups(),
            _ => &pattern::GROUPS,
        }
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

impl From<Patterns> for AnyEvaluator {
    fn from(patterns: Patterns) -> AnyEvaluator {
        AnyEvaluator::Patterns(patterns)
    }
}

impl From<Network> for AnyEvaluator {
    fn from(network: Network) -> AnyEvaluator {
        AnyEvaluator::Network(network)
    }
}

impl From<Expression> for AnyEvaluator {
    fn from(expression: Expression) -> AnyEvaluator {
        AnyEvaluator::Expression(expression)
    }
}

impl Evaluator for AnyEvaluator {
    /// The patterns and the network each keep their own groups of squares in it. Updating it
    /// anyway costs the others little, and spares those two a branch.
    type State = Configurations;

    #[inline(always)]
    fn state(&self, board: &Board) -> Configurations {
        self.groups().read(board)
    }

    #[inline(always)]
    fn advance(&self, parent: &Configurations, step: &Step) -> Configurations {
        self.groups().advance(parent, step)
    }

    fn evaluate(&self, state: &Configurations, board: &Board) -> Score {
        match self {
            AnyEvaluator::Linear(linear) => linear.score(board),
            AnyEvaluator::Expression(expression) => expression.score(board),
            AnyEvaluator::Patterns(patterns) => patterns.evaluate(state, board),
            AnyEvaluator::Network(network) => network.evaluate(state, board),
        }
    }

    #[inline(always)]
    fn estimate_with<K: Kernel>(
        &self,
        kernel: K,
        state: &Configurations,
        board: &Board,
    ) -> Estimate {
        match self {
            AnyEvaluator::Network(network) => network.estimate_with(kernel, state, board),
            AnyEvaluator::Patterns(patterns) => patterns.estimate_with(kernel, state, board),
            AnyEvaluator::Linear(linear) => Estimate::new(linear.score(board)),
            AnyEvaluator::Expression(expression) => Estimate::new(expression.score(board)),
        }
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        match self {
            AnyEvaluator::Linear(_) | AnyEvaluator::Expression(_) => None,
            AnyEvaluator::Patterns(patterns) => patterns.deviation(empties, shallow, deep),
            AnyEvaluator::Network(network) => network.deviation(empties, shallow, deep),
        }
    }
}
