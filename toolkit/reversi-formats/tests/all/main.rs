//! Tests of the readers and the writers. They are one program, so that what they share is compiled once.

mod diagrams;
mod files;
mod inputs;
mod layouts;
mod positions;
mod results;
mod sized;
#[path = "../../../../reversi-core/tests/all/support.rs"]
mod support;
mod tables;
mod typed;
