//! Tests of matches, training, evolution and books. They are one program, so that what they share is compiled once.

mod book;
mod evolution;
mod foreign_books;
mod golden;
mod matches;
mod network;
mod output_file;
mod players;
mod proofs;
mod statistics;
mod stored;
mod support;
mod training;
mod traits;
