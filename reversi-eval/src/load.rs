//! Reading evaluator files.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    AnyEvaluator, SyntaxError, TermError, WeightsError, expression::ExpressionError,
    network::ShapesError,
};

const MAX_MEGABYTES: u64 = 64;

/// An evaluator file that cannot be used, with its path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LoadError {
    pub(crate) path: PathBuf,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}; the bundled evaluators are {names}", names = AnyEvaluator::NAMES.join(", "))]
    NeitherNameNorFile(io::Error),
    #[error("this is for the 8x8 board; other sizes need a linear evaluator")]
    NotLinear,
    #[error(transparent)]
    Term(#[from] TermError),
    #[error("larger than any evaluator file: the limit is {MAX_MEGABYTES} MB")]
    TooLarge,
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Shapes(#[from] ShapesError),
}

impl LoadError {
    /// The system's error, if the file could not be read at all.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) | Cause::NeitherNameNorFile(error) => Some(error),
            _ => None,
        }
    }
}

pub(crate) fn parse_file<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, Cause>,
) -> Result<T, LoadError> {
    read(path)
        .and_then(|bytes| parse(&bytes))
        .map_err(|cause| LoadError { path: path.to_owned(), cause })
}

fn read(path: &Path) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take((MAX_MEGABYTES << 20) + 1);
    file.read_to_end(&mut bytes)?;
    if file.limit() == 0 { Err(Cause::TooLarge) } else { Ok(bytes) }
}

/// UTF-8, or UTF-16 after a byte order mark, as Notepad saves it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
