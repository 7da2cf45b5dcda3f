use reversi_core::{Color, Outcome};
use reversi_lab::arena::{Arena, ForfeitKind, GameWriter, Merger};

use super::{gain, games, play, random};

/// Version 1, which must stay readable.
const SAMPLE: &str = include_str!("../../golden/match.jsonl");

fn read(merger: &mut Merger, text: &str) -> Vec<String> {
    merger.read(text.as_bytes()).iter().map(ToString::to_string).collect()
}

fn save(arena: &Arena) -> String {
    let mut bytes = Vec::new();
    let mut writer = GameWriter::new(&mut bytes, arena.header());
    play(arena).0.iter().for_each(|record| writer.write(record).unwrap());
    String::from_utf8(bytes).unwrap()
}

#[test]
fn version_1_reads_and_writes_back_unchanged() {
    let mut merger = Merger::default();
    assert!(read(&mut merger, SAMPLE).is_empty());
    let forfeited = merger.games().last().unwrap();
    assert_eq!(forfeited.forfeit().unwrap().kind(), ForfeitKind::Time);
    assert_eq!(forfeited.outcome(), Outcome::Win(Color::Black));
    let tally = merger.results().between(0, 1);
    assert_eq!((tally.pairs().counts(), tally.mean_margin()), ([0, 0, 1, 0, 0], Some(64.0)));
    assert_eq!(tally.thinking().total().as_secs_f64(), 3.5);
    assert_eq!(tally.thinking().longest().as_secs_f64(), 2.0);

    let mut bytes = Vec::new();
    let mut writer = GameWriter::new(&mut bytes, merger.header().unwrap().clone());
    merger.games().for_each(|record| writer.write(&record).unwrap());
    assert_eq!(String::from_utf8(bytes).unwrap(), SAMPLE);
}

#[test]
fn shards_merge_into_the_whole_in_any_order_and_count_once() {
    let arena = Arena::new([gain(), random(), random()]).unwrap().with_pairs(7);
    let [first, second] =
        ["1/2", "2/2"].map(|i| save(&arena.clone().with_shard(i.parse().unwrap())));
    let mut merger = Merger::default();
    assert!(read(&mut merger, &second).is_empty());
    assert!(read(&mut merger, &(first + &second)).is_empty());

    let (records, results) = play(&arena);
    assert_eq!(games(&Vec::from_iter(merger.games())), games(&records));
    for [a, b] in results.pairings() {
        assert_eq!(merger.results().between(a, b).pairs(), results.between(a, b).pairs());
    }

    let other = read(&mut merger, &save(&arena.with_seed(1)));
    assert_eq!(other, ["line 1: this is another match than the first: it differs in its seed"]);
    assert_eq!(merger.results().games(), 42);
}

#[test]
fn a_bad_line_is_named_and_only_a_bad_header_costs_the_others() {
    for (from, to, error, games_left) in [
        (r#""score":64"#, r#""score":2"#, "line 2: game 0: its moves do not give its score", 1),
        ("f5c5", "f5", "line 2: game 0: it is neither played out nor forfeited", 1),
        ("f5c5", "f5a1", "line 2: column 17: move 9: a1 is illegal", 1),
        (r#""black":1"#, r#""black":9"#, "line 3: game 1: these are not its players", 1),
        (r#""game":0"#, r#""game":4"#, "line 2: game 4: its number is beyond", 1),
        ("1.5", "-1.5", "line 2: -1.5 is no time", 1),
        (",0.125]}", "", "line 2: the line is cut short", 1),
        (r#""version":1"#, r#""version":2"#, "line 1: the file has version 2", 0),
        (r#","b""#, "", "line 1: a match takes 2 to 256 players, not 1", 0),
        ("reversi-match", "other", "line 1: expected the header", 0),
    ] {
        let mut merger = Merger::default();
        let errors = read(&mut merger, &SAMPLE.replacen(from, to, 1));
        assert!(errors.len() == 1 && errors[0].starts_with(error), "{errors:?}");
        assert_eq!(merger.results().games(), games_left);
    }
}

#[test]
fn two_different_games_of_one_number_do_not_merge() {
    let rerun = SAMPLE.replace(r#""moves":"e6f4e3","#, r#""moves":"e6f4c3","#);
    let errors = read(&mut Merger::default(), &format!("{SAMPLE}{rerun}"));
    assert_eq!(errors, ["line 6: game 1 was read before with other moves or another result"]);
}
