//! Users rely on traits that no signature shows, and a new private field could take one away.
//! This file fails to compile if that happens.

use std::error::Error;

use reversi_core::{Game, IllegalMove, ParseError, sized};
use reversi_eval::{AnyEvaluator, Expression, Linear, LoadError, Network, Patterns};
use reversi_formats::{Entry, ReadError, Reader};
use reversi_lab::{FileError, arena, book, evolve, proof, train};
use reversi_search::{Cancel, Limits, Report, Searcher, SetupError, Solver, book::Book, player};

const fn is_shareable<T: Send + Sync + 'static>() {}
const fn can_be_boxed<T: Error + Send + Sync + 'static>() {}

const _: () = {
    is_shareable::<(Game, Game<sized::Board>, Entry, Reader<std::fs::File>)>();
    is_shareable::<(AnyEvaluator, Expression, Linear, Network, Patterns)>();
    is_shareable::<(Book, Cancel, Limits, Report, Searcher<Patterns>, Solver)>();
    is_shareable::<(arena::Arena, book::Author<Patterns>, evolve::Evolution, train::Dataset)>();

    can_be_boxed::<IllegalMove>();
    can_be_boxed::<ParseError>();
    can_be_boxed::<ReadError>();
    can_be_boxed::<LoadError>();
    can_be_boxed::<SetupError>();
    can_be_boxed::<player::PlayerError>();
    can_be_boxed::<arena::ArenaError>();
    can_be_boxed::<FileError>();
    can_be_boxed::<evolve::EvolveError>();

    can_be_boxed::<proof::ProofError>();
    can_be_boxed::<train::TrainError>();
};
