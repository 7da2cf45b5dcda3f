use std::{ops::RangeInclusive, path::Path};

use reversi_core::{Bitboard, Board, Evaluator, Score};

use super::{TrainError, corpus::Corpus};
use crate::{Accuracy, store::Magic};

pub(super) const MAGIC: Magic = b"RVSAMPLE";

pub(super) const SAMPLE_BYTES: usize = 19;
const LABEL_PER_DISC: u16 = 100;

/// A board and the score that an evaluator should give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    board: Board,
    label: Score,
    held_out: bool,
}

impl Sample {
    /// A sample to learn from.
    pub fn new(board: Board, label: Score) -> Sample {
        Sample { board, label, held_out: false }
    }

    /// Whether to keep the sample out of fitting, to judge the fit by.
    /// Hold out whole games, since the positions of one game are much alike.
    #[must_use]
    pub fn with_held_out(self, held_out: bool) -> Sample {
        Sample { held_out, ..self }
    }

    /// The board.
    pub fn board(self) -> Board {
        self.board
    }

    /// Its score for the side to move.
    pub fn label(self) -> Score {
        self.label
    }

    pub(super) fn is_held_out(self) -> bool {
        self.held_out
    }

    pub(super) fn encode(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.board.mover().0.to_le_bytes());
        bytes.extend(self.board.opponent().0.to_le_bytes());
        bytes.extend((self.label.to_fixed(LABEL_PER_DISC) as i16).to_le_bytes());
        bytes.push(self.held_out.into());
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Sample> {
        let (&[mover, opponent], &[low, high, held_out]) = bytes.as_chunks() else { return None };
        let board =
            Board::new(Bitboard(u64::from_le_bytes(mover)), Bitboard(u64::from_le_bytes(opponent)))
                .ok()?;
        let label = Score::from_fixed(i16::from_le_bytes([low, high]).into(), LABEL_PER_DISC);
        Some(Sample { board, label, held_out: held_out != 0 })
    }
}

/// Samples in memory, at 24 bytes each: most to learn from, and some held out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dataset {
    training: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Dataset {
    /// The extension of the files that hold samples.
    pub const EXTENSION: &str = "samples";

    /// Reads what [`SelfPlay`](super::SelfPlay) wrote to these folders.
    /// Their order does not matter, and a file that is there twice counts once.
    ///
    /// # Errors
    ///
    /// If a folder has no data, or a file is unreadable or damaged.
    pub fn load(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Dataset, TrainError> {
        Dataset::load_if(folders, |_| true)
    }

    /// Reads only the held-out samples, which are all that validation and calibration need.
    ///
    /// # Errors
    ///
    /// As for [`load`](Dataset::load).
    pub fn load_held_out(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Dataset, TrainError> {
        Dataset::load_if(folders, |sample| sample.held_out)
    }

    fn load_if(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
        is_wanted: fn(&Sample) -> bool,
    ) -> Result<Dataset, TrainError> {
        let mut data = Dataset::default();
        for piece in Corpus::open(folders)?.pieces() {
            for sample in piece.read()?.into_iter().filter(is_wanted) {
                if sample.held_out { &mut data.held_out } else { &mut data.training }.push(sample);
            }
        }
        Ok(data)
    }

    /// The samples to learn from.
    pub fn training(&self) -> &[Sample] {
        &self.training
    }

    /// The samples that fitting never sees.
    pub fn held_out(&self) -> &[Sample] {
        &self.held_out
    }

    /// How well an evaluator predicts the held-out labels with this many empty squares.
    pub fn validate(&self, evaluator: &impl Evaluator, empties: RangeInclusive<u32>) -> Accuracy {
        let mut accuracy = Accuracy::default();
        for sample in
            self.held_out.iter().filter(|sample| empties.contains(&sample.board.empties().count()))
        {
            accuracy.add(evaluator.score(&sample.board), sample.label);
        }
        accuracy
    }
}

impl FromIterator<Sample> for Dataset {
    fn from_iter<I: IntoIterator<Item = Sample>>(samples: I) -> Dataset {
        let (held_out, training) = samples.into_iter().partition(|sample| sample.held_out);
        Dataset { training, held_out }
    }
}
