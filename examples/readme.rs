//! Runs the programs in the README and in the guide as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
pub struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
pub struct Guide;
