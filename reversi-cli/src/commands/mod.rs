//! One module for each subcommand.

pub(crate) mod analyze;
pub(crate) mod book;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod evolve;
pub(crate) mod gtp;
pub(crate) mod matches;
pub(crate) mod merge;
pub(crate) mod nboard;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod proof;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod train;
