//! The table of every position.

use proptest::prelude::*;
use reversi_core::{Game, Move, Position, Square};
use reversi_formats::{PositionRows, Tags};

use crate::support::{any_game, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rows_of_a_game_replay_it(game in any_game()) {
        let table = PositionRows::new(7, &game, &Tags::default()).to_string();
        let mut replayed = Game::new();
        for (ply, row) in table.lines().enumerate() {
            let fields = Vec::from_iter(row.split(','));
            prop_assert_eq!(fields.len(), PositionRows::HEADER.split(',').count());
            prop_assert_eq!((fields[0], fields[1].parse()), ("7", Ok(ply)));
            let position: Position = format!("{} {}", fields[2], fields[3]).parse().unwrap();
            prop_assert_eq!(position, replayed.position());

            let end = Some(game.position()).filter(|end| end.board().is_over());
            let score = end.map(|end| end.final_score(position.turn()).get());
            prop_assert_eq!((fields[6].parse().ok(), fields[7].parse().ok()), (score, score.map(i32::signum)));
            if let Ok(index) = fields[5].parse() {
                let played = Square::from_index(index).map_or(Move::Pass, Move::Place);
                prop_assert_eq!(fields[4].parse(), Ok(played));
                replayed.play(played).unwrap();
            }
        }
        prop_assert_eq!(replayed, game);
    }
}
