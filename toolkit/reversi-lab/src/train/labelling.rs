//! Playing one game, and turning it into labels.

use rand::{RngExt, seq::IteratorRandom};
use rand_pcg::Pcg64;
use reversi_core::{Board, Evaluator, Move, Score};
use reversi_search::{Limits, Searcher};

use super::Sample;

/// No search asks an evaluator about fewer empty squares than this.
const FEWEST_EMPTIES: u32 = 4;

/// How much of what the rest of the game reveals goes into a label, for each move
/// of distance. Search alone would pass its bias and timidity on from round to
/// round, and the final score alone is noisy.
const TRUST_IN_SEQUEL: f64 = 0.9;

struct Ply {
    board: Board,
    score: Score,
    solved: bool,
    /// Whether the move played was the search's.
    followed: bool,
}

/// A game in progress.
pub(super) struct Playout {
    /// `None` once the game is over, or has had its turns.
    board: Option<Board>,
    turns: Vec<Ply>,
    most_turns: usize,
    /// After a solve, its line is followed without another search. The next move is last.
    perfect_line: Vec<Move>,
    rng: Pcg64,
}

/// Plays games to their ends, all in step. The evaluator then reads the weights
/// of one stage at a time, and finds them in the CPU's cache.
pub(super) fn finish<E: Evaluator>(
    games: &mut [Playout],
    searcher: &mut Searcher<E>,
    limits: &Limits,
) {
    for empties in (FEWEST_EMPTIES..=64).rev() {
        for game in &mut *games {
            while let Some(board) = game.board.filter(|board| board.empties().count() == empties) {
                game.take_turn(board, searcher, limits);
            }
        }
    }
}

impl Playout {
    pub(super) fn new(board: Board, most_turns: usize, rng: Pcg64) -> Playout {
        Playout { board: Some(board), turns: Vec::new(), most_turns, perfect_line: Vec::new(), rng }
    }

    /// Every position of the game with its label, the last first.
    pub(super) fn samples(&self) -> Vec<Sample> {
        label(&self.turns)
    }

    fn take_turn<E: Evaluator>(
        &mut self,
        board: Board,
        searcher: &mut Searcher<E>,
        limits: &Limits,
    ) {
        let (best, score, solved) = match (self.perfect_line.pop(), self.turns.last()) {
            (Some(best), Some(before)) => (Some(best), -before.score, true),
            _ => {
                let report = searcher.search(board, limits);
                if report.is_exact() {
                    self.perfect_line.extend(report.line().iter().skip(1).rev());
                }
                (report.best_move(), report.score(), report.is_exact())
            }
        };
        let strays = self.rng.random_bool(chance_to_stray(score, solved));
        let played = if strays { board.legal_moves().choose(&mut self.rng) } else { best };
        if played != best {
            self.perfect_line.clear();
        }
        self.turns.push(Ply { board, score, solved, followed: played == best });
        let goes_on = self.turns.len() < self.most_turns;
        self.board = played.filter(|_| goes_on).and_then(|played| board.play(played).ok());
    }
}

/// A search meets mostly bad positions, so games need bad moves too. The side
/// that leads makes most of them, which keeps games close, where accuracy counts.
/// Once the game is solved they are cheap, and each gives a fresh label.
fn chance_to_stray(score: Score, solved: bool) -> f64 {
    let base = if solved { 0.15 } else { 0.03 };
    base + (score.discs() / 100.0).clamp(0.0, 0.3)
}

fn label(turns: &[Ply]) -> Vec<Sample> {
    // The next turn's score and label, for the side that moved before it.
    let mut sequel = None;
    let samples = turns.iter().rev().map(|turn| {
        let searched = turn.score.discs();
        let surprise = match sequel {
            Some((_, label)) if turn.followed => label - searched,
            // What a random move lost is no surprise. The errors found after it
            // probably stem from this board too.
            Some((score, label)) if !turn.solved => label - score,
            _ => 0.0,
        };
        let label = (searched + TRUST_IN_SEQUEL * surprise).clamp(-64.0, 64.0);
        sequel = Some((-searched, -label));
        Sample::new(turn.board, Score::from_discs(label))
    });
    samples.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surprises_flow_back_but_the_cost_of_a_random_move_does_not() {
        let turn = |(discs, solved, followed)| Ply {
            board: Board::START,
            score: Score::from_discs(discs),
            solved,
            followed,
        };
        let turns =
            [(3.0, false, false), (20.0, false, true), (-30.0, true, false), (50.0, true, true)]
                .map(turn);
        let labels =
            Vec::from_iter(label(&turns).iter().rev().map(|sample| sample.label().discs()));
        assert_eq!(
            labels,
            [3.0 - 8.1, 20.0 + 9.0, -30.0, 50.0].map(|discs| Score::from_discs(discs).discs())
        );
    }
}
