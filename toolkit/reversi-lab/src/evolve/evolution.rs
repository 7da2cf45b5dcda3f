use std::{io, path::PathBuf};

use rand::SeedableRng;
use rand_pcg::Pcg64;
use reversi_search::player::PlayerError;

use super::{Breeding, Fitness, Generation};
use crate::{
    FileError, ThreadError, seed,
    store::{Envelope, Fingerprint, Magic},
    workers::Workers,
};

const CHECKPOINT: Magic = b"RVEVOLVE";

/// A run of genetic programming. With opponents that heed no clock, the seed decides it, whatever the threads.
#[derive(Clone, Debug)]
pub struct Evolution {
    population: usize,
    generations: u32,
    seed: u64,
    threads: usize,
    breeding: Breeding,
    fitness: Fitness,
    checkpoint: Option<PathBuf>,
}

impl Default for Evolution {
    /// 50 generations of 200 trees, with seed 0, on one thread.
    fn default() -> Evolution {
        Evolution {
            population: 200,
            generations: 50,
            seed: 0,
            threads: 1,
            breeding: Breeding::default(),
            fitness: Fitness::default(),
            checkpoint: None,
        }
    }
}

impl Evolution {
    /// The number of trees in a generation, at least one.
    #[must_use]
    pub fn with_population(self, trees: usize) -> Evolution {
        Evolution { population: trees.max(1), ..self }
    }

    /// The number of generations, at least one. The random first one counts.
    #[must_use]
    pub fn with_generations(self, generations: u32) -> Evolution {
        Evolution { generations: generations.max(1), ..self }
    }

    /// The seed of every random choice.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Evolution {
        Evolution { seed, ..self }
    }

    /// The number of trees that play at once.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Evolution {
        Evolution { threads: threads.max(1), ..self }
    }

    /// How new trees are made.
    #[must_use]
    pub fn with_breeding(self, breeding: Breeding) -> Evolution {
        Evolution { breeding, ..self }
    }

    /// How trees are judged.
    #[must_use]
    pub fn with_fitness(self, fitness: Fitness) -> Evolution {
        Evolution { fitness, ..self }
    }

    /// Saves each generation to this file, and goes on from it if it is there.
    /// Only the threads and the number of generations may differ from those of the saved run.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Evolution {
        Evolution { checkpoint: Some(path.into()), ..self }
    }

    /// Hands each new generation to `handle`, and returns the last.
    ///
    /// # Errors
    ///
    /// If there are no games to play, an opponent or `handle` fails, or the checkpoint is unusable.
    pub fn run(
        &self,
        mut handle: impl FnMut(&Generation) -> io::Result<()>,
    ) -> Result<Generation, EvolveError> {
        self.evolve(&mut handle)
    }

    fn evolve(
        &self,
        handle: &mut dyn FnMut(&Generation) -> io::Result<()>,
    ) -> Result<Generation, EvolveError> {
        let opponents =
            (0..self.threads).map(|_| self.fitness.make_players()).collect::<Result<_, _>>()?;
        let workers = Workers::new(opponents)?;

        let mut latest = self.resume()?;
        loop {
            let number = latest.as_ref().map_or(1, |latest| latest.number.saturating_add(1));
            let seed = seed::derive(self.seed, number.into());
            let rng = &mut Pcg64::seed_from_u64(seed);
            let trees = match latest {
                Some(last) if last.number >= self.generations => return Ok(last),
                Some(parents) => self.breeding.next(&parents, rng),
                None => self.breeding.first(self.population, rng),
            };
            let fixtures = self.fitness.fixtures(seed::derive(seed, 0));
            let judged: Result<_, _> = workers.map(trees, |opponents, tree| {
                self.fitness.measure(&tree, opponents, &fixtures).map(|fitness| (tree, fitness))
            });
            let generation = Generation::new(number, judged?);
            self.save(&generation)?;
            handle(&generation).map_err(EvolveError::Handler)?;
            latest = Some(generation);
        }
    }

    fn fingerprint(&self) -> u64 {
        let settings = Fingerprint::default().with([self.seed, self.population as u64]);
        self.fitness.fingerprint(settings.with(self.breeding.identity())).0
    }

    fn save(&self, generation: &Generation) -> Result<(), FileError> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        let (amount, body) = (generation.number.into(), generation.to_text().into_bytes());
        Envelope { job: self.fingerprint(), index: 0, amount, body }.write(path, CHECKPOINT)
    }

    fn resume(&self) -> Result<Option<Generation>, FileError> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let read = |saved: Envelope| {
            Generation::from_text(saved.amount.try_into().ok()?, str::from_utf8(&saved.body).ok()?)
        };
        let saved = Envelope::resume(path, CHECKPOINT, self.fingerprint())?;
        saved.map(|saved| read(saved).ok_or(FileError::Damaged { path: path.clone() })).transpose()
    }
}

/// What ends an evolution early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EvolveError {
    /// The fitness has no opponent with a game.
    #[error("there are no games to judge the trees by")]
    NoGames,
    /// An opponent could not be made, or gave no legal move.
    #[error("opponent {name}: {cause}")]
    #[non_exhaustive]
    Opponent {
        /// Its name.
        name: String,
        /// What went wrong.
        cause: PlayerError,
    },
    /// The checkpoint cannot be read or written, or is that of another run.
    #[error(transparent)]
    Checkpoint(#[from] FileError),
    /// The system refused the threads.
    #[error(transparent)]
    Threads(#[from] ThreadError),
    /// The caller's handler of generations failed.
    #[error(transparent)]
    Handler(io::Error),
}
