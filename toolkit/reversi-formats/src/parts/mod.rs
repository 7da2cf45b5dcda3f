//! What the formats are made of. Nothing in here knows any one format.

pub(crate) mod decoding;
pub(crate) mod fields;
pub(crate) mod lines;
pub(crate) mod moves;
pub(crate) mod nested;
pub(crate) mod passage;
pub(crate) mod properties;
pub(crate) mod replay;
pub(crate) mod result;
pub(crate) mod values;
