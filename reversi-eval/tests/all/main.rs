//! Tests of the evaluators. They are one program, so that what they share is compiled once.

mod expression;
mod linear;
mod patterns;
