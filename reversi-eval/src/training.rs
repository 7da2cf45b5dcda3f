//! The insides of the learned evaluators, for a trainer such as that of `reversi-lab`.
//!
//! A program that plays, searches or solves needs none of this.
//!
//! [`Weights`] and [`Layout`] describe in floats the function that a [`Network`](crate::Network)
//! computes in integers. Its [`Shapes`] pick some [`Row`]s for a board, and a [`Head`] turns their sum into a score.
//! [`PatternLayout`] does the same for the [`Patterns`](crate::Patterns).

pub use crate::{
    network::{
        ActiveRow, Block, CHANNELS, HIDDEN, Head, Layout, MOST_INPUTS, Row, Shapes, ShapesError,
        Sight, Weights,
    },
    pattern::PatternLayout,
};
