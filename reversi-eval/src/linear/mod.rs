mod file;
mod sized;
mod term;

pub use file::SyntaxError;
use reversi_core::{Board, Evaluator, Score};
use serde::{Serialize, Serializer, ser::SerializeStruct};
pub use sized::SizedLinear;
pub use term::{Term, TermError};

/// A weighted sum of features, in discs for the side to move.
///
/// Its file is TOML. A list of weights varies over the game, as in [`Term::phased`].
///
/// ```
/// use reversi_core::Board;
/// use reversi_eval::Linear;
///
/// let evaluator = Linear::from_toml(
///     "[weights]
///      stable = 0.3
///      mobility = -0.1
///      parity = [0.5, 2]",
/// )?;
/// let shares: Vec<_> = evaluator.shares(&Board::START).collect();
/// assert_eq!((shares[2].name(), shares[2].discs()), ("parity", -0.5));
/// # Ok::<_, reversi_eval::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Linear {
    terms: Vec<Term>,
}

impl Linear {
    /// The sum of these terms.
    ///
    /// # Errors
    ///
    /// If two features have one name, or a term has no weight or a number that is not finite.
    pub fn new(terms: impl IntoIterator<Item = Term>) -> Result<Linear, TermError> {
        let terms: Vec<Term> = terms.into_iter().collect();
        for (index, term) in terms.iter().enumerate() {
            term.check(&terms[..index])?;
        }
        Ok(Linear { terms })
    }

    /// The textbook advice: mobility, corners and stability, with weights set by rule of thumb.
    pub fn classic() -> Linear {
        Linear::from_toml(include_str!("../../data/classic.toml"))
            .expect("the bundled file is valid")
    }

    /// The built-in features, with weights fitted to self-play.
    pub fn fitted() -> Linear {
        Linear::from_toml(include_str!("../../data/fitted.toml"))
            .expect("the bundled file is valid")
    }

    /// The terms, in the order given.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Each term's part in the score of a board.
    pub fn shares(&self, board: &Board) -> impl Iterator<Item = Share<'_>> {
        let empties = board.empties().count();
        self.terms.iter().map(move |term| Share {
            term,
            value: term.feature().value(board),
            weight: term.weight_at(empties),
        })
    }
}

impl Evaluator for Linear {
    type State = ();

    #[inline]
    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        Score::from_discs(self.shares(board).map(|share| share.discs()).sum())
    }
}

/// One term's part in a score.
#[derive(Clone, Debug)]
pub struct Share<'a> {
    term: &'a Term,
    value: f64,
    weight: f64,
}

impl<'a> Share<'a> {
    /// The feature's name.
    pub fn name(&self) -> &'a str {
        self.term.feature().name()
    }

    /// The feature's value on the board.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Its weight in this phase of the game.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The product of the two.
    pub fn discs(&self) -> f64 {
        self.value * self.weight
    }
}

impl Serialize for Share<'_> {
    /// The fields are `name`, `value`, `weight` and `score`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Share", 4)?;
        fields.serialize_field("name", self.name())?;
        fields.serialize_field("value", &self.value)?;
        fields.serialize_field("weight", &self.weight)?;
        fields.serialize_field("score", &self.discs())?;
        fields.end()
    }
}
