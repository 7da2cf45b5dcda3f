use std::{error::Error, io, path::PathBuf, sync::Arc};

use reversi_core::{ParseError, record::ReadError};

use super::Origin;
use crate::study::SelectionError;

/// An input or one of its records that cannot be used, with the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InputError(Box<Cause>);

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{}: {}", .0.display(), .1)]
    Open(PathBuf, io::Error),
    #[error("the argument is not a file, a position or a game: {0}")]
    NoRecord(ParseError),
    #[error("{0}: holds no position or game")]
    Empty(Arc<str>),
    #[error("{0}: {1}")]
    Read(Arc<str>, ReadError),
    #[error("{0}: {1}")]
    Refused(Origin, Box<dyn Error + Send + Sync>),
    #[error(transparent)]
    NoneChosen(SelectionError),
}

impl From<Cause> for InputError {
    fn from(cause: Cause) -> InputError {
        InputError(Box::new(cause))
    }
}
