//! A game against a person.

use std::{collections::HashSet, sync::mpsc, time::Duration};

use reversi_core::{Color, Game, Square};
use reversi_search::{
    Cancel, Clock,
    player::{Gain, NewGame, Player, PlayerError, Turn},
};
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

/// Plays the first legal square, and passes on what it is told of each game.
struct Listener(mpsc::Sender<NewGame>);

impl Player for Listener {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        self.0.send(game.clone()).map_err(PlayerError::failed)
    }

    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        Ok(turn.squares()[0])
    }
}

#[test]
fn the_opponent_is_told_its_seed_and_its_clock_once() {
    let (sender, games) = mpsc::channel();
    let hour = Duration::from_secs(3600);
    let sitting = Sitting::new(Game::new(), Color::White, Box::new(Listener(sender)));
    let mut sitting = sitting.with_seed(7).with_clock(Clock::new(hour));
    sitting.let_opponent_move(&Cancel::new()).unwrap();
    sitting.play(Square::C3).unwrap();
    sitting.let_opponent_move(&Cancel::new()).unwrap();

    let told = games.try_iter().map(|game| (game.seed(), game.clock().map(Clock::remaining)));
    assert_eq!(Vec::from_iter(told), [(7, Some(hour))]);
}

#[test]
fn each_sitting_has_a_seed_of_its_own() {
    let (sender, games) = mpsc::channel();
    for _ in 0..3 {
        let opponent = Box::new(Listener(sender.clone()));
        Sitting::new(Game::new(), Color::White, opponent)
            .let_opponent_move(&Cancel::new())
            .unwrap();
    }
    assert_eq!(HashSet::<u64>::from_iter(games.try_iter().map(|game| game.seed())).len(), 3);
}
