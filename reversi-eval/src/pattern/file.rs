//! The weight file. `docs/formats.md` has its layout.

use miniz_oxide::{deflate, inflate};

use super::{ErrorModel, PatternLayout, Patterns, error_model::COEFFICIENTS, weights::Weights};

pub(crate) const MAGIC: &[u8; 8] = b"RVPATTRN";
const VERSION: u32 = 1;

/// Marks a change too large for one byte. Two more follow.
const ESCAPE: u8 = i8::MIN as u8;

/// Bytes that are not a weight file that this version can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They do not start as a weight file does.
    #[error("not a pattern weight file")]
    NotWeights,
    /// The file comes from a later version of this crate.
    #[error("the weight file has version {version}, but this program reads version {VERSION}")]
    #[non_exhaustive]
    UnknownVersion {
        /// The file's version.
        version: u32,
    },
    /// The file ends too soon.
    #[error("the weight file is cut short")]
    Truncated,
    /// The file's contents do not match its checksum, or make no sense.
    #[error("the weight file is damaged")]
    Damaged,
}

impl Patterns {
    /// Reads a weight file.
    ///
    /// # Errors
    ///
    /// If it is not one, or is cut short, damaged or too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Patterns, WeightsError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
        let version = take_word(&mut rest)?;
        if version != VERSION {
            return Err(WeightsError::UnknownVersion { version });
        }
        let (length, checksum) = (take_word(&mut rest)?, take_word(&mut rest)?);
        if rest.len() < length as usize {
            return Err(WeightsError::Truncated);
        }
        if rest.len() > length as usize || crc32fast::hash(rest) != checksum {
            return Err(WeightsError::Damaged);
        }

        let error_model = match take_word(&mut rest)? as usize {
            0 => None,
            COEFFICIENTS => {
                let words = (0..COEFFICIENTS).map(|_| take_word(&mut rest).map(f32::from_bits));
                let model = ErrorModel::from_coefficients(&words.collect::<Result<Vec<_>, _>>()?);
                Some(model.ok_or(WeightsError::Damaged)?)
            }
            _ => return Err(WeightsError::Damaged),
        };
        let layout = PatternLayout::new();
        let stored = decode(rest, Weights::stored_len(&layout)).ok_or(WeightsError::Damaged)?;
        Ok(Patterns::new(Weights::new(layout, stored)).with_error_model(error_model))
    }

    /// The weight file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let coefficients = self.error_model.as_ref().map_or(Vec::new(), ErrorModel::coefficients);
        let mut body = (coefficients.len() as u32).to_le_bytes().to_vec();
        body.extend(coefficients.iter().flat_map(|coefficient| coefficient.to_le_bytes()));
        body.extend(encode(self.weights.stored()));

        let header = [VERSION, body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        [MAGIC, header.as_flattened(), &body].concat()
    }
}

fn take_word(bytes: &mut &[u8]) -> Result<u32, WeightsError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(WeightsError::Truncated)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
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
    deflate::compress_to_vec(&bytes, 6)
}

fn decode(compressed: &[u8], len: usize) -> Option<Vec<i16>> {
    let bytes = inflate::decompress_to_vec_with_limit(compressed, 3 * len).ok()?;
    let mut stored = Vec::with_capacity(len);
    let mut rest = &bytes[..];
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
