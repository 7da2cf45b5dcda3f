//! Files of games on other boards than the standard one.

use proptest::prelude::*;
use reversi_core::{
    Move, Rules,
    record::{AnyRecord, Record},
    sized::{Board, Game, Size},
};
use reversi_formats::{Format, Reader, Tags};

use crate::support::{seeded, sized_game};

fn read_back(text: &str) -> Record<Board> {
    let mut entries = Reader::new(text.as_bytes()).of_any_size(Size::STANDARD);
    match entries.next().unwrap().unwrap().record {
        AnyRecord::Other(record) => record,
        AnyRecord::Standard(_) => panic!("{text} has lost its size"),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn games_survive_their_formats(game in sized_game()) {
        prop_assume!(game.board().size() != Size::STANDARD);
        let (record, tags) = (Record::Game(game.clone()), Tags::default());
        let written = |format: Format| format.display_sized(&record, &tags).unwrap().to_string();
        prop_assert_eq!(&read_back(&written(Format::Ggf)), &record);
        prop_assert_eq!(read_back(&written(Format::Obf)).position(), game.position());
        // A transcript does not show a pass at its end.
        let placed = |game: &Game| Vec::from_iter(game.moves().filter_map(Move::square));
        prop_assert_eq!(placed(&read_back(&written(Format::Transcript)).into_game()), placed(&game));
    }
}

#[test]
fn a_reader_of_the_standard_board_names_another_size() {
    let standard = Reader::new(&b"-----OX--XO----- X"[..]).next().unwrap();
    assert_eq!(standard.unwrap_err().to_string(), "line 1: the board has size 4, not 8");
}
