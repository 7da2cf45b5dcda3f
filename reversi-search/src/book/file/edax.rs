//! Edax's `book.dat`. It finds a position only under the same image as ours, the least one.

use std::{collections::BTreeSet, io::Read};

use reversi_core::{Board, Score};

use super::{
    Format, FormatError, encode_board,
    foreign::{self, Invalid, NO_MOVE, Record, whole_discs},
    take,
};
use crate::book::{Book, BookMove};

pub(super) const MAGIC: &[u8; 8] = b"XADEKOOB";
pub(super) const VERSION: u8 = 4;
const RELEASE: u8 = 4;

const PASS: u8 = 64;
const NO_LEAF: [u8; 2] = [-127_i8 as u8, NO_MOVE];
const MAX_LEVEL: u8 = 60;

/// The discs by which Edax takes a midgame search, and a selective solve, to be off.
const MIDGAME_ERROR: i16 = 2;
const SELECTIVE_ERROR: i16 = 1;

pub(super) fn read(source: &mut impl Read) -> Result<Book, FormatError> {
    let [version, _release] = take(source)?;
    Format::Edax.check_version(version.into())?;
    let _date_and_options: [u8; 28] = take(source)?;

    let mut entries = Vec::new();
    for number in 1..=u32::from_le_bytes(take(source)?) {
        let at_fault = |Invalid| FormatError::BadPosition { number };
        let (board, _counts) = (take(source)?, take::<16>(source)?);
        let (value, _bounds) = (i16::from_le_bytes(take(source)?), take::<4>(source)?);
        let [links, level] = take(source)?;
        let mut record = Record::new(board, value, level).map_err(at_fault)?;
        for _ in 0..links {
            let [value, square] = take(source)?;
            record.add_link(value, square).map_err(at_fault)?;
        }
        let [value, square] = take(source)?;
        record.add_leaf(value, square).map_err(at_fault)?;
        entries.extend(record.into_entry());
    }
    Ok(foreign::book_of(entries))
}

pub(super) fn write(book: &Book) -> Vec<u8> {
    let mut bytes = header(book);
    let count_at = bytes.len() - size_of::<u32>();
    let (lines, mut passes) = (foreign::count_lines(book), BTreeSet::new());
    for (&board, node) in &book.nodes {
        let (exit, links): (Vec<_>, Vec<_>) =
            book.moves(board).into_iter().partition(BookMove::leaves_book);
        let children = links.iter().filter_map(|link| board.play(link.square).ok());
        passes.extend(children.filter(|child| child.must_pass()).map(|child| child.canonical().0));

        let encode = |choice: &BookMove| [whole_discs(choice.value) as u8, choice.square as u8];
        let moves = links.iter().map(encode).chain([exit.first().map_or(NO_LEAF, encode)]);
        encode_position(board, node.value, node.depth, lines[&board], moves.collect(), &mut bytes);
    }
    // To Edax, the board before a pass is a position of its own.
    for (board, (key, node)) in passes.iter().filter_map(|&board| Some((board, book.find(board)?)))
    {
        let moves = vec![[whole_discs(-node.value) as u8, PASS], NO_LEAF];
        encode_position(board, -node.value, node.depth, lines[&key.board], moves, &mut bytes);
    }
    let count = (book.len() + passes.len()) as u32;
    bytes[count_at..][..size_of::<u32>()].copy_from_slice(&count.to_le_bytes());
    bytes
}

/// It ends with room for the number of positions.
fn header(book: &Book) -> Vec<u8> {
    let mut depths = Vec::from_iter(book.nodes.values().map(|node| node.depth));
    depths.sort_unstable();
    let level = depths.get(depths.len() / 2).map_or(1, |&median| median.clamp(1, MAX_LEVEL));
    let fewest_empties = book.nodes.keys().map(|board| board.empties().count()).min();
    let (date, verbosity) = ([0; 8], 0);
    let options = [
        level.into(),
        fewest_empties.unwrap_or(60) as i32,
        MIDGAME_ERROR.into(),
        SELECTIVE_ERROR.into(),
        verbosity,
    ];
    [&MAGIC[..], &[VERSION, RELEASE], &date, options.map(i32::to_le_bytes).as_flattened(), &[0; 4]]
        .concat()
}

/// The last of the moves is the leaf, and the others are links.
fn encode_position(
    board: Board,
    value: Score,
    depth: u8,
    lines: u32,
    moves: Vec<[u8; 2]>,
    bytes: &mut Vec<u8>,
) {
    let (value, (wins, draws, losses)) = (i16::from(whole_discs(value)), (0, 0, 0));
    let error = if u32::from(depth) < board.empties().count() { MIDGAME_ERROR } else { 0 };
    encode_board(board, bytes);
    bytes.extend([wins, draws, losses, lines].map(u32::to_le_bytes).as_flattened());
    bytes.extend([value, value - error, value + error].map(i16::to_le_bytes).as_flattened());
    bytes.extend([moves.len() as u8 - 1, depth.min(MAX_LEVEL)]);
    bytes.extend(moves.as_flattened());
}
