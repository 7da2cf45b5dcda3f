//! Minimax and alpha-beta as in the textbook, to read and to test against.
//!
//! Both are in negamax form: a score is for the side to move, so each side
//! maximises the negated scores of its children. A pass uses no depth, which
//! makes a search as deep as the number of empty squares exact.
//!
//! ```
//! use reversi_core::{Board, Score, evaluator};
//! use reversi_search::reference::{alpha_beta, minimax};
//!
//! let discs = evaluator::from_fn(|board: &Board| Score::from(board.final_score()));
//! let (plain, pruned) = (minimax(&discs, Board::START, 5), alpha_beta(&discs, Board::START, 5));
//! assert_eq!(plain.score(), pruned.score());
//! assert!(pruned.nodes() < plain.nodes());
//! ```

use reversi_core::{Board, Evaluator, Move, Rules, Score, Step};

use crate::{
    Certainty,
    units::{DISC, to_score},
};

/// The result of a reference search. Its score is never a mere bound.
#[derive(Clone, Debug)]
pub struct Choice<B: Rules = Board> {
    best_move: Option<Move<B::Square>>,
    score: Score,
    nodes: u64,
    certainty: Certainty,
}

impl<B: Rules> Choice<B> {
    /// The first of the best moves. There is none at depth 0 or when the game is over.
    pub fn best_move(&self) -> Option<Move<B::Square>> {
        self.best_move
    }

    /// The value of the board for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The number of boards visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Proved if every line followed ran to the end of the game, and otherwise heuristic.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }
}

/// Looks at every line of `depth` moves.
pub fn minimax<B: Rules, E: Evaluator<B>>(evaluator: &E, board: B, depth: u32) -> Choice<B> {
    if let Some(leaf) = Choice::leaf(evaluator, board, depth) {
        return leaf;
    }
    let mut choice = Choice::unexplored();
    for step in board.steps() {
        let reply = minimax(evaluator, *step.after(), depth_after(&step, depth));
        choice.consider(&step, &reply);
    }
    choice
}

/// Gives the same answer as [`minimax`], but skips the lines that cannot change it.
pub fn alpha_beta<B: Rules, E: Evaluator<B>>(evaluator: &E, board: B, depth: u32) -> Choice<B> {
    within(evaluator, board, depth, Score::MIN, Score::MAX)
}

/// Elsewhere in the tree the mover is already sure of `alpha`, and the opponent
/// can hold the mover to `beta`. Only scores between the two need to be right.
fn within<B: Rules, E: Evaluator<B>>(
    evaluator: &E,
    board: B,
    depth: u32,
    alpha: Score,
    beta: Score,
) -> Choice<B> {
    if let Some(leaf) = Choice::leaf(evaluator, board, depth) {
        return leaf;
    }
    let mut choice = Choice::unexplored();
    for step in board.steps() {
        let alpha = alpha.max(choice.score);
        let reply = within(evaluator, *step.after(), depth_after(&step, depth), -beta, -alpha);
        choice.consider(&step, &reply);
        if choice.score >= beta {
            break; // The opponent will not allow this board.
        }
    }
    choice
}

fn depth_after<B: Rules>(step: &Step<B>, depth: u32) -> u32 {
    if step.is_pass() { depth } else { depth - 1 }
}

impl<B: Rules> Choice<B> {
    fn unexplored() -> Choice<B> {
        Choice { best_move: None, score: Score::MIN, nodes: 1, certainty: Certainty::Proved }
    }

    /// The value of a board at which the search stops, if this is one.
    fn leaf<E: Evaluator<B>>(evaluator: &E, board: B, depth: u32) -> Option<Choice<B>> {
        let (score, certainty) = if board.steps().next().is_none() {
            (board.final_score().into(), Certainty::Proved)
        } else if depth == 0 {
            // No estimate may outrank a real wipe-out.
            let limit = to_score(board.size().area() as i32 * DISC - 1);
            (evaluator.score(&board).clamp(-limit, limit), Certainty::Heuristic)
        } else {
            return None;
        };
        Some(Choice { best_move: None, score, nodes: 1, certainty })
    }

    fn consider(&mut self, step: &Step<B>, reply: &Choice<B>) {
        self.nodes += reply.nodes;
        if reply.certainty != Certainty::Proved {
            self.certainty = reply.certainty;
        }
        if self.best_move.is_none() || -reply.score > self.score {
            self.best_move = Some(step.played());
            self.score = -reply.score;
        }
    }
}
