//! The engine's answers on arrays of boards.

use std::{convert::Infallible, sync::LazyLock, time::Duration};

use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use rayon::prelude::*;
use reversi_core::{Board, Move, sized};
use reversi_eval::NamedEvaluator;
use reversi_search::{
    Goal, Limits, Options, Report,
    batch::{self, Batch},
    reference,
};
use reversi_study::{Engine, EngineError};

use crate::{
    arrays::{NONE, boards_of, value_error},
    background::{Job, Manner},
};

const TABLE_MEGABYTES: usize = 64;

/// The default evaluator is loaded once, and any other for each call, since its file may change.
pub(crate) fn evaluator_named(name: Option<&str>) -> NamedEvaluator {
    static DEFAULT: LazyLock<NamedEvaluator> = LazyLock::new(NamedEvaluator::default);
    name.map_or_else(|| DEFAULT.clone(), NamedEvaluator::from)
}

/// Where the answers go: each board's score, its best action, and perhaps the score of each action.
#[derive(FromPyObject)]
pub(crate) struct Labels<'py>(
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, i8>,
    Option<PyReadwriteArrayDyn<'py, f32>>,
);

#[pyfunction]
pub(crate) fn solve(
    boards: PyReadonlyArrayDyn<'_, u64>,
    labels: Labels<'_>,
    manner: Manner,
) -> PyResult<()> {
    let job = Job::new(manner);
    let goal = Goal::default().with_all_moves(labels.2.is_some());
    let limits = Limits::default().with_cancel(job.cancel.clone());
    let solve = |engine: &mut Engine, board| engine.solve(board, goal, &limits, |_| {});
    label(&job, None, &boards, labels, batch::is_small_solve, solve)
}

#[pyfunction]
pub(crate) fn search(
    boards: PyReadonlyArrayDyn<'_, u64>,
    labels: Labels<'_>,
    limits: (Option<u32>, Option<u64>, Option<f64>),
    evaluator: Option<&str>,
    manner: Manner,
) -> PyResult<()> {
    let (job, (depth, nodes, seconds)) = (Job::new(manner), limits);
    let top_moves = if labels.2.is_some() { usize::MAX } else { 1 };
    let mut limits = Limits::default().with_cancel(job.cancel.clone()).with_top_moves(top_moves);
    if let Some(depth) = depth {
        limits = limits.with_depth(depth);
    }
    if let Some(nodes) = nodes {
        limits = limits.with_nodes(nodes);
    }
    if let Some(seconds) = seconds {
        limits = limits.with_time(Duration::try_from_secs_f64(seconds).map_err(value_error)?);
    }
    let search = |engine: &mut Engine, board| {
        // A board's score must not depend on the boards before it.
        engine.clear();
        engine.search(board, &limits, |_| {})
    };
    label(&job, evaluator, &boards, labels, |board| batch::is_small_search(board, &limits), search)
}

#[pyfunction]
pub(crate) fn evaluate(
    boards: PyReadonlyArrayDyn<'_, u64>,
    mut scores: PyReadwriteArrayDyn<'_, f32>,
    evaluator: Option<&str>,
    manner: Manner,
) -> PyResult<()> {
    let evaluator = evaluator_named(evaluator).get().map_err(value_error)?;
    let items = boards_of(&boards)?.into_par_iter().zip(scores.as_slice_mut()?);
    Job::new(manner).for_each(boards.py(), items, |_, (board, score)| {
        // Unlike the evaluator alone, this knows of passes and of the end.
        *score = reference::alpha_beta(&evaluator, board, 0).score().discs() as f32;
        Ok(())
    })
}

fn label(
    job: &Job,
    evaluator: Option<&str>,
    boards: &PyReadonlyArrayDyn<'_, u64>,
    Labels(mut scores, mut actions, mut move_scores): Labels<'_>,
    is_small: impl Fn(Board) -> bool + Send,
    think: impl Fn(&mut Engine, sized::Board) -> Result<Report<sized::Square>, EngineError> + Sync,
) -> PyResult<()> {
    let (py, boards) = (boards.py(), boards_of(boards)?);
    let mut outputs = scores.as_slice_mut()?.iter_mut().zip(actions.as_slice_mut()?);
    let move_scores = move_scores.as_mut().map(|scores| scores.as_slice_mut()).transpose()?;
    let mut rows =
        move_scores.unwrap_or_default().as_chunks_mut::<{ Move::ACTIONS }>().0.iter_mut();
    let deliver = |report: Result<Report<_>, _>| {
        let report = report.map_err(value_error)?;
        if let Some((score, best)) = outputs.next() {
            *score = report.score().discs() as f32;
            *best = report.best_move().map_or(NONE, |played| action(played) as i8);
        }
        if let Some(row) = rows.next() {
            for scored in report.moves() {
                row[action(scored.played())] = scored.score().discs() as f32;
            }
        }
        job.count(1);
        Ok(())
    };

    let options =
        Options::default().with_table_megabytes(TABLE_MEGABYTES).with_threads(job.threads);
    let (evaluator, think) = (evaluator_named(evaluator), &think);
    job.run(py, move || {
        let engine = |options: &Options| Ok(Engine::new(evaluator.clone(), options.clone()));
        let Ok(mut batch) = Batch::new::<Infallible>(&options, engine);
        let boards = boards.into_iter().take_while(|_| !job.cancel.is_cancelled());
        batch.run(
            boards,
            |&board| is_small(board),
            |engine, board| think(engine, board.into()),
            deliver,
        )
    })
}

fn action(played: sized::Move) -> usize {
    played.square().and_then(sized::Square::to_standard).map_or(Move::Pass, Move::Place).action()
}
