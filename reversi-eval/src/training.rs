//! The insides of the learned evaluators, for a trainer such as that of `reversi-lab`.
//!
//! A program that plays, searches or solves needs none of this.
//!
//! [`Weights`] and [`Layout`] describe in floats the function that a [`Network`](crate::Network)
//! computes in integers. A board picks some [`Row`]s, and a [`Head`] turns their sum into a score.
//! [`PatternLayout`] does the same for the [`Patterns`](crate::Patterns).

pub use crate::{
    network::{ActiveRow, Block, CHANNELS, HIDDEN, Head, INPUTS, Layout, Row, Weights},
    pattern::PatternLayout,
};
