//! Egaroucid's `.egbk3`.
//!
//! It numbers the squares from h8, in boards and in moves. That only turns each position by half a
//! circle, and all images of a position are one, so nothing needs converting.

use std::io::Read;

use super::{
    Format, FormatError, encode_board,
    foreign::{self, Invalid, NO_MOVE, Record, whole_discs},
    take,
};
use crate::book::Book;

/// A ninth letter follows.
pub(super) const MAGIC: &[u8; 8] = b"DICUORAG";
const LAST_LETTER: u8 = b'E';
pub(super) const VERSION: u8 = 3;

const UNDEFINED: i8 = -126;
const MAX_LEVEL: u8 = 60;

pub(super) fn read(source: &mut impl Read) -> Result<Book, FormatError> {
    let [LAST_LETTER, version] = take(source)? else { return Err(FormatError::NotABook) };
    Format::Egaroucid.check_version(version.into())?;

    let mut entries = Vec::new();
    for number in 1..=u32::from_le_bytes(take(source)?) {
        let record = decode(take(source)?, take(source)?);
        entries.extend(record.map_err(|Invalid| FormatError::BadPosition { number })?.into_entry());
    }
    Ok(foreign::book_of(entries))
}

fn decode(board: [u8; 16], fields: [u8; 9]) -> Result<Record, Invalid> {
    let [value, level, _lines @ .., leaf_value, leaf, _leaf_level] = fields;
    // An unknown level is negative.
    let mut record = Record::new(board, (value as i8).into(), (level as i8).max(0) as u8)?;
    record.add_leaf(leaf_value, leaf)?;
    Ok(record)
}

pub(super) fn write(book: &Book) -> Vec<u8> {
    let mut bytes =
        [&MAGIC[..], &[LAST_LETTER, VERSION], &(book.len() as u32).to_le_bytes()].concat();
    let lines = foreign::count_lines(book);
    for (&board, node) in &book.nodes {
        let level = node.depth.min(MAX_LEVEL);
        let (leaf_value, leaf) = node
            .exit
            .map_or((UNDEFINED, NO_MOVE), |(square, value)| (whole_discs(value), square as u8));
        encode_board(board, &mut bytes);
        bytes.extend([whole_discs(node.value) as u8, level]);
        bytes.extend(lines[&board].to_le_bytes());
        bytes.extend([leaf_value as u8, leaf, level]);
    }
    bytes
}
