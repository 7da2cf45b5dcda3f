//! Tests of the searches and the players. They are one program, so that what they share is compiled once.

mod batch;
mod levels;
mod player;
mod pondering;
mod searcher;

mod sized;
mod solver;
mod support;
mod threads;
