use std::{collections::HashSet, io};

use reversi_core::{Color, Game, Move};
use reversi_lab::{
    Shard,
    arena::{Arena, ArenaError, GameRecord, Sprt, Verdict},
};
use reversi_search::Cancel;

use super::{engine, gain, games, play, random};

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_shards() {
    let arena = Arena::new([random(), gain(), engine()]).unwrap().with_pairs(5).with_seed(3);
    let (whole, _) = play(&arena);
    assert_eq!(whole.len(), 30);
    assert_eq!(games(&play(&arena.clone().with_threads(4)).0), games(&whole));
    assert_ne!(games(&play(&arena.clone().with_seed(4)).0), games(&whole));

    let mut parts = Vec::new();
    for number in 1..=3 {
        let shard = arena.clone().with_shard(Shard::new(number, 3).unwrap());
        let (part, _) = play(&shard);
        assert_eq!(part.len() as u64, shard.games());
        parts.extend(part);
    }
    parts.sort_by_key(GameRecord::number);
    assert_eq!(games(&parts), games(&whole));
}

#[test]
fn the_tally_is_that_of_the_games_and_each_opening_has_both_colours() {
    let (records, results) = play(&Arena::new([random(), random()]).unwrap().with_pairs(60));
    let opening = |record: &GameRecord| record.game().history()[record.opening_moves()].0;
    let margin = |record: &GameRecord, color| record.game().position().final_score(color).get();

    let (mut margins, mut pairs) = (Vec::new(), [0; 5]);
    for pair in records.chunks(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!([pair[0].player(Color::Black), pair[1].player(Color::White)], [0, 0]);
        let both = [margin(&pair[0], Color::Black), margin(&pair[1], Color::White)];
        pairs[(2 + both[0].signum() + both[1].signum()) as usize] += 1;
        margins.extend(both);
    }
    assert_eq!(records.iter().map(opening).collect::<HashSet<_>>().len(), 60);

    let (tally, other) = (results.between(0, 1), results.between(1, 0));
    let count = |sign| margins.iter().filter(|margin| margin.signum() == sign).count() as u64;
    assert_eq!([tally.wins(), tally.draws(), tally.losses()], [1, 0, -1].map(count));
    assert_eq!([other.wins(), other.draws(), other.losses()], [-1, 0, 1].map(count));
    assert_eq!(tally.share(), Some((2 * count(1) + count(0)) as f64 / 240.0));
    assert_eq!(tally.mean_margin(), Some(f64::from(margins.iter().sum::<i32>()) / 120.0));
    assert_eq!(tally.pairs().counts(), pairs);
    assert_eq!(tally.thinking(), other.opponent_thinking());

    let passes = records.iter().filter(|record| record.game().moves().any(|m| m == Move::Pass));
    assert_eq!(tally.games_with_pass(), passes.count() as u64);
    assert!(tally.games_with_pass() > 0 && tally.draws() > 0);
    assert_eq!(results.repeated_pairs(), 0);
}

#[test]
fn a_round_robin_ranks_everyone() {
    let (_, results) = play(&Arena::new([gain(), random(), engine()]).unwrap().with_pairs(10));
    assert!(results.pairings().all(|[a, b]| results.between(a, b).games() == 20));
    let ranks = results.standings().into_iter().map(|(player, tally)| (player, tally.games()));
    assert_eq!(Vec::from_iter(ranks), [(2, 40), (0, 40), (1, 40)]);
}

#[test]
fn openings_that_run_out_are_reused_and_the_repeats_counted() {
    let openings = ["f5d6", "f5f6"].map(|moves| moves.parse::<Game>().unwrap());
    let results = Arena::new([engine(), engine()]).unwrap().with_pairs(5).run(openings).unwrap();
    assert_eq!((results.games(), results.repeated_pairs()), (10, 3));
}

#[test]
fn an_sprt_stops_at_the_same_game_on_any_threads() {
    let sprt = Sprt::new(0.0, 50.0).unwrap();
    for (entrants, verdict) in
        [([gain(), random()], Verdict::Passed), ([random(), gain()], Verdict::Failed)]
    {
        let arena = Arena::new(entrants).unwrap().with_pairs(u32::MAX).with_sprt(sprt.clone());
        let (records, results) = play(&arena);
        assert_eq!(sprt.verdict(results.between(0, 1).pairs()), Some(verdict));
        assert_eq!(games(&play(&arena.with_threads(3)).0), games(&records));
    }
}

#[test]
fn a_cancelled_match_keeps_exactly_its_finished_games() {
    let (cancel, mut seen) = (Cancel::new(), 0);
    let arena = Arena::new([engine(), gain()]).unwrap().with_pairs(u32::MAX).with_threads(3);
    let results = arena.with_cancel(cancel.clone()).run_with([Game::new()], |record, _| {
        assert!(record.forfeit().is_none() && record.game().position().outcome().is_some());
        seen += 1;
        if seen == 5 {
            cancel.cancel();
        }
        Ok(())
    });
    assert_eq!(results.unwrap().games(), seen);
    assert!(seen >= 5);
}

#[test]
fn a_match_that_cannot_be_played_is_an_error() {
    assert!(matches!(Arena::new([random()]), Err(ArenaError::EntrantCount { .. })));
    let arena = Arena::new([random(), random(), random()]).unwrap().with_pairs(u32::MAX);
    assert!(matches!(arena.run([]), Err(ArenaError::NoOpenings)));

    let full_disk = arena.run_with([Game::new()], |_, _| Err(io::Error::other("no space")));
    assert_eq!(full_disk.unwrap_err().to_string(), "no space");

    let tested = arena.with_sprt(Sprt::new(0.0, 5.0).unwrap()).run([Game::new()]);
    assert!(matches!(tested, Err(ArenaError::SprtNeedsWholeMatch)));
}
