//! What is a feature of your own worth? Let self-play and regression say.

use std::error::Error;

use reversi_core::{Bitboard, Board};
use reversi_eval::{Builtin, Feature, Linear, Patterns, Term};
use reversi_lab::train::{Dataset, Fit, SelfPlay};

/// Corners that a side could take now.
struct CornerAccess;

impl Feature for CornerAccess {
    fn name(&self) -> &str {
        "corner_access"
    }

    fn value(&self, board: &Board) -> f64 {
        let access = |side: Board| f64::from((side.legal_squares() & Bitboard::CORNERS).count());
        access(*board) - access(board.swapped())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let self_play = SelfPlay::new(2000).with_depth(2).with_exact_from(10).with_threads(2);
    self_play.run(Patterns::bundled(), folder.path(), |_| {})?;
    let data = Dataset::load([folder.path()])?;

    // Three weights each: for the opening, the middle game and the end.
    let mut terms = Vec::from(
        [Builtin::Mobility, Builtin::Stable].map(|feature| Term::phased(feature, [0.0; 3])),
    );
    let plain = Fit::default().linear(&Linear::new(terms.clone())?, &data, |_| {})?;
    terms.push(Term::phased(CornerAccess, [0.0; 3]));
    let extended = Fit::default().linear(&Linear::new(terms)?, &data, |_| {})?;

    println!("{}", extended.to_toml());
    println!("without the feature: {}", data.validate(&plain, 1..=60));
    println!("with it:             {}", data.validate(&extended, 1..=60));
    Ok(())
}
