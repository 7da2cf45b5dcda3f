//! Tests of the evaluators. They are one program, so that what they share is compiled once.

mod calibrated;
mod expression;
mod linear;
mod network;
mod patterns;
mod support;
