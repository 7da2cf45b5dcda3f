//! The weight file. `docs/formats.md` has its layout.

use std::ffi::CStr;

use super::{
    Layout, Network, Shapes, memory,
    quantized::{Quantized, Steps, WIDTH},
};
use crate::{
    WeightsError,
    weight_file::{self, Contents, Kind},
};

pub(crate) const MAGIC: &[u8; 8] = b"RVNETWRK";
const KIND: Kind = Kind { magic: MAGIC, version: 2 };

/// One hexadecimal digit of each weight of a row, two to a byte.
type Digits = [u8; WIDTH / 2];

impl Network {
    /// Reads a weight file.
    ///
    /// # Errors
    ///
    /// If it is not one, or is cut short, damaged or too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        let Contents { version, error_model, weights } = weight_file::read(KIND, bytes)?;
        let (shapes, compressed) = match version {
            1 => (Shapes::default(), weights),
            _ => take_shapes(weights).ok_or(WeightsError::Damaged)?,
        };
        let layout = Layout::new(&shapes);
        let len = layout.rows() * WIDTH + 2 * Quantized::DENSE_LEN;
        let mut room = memory::zeroed(len);
        let bytes = weight_file::decompress(compressed, &mut room)
            .filter(|bytes| bytes.len() == len)
            .ok_or(WeightsError::Damaged)?;

        let (rows, dense) = bytes.split_at(layout.rows() * WIDTH);
        let (low, high) = rows.as_chunks().0.split_at(layout.rows());
        let dense = Vec::from_iter(dense.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        let weights = Quantized::new(layout, |row| join(&low[row], &high[row]), &dense);
        Ok(Network::new(weights).with_error_model(error_model))
    }

    /// The weight file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (low, high): (Vec<_>, Vec<_>) = self.weights.stored_rows().map(split).unzip();
        let mut bytes = [low, high].concat().into_flattened();
        bytes.extend(self.weights.dense().flat_map(i16::to_le_bytes));
        let shapes = format!("{}\0", self.weights.layout.shapes).into_bytes();
        let weights = [shapes, weight_file::compress(&bytes)].concat();
        weight_file::write(KIND, self.correction.model(), &weights)
    }
}

/// The shapes, whose text ends with a zero byte, and what follows.
fn take_shapes(bytes: &[u8]) -> Option<(Shapes, &[u8])> {
    let text = CStr::from_bytes_until_nul(bytes).ok()?.to_str().ok()?;
    Some((text.parse().ok()?, &bytes[text.len() + 1..]))
}

/// Nearly all weights lie between -8 and 7, so their high digits are long runs of zeros.
/// That leaves half as many symbols to decode, which is where loading spends its time.
fn split(row: Steps) -> (Digits, Digits) {
    let (mut low, mut high) = ([0; WIDTH / 2], [0; WIDTH / 2]);
    for index in 0..WIDTH / 2 {
        let [first, second] = [row[index], row[WIDTH / 2 + index]].map(|steps| (steps + 8) as u8);
        (low[index], high[index]) = (first & 15 | second << 4, first >> 4 | second & !15);
    }
    (low, high)
}

fn join(low: &Digits, high: &Digits) -> Steps {
    let mut row = [0; WIDTH];
    for index in 0..WIDTH / 2 {
        row[index] = (low[index] & 15 | high[index] << 4).wrapping_sub(8) as i8;
        row[WIDTH / 2 + index] = (low[index] >> 4 | high[index] & !15).wrapping_sub(8) as i8;
    }
    row
}
