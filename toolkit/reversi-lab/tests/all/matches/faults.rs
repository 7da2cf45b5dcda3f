use std::{
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use reversi_core::{Color, Square};
use reversi_lab::arena::{Arena, Entrant, ForfeitKind};
use reversi_search::{
    Clock,
    player::{Player, PlayerError, Turn},
};

use super::{play, random};

type Choice = Result<Square, PlayerError>;

struct Scripted<F>(F);

impl<F: Fn(&Turn<'_>) -> Choice + Send> Player for Scripted<F> {
    fn choose(&mut self, turn: &Turn<'_>) -> Choice {
        self.0(turn)
    }
}

fn against_random(script: impl Fn(&Turn<'_>) -> Choice + Clone + Send + Sync + 'static) -> Arena {
    Arena::new([Entrant::new("scripted", move || Ok(Scripted(script.clone()))), random()]).unwrap()
}

#[test]
fn a_faulty_player_forfeits_with_the_reason() {
    let check = |script: fn(&Turn<'_>) -> Choice, kind, reason: &str| {
        let (records, results) = play(&against_random(script).with_pairs(1));
        for (record, color) in records.iter().zip([Color::Black, Color::White]) {
            let forfeit = record.forfeit().unwrap();
            assert_eq!((forfeit.color(), forfeit.kind()), (color, kind));
            assert_eq!(forfeit.to_string(), reason);
        }
        let tally = results.between(0, 1);
        assert_eq!((tally.losses(), tally.forfeits(), tally.mean_margin()), (2, 2, None));
    };
    check(|_| Ok(Square::D4), ForfeitKind::IllegalMove, "d4 is illegal: the square is taken");
    check(|_| Err(PlayerError::Resigned), ForfeitKind::Resignation, "resigned");
    check(|_| Err(PlayerError::failed("no idea")), ForfeitKind::Failure, "no idea");
    check(|_| panic!("a bug"), ForfeitKind::Failure, "panicked: a bug");
}

#[test]
fn a_player_who_overruns_the_clock_loses_on_time() {
    let arena = against_random(|turn| {
        thread::sleep(turn.clock().unwrap().remaining() + Duration::from_millis(1));
        Ok(turn.squares()[0])
    });
    let (records, _) = play(&arena.with_pairs(1).with_clock(Clock::new(Duration::from_millis(5))));
    let forfeit = records[0].forfeit().unwrap();
    assert_eq!((forfeit.color(), forfeit.kind()), (Color::Black, ForfeitKind::Time));
}

#[test]
fn the_increment_is_added_after_each_move() {
    let hour = Duration::from_secs(3600);
    let hours_left = Arc::new(Mutex::new(Vec::new()));
    let log = hours_left.clone();
    let arena = against_random(move |turn| {
        let left = turn.clock().unwrap().remaining();
        log.lock().unwrap().push(left.div_duration_f64(hour).round());
        Ok(turn.squares()[0])
    });
    play(&arena.with_pairs(1).with_clock(Clock::new(10 * hour).with_increment(hour)));
    assert_eq!(hours_left.lock().unwrap()[..3], [10.0, 11.0, 12.0]);
}
