//! The weight file. `docs/formats.md` has its layout.

use super::{PatternLayout, Patterns, weights::Weights};
use crate::{
    WeightsError,
    weight_file::{self, Contents, Kind},
};

pub(crate) const MAGIC: &[u8; 8] = b"RVPATTRN";
const KIND: Kind = Kind { magic: MAGIC, version: 1 };

/// Marks a change too large for one byte. Two more follow.
const ESCAPE: u8 = i8::MIN as u8;

impl Patterns {
    /// Reads a weight file.
    ///
    /// # Errors
    ///
    /// If it is not one, or is cut short, damaged or too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Patterns, WeightsError> {
        let Contents { error_model, weights, .. } = weight_file::read(KIND, bytes)?;
        let layout = PatternLayout::new();
        let stored = decode(weights, Weights::stored_len(&layout)).ok_or(WeightsError::Damaged)?;
        Ok(Patterns::new(Weights::new(layout, stored)).with_error_model(error_model))
    }

    /// The weight file.
    pub fn to_bytes(&self) -> Vec<u8> {
        weight_file::write(KIND, self.correction.model(), &encode(self.weights.stored()))
    }
}

/// Weights change little from stage to stage, so the changes compress well.
fn encode(stored: &[i16]) -> Vec<u8> {
    let stage_len = stored.len() / PatternLayout::STAGES.len();
    let mut bytes = Vec::new();
    for (index, weight) in stored.iter().enumerate() {
        let change =
            weight.wrapping_sub(index.checked_sub(stage_len).map_or(0, |before| stored[before]));
        match change {
            -127..=127 => bytes.push(change as u8),
            _ => bytes.extend([ESCAPE].into_iter().chain(change.to_le_bytes())),
        }
    }
    weight_file::compress(&bytes)
}

fn decode(compressed: &[u8], len: usize) -> Option<Vec<i16>> {
    let mut room = vec![0; 3 * len];
    let mut stored = Vec::with_capacity(len);
    let mut rest = weight_file::decompress(compressed, &mut room)?;
    loop {
        let small = rest.iter().position(|&byte| byte == ESCAPE).unwrap_or(rest.len());
        stored.extend(rest[..small].iter().map(|&byte| i16::from(byte as i8)));
        let Some(escaped) = rest.get(small + 1..) else { break };
        let (large, after) = escaped.split_first_chunk()?;
        stored.push(i16::from_le_bytes(*large));
        rest = after;
    }
    if stored.len() != len {
        return None;
    }
    let stage_len = len / PatternLayout::STAGES.len();
    for index in stage_len..len {
        stored[index] = stored[index].wrapping_add(stored[index - stage_len]);
    }
    Some(stored)
}
