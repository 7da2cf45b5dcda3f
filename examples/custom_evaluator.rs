//! Three ways to judge positions yourself: a feature in a linear evaluator, a closure, and a whole evaluator.

use std::error::Error;

use reversi_core::{Bitboard, Board, Evaluator, Game, Score, evaluator};
use reversi_eval::{Builtin, Feature, Linear, Term};
use reversi_search::{Limits, Searcher};

/// Discs that touch no empty square give the opponent nothing to play at.
struct Interior;

impl Feature for Interior {
    fn name(&self) -> &str {
        "interior"
    }

    fn value(&self, board: &Board) -> f64 {
        let inside = |discs: Bitboard| f64::from((discs & !board.empties().neighbors()).count());
        inside(board.mover()) - inside(board.opponent())
    }
}

struct Corners;

impl Evaluator for Corners {
    /// A larger evaluator keeps here what it can update move by move.
    type State = ();

    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        let held = |discs: Bitboard| f64::from((discs & Bitboard::CORNERS).count());
        Score::from_discs(8.0 * (held(board.mover()) - held(board.opponent())))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let board = "f5d6c3d3c4f4f6f3e6e7d7g6".parse::<Game>()?.board();
    let limits = Limits::default().with_depth(8);

    let linear = Linear::new([
        Term::new(Interior, 0.5),
        Term::new(Builtin::Corners, 8.0),
        Term::phased(Builtin::Mobility, [1.0, 1.5, 0.5]),
    ])?;
    println!("{}", linear.to_toml());
    for share in linear.shares(&board) {
        println!("{:10} {:+.2}", share.name(), share.discs());
    }
    println!(
        "the linear evaluator expects {}",
        Searcher::new(linear)?.search(board, &limits).score()
    );

    let mobility = evaluator::from_fn(|board: &Board| {
        let moves = |side: Board| f64::from(side.legal_squares().count());
        Score::from_discs(moves(*board) - moves(board.swapped()))
    });
    println!("mobility alone expects {}", Searcher::new(mobility)?.search(board, &limits).score());
    println!("corners alone expect {}", Searcher::new(Corners)?.search(board, &limits).score());
    Ok(())
}
