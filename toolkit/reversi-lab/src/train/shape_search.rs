//! Finding the shapes whose configurations explain most of an evaluator's errors.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use reversi_core::{Bitboard, Board, Evaluator, Square, Symmetry};
use reversi_eval::training::{Shapes, Sight};

use super::{Dataset, TrainError};
use crate::{seed, workers::thread_pool};

/// More samples than this make a climb slower, and its result hardly surer.
const MOST_SAMPLES: usize = 3_000_000;
/// An error of more discs than this counts no more.
const ERROR_LIMIT: f64 = 10.0;
/// A configuration's mean error is trusted as if this many more samples had none.
const PRIOR: f64 = 20.0;
/// Each configuration that occurs costs memory, and must explain this share of the variance.
const PRICE: f64 = 5e-8;

/// The climbs take turns at these.
const KINDS: [(Sight, Symmetry); 4] = [
    (Sight::Discs, Symmetry::MirrorColumns),
    (Sight::Discs, Symmetry::MirrorDiagonal),
    (Sight::Access, Symmetry::MirrorColumns),
    (Sight::Access, Symmetry::MirrorDiagonal),
];
const TURNS: [Symmetry; 4] =
    [Symmetry::Identity, Symmetry::QuarterTurn, Symmetry::HalfTurn, Symmetry::ThreeQuarterTurn];

/// Looks for the symmetric shapes that a network lacks, by hill climbing.
///
/// A climb starts from random squares, and adds or swaps squares for as long as that helps.
/// It judges a shape by how well its configurations predict the evaluator's errors, which is
/// far quicker than a fit. Confirm its finds with [`Fit::with_shapes`](super::Fit::with_shapes).
#[derive(Clone, Debug)]
pub struct ShapeSearch {
    climbs: u32,
    seed: u64,
    threads: usize,
}

/// Where a climb ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundShape {
    /// A list of just this shape.
    pub shape: Shapes,
    /// About this share of the errors' variance is explained by it.
    pub gain: f64,
}

impl ShapeSearch {
    /// This many climbs, with seed 0, on one thread.
    pub fn new(climbs: u32) -> ShapeSearch {
        ShapeSearch { climbs, seed: 0, threads: 1 }
    }

    /// The seed of the squares that the climbs start from.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> ShapeSearch {
        ShapeSearch { seed, ..self }
    }

    /// The threads that judge shapes.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> ShapeSearch {
        ShapeSearch { threads: threads.max(1), ..self }
    }

    /// Makes each climb as the iterator comes to it. The evaluator should not have been fitted
    /// to the data, of which up to three million training samples are used.
    ///
    /// # Errors
    ///
    /// If there are no samples, or the threads cannot be started.
    pub fn run(
        &self,
        evaluator: &impl Evaluator,
        data: &Dataset,
    ) -> Result<impl Iterator<Item = FoundShape>, TrainError> {
        let step = data.training().len().div_ceil(MOST_SAMPLES);
        if step == 0 {
            return Err(TrainError::TooFewPositions);
        }
        let samples = data.training().iter().step_by(step);
        let mut errors = Vec::from_iter(samples.map(|sample| {
            let error = sample.label().discs() - evaluator.score(&sample.board()).discs();
            (sample.board(), error.clamp(-ERROR_LIMIT, ERROR_LIMIT))
        }));
        let mean = errors.iter().map(|(_, error)| error).sum::<f64>() / errors.len() as f64;
        errors.iter_mut().for_each(|(_, error)| *error -= mean);

        let (pool, seed) = (thread_pool(self.threads)?, self.seed);
        Ok((0..self.climbs).zip(KINDS.iter().cycle()).map(move |(number, &(sight, mirror))| {
            let mut rng = Pcg64::seed_from_u64(seed::derive(seed, number.into()));
            let start = *Square::ALL.choose(&mut rng).expect("there are squares");
            pool.install(|| Climb::new(sight, mirror, &errors).run_from(start))
        }))
    }
}

struct Climb {
    sight: Sight,
    mirror: Symmetry,
    /// Each sample has the digit of every square, and its error.
    samples: Vec<([u8; 64], f32)>,
    squared_errors: f64,
}

#[derive(Clone, Copy)]
struct Judged {
    squares: Bitboard,
    gain: f64,
    /// This is the gain less the price.
    worth: f64,
}

impl Climb {
    fn new(sight: Sight, mirror: Symmetry, errors: &[(Board, f64)]) -> Climb {
        let sample = |&(board, error): &(Board, f64)| (digits(sight, board), error as f32);
        let squared_errors = errors.iter().map(|(_, error)| error * error).sum::<f64>();
        Climb {
            sight,
            mirror,
            samples: errors.par_iter().map(sample).collect(),
            squared_errors: squared_errors.max(f64::MIN_POSITIVE),
        }
    }

    fn run_from(&self, start: Square) -> FoundShape {
        let mut best = self.judge(self.pair(start));
        loop {
            let kept = best.squares;
            let swaps = self.pairs(kept).map(|pair| kept & !pair);
            let mut neighbours = [kept].into_iter().chain(swaps).filter_map(|base| self.grow(base));
            match neighbours.find(|other| other.worth > best.worth) {
                Some(better) => best = better,
                None => break,
            }
        }
        let shape = Shapes::single(self.sight, best.squares).expect("a climb keeps to the limits");
        FoundShape { shape, gain: best.gain }
    }

    /// The best of the shapes that have one more pair of squares.
    fn grow(&self, base: Bitboard) -> Option<Judged> {
        let fits = |squares: &Bitboard| squares.count() as usize <= self.sight.most_squares();
        let larger = Vec::from_iter(self.pairs(!base).map(|pair| base | pair).filter(fits));
        let judged: Vec<_> = larger.into_par_iter().map(|squares| self.judge(squares)).collect();
        judged.into_iter().max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// A square and its mirror image, which may be the same.
    fn pair(&self, square: Square) -> Bitboard {
        Bitboard::from_iter([square, square.transform(self.mirror)])
    }

    fn pairs(&self, squares: Bitboard) -> impl Iterator<Item = Bitboard> {
        let first = |square: &Square| square.index() <= square.transform(self.mirror).index();
        squares.into_iter().filter(first).map(|square| self.pair(square))
    }

    /// What a configuration's errors in one half of the games say about those in the other.
    /// Chance agreements cancel out, so a large shape gains nothing by its size alone.
    fn judge(&self, squares: Bitboard) -> Judged {
        let base = usize::from(self.sight.base());
        let places = Vec::from_iter(
            squares.into_iter().map(|square| TURNS.map(|turn| square.transform(turn).index())),
        );
        let mut tallies = vec![([0.0f32; 2], 0u32); base.pow(squares.count())];
        for (half, samples) in self.samples.chunks(self.samples.len().div_ceil(2)).enumerate() {
            for (digits, error) in samples {
                let mut configurations = [0; 4];
                for place in &places {
                    for (configuration, &index) in configurations.iter_mut().zip(place) {
                        *configuration = *configuration * base + usize::from(digits[index % 64]);
                    }
                }
                for configuration in configurations {
                    let (sums, count) = &mut tallies[configuration];
                    sums[half] += error;
                    *count += 1;
                }
            }
        }
        let explained = |&([first, second], count): &([f32; 2], u32)| {
            4.0 * f64::from(first * second) / (f64::from(count) + PRIOR)
        };
        let gain = tallies.iter().map(explained).sum::<f64>() / self.squared_errors;
        let occurring = tallies.iter().filter(|(_, count)| *count > 0).count();
        Judged { squares, gain, worth: gain - PRICE * occurring as f64 }
    }
}

/// A number below the sight's base for each square, which differs where a network sees a difference.
fn digits(sight: Sight, board: Board) -> [u8; 64] {
    let sets = match sight {
        Sight::Discs => [board.empties(), Bitboard::EMPTY, board.mover()],
        Sight::Access => [board.empties(), board.legal_squares(), board.swapped().legal_squares()],
    };
    Square::ALL.map(|square| {
        let [first, second, third] = sets.map(|set| u8::from(set.contains(square)));
        first + second + 2 * third
    })
}
