//! Random games, written in every layout that is read, come back whole or with a message.

use proptest::prelude::*;
use reversi_core::{Color, Game, Move, Position, Square};
use reversi_formats::{Format, ReadErrorKind, Reader, Tags};
use serde_json::{Map, json};

use crate::support::{any_game, seeded};

const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

#[derive(Clone, Copy, Debug)]
enum Label {
    None,
    /// On a line of its own.
    Above,
    FirstLine,
    EveryLine,
    FieldsBelow,
}

/// How a transcript is typed.
#[derive(Clone, Debug)]
struct Layout {
    moves_a_line: usize,
    separator: &'static str,
    pass: Option<&'static str>,
    is_numbered: bool,
    has_score: bool,
    label: Label,
}

fn any_layout() -> impl Strategy<Value = Layout> {
    use prop::sample::select;
    let labels =
        [Label::None, Label::Above, Label::FirstLine, Label::EveryLine, Label::FieldsBelow];
    (
        select(vec![1, 2, 2, 3, 4, 7, 10, 100]),
        select(vec!["", " ", ", ", "\t"]),
        prop::option::of(select(vec!["pa", "pass", "--"])),
        any::<[bool; 2]>(),
        select(labels.to_vec()),
    )
        .prop_map(|(moves_a_line, separator, pass, [is_numbered, has_score], label)| Layout {
            moves_a_line,
            separator,
            pass,
            is_numbered,
            has_score,
            label,
        })
}

impl Layout {
    fn words(&self, game: &Game) -> Vec<String> {
        Vec::from_iter(game.moves().filter_map(|played| match played {
            Move::Place(square) => Some(square.to_string()),
            Move::Pass => self.pass.map(String::from),
        }))
    }

    fn write(&self, words: &[String]) -> String {
        let words = Vec::from_iter(words.iter().enumerate().map(|(index, word)| match index % 2 {
            0 if self.is_numbered => format!(" {}. {word}", index / 2 + 1),
            _ => word.clone(),
        }));
        let lines = words.chunks(self.moves_a_line).enumerate().map(|(index, words)| {
            let label = match (self.label, index) {
                (Label::Above, 0) => "Harbour Open, game 2\n".into(),
                (Label::FirstLine, 0) => "Ada against Ben: ".into(),
                (Label::EveryLine, _) => format!("Move {index}: "),
                _ => String::new(),
            };
            label + &words.join(self.separator)
        });
        let score = if self.has_score { " 40-24" } else { "" };
        let fields =
            if matches!(self.label, Label::FieldsBelow) { "Round: 4\nBlack: Ada\n" } else { "" };
        format!("{}{score}\n{fields}", Vec::from_iter(lines).join("\n"))
    }
}

/// With at least one move, and no pass at the end, which not every layout can hold.
fn some_games() -> impl Strategy<Value = Vec<Game>> {
    let game = (any_game(), prop_oneof![1..8usize, Just(99)]).prop_map(|(mut game, most)| {
        while game.history().len() > most || game.moves().next_back() == Some(Move::Pass) {
            game.undo();
        }
        game
    });
    prop::collection::vec(game.prop_filter("no move", |game| !game.history().is_empty()), 1..4)
}

/// Only a short game without numbers can be ambiguous, and then the message has its moves.
fn check(file: &str, games: &[Game]) -> Result<(), TestCaseError> {
    let entries = Vec::from_iter(Reader::new(file.as_bytes()));
    prop_assert_eq!(entries.len(), games.len(), "{}\n{:?}", file, entries);
    for (entry, game) in entries.into_iter().zip(games) {
        match entry {
            Ok(entry) => prop_assert_eq!(&entry.record.into_game(), game, "{}", file),
            Err(error) => {
                let is_named = matches!(error.kind(), ReadErrorKind::Ambiguous { games, .. } if games.concat() == game.to_string());
                prop_assert!(is_named, "{}\n{}", file, error);
            }
        }
    }
    Ok(())
}

fn placements(game: &Game) -> impl Iterator<Item = (Position, Square)> {
    game.history().iter().filter_map(|&(position, played)| Some((position, played.square()?)))
}

fn signed(game: &Game) -> String {
    let sign = |position: Position| if position.turn() == Color::Black { '+' } else { '-' };
    let moves = placements(game).map(|(position, square)| format!("{}{square}", sign(position)));
    format!("{}: +04 10", String::from_iter(moves))
}

fn quest(game: &Game) -> String {
    let moves = Vec::from_iter(game.moves().map(|played| played.to_string().replace("pass", "-")));
    let (opening, rest) = moves.split_at(moves.len().min(9) - 1);
    let items = Vec::from_iter(rest.iter().map(|played| json!({ "m": played })));
    json!({ "position": { "startPos": opening.concat(), "moves": items } }).to_string()
}

fn egaroucid(game: &Game) -> String {
    let played = placements(game)
        .map(|(position, square)| (position.play(square).unwrap(), 63 - square as i32));
    let nodes = (4..).zip([(Position::START, -1)].into_iter().chain(played));
    let nodes = nodes.map(|(discs, (position, policy))| {
        let node = json!({
            "board_player": position.board().mover().0.reverse_bits(),
            "board_opponent": position.board().opponent().0.reverse_bits(),
            "player": position.turn() as u8,
            "policy": policy,
        });
        (i32::to_string(&discs), node)
    });
    serde_json::to_string_pretty(&Map::from_iter(nodes)).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn typed_games_come_back_whole(games in some_games(), layout in any_layout()) {
        // A game that is over needs no blank line after it.
        let gap = |game: &Game| if game.board().is_over() { "" } else { "\n" };
        // Short lines without spaces are a list, as we write one, if they can be.
        let is_list = |game: &Game| {
            let words = layout.words(game);
            words.len() > layout.moves_a_line && words.chunks(layout.moves_a_line).all(|line| line.concat().parse::<Game>().is_ok())
        };
        prop_assume!(!layout.separator.is_empty() || !games.iter().any(is_list));
        let file = String::from_iter(games.iter().map(|game| layout.write(&layout.words(game)) + gap(game)));
        check(&file, &games)?;
    }

    #[test]
    fn a_slip_in_any_layout_gives_no_game_and_is_named(
        game in any_game().prop_filter("too short", |game| game.history().len() >= 8),
        layout in any_layout(),
        [place, square] in any::<[prop::sample::Index; 2]>(),
        other in prop::option::of(Just(WIPE_OUT.parse::<Game>().unwrap())),
    ) {
        let mut words = layout.words(&game);
        let place = place.index(words.len());
        let before: Game = words[..place].concat().parse().unwrap();
        let is_illegal = |&square: &Square| before.clone().play_inferring_pass(square).is_err();
        words[place] = square.get(&Vec::from_iter(Square::ALL.into_iter().filter(is_illegal))).to_string();
        // Lines that are each a legal game are a list of games.
        prop_assume!(words.chunks(layout.moves_a_line).any(|line| line.concat().parse::<Game>().is_err()));

        let around = other.as_ref().map_or(String::new(), |other| layout.write(&layout.words(other)));
        let file = [&*around, &layout.write(&words), &around].join("\n");
        let mut results = crate::files::read(&file);
        results.retain(|result| result != WIPE_OUT);
        let slip = format!("move {}: {} is illegal", place + 1, words[place]);
        prop_assert!(matches!(&results[..], [message] if message.contains(&slip)), "{}\n{:?}", file, results);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn our_own_list_of_games_comes_back(games in prop::collection::vec(some_games(), 1..4)) {
        let games = games.concat();
        let file = String::from_iter(games.iter().map(|game| format!("{game}\n")));
        prop_assert_eq!(crate::files::read(&file), Vec::from_iter(file.lines()));
    }

    #[test]
    fn saved_games_come_back_whole(games in some_games(), width in 1..30usize) {
        let pgn = |game: &Game| {
            let text = Format::Pgn.display(&game.clone().into(), &Tags::default()).to_string();
            let (tags, moves) = text.split_once("\n\n").unwrap();
            let words = Vec::from_iter(moves.split_whitespace());
            let lines = Vec::from_iter(words.chunks(width).map(|words| words.join(" ")));
            format!("{} {}", tags.replace('\n', " "), lines.join("\n"))
        };
        let writers: [&dyn Fn(&Game) -> String; 4] = [&signed, &quest, &egaroucid, &pgn];
        for write in writers {
            check(&String::from_iter(games.iter().map(|game| write(game) + "\n")), &games)?;
        }
    }

    #[test]
    fn tables_come_back_whole(
        games in some_games(),
        columns in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        delimiter in prop::sample::select(vec![",", ";", "\t"]),
        quote in prop::sample::select(vec!["", "\""]),
    ) {
        let row = |cells: [&str; 4]| {
            let cells = columns.iter().map(|&column| format!("{quote}{}{quote}", cells[column]));
            Vec::from_iter(cells).join(delimiter) + "\n"
        };
        let rows = games.iter().map(|game| row(["7001", "-1", "Ada North", &game.to_string()]));
        check(&(row(["id", "won by", "who", "record"]) + &String::from_iter(rows)), &games)?;
    }
}
