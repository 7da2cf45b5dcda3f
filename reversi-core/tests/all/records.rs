//! Reading and writing positions, transcripts and OBF lines.

use proptest::prelude::*;
use reversi_core::{
    Color, DiscDiff, Game, Move, Position, Square,
    record::{Problem, Record, ScoreError},
};

use crate::support::{any_board, any_game, seeded};

const START: &str = "---------------------------OX------XO---------------------------";

fn position_of(text: &str) -> Position {
    text.parse::<Record>().unwrap_or_else(|error| panic!("{text}: {error}")).position()
}

fn error_of(text: &str) -> String {
    text.parse::<Record>().unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn positions_round_trip(board in any_board(), black: bool) {
        let position = Position::new(board, if black { Color::Black } else { Color::White });
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        prop_assert_eq!(position_of(&position.to_string()), position);
    }

    #[test]
    fn games_round_trip_from_any_start(game in any_game(), skipped in 0..60usize) {
        let rest = game.history().get(skipped..).unwrap_or_default();
        let mut tail = Game::from_position(rest.first().map_or(game.position(), |entry| entry.0));
        rest.iter().for_each(|&(_, played)| tail.play(played).unwrap());

        for mut game in [game, tail] {
            prop_assert_eq!(&format!("{game:#}").parse::<Game>().unwrap(), &game);
            prop_assert_eq!(position_of(&format!("{game:#}")), game.position());
            if game.moves().last() == Some(Move::Pass) {
                game.undo();
            }
            prop_assert_eq!(game.to_string().parse(), Ok(game));
        }
    }

    #[test]
    fn problems_round_trip(board in any_board(), first_score in -32..0i32) {
        let mut problem = Problem::new(Position::new(board, Color::White));
        for (played, half) in board.legal_moves().zip(first_score..) {
            problem = problem.with_move_score(played, DiscDiff::new(2 * half)).unwrap();
        }
        prop_assert_eq!(problem.to_string().parse(), Ok(Record::Problem(problem)));
    }

    #[test]
    fn damaged_text_is_read_or_refused_in_place(game in any_game(), at: usize, stray: char) {
        for text in [game.to_string(), format!("{}; PA:+2; % note", game.position())] {
            let mut symbols: Vec<char> = text.chars().collect();
            symbols.insert(at % (symbols.len() + 1), stray);
            if let Err(error) = String::from_iter(&symbols).parse::<Record>() {
                prop_assert!(error.offset() <= symbols.len());
            }
        }
    }
}

#[test]
fn transcripts_are_read_in_every_spelling() {
    let plain: Game = "f5d6c3d3".parse().unwrap();
    for text in [
        "F5d6C3d3",
        "F5-D6-C3-D3",
        " f5 d6\r\nc3,\td3 ",
        "1. F5 D6 2.C3 D3",
        "ｆ５ｄ６Ｃ３ｄ３",
        "\u{feff}f5d6c3d3 % note",
    ] {
        assert_eq!(text.parse(), Ok(plain.clone()), "{text}");
    }
    for separator in [";", " ", "; "] {
        assert_eq!(position_of(&format!("{START} X{separator}f5d6c3d3")), plain.position());
    }
}

#[test]
fn passes_may_be_written_or_left_out() {
    let inferred: Game = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8c3".parse().unwrap();
    assert_eq!(inferred.moves().nth(16), Some(Move::Pass));
    for pass in ["pa", "PS", " pass ", "--", "@@@@"] {
        assert_eq!(
            format!("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8{pass}c3").parse(),
            Ok(inferred.clone())
        );
    }
}

#[test]
fn pasted_text_is_read() {
    assert_eq!(
        position_of("1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2").to_string(),
        "-----------O--------OX-X---OOOX----XOXOX----OOOO----O----------- X"
    );
    let server = "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
    for text in
        [server, &format!("{START}X"), &format!("{} Black", START.replace('-', ".").to_lowercase())]
    {
        assert_eq!(position_of(text), Position::START);
    }
}

#[test]
fn a_side_that_cannot_move_keeps_its_colour() {
    let position =
        position_of("OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- X");
    assert_eq!(position.turn(), Color::Black);
    assert_eq!(
        (position.discs(Color::Black).count(), position.discs(Color::White).count()),
        (39, 20)
    );
    assert!(position.board().must_pass());
}

#[test]
fn obf_items_of_every_kind_are_read() {
    let score = |items: &str| {
        format!("{START} X{items}").parse::<Problem>().unwrap().score().map(DiscDiff::get)
    };
    assert_eq!(score(""), None);
    assert_eq!(score("; % F5:+2;"), None);
    assert_eq!(score("; +18;"), Some(18));
    assert_eq!(score("; --:-4;"), Some(-4));
    assert_eq!(score("; d3:-2; F5: +0; --:-127;"), Some(0));

    let problem: Problem = format!("{START} X; D3:-2;").parse().unwrap();
    assert_eq!(problem.score_of(Square::D3.into()), Some(DiscDiff::new(-2)));
    assert_eq!(problem.score_of(Square::F5.into()), None);
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let length = "a position is 64 squares and the side to move, 65 symbols, but this has";
    let cases = [
        (format!("{} X", &START[1..]), format!("column 66: {length} 64")),
        (format!("{START}- X; F5:+0;"), format!("column 68: {length} 66")),
        (format!("{START}O X"), format!("column 68: {length} 66")),
        (START.into(), format!("column 65: {length} 64")),
        (
            format!("-?{} X", &START[2..]),
            "column 2: expected X, O or - for a square of the board, found '?'".into(),
        ),
        (
            format!("{START} Z"),
            "column 66: expected the side to move (add X or O after the board), found 'Z'".into(),
        ),
        (format!("{START} X; A1:+2"), "column 69: move 1: a1 is illegal: it flips no disc".into()),
        (format!("{START} X; F5:+66"), "column 72: a score is a number from -64 to +64".into()),
        (
            format!("{START} X; F5:"),
            "column 72: expected a score such as +18, found the end of the text".into(),
        ),
        ("f5d6f5".into(), "column 5: move 3: f5 is illegal: the square is taken".into()),
        ("f5pa".into(), "column 3: move 2: pass is illegal: there is a move to play".into()),
        ("f5 i9".into(), "column 4: expected a move from a1 to h8 or a pass, found 'i'".into()),
    ];
    for (text, message) in cases {
        assert_eq!(error_of(&text), message);
    }
    assert!(
        error_of(&format!("{} X", START.replace('O', "0"))).starts_with("column 28: the digit 0")
    );
}

#[test]
fn a_problem_takes_only_what_it_can_read_back() {
    let (problem, f5) = (Problem::new(Position::START), Move::Place(Square::F5));
    for score in [65, 66, -200].map(DiscDiff::new) {
        assert_eq!(problem.clone().with_score(score), Err(ScoreError::Impossible(score)));
        assert_eq!(problem.clone().with_move_score(f5, score), Err(ScoreError::Impossible(score)));
    }
    let scored = problem.with_move_score(f5, DiscDiff::new(64)).unwrap();
    let rescored = scored.with_move_score(f5, DiscDiff::new(-2)).unwrap();
    assert_eq!(rescored.to_string(), format!("{START} X; F5:-2;"));
}
