//! A game against a person.

use std::time::Duration;

use reversi_core::{Color, Game, Square};
use reversi_search::{Cancel, Clock, player::Gain};
use reversi_study::sitting::{Event, Refusal, Sitting};

#[test]
fn a_person_moves_only_in_turn_and_passes_are_played() {
    let opponent = || Box::new(Gain::new(1));
    let mut sitting = Sitting::new(Game::new(), Color::White, opponent());
    assert_eq!((sitting.play(Square::F5), sitting.take_back()), (Err(Refusal::OutOfTurn), None));
    for _ in 0..2 {
        sitting.let_opponent_move(&Cancel::new()).unwrap();
    }
    assert_eq!(sitting.game().history().len(), 1);

    let mut sitting = Sitting::new("d3c3b3b2f5a3a1".parse().unwrap(), Color::White, opponent());
    sitting.play(Square::C1).unwrap();
    assert_eq!(sitting.events(), [Event::Passed(Color::Black)]);
    assert_eq!((sitting.take_back(), sitting.game().history().len()), (Some(Square::C1), 7));
}

#[test]
fn a_flag_that_falls_ends_the_game_for_either_side() {
    let sitting = |person, seconds| {
        let clock =
            Clock::new(Duration::from_secs(seconds)).with_increment(Duration::from_secs(3600));
        Sitting::new(Game::new(), person, Box::new(Gain::new(1))).with_clock(clock)
    };
    let mut late = sitting(Color::Black, 0);
    assert_eq!((late.play(Square::F5), late.take_back()), (Err(Refusal::LostOnTime), None));
    assert_eq!((late.is_over(), late.events()), (true, &[Event::LostOnTime(Color::Black)][..]));

    let mut waiting = sitting(Color::White, 0);
    waiting.let_opponent_move(&Cancel::new()).unwrap();
    assert_eq!(waiting.events(), [Event::LostOnTime(Color::Black)]);

    let mut easy = sitting(Color::Black, 3600);
    easy.play(Square::F5).unwrap();
    let earned = easy.time_left(Color::Black);
    assert!(earned > easy.time_left(Color::White));
    easy.take_back().unwrap();
    easy.play(Square::F5).unwrap();
    assert!(easy.time_left(Color::Black) <= earned);
}
