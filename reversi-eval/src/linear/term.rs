use std::{any::Any, fmt, sync::Arc};

use crate::{Feature, SquareTable};

const EMPTIES_AT_START: u32 = 60;

/// A feature and its weight, in discs for each unit of its value.
#[derive(Clone)]
pub struct Term {
    feature: Arc<dyn Feature>,
    weights: Vec<f64>,
}

impl Term {
    /// A feature with one weight for the whole game.
    pub fn new(feature: impl Feature, weight: f64) -> Term {
        Term::phased(feature, [weight])
    }

    /// A feature whose weight varies. The weights stand at even intervals from
    /// the start of the game to its end, and blend linearly in between.
    pub fn phased(feature: impl Feature, weights: impl Into<Vec<f64>>) -> Term {
        Term::shared(Arc::new(feature), weights.into())
    }

    pub(super) fn shared(feature: Arc<dyn Feature>, weights: Vec<f64>) -> Term {
        Term { feature, weights }
    }

    /// The same feature with other weights.
    #[must_use]
    pub fn with_weights(&self, weights: impl Into<Vec<f64>>) -> Term {
        Term::shared(self.feature.clone(), weights.into())
    }

    /// The feature.
    pub fn feature(&self) -> &dyn Feature {
        &*self.feature
    }

    /// The weights, from the start of the game to its end.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The weight on a board with this many empty squares.
    pub fn weight_at(&self, empties: u32) -> f64 {
        self.weight_in_game_of(EMPTIES_AT_START, empties)
    }

    #[inline]
    pub(super) fn weight_in_game_of(&self, empties_at_start: u32, empties: u32) -> f64 {
        let played = empties_at_start.saturating_sub(empties) as usize;
        let (scaled, span) =
            (played * self.weights.len().saturating_sub(1), empties_at_start as usize);
        match self.weights[scaled / span..] {
            [] => 0.0,
            [last] => last,
            [from, to, ..] => from + (to - from) * (scaled % span) as f64 / span as f64,
        }
    }

    pub(super) fn square_table(&self) -> Option<&SquareTable> {
        (self.feature() as &dyn Any).downcast_ref()
    }

    /// Refuses whatever a file could not hold.
    pub(super) fn check(&self, earlier: &[Term]) -> Result<(), TermError> {
        let name = self.feature.name();
        let square_values =
            self.square_table().map_or(&[][..], |table| table.rows().as_flattened());
        let fault = if earlier.iter().any(|term| term.feature.name() == name) {
            "appears twice"
        } else if self.weights.is_empty() {
            "has no weight"
        } else if !self.weights.iter().chain(square_values).all(|number| number.is_finite()) {
            "has a number that is not finite"
        } else {
            return Ok(());
        };
        Err(self.error(fault))
    }

    pub(super) fn error(&self, fault: &'static str) -> TermError {
        TermError { name: self.feature.name().to_owned(), fault }
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term")
            .field("feature", &self.feature.name())
            .field("weights", &self.weights)
            .finish()
    }
}

/// A term that cannot be part of an evaluator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the feature {name:?} {fault}")]
pub struct TermError {
    name: String,
    fault: &'static str,
}
