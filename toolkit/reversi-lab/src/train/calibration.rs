use std::path::Path;

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64;
use reversi_core::{Board, Evaluator, Rules, Score};
use reversi_eval::ErrorModel;
use reversi_search::{Limits, Searcher, Selectivity};

use super::{Dataset, Progress, TrainError, chunks::Chunks};
use crate::{
    Shard,
    store::{Envelope, Fingerprint, Magic},
};

const MAGIC: Magic = b"RVDEPTHS";
const POSITIONS_PER_CHUNK: u64 = 20;
const PER_DISC: u16 = 100;
/// A lead of up to this many discs leaves a game open.
const UNDECIDED: f64 = 20.0;
/// A model of fewer positions than this is mostly noise.
const ENOUGH_POSITIONS: u64 = 1000;

/// Measures how far shallow searches stray from deep ones, and fits an [`ErrorModel`] to that.
///
/// A model holds for one set of weights only, so calibrate after every fit, and
/// measure the evaluator without the corrections of an earlier model.
#[derive(Clone, Debug)]
pub struct Calibration {
    positions: u64,
    depth: u32,
    exact_from: u32,
    seed: u64,
    threads: usize,
}

impl Calibration {
    /// This many positions, searched at every depth to 8 and solved from 18
    /// empty squares, with seed 0, on one thread.
    pub fn new(positions: u64) -> Calibration {
        Calibration { positions, depth: 8, exact_from: 18, seed: 0, threads: 1 }
    }

    /// The greatest depth to search. Each costs about three times the one before.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Calibration {
        Calibration { depth, ..self }
    }

    /// Also solves the positions with this many empty squares or fewer.
    #[must_use]
    pub fn with_exact_from(self, exact_from: u32) -> Calibration {
        Calibration { exact_from, ..self }
    }

    /// The seed of the choice of positions.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Calibration {
        Calibration { seed, ..self }
    }

    /// The number of positions to search at once.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Calibration {
        Calibration { threads: threads.max(1), ..self }
    }

    /// Searches held-out positions of the dataset. If those are too few, quick games of the
    /// evaluator against itself bring them up to the number asked for, or to 1,000 if that is less.
    ///
    /// The measurements are saved in the folder, and those that it already holds are not made again.
    ///
    /// # Errors
    ///
    /// If the positions lack a midgame or a solved endgame, or the folder is unusable or from another calibration.
    pub fn run(
        &self,
        evaluator: impl Evaluator + Clone,
        data: &Dataset,
        folder: &Path,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<ErrorModel, TrainError> {
        let mut boards = self.choose_boards(&evaluator, data);
        let settings = Fingerprint::default()
            .with([self.depth.into(), self.exact_from.into()])
            .with_evaluator(&evaluator);
        let job = boards.iter().copied().fold(settings, Fingerprint::with_board).0;
        self.add_own_boards(&evaluator, &mut boards);
        let chunks = Chunks {
            folder,
            extension: "depths",
            magic: MAGIC,
            job,
            total: boards.len() as u64,
            per_chunk: POSITIONS_PER_CHUNK,
            shard: Shard::default(),
        };
        chunks.complete(self.threads, &progress, &|range| {
            let mut searcher = Searcher::new(evaluator.clone())?;
            let boards = &boards[range.start as usize..range.end as usize];
            Ok(boards
                .iter()
                .flat_map(|&board| self.measure(&mut searcher, board))
                .flatten()
                .collect())
        })?;

        let mut records = Vec::new();
        for index in chunks.indices() {
            records
                .extend_from_slice(Envelope::read(&chunks.path(index), MAGIC)?.body.as_chunks().0);
        }
        let measurements = records.into_iter().map(|[empties, shallow, a, b, deep, c, d]| {
            let score = |bytes| Score::from_fixed(i16::from_le_bytes(bytes).into(), PER_DISC);
            (empties.into(), [(shallow.into(), score([a, b])), (deep.into(), score([c, d]))])
        });
        ErrorModel::fit(&Vec::from_iter(measurements)).ok_or(TrainError::TooFewPositions)
    }

    fn choose_boards(&self, evaluator: &impl Evaluator, data: &Dataset) -> Vec<Board> {
        let boards = data.held_out().iter().map(|sample| sample.board());
        let boards = Vec::from_iter(boards.filter(|board| is_suitable(evaluator, board)));
        let count = self.positions.min(boards.len() as u64) as usize;
        boards.sample(&mut Pcg64::seed_from_u64(self.seed), count).copied().collect()
    }

    /// Measuring needs no labels, only boards that the evaluator was not fitted to.
    fn add_own_boards(&self, evaluator: &impl Evaluator, boards: &mut Vec<Board>) {
        let wanted = self.positions.min(ENOUGH_POSITIONS) as usize;
        let mut rng = Pcg64::seed_from_u64(self.seed);
        // An evaluator may find every game decided, so the games have a limit.
        for _ in 0..10 * wanted {
            let mut board = Board::START;
            while boards.len() < wanted {
                // The first eight moves are random, and then one in five.
                let is_random = board.empties().count() > 52 || rng.random_ratio(1, 5);
                let afters = board.steps().map(|step| *step.after());
                let next = match is_random {
                    true => afters.choose(&mut rng),
                    false => afters.min_by_key(|after| evaluator.score(after)),
                };
                let Some(next) = next else { break };
                board = next;
                if rng.random_ratio(1, 10) && is_suitable(evaluator, &board) {
                    boards.push(board);
                }
            }
        }
    }

    /// A record for every pair of depths.
    fn measure<E: Evaluator>(&self, searcher: &mut Searcher<E>, board: Board) -> Vec<[u8; 7]> {
        let empties = board.empties().count();
        let depths = (1..=self.depth.min(empties - 1))
            .chain((empties <= self.exact_from).then_some(empties));
        let mut values = vec![(0, searcher.evaluator().score(&board))];
        searcher.clear();
        for depth in depths {
            let limits = Limits::default().with_depth(depth).with_selectivity(Selectivity::OFF);
            values.push((depth, searcher.search(board, &limits).score()));
        }

        let pairs = values
            .iter()
            .enumerate()
            .flat_map(|(index, deep)| values[..index].iter().map(move |shallow| (shallow, deep)));
        let records = pairs.map(|(&(shallow, rough), &(deep, fine))| {
            let [[a, b], [c, d]] =
                [rough, fine].map(|score| (score.to_fixed(PER_DISC) as i16).to_le_bytes());
            [empties as u8, shallow as u8, a, b, deep as u8, c, d]
        });
        records.collect()
    }
}

/// Pruning matters where the game is undecided and the end is not yet trivial.
/// Choosing by the labels would leave out surprises, which are what is measured.
fn is_suitable(evaluator: &impl Evaluator, board: &Board) -> bool {
    board.empties().count() >= 10 && evaluator.score(board).discs().abs() <= UNDECIDED
}
