use reversi_core::{Game, sized};
use reversi_search::{
    Cancel, Report,
    player::{NewGame, Player, PlayerError, Turn},
};

/// A player for the standard board, in code that treats all sizes alike.
pub(super) struct OnStandardBoard {
    player: Box<dyn Player>,
    last_report: Option<Report<sized::Square>>,
}

impl OnStandardBoard {
    pub(super) fn new(player: Box<dyn Player>) -> OnStandardBoard {
        OnStandardBoard { player, last_report: None }
    }
}

impl Player<sized::Board> for OnStandardBoard {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.last_report = None;
        self.player.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_, sized::Board>) -> Result<sized::Square, PlayerError> {
        let game = turn.game().to_standard();
        let standard = game.as_ref().and_then(Turn::new);
        let mut standard = standard.ok_or_else(|| PlayerError::failed("the board is not 8x8"))?;
        if let Some(clock) = turn.clock() {
            standard = standard.with_clock(clock.clone());
        }
        let square = self.player.choose(&standard.with_cancel(turn.cancel().clone()))?;
        self.last_report = self.player.last_report().map(Report::to_sized);
        Ok(square.into())
    }

    fn chose_from_book(&self) -> bool {
        self.player.chose_from_book()
    }

    fn last_report(&self) -> Option<&Report<sized::Square>> {
        self.last_report.as_ref()
    }

    fn ponder(&mut self, game: &Game<sized::Board>, cancel: &Cancel) {
        if let Some(game) = game.to_standard() {
            self.player.ponder(&game, cancel);
        }
    }
}
