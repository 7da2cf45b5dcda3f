//! Applying an error model's gain and tempo in integers, so that every CPU gives the same scores.

use reversi_core::{Board, Score};

use crate::ErrorModel;

/// The scale of the values that are corrected.
pub(crate) const PER_DISC: u16 = 256;
const GAIN_BITS: u32 = 8;

#[derive(Clone)]
pub(crate) struct Correction {
    model: Option<ErrorModel>,
    /// The model's gain has [`GAIN_BITS`] bits after the point.
    gain: i16,
    /// The model's tempo is tabulated by empty squares.
    tempo: [i16; 65],
}

impl Correction {
    /// Without a model, values stay as they are.
    pub(crate) fn new(model: Option<ErrorModel>) -> Correction {
        let tempo =
            |empties| model.as_ref().map_or(Score::ZERO, |model| model.tempo(empties as u32));
        let tempo = std::array::from_fn(|empties| tempo(empties).to_fixed(PER_DISC) as i16);
        let gain = model.as_ref().map_or(1.0, ErrorModel::gain) * f64::from(1 << GAIN_BITS);
        Correction { model, gain: gain.round() as i16, tempo }
    }

    pub(crate) fn model(&self) -> Option<&ErrorModel> {
        self.model.as_ref()
    }

    pub(crate) fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Option<Score> {
        self.model().map(|model| model.deviation(empties, shallow, deep))
    }

    #[inline(always)]
    pub(crate) fn apply(&self, value: i32, board: &Board) -> Score {
        const WIPE_OUT: i64 = 64 * PER_DISC as i64;

        let scaled = (i64::from(value) * i64::from(self.gain)) >> GAIN_BITS;
        let corrected = scaled + i64::from(self.tempo[board.empties().count() as usize]);
        Score::from_fixed(corrected.clamp(-WIPE_OUT, WIPE_OUT) as i32, PER_DISC)
    }
}
