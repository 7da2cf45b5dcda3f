//! The TOML form of a linear evaluator.

use std::{collections::BTreeMap, ops::Range, path::Path, sync::Arc};

use serde::Deserialize;
use toml::Spanned;
use toml_writer::ToTomlKey;

use super::{Linear, Term};
use crate::{Builtin, Feature, LoadError, SquareTable, load};

const VERSION: u32 = 1;

/// Read on its own first, since a newer file may fail in other ways too.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    square_values: Option<Spanned<Vec<Vec<f64>>>>,
    weights: BTreeMap<Spanned<String>, Weights>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a weight is a number or a list of numbers")]
enum Weights {
    Constant(f64),
    Phased(Vec<f64>),
}

/// Text that is not an evaluator, with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SyntaxError {
    line: usize,
    message: String,
}

impl SyntaxError {
    fn new(text: &str, span: Range<usize>, message: impl ToString) -> SyntaxError {
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        SyntaxError { line, message: message.to_string() }
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Linear {
    /// Reads an evaluator made of built-in features.
    ///
    /// # Errors
    ///
    /// If the text is malformed, is of a newer version, or names an unknown feature.
    pub fn from_toml(text: &str) -> Result<Linear, SyntaxError> {
        Linear::from_toml_with(text, &[])
    }

    /// Reads an evaluator that may also name these features of your own.
    ///
    /// # Errors
    ///
    /// As for [`from_toml`](Linear::from_toml).
    pub fn from_toml_with(
        text: &str,
        own_features: &[Arc<dyn Feature>],
    ) -> Result<Linear, SyntaxError> {
        let toml_error = |error: toml::de::Error| {
            SyntaxError::new(text, error.span().unwrap_or(0..0), error.message())
        };
        let header: Header = toml::from_str(text).map_err(toml_error)?;
        if let Some(version) = header.version.filter(|version| *version.get_ref() != VERSION) {
            let message =
                format!("the file has version {version}, but this program reads version {VERSION}");
            return Err(SyntaxError::new(text, version.span(), message));
        }
        let document: Document = toml::from_str(text).map_err(toml_error)?;

        let table = document.square_values.map(|rows| square_table(text, rows)).transpose()?;
        let mut features = own_features.to_vec();
        features.extend(Builtin::ALL.iter().map(|&builtin| Arc::new(builtin) as Arc<dyn Feature>));
        features.push(Arc::new(table.unwrap_or_default()));

        let mut listed = Vec::from_iter(document.weights);
        listed.sort_by_key(|(name, _)| name.span().start);
        let mut terms = Vec::new();
        for (name, weights) in listed {
            let Some(feature) = features.iter().find(|feature| feature.name() == name.get_ref())
            else {
                let known =
                    Vec::from_iter(features.iter().map(|feature| feature.name())).join(", ");
                let message =
                    format!("unknown feature {:?}; the features are {known}", name.get_ref());
                return Err(SyntaxError::new(text, name.span(), message));
            };
            let term = match weights {
                Weights::Constant(weight) => Term::shared(feature.clone(), vec![weight]),
                Weights::Phased(weights) => Term::shared(feature.clone(), weights),
            };
            term.check(&terms).map_err(|error| SyntaxError::new(text, name.span(), error))?;
            terms.push(term);
        }
        Ok(Linear { terms })
    }

    /// The evaluator as text, which reads back to exactly the same weights.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        if let Some(table) = self.terms.iter().find_map(Term::square_table) {
            let rows = String::from_iter(table.rows().iter().map(|row| format!("    {row:?},\n")));
            text += &format!("\nsquare_values = [\n{rows}]\n");
        }
        text += "\n[weights]\n";
        for term in &self.terms {
            let name = term.feature().name().to_toml_key();
            text += &match term.weights() {
                [weight] => format!("{name} = {weight:?}\n"),
                weights => format!("{name} = {weights:?}\n"),
            };
        }
        text
    }

    /// Reads a file that names built-in features.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not an evaluator.
    pub fn load(path: impl AsRef<Path>) -> Result<Linear, LoadError> {
        Linear::load_with(path, &[])
    }

    /// Reads a file that may also name these features of your own.
    ///
    /// # Errors
    ///
    /// As for [`load`](Linear::load).
    pub fn load_with(
        path: impl AsRef<Path>,
        own_features: &[Arc<dyn Feature>],
    ) -> Result<Linear, LoadError> {
        load::parse_file(path.as_ref(), |bytes| {
            Ok(Linear::from_toml_with(&load::decode(bytes), own_features)?)
        })
    }
}

fn square_table(text: &str, rows: Spanned<Vec<Vec<f64>>>) -> Result<SquareTable, SyntaxError> {
    let span = rows.span();
    let rows: Option<Vec<[f64; 8]>> =
        rows.into_inner().into_iter().map(|row| row.try_into().ok()).collect();
    let rows = rows.and_then(|rows| rows.try_into().ok());
    rows.map(SquareTable::new)
        .ok_or_else(|| SyntaxError::new(text, span, "square_values is 8 rows of 8 numbers"))
}
