//! A game as GTP sees it: every move names its colour, and a forced pass may be left out.

use reversi_core::{Color, Game, Move, Position};

#[derive(Default)]
pub(super) struct GtpBoard {
    game: Game,
    /// The length of the game before each command that moved, which is what `undo` takes back.
    marks: Vec<usize>,
}

impl GtpBoard {
    pub(super) fn position(&self) -> Position {
        self.game.position()
    }

    /// The game with this colour to move, if at most a forced pass is missing for that.
    /// In a finished game either side may move, since controllers end it with passes.
    pub(super) fn game_for(&self, color: Color) -> Option<Game> {
        let mut game = self.game.clone();
        let is_ready = self.position().turn() == color || self.position().outcome().is_some();
        (is_ready || game.play(Move::Pass).is_ok()).then_some(game)
    }

    /// Plays a move, unless it is illegal.
    pub(super) fn play(&mut self, color: Color, attempt: Move) -> Option<()> {
        let mut game = self.game_for(color)?;
        if attempt != Move::Pass || game.position().outcome().is_none() {
            game.play(attempt).ok()?;
        }
        self.marks.push(self.game.history().len());
        self.game = game;
        Some(())
    }

    pub(super) fn undo(&mut self) -> Option<()> {
        for _ in self.marks.pop()?..self.game.history().len() {
            self.game.undo();
        }
        Some(())
    }

    /// `B+4`, `W+0.5` or `0`, once the game is over. The komi goes to White.
    pub(super) fn final_score(&self, komi: f64) -> Option<String> {
        self.position().outcome()?;
        // The narrower type prints no rounding error of the subtraction.
        let margin = (f64::from(self.position().final_score(Color::Black).get()) - komi) as f32;
        Some(match margin {
            0.0 => "0".into(),
            ..0.0 => format!("W+{}", -margin),
            _ => format!("B+{margin}"),
        })
    }
}
