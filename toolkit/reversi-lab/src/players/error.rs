use std::{error::Error, fmt::Display};

/// A player's name that cannot be read, or whose evaluator, book or tree cannot be had.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SpecError(Box<dyn Error + Send + Sync>);

impl SpecError {
    pub(super) fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> SpecError {
        SpecError(cause.into())
    }

    pub(super) fn about(subject: impl Display, cause: impl Display) -> SpecError {
        SpecError::new(format!("{subject}: {cause}"))
    }
}
