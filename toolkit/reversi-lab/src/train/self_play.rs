use std::{collections::HashSet, ops::Range, path::Path};

use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use reversi_core::{Board, Color, Evaluator, Game, Move, Position};
use reversi_search::{Limits, Options, Searcher, Selectivity};

use super::{
    Dataset, Progress, TrainError,
    chunks::Chunks,
    dataset,
    labelling::{self, Playout},
    leaves::Scout,
};
use crate::{
    Shard,
    random_play::random_game,
    seed,
    store::{Fingerprint, score_bits},
};

/// A kill loses a few seconds of work at most.
const GAMES_PER_CHUNK: u64 = 1000;
/// With leaves, the games of a chunk hold about this many of them for each of their searches.
const LEAVES_PER_CHUNK: usize = 4000;
/// A leaf is played on for this many turns. That betters its label, and each turn is a sample too.
const TURNS_FROM_A_LEAF: usize = 4;
/// One game in this many is held out.
const HELD_OUT_INTERVAL: u64 = 50;
/// The share of games that start from an opening, if there are any. The rest cover what people never play.
const OPENING_SHARE: f64 = 0.7;
const OPENING_MOVES: Range<usize> = 4..44;

/// Makes training data: an engine plays itself, and every position gets a label.
///
/// A game starts from some random moves, or from part of one of the openings.
/// Near the end the labels are exact. Before that they blend the search's score
/// with how the game went on.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    games: u64,
    seed: u64,
    depth: u32,
    exact_from: u32,
    keep_one_in: usize,
    leaves: usize,
    threads: usize,
    shard: Shard,
    openings: Vec<CompactGame>,
    opening_moves: Range<usize>,
    excluded: HashSet<Board>,
}

/// A game without its positions, which would take twenty times the memory.
#[derive(Clone, Debug)]
struct CompactGame {
    start: Board,
    moves: Vec<Move>,
}

impl CompactGame {
    fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |board| board.play(*moves.next()?).ok())
    }
}

impl SelfPlay {
    /// This many games at depth 4, exact from 12 empty squares, with seed 0, on one thread.
    pub fn new(games: u64) -> SelfPlay {
        SelfPlay {
            games,
            seed: 0,
            depth: 4,
            exact_from: 12,
            keep_one_in: 1,
            leaves: 0,
            threads: 1,
            shard: Shard::default(),
            openings: Vec::new(),
            opening_moves: OPENING_MOVES,
            excluded: HashSet::new(),
        }
    }

    /// The seed of every random choice.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> SelfPlay {
        SelfPlay { seed, ..self }
    }

    /// The depth of each search.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> SelfPlay {
        SelfPlay { depth, ..self }
    }

    /// Solves the game exactly from this many empty squares.
    #[must_use]
    pub fn with_exact_from(self, exact_from: u32) -> SelfPlay {
        SelfPlay { exact_from, ..self }
    }

    /// Saves only one in so many positions of a game. Neighbouring positions teach much
    /// the same, so with many cheap games this saves more fitting time than it loses.
    #[must_use]
    pub fn with_keep_one_in(self, positions: usize) -> SelfPlay {
        SelfPlay { keep_one_in: positions.max(1), ..self }
    }

    /// Labels the boards that searches evaluate, in place of whole games. A game is then up to
    /// four searches, and this many leaves of each are played on for a few moves.
    /// With 0, which is the default, games are played to their ends.
    #[must_use]
    pub fn with_leaves(self, per_search: usize) -> SelfPlay {
        SelfPlay { leaves: per_search.min(LEAVES_PER_CHUNK), ..self }
    }

    /// A game that starts from an opening takes from this many of its moves up to 43.
    /// The default is 4, and more gives more of the data to the end of the game.
    #[must_use]
    pub fn with_fewest_opening_moves(self, moves: usize) -> SelfPlay {
        SelfPlay { opening_moves: moves.min(OPENING_MOVES.end - 1)..OPENING_MOVES.end, ..self }
    }

    /// The number of games to play at once.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> SelfPlay {
        SelfPlay { threads: threads.max(1), ..self }
    }

    /// Plays only this part of the games. The parts may share a folder.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> SelfPlay {
        SelfPlay { shard, ..self }
    }

    /// Adds a game to start from. Only its moves are used, never its result.
    pub fn add_opening(&mut self, game: &Game) {
        self.openings
            .push(CompactGame { start: game.start().board(), moves: game.moves().collect() });
    }

    /// Keeps a test position out of the data: every opening and every game that
    /// passes through it, under any symmetry, is dropped.
    pub fn exclude(&mut self, board: Board) {
        self.excluded.insert(board.canonical().0);
    }

    /// The number of openings that [`exclude`](SelfPlay::exclude) drops.
    pub fn dropped_openings(&self) -> usize {
        self.openings.len() - self.allowed_openings().len()
    }

    /// Plays the games that the folder does not hold yet.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds games made with other settings.
    pub fn run(
        &self,
        evaluator: impl Evaluator + Clone,
        folder: &Path,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<(), TrainError> {
        self.play(evaluator, folder, &progress)
    }

    fn play(
        &self,
        evaluator: impl Evaluator + Clone,
        folder: &Path,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), TrainError> {
        let openings = self.allowed_openings();
        let chunks = Chunks {
            folder,
            extension: Dataset::EXTENSION,
            magic: dataset::MAGIC,
            job: self.fingerprint(&evaluator, &openings),
            total: self.games,
            per_chunk: LEAVES_PER_CHUNK
                .checked_div(self.leaves)
                .map_or(GAMES_PER_CHUNK, |games| GAMES_PER_CHUNK.min(games as u64)),
            shard: self.shard,
        };
        chunks.complete(self.threads, progress, &|numbers| {
            self.play_chunk(&evaluator, &openings, numbers)
        })
    }

    fn play_chunk(
        &self,
        evaluator: &(impl Evaluator + Clone),
        openings: &[&CompactGame],
        numbers: Range<u64>,
    ) -> Result<Vec<u8>, TrainError> {
        let mut scout =
            (self.leaves > 0).then(|| Scout::new(evaluator, self.leaves)).transpose()?;
        let (mut games, mut playouts) = (Vec::new(), Vec::new());
        for number in numbers {
            let mut rng = Pcg64::seed_from_u64(seed::derive(self.seed, number));
            let lead_in = lead_in(openings, self.opening_moves.clone(), &mut rng);
            let (start, first) = (lead_in[lead_in.len() - 1], playouts.len());
            if let Some(scout) = &mut scout {
                for leaf in scout.leaves(start, &mut rng) {
                    playouts.push(Playout::new(leaf, TURNS_FROM_A_LEAF, Pcg64::from_rng(&mut rng)));
                }
            } else {
                playouts.push(Playout::new(start, usize::MAX, rng));
            }
            games.push((number, lead_in, first..playouts.len()));
        }

        let limits = Limits::default()
            .with_selectivity(Selectivity::default())
            .with_depth(self.depth)
            .with_exact_from(self.exact_from);
        let options = Options::default().with_table_megabytes(1);
        let mut searcher = Searcher::with_options(evaluator.clone(), &options)?;
        // A leaf is much like the one before, so on its own it finds its weights in the CPU's cache.
        let in_step = if self.leaves == 0 { GAMES_PER_CHUNK as usize } else { 1 };
        for playouts in playouts.chunks_mut(in_step) {
            labelling::finish(playouts, &mut searcher, &limits);
        }

        let mut bytes = Vec::new();
        for (number, lead_in, span) in games {
            let samples = Vec::from_iter(playouts[span].iter().flat_map(Playout::samples));
            if self.allows(lead_in.into_iter().chain(samples.iter().map(|sample| sample.board()))) {
                let held_out = number % HELD_OUT_INTERVAL == 0;
                let first = seed::derive(number, self.seed) % self.keep_one_in as u64;
                let kept = samples.iter().skip(first as usize).step_by(self.keep_one_in);
                kept.for_each(|sample| sample.with_held_out(held_out).encode(&mut bytes));
            }
        }
        Ok(bytes)
    }

    fn allows(&self, mut boards: impl Iterator<Item = Board>) -> bool {
        self.excluded.is_empty()
            || boards.all(|board| !self.excluded.contains(&board.canonical().0))
    }

    fn allowed_openings(&self) -> Vec<&CompactGame> {
        self.openings.iter().filter(|opening| self.allows(opening.boards())).collect()
    }

    fn fingerprint(&self, evaluator: &impl Evaluator, openings: &[&CompactGame]) -> u64 {
        let opening_moves = [self.opening_moves.start as u64, self.opening_moves.end as u64];
        let settings = Fingerprint::default()
            .with([self.seed, self.depth.into(), self.exact_from.into(), self.keep_one_in as u64])
            .with((self.leaves > 0).then_some(self.leaves as u64))
            .with(opening_moves.into_iter().filter(|_| self.opening_moves != OPENING_MOVES))
            .with_evaluator(evaluator)
            .with(evaluator.deviation(30, 2, 4).map(score_bits));
        let mut excluded = Vec::from_iter(self.excluded.iter().copied());
        excluded.sort();
        let boards = openings.iter().flat_map(|opening| opening.boards()).chain(excluded);
        boards.fold(settings, Fingerprint::with_board).0
    }
}

/// The boards up to the first one that is labelled. There is at least one.
fn lead_in(openings: &[&CompactGame], moves: Range<usize>, rng: &mut impl Rng) -> Vec<Board> {
    let (mut boards, random_moves) = match openings.choose(rng) {
        Some(opening) if rng.random_bool(OPENING_SHARE) => {
            (opening.boards().take(1 + rng.random_range(moves)).collect(), rng.random_range(0..=2))
        }
        _ => (vec![Board::START], rng.random_range(0..=16)),
    };
    let last = Position::new(boards[boards.len() - 1], Color::Black);
    boards.extend(random_game(last, random_moves, rng).positions().skip(1).map(Position::board));
    boards
}
