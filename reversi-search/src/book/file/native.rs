//! Our own format.

use std::io::Read;

use reversi_core::{Board, Score, Square};

use super::{Format, FormatError, decode_board, encode_board, take};
use crate::book::{Book, Node};

pub(super) const MAGIC: &[u8; 8] = b"RVOPENER";
pub(super) const VERSION: u32 = 1;
const RECORD_BYTES: usize = 26;
const PER_DISC: u16 = 100;
const NO_EXIT: u8 = 64;

pub(super) fn read(source: &mut impl Read) -> Result<Book, FormatError> {
    Format::Native.check_version(u32::from_le_bytes(take(source)?))?;
    let count = u32::from_le_bytes(take(source)?);

    let (mut nodes, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
    for number in 1..=count {
        let record = take(source)?;
        checksum.update(&record);
        nodes.push(decode(&record).ok_or(FormatError::BadPosition { number })?);
    }
    let book = Book { nodes: nodes.into_iter().collect() };
    let is_intact = u32::from_le_bytes(take(source)?) == checksum.finalize();
    if is_intact && book.len() == count as usize { Ok(book) } else { Err(FormatError::Damaged) }
}

pub(super) fn write(book: &Book) -> Vec<u8> {
    let mut bytes =
        [&MAGIC[..], &VERSION.to_le_bytes(), &(book.len() as u32).to_le_bytes()].concat();
    let header = bytes.len();
    for (&board, node) in &book.nodes {
        encode(board, node, &mut bytes);
    }
    bytes.extend(crc32fast::hash(&bytes[header..]).to_le_bytes());
    bytes
}

fn encode(board: Board, node: &Node, bytes: &mut Vec<u8>) {
    let score = |score: Score| (score.to_fixed(PER_DISC) as i16).to_le_bytes();
    let (exit, exit_value) =
        node.exit.map_or((NO_EXIT, Score::ZERO), |(square, value)| (square as u8, value));
    encode_board(board, bytes);
    bytes.extend(node.games.to_le_bytes());
    bytes.extend(score(node.value));
    bytes.extend(score(exit_value));
    bytes.extend([exit, node.depth]);
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(Board, Node)> {
    let rest = &mut &record[..];
    let board = decode_board(take(rest).ok()?).filter(|&board| Book::key(board) == Some(board))?;
    let games = u32::from_le_bytes(take(rest).ok()?);
    let mut score = || {
        let value = Score::from_fixed(i16::from_le_bytes(take(rest).ok()?).into(), PER_DISC);
        (value.discs().abs() <= 64.0).then_some(value)
    };
    let (value, exit_value) = (score()?, score()?);
    let [exit, depth] = take(rest).ok()?;
    let exit = match exit {
        NO_EXIT => None,
        _ => Some((
            Square::from_index(exit.into()).filter(|&square| board.flips(square).any())?,
            exit_value,
        )),
    };
    Some((board, Node { value, exit, depth, games }))
}
