//! Reading whatever people bring, and reading back what we write.

use std::{io, time::Duration};

use proptest::prelude::*;
use reversi_core::{Color, Game, Move, Position, record::Record};
use reversi_formats::{
    Ending, Entry, Format, GameResult, MAX_RECORD_BYTES, Reader, Tags, WthorNames,
};

use crate::support::*;

const WITH_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8c3";
const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

/// Each record as a transcript, or its error.
pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let as_text = |entry: Entry| Format::Transcript.display(&entry.record, &entry.tags).to_string();
    Reader::new(bytes.as_ref())
        .map(|entry| entry.map_or_else(|error| error.to_string(), as_text))
        .collect()
}

pub(crate) fn only(text: &str) -> Entry {
    let mut entries = Vec::from_iter(Reader::new(text.as_bytes()).map(|entry| entry.expect(text)));
    assert_eq!(entries.len(), 1, "{text}");
    entries.remove(0)
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let results = read(format!("{text}\n(;GM[Othello]B[d3];)"));
    assert!(
        results.len() == 2 && results[0].contains(message) && results[1] == "d3",
        "{results:?}"
    );
}

fn any_name() -> impl Strategy<Value = Option<String>> {
    let pieces = [
        "]", "[", "\"", "\\", "\n", "\r", "\t", ";)", "(;GM[", "%5D", "%", "%25", "é", "］", "白",
        " ", "a", "B[f5]", "\u{85}", "{", "1-0",
    ];
    let name = prop::collection::vec(prop::sample::select(Vec::from(pieces)), 1..6);
    prop::option::of(name.prop_map(|pieces| pieces.concat()))
}

fn any_tags() -> impl Strategy<Value = Tags> {
    let margin = prop_oneof![(-31..=31).prop_map(|half| f64::from(2 * half)), -70.0..70.0];
    let win = prop::sample::select(vec![Color::Black, Color::White]).prop_map(GameResult::win);
    let result = prop_oneof![3 => margin.prop_map(GameResult::from_margin), 1 => win];
    let ending = prop::sample::select(vec![
        Ending::Normal,
        Ending::Resignation,
        Ending::Time,
        Ending::Agreement,
    ]);
    (
        [any_name(), any_name(), any_name(), any_name()],
        result,
        ending,
        prop::option::of(-8.0..8.0),
        0..10usize,
    )
        .prop_map(|(names, result, ending, komi, dealt_moves)| {
            let mut tags = Tags::default();
            [tags.black, tags.white, tags.event, tags.date] = names;
            (tags.result, tags.komi, tags.dealt_moves) =
                (Some(result.with_ending(ending)), komi, dealt_moves);
            tags
        })
}

/// From the start or from any board, with no pass at the end, which not every format can hold.
fn game_from_anywhere() -> impl Strategy<Value = Game> {
    let set_up = (any_board(), any::<bool>(), 0..20usize).prop_map(|(board, black, moves)| {
        let mut game = Game::from_position(Position::new(
            board,
            if black { Color::Black } else { Color::White },
        ));
        for _ in 0..moves {
            game.position()
                .board()
                .legal_moves()
                .take(1)
                .for_each(|played| game.play(played).unwrap());
        }
        game
    });
    prop_oneof![any_game(), set_up].prop_map(|mut game| {
        if game.moves().next_back() == Some(Move::Pass) {
            game.undo();
        }
        game
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(games in prop::collection::vec((game_from_anywhere(), any_tags()), 1..4)) {
        for format in [Format::Ggf, Format::Pgn, Format::Sgf, Format::Transcript, Format::Obf] {
            let written = games.iter().map(|(game, tags)| format!("{}\n", format.display(&Record::Game(game.clone()), tags)));
            let file = String::from_iter(written);
            let entries = Vec::from_iter(Reader::new(file.as_bytes()).map(|entry| entry.expect(&file)));
            prop_assert_eq!(entries.len(), games.len(), "{}", file);
            for (entry, (game, tags)) in entries.iter().zip(&games) {
                prop_assert_eq!(entry.record.position(), game.position());
                if format != Format::Obf && !game.history().is_empty() {
                    prop_assert_eq!(&entry.record, &Record::Game(game.clone()));
                }
                if ![Format::Transcript, Format::Obf].contains(&format) {
                    let mut tags = tags.clone();
                    tags.result = tags.result_of(game);
                    prop_assert_eq!(&entry.tags, &tags, "{}", file);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_files_never_panic_or_hang(
        sample in prop::sample::select(samples()),
        edits in prop::collection::vec((any::<usize>(), 0..4usize, prop_oneof![any::<u8>(), prop::sample::select(&b"[](){};\"\\\n 08/:%-"[..])]), 1..8),
        noise in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let mut damaged = sample;
        for (place, removed, added) in edits {
            let place = place % damaged.len();
            damaged.splice(place..damaged.len().min(place + removed), [added]);
        }
        for bytes in [damaged, noise] {
            prop_assert!(read(&bytes).len() <= bytes.len());
        }
    }
}

const EDAX_PGN: &str = "[Event \"?\"]\n[Date \"2024.??.??\"]\n[Date \"2024.??.??\"]\n[Black \"one\"]\n[Result \"0-1\"]\n\
    [FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n\n1. e6 f6 2. c4 c5 3. c6 d6 4. g7 f4 5. g4 g6 6. e7 h8\n\
    7. h6 g5 (7... a1 {no)}) 8. g8! f8 $1 9. pass c3 {two wins\n30-34\n} 0-1\n";
const ARCHIVE_PGN: &str = "[Event \"Parties du \"Coq\" - été\"]\n[Result \"34-30\"]\n1. F5 D6\n2. C3 \n\n[Event \"next\"]\n1. F5\n";
const GGF: &str = "2 (;GM[Othello]PB[a\\]TI[01:00/2/02:00]TY[s8]RE[-64.00:r]\n\
    BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[F5//2.5]W[d6/0.00];)(;GM[othello]RE[?]B[c4];)";
const QUARRY_SGF: &str =
    "(\n;GM[2]FF[4]SZ[8]AB[de][ed]AW[dd][ee]PB[a\\]b]RE[W+R]C[(;)]\n;B[fe](;W[df];B[cc])(;W[ff]))";
const EDAX_SGF: &str = "(;FF[4]GM[2]SZ[8]AB[E4][D5]AW[D4][E5]PL[B]RE[0];B[e6];W[f6];B[c4];W[c5];B[c6];W[d6];B[g7];W[f4];\
    B[g4];W[g6];B[e7];W[h8];B[h6];W[g5];B[g8];W[f8];B[PA];W[c3])";
const QUEST: &str = r#"{"players":[{"name":"o}ne"},{"name":"two"}],
    "position":{"moves":[{"t":1,"m":"f5"},{"t":2,"m":"d6"},{"t":3,"s":"LOSE:RESIGN"}]}}"#;
const DIAGRAM: &str = "  A B C D E F G H\n1 - - - - - - - - 1\n2 - - - - - - - - 2   * to move\n3 - - - . - - - - 3\n4 - - . O * - - - 4  ply 1\n\
    5 - - - * O . - - 5\n6 - - - - . - - - 6\n7 - - - - - - - - 7\n8 - - - - - - - - 8\n  A B C D E F G H\n";

fn wthor(games: u8, moves: &[u8]) -> Vec<u8> {
    let mut bytes =
        vec![20, 7, 5, 22, games, 0, 0, 0, 0, 0, 0xb9, 7, 8, 0, 24, 0, 0, 0, 1, 0, 9, 0, 34, 41];
    bytes.extend(moves);
    bytes.resize(16 + 68, 0);
    bytes
}

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        EDAX_PGN,
        ARCHIVE_PGN,
        GGF,
        QUARRY_SGF,
        EDAX_SGF,
        QUEST,
        DIAGRAM,
        AFTER_F5,
        "1. f5 d6\n2. c3",
        include_str!("../inputs/egaroucid-game.json"),
        include_str!("../inputs/games-csv.csv"),
        include_str!("../inputs/labelled.txt"),
        include_str!("../inputs/sensei-save.sensei.txt"),
        include_str!("../inputs/signed-moves.txt"),
        include_str!("../inputs/bare-fen.fen"),
    ];
    texts.into_iter().map(Vec::from).chain([wthor(1, &[56, 64])]).collect()
}

#[test]
fn every_dialect_is_told_from_its_content() {
    let start = format!("{};", Position::START);
    let file = [EDAX_PGN, GGF, QUARRY_SGF, EDAX_SGF, QUEST, DIAGRAM, ARCHIVE_PGN].join("\n");
    let expected = [WITH_PASS, "f5d6", "c4", "f5d6c3", WITH_PASS, "f5d6", &start, "f5d6c3", "f5"];
    assert_eq!(read(&file), expected);

    let titled = format!("\u{feff}Club games, 2024\n\n{}", file.replace('\n', "\r\n"));
    assert_eq!(read(&titled), expected);
    assert_eq!(read(Vec::from_iter(titled.encode_utf16().flat_map(u16::to_le_bytes))), expected);
    assert_eq!(read(Vec::from_iter(titled.encode_utf16().flat_map(u16::to_be_bytes))), expected);
    assert_eq!(read(file.replace('\n', "\r")), expected);
    assert_eq!(read(file.replace('\n', "\n\n")), expected);
}

#[test]
fn names_results_and_clocks_are_kept() {
    let latin_1 = Vec::from_iter(ARCHIVE_PGN.chars().map(|symbol| symbol as u8));
    let archive = Reader::new(&latin_1[..]).next().unwrap().unwrap().tags;
    assert_eq!(archive.event.as_deref(), Some("Parties du \"Coq\" - été"));
    assert_eq!(archive.result, Some(GameResult::from_margin(4.0)));
    assert_eq!(only(EDAX_PGN).tags.result, Some(GameResult::win(Color::White)));

    let server = Reader::new(GGF.as_bytes()).next().unwrap().unwrap().tags;
    assert_eq!(server.black.as_deref(), Some("a\\"));
    assert_eq!(server.result, Some(GameResult::win(Color::White).with_ending(Ending::Resignation)));
    assert_eq!(
        server.clocks.map(|clock| clock.unwrap().remaining),
        [59.5, 62.0].map(Duration::from_secs_f64)
    );

    let quarry = only(QUARRY_SGF);
    assert_eq!(quarry.tags.black.as_deref(), Some("a]b"));
    assert_eq!(
        only(&Format::Pgn.display(&quarry.record, &quarry.tags).to_string()).tags,
        quarry.tags
    );
    assert_eq!(only(QUEST).tags.black.as_deref(), Some("o}ne"));
}

#[test]
fn a_finished_game_is_written_with_its_result() {
    let wipe_out = "e6f4e3f6g5d6e7f5c5".parse().unwrap();
    for (format, result) in
        [(Format::Ggf, "RE[+64]"), (Format::Sgf, "RE[B+64]"), (Format::Pgn, "\"64-0\"")]
    {
        assert!(format.display(&wipe_out, &Tags::default()).to_string().contains(result));
    }
}

#[test]
fn a_transcript_may_run_over_lines_and_a_list_stays_a_list() {
    for wrapped in [
        "f5\nd6\nc3\nd3\nc4",
        "1. F5 D6\n3. C3 D3\n5. C4",
        "f5d6c3\nd3c4",
        "ｆ５ｄ６\nｃ３ｄ３ｃ４",
    ] {
        assert_eq!(read(wrapped), ["f5d6c3d3c4"]);
    }
    assert_eq!(read("f5d6\nc4e3\nf5d6\n1. f5"), ["f5d6", "c4e3", "f5d6", "f5"]);
    let bad_game = "line 2, column 4: game 1, move 3: a1 is illegal: it flips no disc; \
                    lines 1 to 3 are read as one game";
    assert_eq!(read("1. f5 d6\n2. a1 d3\n3. c4\n1. f5"), [bad_game, "f5"]);
    assert_eq!(read("f5d6\na1a2\nf5").len(), 3);
}

#[test]
fn a_diagram_is_read_however_it_is_drawn() {
    let rows =
        Vec::from_iter(AFTER_F5.as_bytes()[..64].chunks(8).map(|row| str::from_utf8(row).unwrap()));
    let plain = rows.join("\n");
    let boxed = (1..9).zip(&rows).rev().map(|(number, row)| {
        let cells = String::from_iter(row.chars().flat_map(|symbol| [symbol, '|']));
        format!("{number} |{}\n  +-+-+-+-+-+-+-+-+\n", cells.replace('X', "●").replace('O', "○"))
    });
    let boxed = format!("White to move\n   a b c d e f g h\n{}", String::from_iter(boxed));
    for diagram in
        [format!("{plain}\nO"), format!("{plain} O"), format!("{plain}\n{AFTER_F5}"), boxed]
    {
        assert_eq!(only(&diagram).record.position().to_string(), AFTER_F5);
    }
    assert_eq!(read(format!("{plain}\nwhite d6 c3")), [format!("{AFTER_F5};d6c3")]);
    assert_refused(&plain, "line 1: the diagram does not say whose turn it is");
    assert_refused(&plain.replace('O', "0"), "the digit 0");
    assert_refused(
        &format!("{}\nO", plain.replacen("OX---", "OX--- -", 1)),
        "a diagram has 8 rows of 8",
    );
    assert_refused(&rows[1..].join("\n"), "a diagram has 8 rows");
}

#[test]
fn a_fault_is_named_and_the_next_game_is_read() {
    assert_refused("(;GM[Othello]B[f5]W[a1];)", "line 1, column 21: game 1, move 2: a1 is illegal");
    assert_refused("(;GM[Othello]B[f5]B[d6];)", "move 2: black plays d6 out of turn");
    assert_refused("(;GM[Othello]TY[8a]B[f5];)", "anti game");
    assert_refused("(;GM[Othello]TY[88];)", "size 88");
    assert_refused("(;GM[2]SZ[11])", "size 11");
    assert_refused("(;GM[1]SZ[19])", "not Othello");
    assert_refused("(;GM[2];B[fe];AB[aa])", "set up again");
    assert_refused("(;GM[Othello]B[f5]W[d", "closing bracket");
    assert_refused("(;GM[Othello]RE[won];)", "expected a result");
    assert_refused("[Black \"a\"]\n1. F5 D6\n2. C3 Z9", "line 3, column 7: expected a move");
    assert_refused("[FEN \"8/8/8/3pP4/8/8/8/8 b\"]", "FEN row");
    assert_refused(r#"[{"m":"f5"},{"m":"-"}]"#, "move 2: pass is illegal");
    assert_refused(r#"{"name":"f5"}"#, "no list of moves");
    assert!(read("f5\n\nsome words")[1].contains("line 3, column 1: expected a move"));
}

#[test]
fn zebra_scripts_end_at_their_last_line() {
    assert_eq!(read(format!("%\n{AFTER_F5} % #1\n% End of the endgame script\nnotes")).len(), 1);
}

#[test]
fn wthor_games_get_their_names_and_damage_is_reported() {
    let names = |width: usize, names: &[&[u8]]| {
        let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
        Vec::from_iter([0; 16].into_iter().chain(padded))
    };
    let names = WthorNames::new(&names(20, &[b"???", b"one"]), &names(26, &[b"\xe9t\xe9"]));
    let file = wthor(1, &[56, 64, 33]);
    let tags = Reader::new(&file[..]).with_wthor_names(names).next().unwrap().unwrap().tags;
    let texts = [&tags.event, &tags.black, &tags.white, &tags.date].map(Option::as_deref);
    assert_eq!(texts, [Some("été"), Some("one"), None, Some("1977")]);
    assert_eq!(tags.result, Some(GameResult::from_margin(4.0)));

    assert_eq!(read(&file), ["f5d6c3"]);
    assert!(read(wthor(2, &[56]))[1].contains("the 2 games that its header announces"));
    assert_eq!(read(wthor(1, &[56, 0, 64])), ["game 1: move 2: neither a square nor a pass"]);
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    use io::Read;

    for (start, filler) in [("", b'-'), ("(;GM[2]C[", b'\n'), ("{", b'\n'), ("[Event \"\"]", b'\n')]
    {
        let errors = Vec::from_iter(
            Reader::new(start.as_bytes().chain(io::repeat(filler))).map(Result::unwrap_err),
        );
        assert!(errors.len() == 1 && errors[0].to_string().contains(&MAX_RECORD_BYTES.to_string()));
    }
}
