//! Tests of the searches and the players. They are one program, so that what they share is compiled once.

mod analysis;
mod batch;
mod levels;
mod player;
mod searcher;
mod serving;
mod sized;
mod solver;
mod support;
mod threads;
