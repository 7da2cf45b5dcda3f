//! Players by name, and a person's game against one.

use reversi_core::{
    Game, Square,
    sized::{self, Size},
};
use reversi_lab::players::Roster;
use reversi_search::player::{Gain, NewGame, Player, PlayerError, Turn};

#[test]
fn a_registered_name_gets_its_options_and_is_listed() {
    let mut roster = Roster::default();
    roster.register("deep", |depth| Ok(Gain::new(depth.parse().map_err(PlayerError::failed)?)));
    let game: Game = "f5d6c3d3c4".parse().unwrap();
    let turn = Turn::new(&game).unwrap();
    for depth in 1..=5 {
        let entrant = roster.entrant(&roster.parse(&format!("deep:{depth}")).unwrap()).unwrap();
        let square = entrant.make_player().unwrap().choose(&turn).unwrap();
        assert_eq!(square, Gain::new(depth).choose(&turn).unwrap());
    }
    assert!(roster.entrant(&roster.parse("deep:x").unwrap()).unwrap().make_player().is_err());
    assert!(
        roster
            .parse("shallow")
            .unwrap_err()
            .to_string()
            .starts_with("the players are deep, random")
    );
}

#[test]
fn a_name_gives_the_same_player_through_either_kind_of_board() {
    let (mut roster, spec) =
        (Roster::default(), "engine:depth=3,eval=fitted,book=off".parse().unwrap());
    let mut standard = roster.entrant(&spec).unwrap().make_player().unwrap();
    let mut any = roster.sized_entrant(&spec, Size::STANDARD).unwrap().make_player().unwrap();
    let mut game = Game::new();
    while let Some(turn) = Turn::next_in(&mut game) {
        let square = standard.choose(&turn).unwrap();
        let same = any.choose(&Turn::new(&turn.game().to_sized()).unwrap()).unwrap();
        assert_eq!(same, sized::Square::from(square));
        assert_eq!(
            any.last_report().cloned(),
            standard.last_report().map(|report| report.to_sized())
        );
        game.play(square).unwrap();
    }
}

#[test]
fn skills_vary_with_the_seed_and_the_weakest_takes_discs() {
    let game: Game = "f5d6c3d3c4f4f6f3e6e7d7g6".parse().unwrap();
    let (turn, mut roster) = (Turn::new(&game).unwrap(), Roster::default());
    let mut choices = |skill: u8| {
        let spec = format!("engine:skill={skill},hash=1").parse().unwrap();
        let mut player = roster.entrant(&spec).unwrap().make_player().unwrap();
        Vec::from_iter((0..100).map(|seed| {
            player.start_game(&NewGame::default().with_seed(seed)).unwrap();
            player.choose(&turn).unwrap()
        }))
    };
    let flips = |squares: &[Square]| {
        squares.iter().map(|&square| game.board().flips(square).count()).sum::<u32>()
    };
    let (beginner, expert) = (choices(1), choices(12));
    assert_eq!(beginner, choices(1));
    assert!(beginner.iter().any(|&square| square != beginner[0]));
    assert!(flips(&beginner) > flips(&expert));
}

#[test]
fn only_the_strong_skills_play_from_the_book() {
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/../../reversi-search/data/openings.book");
    let mut roster = Roster::default().with_book(book);
    for (skill, has_book) in [(1, false), (16, false), (17, true)] {
        let spec = format!("engine:skill={skill}").parse().unwrap();
        let mut player = roster.entrant(&spec).unwrap().make_player().unwrap();
        player.choose(&Turn::new(&Game::new()).unwrap()).unwrap();
        assert_eq!(player.chose_from_book(), has_book);
    }
}
