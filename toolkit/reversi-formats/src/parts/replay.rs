use reversi_core::{Color, Game, Move, Position, Rules};

use crate::ReadErrorKind;

/// A game that is being read move by move. Forced passes may be written or left out.
pub(crate) struct Replay<B: Rules> {
    pub(crate) game: Game<B>,
    written: usize,
}

impl<B: Rules> Replay<B> {
    pub(crate) fn new(start: Position<B>) -> Replay<B> {
        Replay::after(Game::from_position(start))
    }

    /// Goes on from the moves of an opening.
    pub(crate) fn after(mut game: Game<B>) -> Replay<B> {
        game.reserve();
        Replay { game, written: 0 }
    }

    /// `color` is the side that the record says made the move, if it says.
    pub(crate) fn play(
        &mut self,
        attempt: Move<B::Square>,
        color: Option<Color>,
    ) -> Result<(), ReadErrorKind> {
        self.written += 1;
        let (number, position) = (self.written, self.game.position());
        if let Some(color) = color {
            // Some servers write passes until both sides have made one.
            if attempt == Move::Pass && position.board().is_over() {
                return Ok(());
            }
            let after_pass = attempt != Move::Pass && position.play(Move::Pass).is_ok();
            if (color == position.turn()) == after_pass && !position.board().is_over() {
                return Err(ReadErrorKind::OutOfTurn {
                    number,
                    attempt: attempt.to_sized(),
                    color,
                });
            }
        }
        self.game
            .play_inferring_pass(attempt)
            .map_err(|cause| ReadErrorKind::IllegalMove { number, cause })
    }
}
