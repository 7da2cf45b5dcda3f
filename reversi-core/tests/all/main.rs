//! Tests of the rules and the records. They are one program, so that what they share is compiled once.

mod batch;
#[cfg(feature = "formats")]
mod files;
#[cfg(feature = "formats")]
mod inputs;
#[cfg(feature = "formats")]
mod layouts;
mod records;
mod rules;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "formats")]
mod sized;
mod support;
