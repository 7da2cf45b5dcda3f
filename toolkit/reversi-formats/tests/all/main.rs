//! Tests of the readers and the writers. They are one program, so that what they share is compiled once.

mod files;
mod inputs;
mod layouts;
mod positions;
mod sized;
#[path = "../../../../reversi-core/tests/all/support.rs"]
mod support;
