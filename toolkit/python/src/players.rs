//! The players that a policy meets, one game at a time or in a match.

use std::sync::{Mutex, MutexGuard};

use numpy::PyReadonlyArrayDyn;
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use reversi_core::{Game, Move};
use reversi_lab::{
    arena::{BatchMatch, Entrant, Openings},
    players::Roster,
};
use reversi_search::{
    Options,
    player::{NewGame, Player, Turn},
};

use crate::{
    arrays::{Table, bitboards, moves_of, table, value_error},
    background::{Job, Manner},
    labels::evaluator_named,
};

/// A match has a player for each of its boards, so their tables are small.
const TABLE_MEGABYTES: usize = 4;

fn entrant(name: &str) -> PyResult<Entrant> {
    let options = Options::default().with_table_megabytes(TABLE_MEGABYTES);
    let mut roster = Roster::default().with_evaluator(evaluator_named(None)).with_options(options);
    let entrant = roster.parse(name).and_then(|spec| roster.entrant(&spec));
    entrant.map_err(|cause| value_error(format_args!("opponent {name:?}: {cause}")))
}

/// Waiting could deadlock, since the thread that has the lock needs the interpreter.
fn lock<T>(mutex: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    mutex.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using this opponent"))
}

#[pyclass(frozen)]
pub(crate) struct Opponent(Mutex<Box<dyn Player>>);

#[pymethods]
impl Opponent {
    #[new]
    fn new(name: &str) -> PyResult<Opponent> {
        Ok(Opponent(Mutex::new(entrant(name)?.make_player().map_err(value_error)?)))
    }

    fn start_game(&self, seed: u64) -> PyResult<()> {
        lock(&self.0)?.start_game(&NewGame::default().with_seed(seed)).map_err(failure)
    }

    /// Its action after those of the game so far, which include the passes.
    fn choose(&self, actions: PyReadonlyArrayDyn<'_, i64>) -> PyResult<usize> {
        let mut game = Game::new();
        moves_of(&actions)?
            .into_iter()
            .try_for_each(|played| game.play(played))
            .map_err(value_error)?;
        let Some(turn) = Turn::new(&game) else { return Ok(Move::Pass.action()) };
        let (job, player) = (Job::new(Manner::ALONE), &mut *lock(&self.0)?);
        let turn = turn.with_cancel(job.cancel.clone());
        let square = job.run(actions.py(), || player.choose(&turn).map_err(failure))?;
        Ok(Move::Place(square).action())
    }
}

#[pyclass(frozen)]
pub(crate) struct Match {
    games: Mutex<BatchMatch>,
    job: Job,
}

#[derive(IntoPyObject)]
struct Tally {
    wins: u64,
    draws: u64,
    losses: u64,
    opponent_forfeits: u64,
    repeated_pairs: u64,
    mean_margin: Option<f64>,
    elo: Option<(f64, f64, f64)>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        opponent: &str,
        pairs: u32,
        opening_moves: u32,
        seed: u64,
        manner: Manner,
    ) -> PyResult<Match> {
        let (job, judge) = (Job::new(manner), evaluator_named(None).get().map_err(value_error)?);
        let openings = Openings::balanced(judge, opening_moves, seed).map_err(failure)?;
        let games = BatchMatch::new("policy", entrant(opponent)?, openings, job.threads);
        let games = games
            .map_err(failure)?
            .with_pairs(pairs)
            .with_seed(seed)
            .with_cancel(job.cancel.clone());
        Ok(Match { games: Mutex::new(games), job })
    }

    fn advance<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, u64>> {
        let games = &mut *lock(&self.games)?;
        let boards = self.job.run(py, || games.advance().map_err(failure))?;
        table(py, boards.into_iter().map(bitboards))
    }

    fn play(&self, actions: PyReadonlyArrayDyn<'_, i64>) -> PyResult<()> {
        lock(&self.games)?.play(&moves_of(&actions)?).map_err(value_error)
    }

    fn tally(&self) -> PyResult<Tally> {
        let games = lock(&self.games)?;
        let tally = games.results().between(0, 1);
        Ok(Tally {
            wins: tally.wins(),
            draws: tally.draws(),
            losses: tally.losses(),
            opponent_forfeits: tally.opponent_forfeits(),
            repeated_pairs: games.results().repeated_pairs(),
            mean_margin: tally.mean_margin(),
            elo: tally.pairs().elo().map(|elo| (elo.estimate(), elo.low(), elo.high())),
        })
    }
}

fn failure(cause: impl ToString) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}
