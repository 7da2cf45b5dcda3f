//! Asking a person for the lines of a repertoire.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use reversi_core::{Color, Game, IllegalMove, Move, Square};
use rustc_hash::FxHashSet;

use super::{Key, Repertoire};

/// A missed line comes back after this many others.
const LINES_BETWEEN: usize = 3;

/// Plays the opponent's side of each line of a [`Repertoire`], until the person has got them all right.
#[derive(Clone, Debug)]
pub struct Drill {
    repertoire: Repertoire,
    seed: u64,
    game: Game,
    /// The line on the board, unless it has ended.
    current: Option<Task>,
    waiting: VecDeque<Task>,
    line_count: usize,
    misses: Vec<(Key, Miss)>,
    /// The positions that have been on the board.
    visited: FxHashSet<Key>,
}

#[derive(Clone, Copy, Debug)]
struct Task {
    end: Key,
    /// The position of the last slip, which the line must pass through again.
    via: Option<Key>,
}

/// What came of a move in a [`Drill`]. Only a right one is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// The move is in the repertoire.
    Right,
    /// It is, but its lines are done, and another move has some left.
    AlreadyDone,
    /// It is not. The line has ended, and will come back.
    Slip {
        /// The repertoire's move.
        answer: Square,
    },
    /// The person is not to move.
    OutOfTurn,
}

/// A position in which the person did not know the move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miss {
    /// The moves up to there.
    pub game: Game,
    /// The repertoire's move.
    pub answer: Square,
}

impl Drill {
    /// Begins the first line, if there is one. Where several orders of moves lead to a line, the seed chooses.
    pub fn new(repertoire: Repertoire, seed: u64) -> Option<Drill> {
        let tasks = repertoire.ends().into_iter().map(|end| Task { end, via: None });
        let waiting = VecDeque::from_iter(tasks);
        let mut drill = Drill {
            repertoire,
            seed,
            game: Game::new(),
            current: None,
            line_count: waiting.len(),
            waiting,
            misses: Vec::new(),
            visited: FxHashSet::default(),
        };
        drill.next_line().then_some(drill)
    }

    /// Begins the next line, and says whether there was one. One that has not ended waits until last.
    pub fn next_line(&mut self) -> bool {
        self.waiting.extend(self.current.take());
        self.current = self.waiting.pop_front();
        let Some(task) = self.current else { return false };
        let mut starts = self.repertoire.starts.iter();
        let start =
            starts.find(|&&start| self.leads_to(Key::of(start), task.via.unwrap_or(task.end)));
        self.game = Game::from_position(*start.expect("every position follows from a start"));
        self.settle();
        true
    }

    /// The line so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The person's colour.
    pub fn side(&self) -> Color {
        self.repertoire.side
    }

    /// Whether the line on the board has ended, rightly or with a slip.
    pub fn is_line_over(&self) -> bool {
        self.current.is_none()
    }

    /// Whether the opponent is to move.
    pub fn awaits_opponent(&self) -> bool {
        !self.is_line_over() && self.game.position().turn() != self.side()
    }

    /// Plays the opponent's move, if it is to move, and returns its square.
    pub fn let_opponent_move(&mut self) -> Option<Square> {
        let square = self.next_square().filter(|_| self.awaits_opponent())?;
        self.game.play(square).ok()?;
        self.settle();
        Some(square)
    }

    /// Tries the person's move. Any that leads to a position of the repertoire is right.
    ///
    /// # Errors
    ///
    /// If the rules do not allow it. That is no slip.
    pub fn play(&mut self, square: Square) -> Result<Attempt, IllegalMove> {
        let Some(task) = self.current.filter(|_| !self.awaits_opponent()) else {
            return Ok(Attempt::OutOfTurn);
        };
        let after = Key::of(self.game.position().play(square)?);
        if !self.repertoire.nodes.get(&after).is_some_and(|node| node.is_answer) {
            return Ok(self
                .give_up()
                .map_or(Attempt::OutOfTurn, |answer| Attempt::Slip { answer }));
        }
        // The person may choose between moves, and the drill follows with another line.
        let below = self.repertoire.below(after);
        if !below.contains(&task.end) {
            let Some(other) = self.waiting.iter_mut().find(|it| below.contains(&it.end)) else {
                return Ok(Attempt::AlreadyDone);
            };
            self.current = Some(std::mem::replace(other, task));
        }
        self.game.play(square)?;
        self.settle();
        Ok(Attempt::Right)
    }

    /// Ends the line as a slip does, if the person is to move, and tells the repertoire's move.
    pub fn give_up(&mut self) -> Option<Square> {
        let answer = self.next_square().filter(|_| !self.awaits_opponent())?;
        let Task { end, .. } = self.current.take()?;
        let again = Task { end, via: Some(Key::of(self.game.position())) };
        self.waiting.insert(LINES_BETWEEN.min(self.waiting.len()), again);
        self.misses.push((end, Miss { game: self.game.clone(), answer }));
        Some(answer)
    }

    /// The number of lines in the repertoire.
    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// How many of them the person has played to the end.
    pub fn lines_done(&self) -> usize {
        self.line_count - self.unfinished().count()
    }

    /// How many of those had no slip before.
    pub fn lines_done_at_once(&self) -> usize {
        let missed = self.misses.iter().map(|&(end, _)| end);
        self.line_count - FxHashSet::from_iter(missed.chain(self.unfinished())).len()
    }

    /// The positions in which the person slipped, each once.
    pub fn misses(&self) -> impl Iterator<Item = &Miss> {
        let mut seen = FxHashSet::default();
        let misses = self.misses.iter().map(|(_, miss)| miss);
        misses.filter(move |miss| seen.insert(Key::of(miss.game.position())))
    }

    fn unfinished(&self) -> impl Iterator<Item = Key> {
        self.current.iter().chain(&self.waiting).map(|task| task.end)
    }

    /// The move towards the current line. It prefers positions that have not been on the board.
    fn next_square(&self) -> Option<Square> {
        let (Task { end, via }, here) = (self.current?, Key::of(self.game.position()));
        let goal = via.filter(|&via| via != here && self.leads_to(here, via)).unwrap_or(end);
        let ways = self.repertoire.children(here).iter().filter(|&&it| self.leads_to(it, goal));
        let luck = |key| BuildHasherDefault::<DefaultHasher>::new().hash_one((self.seed, key));
        let &child = ways.min_by_key(|&key| (self.visited.contains(key), luck(key)))?;
        self.repertoire.square_to(self.game.position(), child)
    }

    fn leads_to(&self, from: Key, to: Key) -> bool {
        self.repertoire.below(from).contains(&to)
    }

    /// Plays a forced pass, and ends the line if it is complete.
    fn settle(&mut self) {
        _ = self.game.play(Move::Pass);
        let here = Key::of(self.game.position());
        self.visited.insert(here);
        self.current.take_if(|task| task.end == here);
    }
}
