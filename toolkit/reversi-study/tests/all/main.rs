//! Tests of the engine, reviews, repertoires and sittings. They are one program, so that what they share is compiled once.

mod analysis;
mod engine;
mod repertoire;
mod sitting;
#[expect(dead_code, reason = "the tests of the search use the rest")]
#[path = "../../../../reversi-search/tests/all/support.rs"]
mod support;
