//! Tests of the rules and their notation. They are one program, so that what they share is compiled once.

mod batch;
mod records;
mod rules;
#[cfg(feature = "serde")]
mod serde;
mod sized;
mod support;
