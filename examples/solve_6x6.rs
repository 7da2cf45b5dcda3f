//! Solves the 6x6 game from its start position, which takes a few minutes.
//! Joel Feinstein did so first, in 1993: White wins 20-16.

use std::{error::Error, time::Instant};

use reversi_core::{
    Color, SquareSet,
    sized::{Game, Position, Size},
};
use reversi_eval::Linear;
use reversi_search::{Options, sized::Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::from_position(Position::start_sized(Size::new(6)?));
    let options = Options::default().with_table_megabytes(1024);
    let mut searcher = Searcher::with_options(Linear::classic().for_any_size()?, &options)?;

    let start = Instant::now();
    let report = searcher.solve(game.board());
    println!("{} nodes in {:.0?}", report.nodes(), start.elapsed());

    for &played in report.line() {
        game.play(played)?;
    }
    let [black, white] =
        [Color::Black, Color::White].map(|side| game.position().discs(side).count());
    println!("perfect play: {game}\nblack {black}, white {white}");
    Ok(())
}
