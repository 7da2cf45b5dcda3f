//! Tests of the real binary. They are one program, so that what they share is compiled once.

mod batches;
mod bench;
mod book;
mod completions;
mod evolve;
mod games;
mod gtp;
mod matches;
mod nboard;
mod positions;
mod proof;
mod records;
mod sizes;
mod skills;
mod stopping;
mod study;
mod support;
mod terminal;
mod train;
mod writing;
