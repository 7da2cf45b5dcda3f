//! A Monte Carlo tree search player, in a match against a built-in one.

use std::error::Error;

use rand::{SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Board, Move, Position, Square};
use reversi_lab::arena::{Arena, Entrant, random_openings};
use reversi_search::player::{Gain, NewGame, Player, PlayerError, Turn};

const PLAYOUTS: u32 = 1000;
/// More of this favours the moves that have been tried least.
const EXPLORATION: f64 = 1.0;

/// A board in the tree. A pass is a move like any other, so the sides always take turns.
struct Node {
    board: Board,
    /// The move that led here.
    played: Move,
    visits: f64,
    /// The points that those visits brought the side that made the move.
    points: f64,
    children: Vec<Node>,
}

impl Node {
    fn new(board: Board, played: Move) -> Node {
        Node { board, played, visits: 0.0, points: 0.0, children: Vec::new() }
    }

    /// Runs one playout through this node, and gives its points for the side to move here.
    fn visit(&mut self, rng: &mut Pcg64Mcg) -> f64 {
        if self.visits == 1.0 {
            let after = |played| self.board.play(played).expect("the move is legal");
            self.children = self.board.legal_moves().map(|m| Node::new(after(m), m)).collect();
        }
        let visits = self.visits;
        let most_promising =
            self.children.iter_mut().max_by(|a, b| a.uct(visits).total_cmp(&b.uct(visits)));
        let points = match most_promising {
            Some(child) => 1.0 - child.visit(rng),
            None => playout(self.board, rng),
        };
        self.visits += 1.0;
        self.points += 1.0 - points;
        points
    }

    /// The upper confidence bound on the move's share of the points.
    fn uct(&self, parent_visits: f64) -> f64 {
        if self.visits == 0.0 {
            return f64::INFINITY;
        }
        self.points / self.visits + EXPLORATION * (parent_visits.ln() / self.visits).sqrt()
    }
}

/// Plays at random to the end, and gives 1, ½ or 0 for the side to move. A network could judge the board instead.
fn playout(board: Board, rng: &mut Pcg64Mcg) -> f64 {
    match board.legal_moves().choose(rng) {
        Some(played) => 1.0 - playout(board.play(played).expect("the move is legal"), rng),
        None => f64::from(board.final_score().get().signum() + 1) / 2.0,
    }
}

struct Mcts(Pcg64Mcg);

impl Player for Mcts {
    /// Taking the seed from the game makes a match repeatable.
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0 = Pcg64Mcg::seed_from_u64(game.seed());
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let mut root = Node::new(turn.board(), Move::Pass);
        for _ in 0..PLAYOUTS {
            root.visit(&mut self.0);
        }
        let most_visited = root.children.iter().max_by(|a, b| a.visits.total_cmp(&b.visits));
        Ok(most_visited.and_then(|child| child.played.square()).expect("a turn has a legal square"))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arena = Arena::new([
        Entrant::new("mcts", || Ok(Mcts(Pcg64Mcg::seed_from_u64(0)))),
        Entrant::new("gain", || Ok(Gain::new(4))),
    ])?;
    let results = arena.with_pairs(10).run(random_openings(Position::START, 4, 1))?;
    println!("{}", results.scoreboard(None));
    Ok(())
}
