//! The native half of the Python package. The other half checks shapes and types, and allocates
//! the large results, so the arrays here are contiguous and of the right size.

#![cfg(feature = "extension")]

mod archives;
mod arrays;
mod background;
mod board;
mod games;
mod labels;
mod players;
mod steps;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        archives::{read_boards, read_games},
        board::PyBoard,
        games::{canonical_games, first_illegal, random_games, replay},
        labels::{evaluate, search, solve},
        players::{Match, Opponent},
        steps::{action_images, canonical_boards, observe, step},
    };
}
