//! A match whose one side moves in many games at once.

use std::fmt;

use rayon::{ThreadPool, prelude::*};
use reversi_core::{
    Bitboard, Board, Color, Game, Move,
    batch::{self, BatchError},
};
use reversi_search::{Cancel, player::Player};

use super::{
    ArenaError, Entrant, GameRecord, Results,
    referee::Referee,
    schedule::{self, Fixture},
};
use crate::workers::thread_pool;

/// The opponent's index in the results. The caller's is 0.
const OPPONENT: usize = 1;

/// A match between the caller and an [`Entrant`], for a policy that is fastest on batches.
///
/// The games are those that an [`Arena`](super::Arena) would play, with the caller as player 0.
/// Forced passes are made for both sides.
///
/// ```
/// use reversi_core::Game;
/// use reversi_lab::arena::{BatchMatch, Entrant};
/// use reversi_search::player::Random;
///
/// let opponent = Entrant::new("random", || Ok(Random::default()));
/// let mut games = BatchMatch::new("first square", opponent, [Game::new()], 2)?;
/// while let boards @ [_, ..] = games.advance()?.as_slice() {
///     games.play(&Vec::from_iter(boards.iter().filter_map(|board| board.legal_moves().next())))?;
/// }
/// assert_eq!(games.results().games(), 100);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub struct BatchMatch {
    opponent: Entrant,
    fixtures: Box<dyn Iterator<Item = Fixture<Board>> + Send>,
    tables: Vec<Table>,
    results: Results,
    games: u64,
    seed: u64,
    cancel: Cancel,
    pool: ThreadPool,
}

/// A game in progress. It has a player of its own, since players remember their game.
struct Table {
    record: GameRecord,
    opponent: Box<dyn Player>,
}

impl BatchMatch {
    /// The most games that are in progress at once.
    pub const MAX_BOARDS: usize = 64;

    /// A match on these openings, which are used again if they run out. The opponent thinks in so
    /// many games at once.
    ///
    /// # Errors
    ///
    /// If the system refuses the threads.
    pub fn new(
        name: impl Into<String>,
        opponent: Entrant,
        openings: impl IntoIterator<Item = Game, IntoIter: Send + 'static>,
        threads: usize,
    ) -> Result<BatchMatch, ArenaError> {
        let rounds = (0..).zip(schedule::repeating(openings.into_iter()));
        Ok(BatchMatch {
            results: Results::new(vec![name.into(), opponent.name().into()]),
            opponent,
            fixtures: Box::new(rounds.flat_map(|(index, game)| schedule::round(index, game, 2))),
            tables: Vec::new(),
            games: 100,
            seed: 0,
            cancel: Cancel::new(),
            pool: thread_pool(threads.clamp(1, BatchMatch::MAX_BOARDS))?,
        })
    }

    /// Plays this many openings, 50 by default, with both colours.
    #[must_use]
    pub fn with_pairs(self, pairs: u32) -> BatchMatch {
        BatchMatch { games: 2 * u64::from(pairs), ..self }
    }

    /// Seeds the opponent's random choices, with 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> BatchMatch {
        BatchMatch { seed, ..self }
    }

    /// Ends the match when this handle is cancelled, with the games that are finished by then.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> BatchMatch {
        BatchMatch { cancel, ..self }
    }

    /// Lets the opponent move, and returns the boards on which the caller has to [`play`](Self::play).
    /// There are none once the match is over.
    ///
    /// # Errors
    ///
    /// If the opponent cannot be made. If it fails later, it only forfeits.
    pub fn advance(&mut self) -> Result<Vec<Board>, ArenaError> {
        loop {
            let referee = Referee { seed: self.seed, clocks: [None; 2], stop: &self.cancel };
            let tables = self.tables.par_iter_mut().with_max_len(1);
            self.pool.install(|| tables.for_each(|table| table.reply(&referee)));
            if self.cancel.is_cancelled() {
                self.tables.clear();
                return Ok(Vec::new());
            }
            for table in self.tables.extract_if(.., |table| table.is_over()) {
                self.results.add(&table.record);
            }
            if !self.tables.is_empty() {
                return Ok(self.boards());
            }
            let fixtures = self.fixtures.by_ref().take(BatchMatch::MAX_BOARDS);
            for fixture in fixtures.take_while(|fixture| fixture.number < self.games) {
                self.tables.push(Table::start(fixture, self.opponent.seat()?, &referee));
            }
            if self.tables.is_empty() {
                return Ok(Vec::new());
            }
        }
    }

    /// Plays a move on each of the boards that [`advance`](Self::advance) has returned.
    ///
    /// # Errors
    ///
    /// If the number of moves is wrong, or one is illegal. No game has changed then.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), BatchError> {
        batch::play(&mut self.boards(), moves, &mut vec![Bitboard::EMPTY; self.tables.len()])?;
        for (table, &played) in self.tables.iter_mut().zip(moves) {
            // All that is left to refuse is a pass after the end, which changes nothing.
            let _ = table.record.game.play(played);
        }
        Ok(())
    }

    /// The games that are finished.
    pub fn results(&self) -> &Results {
        &self.results
    }

    fn boards(&self) -> Vec<Board> {
        self.tables.iter().map(|table| table.record.game.board()).collect()
    }
}

impl Table {
    fn start(fixture: Fixture<Board>, opponent: Box<dyn Player>, referee: &Referee<'_>) -> Table {
        let mut table = Table { record: fixture.into_record(), opponent };
        let color = table.opponents_color();
        table.record.forfeit = referee.start(table.record.number, color, &mut table.opponent).err();
        table
    }

    fn reply(&mut self, referee: &Referee<'_>) {
        if !self.is_over() {
            let mut players: [Option<&mut dyn Player>; 2] = [None, None];
            let side = self.opponents_color() as usize;
            players[side] = Some(&mut self.opponent);
            let GameRecord { game, thinking, forfeit, .. } = &mut self.record;
            *forfeit = referee.play_on(game, thinking, players).err();
        }
    }

    fn opponents_color(&self) -> Color {
        if self.record.player(Color::Black) == OPPONENT { Color::Black } else { Color::White }
    }

    fn is_over(&self) -> bool {
        self.record.forfeit.is_some() || self.record.game.board().is_over()
    }
}

impl fmt::Debug for BatchMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchMatch").field("results", &self.results).finish_non_exhaustive()
    }
}
