//! Playing a match on several threads.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use reversi_core::{Game, Rules};
use reversi_search::Cancel;

use super::{
    Arena, ArenaError, GameRecord, Results, Sprt,
    referee::Referee,
    schedule::{self, Fixture},
};
use crate::{Shard, workers::thread_pool};

const CANCEL_POLL: Duration = Duration::from_millis(10);

/// A finished game with its place in the order of play.
type Finished<B> = Result<(u64, GameRecord<B>), ArenaError>;

type Handler<'a, B> = &'a mut dyn FnMut(&GameRecord<B>, &Results) -> io::Result<()>;

impl<B: Rules> Arena<B> {
    /// Plays the match. If the openings run out, they are used again.
    ///
    /// # Errors
    ///
    /// If the settings contradict each other, there is no opening, or a player
    /// cannot be made. A player that fails later only forfeits.
    pub fn run(
        &self,
        openings: impl IntoIterator<Item = Game<B>, IntoIter: Send>,
    ) -> Result<Results, ArenaError> {
        self.run_with(openings, |_, _| Ok(()))
    }

    /// Plays the match, and on this thread hands each game to `handle`, in
    /// the order of their numbers and with the results up to it.
    ///
    /// # Errors
    ///
    /// As for [`run`](Arena::run), and if `handle` fails.
    pub fn run_with(
        &self,
        openings: impl IntoIterator<Item = Game<B>, IntoIter: Send>,
        mut handle: impl FnMut(&GameRecord<B>, &Results) -> io::Result<()>,
    ) -> Result<Results, ArenaError> {
        self.play(&mut openings.into_iter(), &mut handle)
    }

    fn play(
        &self,
        openings: &mut (dyn Iterator<Item = Game<B>> + Send),
        handle: Handler<'_, B>,
    ) -> Result<Results, ArenaError> {
        let players = self.entrants.len();
        if self.sprt.is_some() && (players > 2 || self.shard != Shard::default()) {
            return Err(ArenaError::SprtNeedsWholeMatch);
        }
        let mut openings = schedule::repeating(openings).peekable();
        openings.peek().ok_or(ArenaError::NoOpenings)?;

        let stop = Cancel::new();
        let fixtures = (0..self.rounds)
            .zip(openings)
            .take_while(|_| !stop.is_cancelled())
            .filter(|&(round, _)| self.shard.contains(round))
            .flat_map(|(round, opening)| schedule::round(round, opening, players));
        let queue = Mutex::new((0..).zip(fixtures));
        let next = || queue.lock().ok()?.next();

        let threads = self.games().clamp(1, self.threads as u64) as usize;
        thread_pool(threads)?.in_place_scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for _ in 0..threads {
                let (sender, next, stop) = (sender.clone(), &next, &stop);
                scope.spawn(move |_| {
                    if let Err(error) = self.work(next, &sender, stop) {
                        // If nobody listens, the match has already ended.
                        let _ = sender.send(Err(error));
                    }
                });
            }
            drop(sender);
            let results = self.collect(&finished, &stop, handle);
            stop.cancel();
            results
        })
    }

    fn work(
        &self,
        next: impl Fn() -> Option<(u64, Fixture<B>)>,
        finished: &Sender<Finished<B>>,
        stop: &Cancel,
    ) -> Result<(), ArenaError> {
        let mut idle = BTreeMap::new();
        while let Some((place, fixture)) = next() {
            let indices = fixture.players;
            let mut seat =
                |index: usize| idle.remove(&index).map_or_else(|| self.entrants[index].seat(), Ok);
            let mut players = [seat(indices[0])?, seat(indices[1])?];
            let clocks = indices
                .map(|index| self.clock.as_ref().filter(|_| self.entrants[index].is_on_clock));
            let referee = Referee { seed: self.seed, clocks, stop };
            let Some(record) = referee.play(fixture, players.each_mut()) else { break };

            let forfeiter = record.forfeit().map(|forfeit| record.player(forfeit.color()));
            if finished.send(Ok((place, record))).is_err() {
                break;
            }
            idle.extend(indices.into_iter().zip(players).filter(|(i, _)| Some(*i) != forfeiter));
        }
        Ok(())
    }

    /// Counts games in their order of play, so that an SPRT neither depends on
    /// the threads nor favours the games that end sooner.
    fn collect(
        &self,
        finished: &Receiver<Finished<B>>,
        stop: &Cancel,
        handle: Handler<'_, B>,
    ) -> Result<Results, ArenaError> {
        let mut results = Results::new(self.names());
        let (mut waiting, mut failure, mut playing) = (BTreeMap::new(), None, true);
        while playing {
            if self.cancel.is_cancelled() || failure.is_some() {
                stop.cancel();
            }
            match finished.recv_timeout(CANCEL_POLL) {
                Ok(Ok(game)) => waiting.extend([game]),
                Ok(Err(error)) => failure = failure.or(Some(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => playing = false,
            }
            // A stopped match leaves gaps, and keeps the games beyond them.
            while let Some(first) =
                waiting.first_entry().filter(|first| !playing || *first.key() == results.games())
            {
                let record = first.remove();
                results.add(&record);
                handle(&record, &results).map_err(ArenaError::Handler)?;
                let verdict = |sprt: &Sprt| sprt.verdict(results.between(0, 1).pairs());
                if self.sprt.as_ref().and_then(verdict).is_some() {
                    return Ok(results);
                }
            }
        }
        failure.map_or(Ok(results), Err)
    }
}
