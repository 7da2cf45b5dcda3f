//! Edax's and Egaroucid's books: files put together by hand from their layouts, and round trips.

use std::fs;

use reversi_core::{Board, Game, Position, Score, Square};
use reversi_lab::{FileError, book::BookFile};
use reversi_search::book::{Book, Format, FormatError};

use crate::book::{author, book_of, game, random_games};

const FORMATS: [Format; 2] = [Format::Edax, Format::Egaroucid];

/// A move and its value.
type Scored = (Square, i8);

/// A transcript, its value, its links and its leaf.
type Entry = (&'static str, i8, &'static [Scored], Scored);

/// The second has not linked to the third yet, as happens with transpositions.
const ENTRIES: [Entry; 3] = [
    ("f5", -1, &[(Square::F6, -1)], (Square::F4, -4)),
    ("f5f6", 1, &[], (Square::E6, 1)),
    ("f5f6e6", -2, &[], (Square::F4, -2)),
];

fn edax_file(entries: &[Entry]) -> Vec<u8> {
    let mut bytes =
        [&b"XADEKOOB\x04\x04"[..], &[0; 28], &(entries.len() as u32).to_le_bytes()].concat();
    for &(line, value, links, leaf) in entries {
        let board = game(line).board();
        bytes.extend([board.mover().0, board.opponent().0, 0, 0].map(u64::to_le_bytes).concat());
        bytes.extend([value.into(), -64, 64].map(i16::to_le_bytes).concat());
        bytes.extend([links.len() as u8, 12]);
        bytes.extend(links.iter().chain([&leaf]).flat_map(|&(to, value)| [value as u8, to as u8]));
    }
    bytes
}

fn egaroucid_file(entries: &[Entry]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &(entries.len() as u32).to_le_bytes()].concat();
    for &(line, value, _, (leaf, leaf_value)) in entries {
        let board = game(line).board();
        let discs = [board.mover(), board.opponent()];
        bytes.extend(discs.map(|discs| discs.0.reverse_bits().to_le_bytes()).concat());
        bytes.extend([value as u8, 12, 1, 0, 0, 0, leaf_value as u8, 63 - leaf as u8, 12]);
    }
    bytes
}

fn read(bytes: Vec<u8>) -> Result<Book, FormatError> {
    Book::read(&bytes[..])
}

/// Each move with its value in whole discs, in the order of the squares.
fn scored_moves(book: &Book, board: Board) -> Vec<Scored> {
    let moves = book.moves(board).into_iter();
    let mut moves = Vec::from_iter(moves.map(|it| (it.square(), it.value().discs().round() as i8)));
    moves.sort_unstable();
    moves
}

#[test]
fn a_file_gives_the_values_that_its_program_shows() {
    for file in [edax_file(&ENTRIES), egaroucid_file(&ENTRIES)] {
        let book = read(file).unwrap();
        assert_eq!(scored_moves(&book, game("f5").board()), [(Square::F4, -4), (Square::F6, -1)]);
        assert_eq!(scored_moves(&book, game("d3").board()), [(Square::C3, -1), (Square::E3, -4)]);
        assert_eq!(scored_moves(&book, game("f5f6").board()), [(Square::E6, 2)]);
        assert_eq!(book.value(game("f5f6e6").board()), Some(Score::from_discs(-2.0)));
    }
}

#[test]
fn no_move_is_played_where_the_best_is_unknown() {
    let book = read(egaroucid_file(&[("f5", 0, &[], (Square::F4, -4))])).unwrap();
    assert_eq!(book.choose(&game("f5"), Score::from_discs(10.0), 1), None);
}

#[test]
fn a_round_trip_keeps_every_move_through_passes_and_to_the_end() {
    let mut games = random_games(20, 9, 1);
    games.extend(["d3c3b3b2f5a3a1c1e3", "d3c3b3d2e1d6d7e3f4"].map(game));
    let book = book_of(games.clone());
    for format in FORMATS {
        let bytes = book.to_bytes_as(format);
        assert_eq!(Format::of(&bytes), Some(format));
        let copy = read(bytes).unwrap();
        assert_eq!((copy.len(), copy.check()), (book.len(), vec![]), "{format}");
        for board in games.iter().flat_map(Game::positions).map(Position::board) {
            assert_eq!(scored_moves(&copy, board), scored_moves(&book, board), "{format}");
        }
    }
}

#[test]
fn a_round_trip_keeps_a_position_with_fewer_discs_than_the_start() {
    let position: Position = format!("XO{} X", "-".repeat(62)).parse().unwrap();
    let book = book_of([Game::from_position(position)]);
    for format in FORMATS {
        let copy = read(book.to_bytes_as(format)).unwrap();
        assert_eq!(scored_moves(&copy, position.board()), [(Square::C1, 64)], "{format}");
    }
}

#[test]
fn a_cut_a_damaged_position_and_another_version_are_told_apart() {
    for (file, version_at, header) in
        [(edax_file(&ENTRIES), 8, 42), (egaroucid_file(&ENTRIES), 9, 14)]
    {
        for length in 8..file.len() {
            assert!(matches!(read(file[..length].to_vec()), Err(FormatError::Truncated)));
        }
        assert!(matches!(read([&file[..], &[0]].concat()), Err(FormatError::Damaged)));

        let error_with = |at: usize, bytes: &[u8]| {
            let changed = [&file[..at], bytes, &file[at + bytes.len()..]].concat();
            read(changed).unwrap_err().to_string()
        };
        assert!(error_with(version_at, &[2]).starts_with("the book has version 2 of E"));
        for discs in [[0; 16], [0xff; 16]] {
            assert_eq!(error_with(header, &discs), "the book is damaged at its position 1");
        }
        // A huge count must not be believed before the positions have come.
        assert_eq!(error_with(header - 4, &[0xff; 4]), "the book is cut short");
    }
    for write in [edax_file, egaroucid_file] {
        for (value, leaf) in [(0, (Square::A1, 0)), (0, (Square::E6, 70)), (70, (Square::E6, 0))] {
            let error = read(write(&[ENTRIES[0], ("f5f6", value, &[], leaf)])).unwrap_err();
            assert!(matches!(error, FormatError::BadPosition { number: 2, .. }));
        }
    }
}

#[test]
fn a_file_is_merged_into_ours_but_never_opened_for_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.dat");
    for file in [edax_file(&ENTRIES), egaroucid_file(&ENTRIES)] {
        fs::write(&path, file).unwrap();
        assert!(matches!(BookFile::open(&path), Err(FileError::ForeignBook { .. })));

        let mut ours = Book::default();
        author(1).merge(&mut ours, &Book::load(&path).unwrap(), |_| {});
        assert_eq!((ours.len(), ours.check()), (3, vec![]));
    }
}
