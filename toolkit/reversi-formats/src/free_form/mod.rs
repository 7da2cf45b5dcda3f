//! Text as people type it: transcripts with words around them, and tables.

pub(crate) mod context;
pub(crate) mod csv;
pub(crate) mod plain;
pub(crate) mod prose;
mod trailer;
