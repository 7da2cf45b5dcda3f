//! What a game server stores with serde. The golden files must stay readable for good.

use std::{collections::HashMap, time::Duration};

use reversi_core::{Bitboard, DiscDiff, Game, Square, sized};
use reversi_search::{Certainty, Clock, Level, Limits, Report, Searcher, StopReason};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use crate::support::classic;

#[derive(Deserialize)]
struct Stored {
    clock: Clock,
    level: Level,
    limits: Limits,
    report: Report,
}

#[test]
fn the_golden_settings_and_report_are_read() {
    let stored: Stored = serde_json::from_str(include_str!("../golden/search.json")).unwrap();
    let Stored { clock, level, limits, report } = stored;
    assert_eq!((clock.remaining().as_millis(), clock.increment().as_millis()), (59_250, 500));
    assert_eq!((clock.moves_to_go(), level.get()), (Some(7), 12));

    let expected = Limits::from(Level::new(2).unwrap())
        .with_time(Duration::from_millis(50))
        .with_top_moves(3)
        .with_window(DiscDiff::new(-4), DiscDiff::new(4));
    assert_eq!(format!("{limits:?}"), format!("{expected:?}"));
    assert_eq!((report.best_move(), report.score().discs()), (Some(Square::C3.into()), -0.25));
    assert_eq!(
        (report.certainty(), report.stop_reason()),
        (Certainty::Heuristic, Some(StopReason::Time))
    );
    assert_eq!(report.moves()[1].line(), [Square::C5.into()]);
}

#[test]
fn golden_bitboards_are_read_from_numbers_and_from_text() {
    let stored: HashMap<Bitboard, Bitboard> =
        serde_json::from_str(include_str!("../golden/bitboards.json")).unwrap();
    let all = Bitboard::from_iter([Square::A1, Square::D3, Square::H8]);
    let keys = [Bitboard::from_iter([Square::H8]), Bitboard::from_iter([Square::A1, Square::D3])];
    assert_eq!(stored, HashMap::from(keys.map(|key| (key, all))));
}

#[test]
fn reports_and_limits_come_back_the_same() {
    let game: Game = "f5d6c3d3c4".parse().unwrap();
    let mut searcher = Searcher::new(classic()).unwrap();
    let clock = Clock::new(Duration::MAX).with_increment(Duration::from_nanos(1));
    let levels = (1..=4).map(|level| Limits::from(Level::new(level).unwrap()));
    for limits in levels
        .chain([Limits::default().with_nodes(99).with_clock(clock).with_top_moves(usize::MAX)])
    {
        let report = searcher.search(game.board(), &limits);
        assert_eq!(from_value::<Report>(json!(report)).unwrap(), report);
        assert_eq!(from_value::<Report<sized::Square>>(json!(report)).unwrap(), report.to_sized());

        let restored: Limits = from_value(json!(limits)).unwrap();
        assert_eq!(json!(restored), json!(limits));
        searcher.clear();
        assert_eq!(searcher.search(game.board(), &restored), report);
        searcher.clear();
    }
}

#[test]
fn impossible_values_are_refused() {
    assert!(from_value::<Level>(json!(31)).is_err());
    assert!(from_value::<Clock>(json!({ "remaining": -1 })).is_err());
    for limits in [json!({ "dept": 3 }), json!({ "depth": 0 }), json!({ "selectivity": 6 })] {
        assert!(from_value::<Limits>(limits).is_err());
    }
    let golden: Value = serde_json::from_str(include_str!("../golden/search.json")).unwrap();
    for (field, value) in [("exact", json!(true)), ("move", json!("a1")), ("score", json!(999))] {
        let mut report = golden["report"].clone();
        report[field] = value;
        assert!(from_value::<Report>(report).is_err(), "{field}");
    }
}
