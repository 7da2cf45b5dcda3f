//! Serde forms round-trip, and reading them validates.

use proptest::prelude::*;
use reversi_core::{Bitboard, Board, Color, DiscDiff, Game, Move, Position, Score, Square};
use serde_json::{from_str, from_value, json, to_value};

use crate::support::{any_board, any_game, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn values_round_trip(game in any_game(), board in any_board(), units: i16) {
        let values = (game.position(), game, board, board.mover(), board.final_score(), Score::from_fixed(units.into(), 100));
        let json = to_value(&values).unwrap();
        prop_assert_eq!(values, from_value(json).unwrap());
    }
}

#[test]
fn forms_are_plain_text_and_numbers() {
    let values =
        (Square::F5, <Move>::Pass, Color::White, DiscDiff::new(-2), Score::from_discs(0.3));
    assert_eq!(to_value(values).unwrap(), json!(["f5", "pass", "white", -2, 0.3]));
    let sets = (Board::START.legal_squares(), Bitboard(0));
    assert_eq!(to_value(sets).unwrap(), json!(["d3 c4 f5 e6", ""]));
}

#[test]
fn invalid_values_are_refused() {
    assert!(from_str::<Square>(r#""i1""#).is_err());
    assert!(from_str::<Position>(r#""XO X""#).is_err());
    assert!(from_str::<Board>(r#"{"mover": 1, "opponent": 1}"#).is_err());
    for set in [r#""d3 i1""#, "-1", "1.8e19"] {
        assert!(from_str::<Bitboard>(set).is_err(), "{set}");
    }
    assert!(from_str::<DiscDiff>("1000").is_err());
    assert!(from_str::<Score>("1e9").is_err());
    assert!(from_str::<Game>(r#""f5f5""#).unwrap_err().to_string().contains("move 2"));
}
