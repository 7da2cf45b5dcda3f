//! Text as people type it: transcripts with words around them, and tables.

pub(crate) mod context;
pub(crate) mod csv;
pub(crate) mod layout;
pub(crate) mod link;
pub(crate) mod plain;
pub(crate) mod prose;
mod trailer;
mod transcript;
