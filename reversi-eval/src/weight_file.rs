//! The frame around every binary file of this crate. `docs/formats.md` has its layout.

use zlib_rs::{DeflateConfig, InflateConfig, ReturnCode, Strategy};

use crate::{ErrorModel, error_model::COEFFICIENTS};

/// The minus sign asks for a raw DEFLATE stream, with no header or checksum of its own.
const WINDOW_BITS: i32 = -15;

/// A kind of file, and the version of it that is written.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) magic: &'static [u8; 8],
    pub(crate) version: u32,
}

pub(crate) struct Contents<'a> {
    pub(crate) version: u32,
    pub(crate) error_model: Option<ErrorModel>,
    pub(crate) weights: &'a [u8],
}

/// Bytes that are not a weight file that this version can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They do not start as a weight file of the expected kind does.
    #[error("not a weight file of the expected kind")]
    NotWeights,
    /// The file comes from a later version of this crate.
    #[error(
        "the weight file has version {version}, but the newest that this program reads is {newest}"
    )]
    #[non_exhaustive]
    UnknownVersion {
        /// The file's version.
        version: u32,
        /// The newest version of that kind of file that this crate reads.
        newest: u32,
    },
    /// The file ends too soon.
    #[error("the weight file is cut short")]
    Truncated,
    /// The file's contents do not match its checksum, or make no sense.
    #[error("the weight file is damaged")]
    Damaged,
}

pub(crate) fn read(kind: Kind, bytes: &[u8]) -> Result<Contents<'_>, WeightsError> {
    let mut rest = bytes.strip_prefix(kind.magic).ok_or(WeightsError::NotWeights)?;
    let version = take_word(&mut rest)?;
    if !(1..=kind.version).contains(&version) {
        return Err(WeightsError::UnknownVersion { version, newest: kind.version });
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
    Ok(Contents { version, error_model, weights: rest })
}

pub(crate) fn write(kind: Kind, error_model: Option<&ErrorModel>, weights: &[u8]) -> Vec<u8> {
    let coefficients = error_model.map_or(Vec::new(), ErrorModel::coefficients);
    let mut body = (coefficients.len() as u32).to_le_bytes().to_vec();
    body.extend(coefficients.iter().flat_map(|coefficient| coefficient.to_le_bytes()));
    body.extend(weights);

    let header = [kind.version, body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [kind.magic, header.as_flattened(), &body].concat()
}

/// Weights repeat only as runs of one value, so looking for other repeats would be wasted.
pub(crate) fn compress(weights: &[u8]) -> Vec<u8> {
    let config =
        DeflateConfig { window_bits: WINDOW_BITS, strategy: Strategy::Rle, ..Default::default() };
    let mut room = vec![0; zlib_rs::compress_bound(weights.len())];
    let (compressed, code) = zlib_rs::compress_slice(&mut room, weights, config);
    assert_eq!(code, ReturnCode::Ok, "there is room for the worst case");
    compressed.to_vec()
}

/// The part of `room` that the weights fill, unless they are damaged or too many for it.
pub(crate) fn decompress<'a>(compressed: &[u8], room: &'a mut [u8]) -> Option<&'a [u8]> {
    let config = InflateConfig { window_bits: WINDOW_BITS };
    let (weights, code) = zlib_rs::decompress_slice(room, compressed, config);
    (code == ReturnCode::Ok).then_some(weights)
}

fn take_word(bytes: &mut &[u8]) -> Result<u32, WeightsError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(WeightsError::Truncated)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
}
