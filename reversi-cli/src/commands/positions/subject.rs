//! The positions of a record that a command asks about.

use reversi_core::{
    Rules, SquareSet,
    record::{Problem, Record},
    sized,
};
use reversi_formats::Place;
use serde::Serialize;

/// A position, and where it stands in the input.
pub(super) struct Subject {
    pub(super) record: Record<sized::Board>,
    pub(super) place: Place,
    pub(super) origin: Option<Origin>,
}

/// Which of a game's positions it is. The numbers are those of `convert --to csv`.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Origin {
    pub(super) game: u64,
    ply: usize,
    played: Option<sized::Move>,
}

impl Subject {
    /// The record's last position, or else all its unfinished ones with at most so many empty squares.
    pub(super) fn all_of(
        record: Record<sized::Board>,
        place: Place,
        empties: Option<u32>,
    ) -> Vec<Subject> {
        let Some(empties) = empties else { return vec![Subject { record, place, origin: None }] };
        let subject = |record, ply, played| {
            let origin = Some(Origin { game: place.record(), ply, played });
            Subject { record, place: place.clone(), origin }
        };
        let mut subjects = match record {
            Record::Game(game) => Vec::from_iter(game.positions().enumerate().map(|(ply, at)| {
                let played = game.history().get(ply).map(|&(_, played)| played);
                subject(Problem::new(at).into(), ply, played)
            })),
            problem => vec![subject(problem, 0, None)],
        };
        subjects.retain(|subject| {
            let board = subject.record.position().board();
            board.empties().count() <= empties && !board.is_over()
        });
        subjects
    }
}
