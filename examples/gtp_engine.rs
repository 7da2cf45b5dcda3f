//! A player of your own as a GTP engine, for a GUI or a match.
//!
//! Without an argument it serves standard input. With `match`, it starts a copy of itself and
//! plays that against GRhino, whose `gtp-rhino` must be on the `PATH`.

use std::{env, error::Error, io};

use reversi_core::{Bitboard, Square};
use reversi_eval::Linear;
use reversi_lab::arena::{Arena, Entrant, Openings};
use reversi_protocol::gtp::{GtpPlayer, Server};
use reversi_search::player::{Player, PlayerError, Turn};

/// Takes a corner if it can, and otherwise flips as few discs as possible.
struct Miser;

impl Player for Miser {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let drawbacks = |&square: &Square| {
            let is_risky = Bitboard::NEAR_CORNERS.contains(square);
            (!Bitboard::CORNERS.contains(square), is_risky, turn.board().flips(square).count())
        };
        turn.squares().iter().copied().min_by_key(drawbacks).ok_or(PlayerError::Resigned)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().nth(1).as_deref() != Some("match") {
        let server = Server::new(Miser).with_name("Miser", "1.0");
        return Ok(server.serve(io::stdin(), io::stdout(), io::stderr())?);
    }

    let this_program = env::current_exe()?;
    let arena = Arena::new([
        Entrant::new("Miser", move || GtpPlayer::spawn(&this_program, ["serve"])),
        Entrant::new("GRhino", || GtpPlayer::spawn("gtp-rhino", ["-l", "1", "-b", "0"])),
    ])?;
    let results = arena.with_pairs(5).run(Openings::balanced(Linear::classic(), 8, 1)?)?;
    println!("{}", results.scoreboard(None));
    Ok(())
}
