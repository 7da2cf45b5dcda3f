//! Runs the code in the README as a test.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
