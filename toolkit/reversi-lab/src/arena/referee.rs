//! Playing one game.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    time::Instant,
};

use reversi_core::{Color, Game, Rules};
use reversi_search::{
    Cancel, Clock,
    player::{NewGame, Player, PlayerError, Turn},
};

use super::{Forfeit, ForfeitKind, GameRecord, Thinking, schedule::Fixture};
use crate::seed;

pub(crate) struct Referee<'a> {
    pub(crate) seed: u64,
    /// Black's comes first.
    pub(crate) clocks: [Option<&'a Clock>; 2],
    pub(crate) stop: &'a Cancel,
}

/// Black comes first.
type Players<'a, B> = [&'a mut dyn Player<B>; 2];

impl Referee<'_> {
    /// Gives no record once stopped, since a move may have been cut short.
    pub(super) fn play<B: Rules>(
        &self,
        fixture: Fixture<B>,
        [black, white]: [&mut Box<dyn Player<B>>; 2],
    ) -> Option<GameRecord<B>> {
        let mut players: Players<'_, B> = [black, white];
        let mut record = fixture.into_record();
        record.forfeit = [Color::Black, Color::White]
            .into_iter()
            .try_for_each(|color| self.start(record.number, color, players[color as usize]))
            .and_then(|()| self.play_out(&mut record.game, &mut record.thinking, &mut players))
            .err();
        (!self.stop.is_cancelled()).then_some(record)
    }

    pub(super) fn start<B: Rules>(
        &self,
        number: u64,
        color: Color,
        player: &mut dyn Player<B>,
    ) -> Result<(), Forfeit> {
        let seed = seed::derive(seed::derive(self.seed, number), color as u64);
        let mut game = NewGame::default().with_seed(seed).with_cancel(self.stop.clone());
        if let Some(clock) = self.clocks[color as usize] {
            game = game.with_clock(clock.clone());
        }
        ask(color, || player.start_game(&game))
    }

    /// Plays a game to its end between players that have been told of it.
    pub(crate) fn play_out<B: Rules>(
        &self,
        game: &mut Game<B>,
        thinking: &mut [Thinking; 2],
        players: &mut Players<'_, B>,
    ) -> Result<(), Forfeit> {
        let [black, white] = players;
        self.play_on(game, thinking, [Some(&mut **black), Some(&mut **white)])
    }

    /// Plays until the game ends, or a side without a player has a square to choose.
    pub(super) fn play_on<B: Rules>(
        &self,
        game: &mut Game<B>,
        thinking: &mut [Thinking; 2],
        mut players: [Option<&mut dyn Player<B>>; 2],
    ) -> Result<(), Forfeit> {
        let mut clocks = self.clocks.map(Option::<&Clock>::cloned);
        while !self.stop.is_cancelled() {
            let Some(turn) = Turn::next_in(game) else { break };
            let color = turn.game().position().turn();
            let side = color as usize;
            let Some(player) = &mut players[side] else { break };
            let mut turn = turn.with_cancel(self.stop.clone());
            if let Some(left) = &clocks[side] {
                turn = turn.with_clock(left.clone());
            }

            let start = Instant::now();
            let answer = ask(color, || player.choose(&turn));
            let spent = start.elapsed();
            thinking[side].add(Thinking { total: spent, longest: spent });

            if let Some(left) = &mut clocks[side] {
                *left = left.after_move(spent).ok_or_else(|| Forfeit {
                    color,
                    kind: ForfeitKind::Time,
                    reason: format!(
                        "ran out of time: took {spent:.2?} with {:.2?} left",
                        left.remaining()
                    ),
                })?;
            }
            game.play(answer?).map_err(|refusal| Forfeit {
                color,
                kind: ForfeitKind::IllegalMove,
                reason: refusal.to_string(),
            })?;
        }
        Ok(())
    }
}

/// Calls a player. One that panics is not used again, so its state does not matter.
fn ask<T>(color: Color, call: impl FnOnce() -> Result<T, PlayerError>) -> Result<T, Forfeit> {
    let (kind, reason) = match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(answer)) => return Ok(answer),
        Ok(Err(error @ PlayerError::Resigned)) => (ForfeitKind::Resignation, error.to_string()),
        Ok(Err(error)) => (ForfeitKind::Failure, error.to_string()),
        Err(payload) => (ForfeitKind::Failure, format!("panicked: {}", message_of(&*payload))),
    };
    Err(Forfeit { color, kind, reason })
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
