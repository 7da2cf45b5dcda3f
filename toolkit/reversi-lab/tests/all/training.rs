//! Self-play, fitting and calibration, on runs small enough for a test.

use std::{
    collections::HashSet,
    fs,
    panic::{self, AssertUnwindSafe},
    path::Path,
};

use reversi_core::{Board, Evaluator, Game, Score, Square, Symmetry};
use reversi_eval::{Builtin, Linear, Patterns, Term};
use reversi_lab::{
    FileError, Shard,
    train::{Calibration, Dataset, Fit, Progress, Sample, SelfPlay, ShapeSearch, TrainError},
};
use reversi_search::{Limits, Searcher, Solver};
use tempfile::tempdir;

use crate::support::any;

fn discs() -> Linear {
    Linear::new([Term::new(Builtin::Discs, 1.0)]).unwrap()
}

fn quick(games: u64) -> SelfPlay {
    SelfPlay::new(games).with_depth(1).with_exact_from(8).with_threads(2)
}

fn run_in(folder: &Path, self_play: &SelfPlay) -> Dataset {
    self_play.run(any(discs()), folder, |_| {}).unwrap();
    Dataset::load([folder]).unwrap()
}

fn run(self_play: &SelfPlay) -> Dataset {
    run_in(tempdir().unwrap().path(), self_play)
}

fn all(data: &Dataset) -> impl Iterator<Item = Sample> {
    data.training().iter().chain(data.held_out()).copied()
}

fn relabelled(data: &Dataset, truth: &impl Evaluator) -> Dataset {
    let label = |sample: &Sample| Sample::new(sample.board(), truth.score(&sample.board()));
    let held_out = data.held_out().iter().map(|sample| label(sample).with_held_out(true));
    data.training().iter().map(label).chain(held_out).collect()
}

#[test]
fn threads_shards_and_restarts_give_the_same_data() {
    let whole = run(&quick(2500).with_threads(1));
    assert_ne!(whole, run(&quick(2500).with_seed(1)));

    let shards = [tempdir().unwrap(), tempdir().unwrap()];
    for (number, folder) in (1..).zip(&shards) {
        run_in(folder.path(), &quick(2500).with_shard(Shard::new(number, 2).unwrap()));
    }
    assert_eq!(Dataset::load([&shards[1], &shards[0], &shards[1]]).unwrap(), whole);

    // A shorter run, and then what a kill leaves behind: a gap and a half-written file.
    let folder = tempdir().unwrap();
    run_in(folder.path(), &quick(1200));
    fs::rename(folder.path().join("000000.samples"), folder.path().join(".000000.samples.part"))
        .unwrap();
    assert_eq!(run_in(folder.path(), &quick(2500)), whole);
}

#[test]
fn saved_work_is_never_mixed_or_misread() {
    let folder = tempdir().unwrap();
    assert!(matches!(Dataset::load([&folder]), Err(TrainError::NoData { .. })));
    run_in(folder.path(), &quick(10));
    for (self_play, evaluator) in
        [(quick(10).with_seed(1), discs()), (quick(10), Linear::classic())]
    {
        assert!(matches!(
            self_play.run(any(evaluator), folder.path(), |_| {}),
            Err(TrainError::File(FileError::OtherSettings { .. }))
        ));
    }

    let path = folder.path().join("000000.samples");
    let bytes = fs::read(&path).unwrap();
    let error = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Dataset::load([&folder]).unwrap_err().to_string()
    };
    let changed =
        |index: usize| [&bytes[..index], &[bytes[index] ^ 2], &bytes[index + 1..]].concat();
    assert!(error(&changed(8)).contains("000000.samples: the file has version 3"));
    for damaged in
        [&changed(0), &changed(20), &changed(100), &bytes[..bytes.len() - 19], &bytes[..10], &[]]
    {
        assert!(error(damaged).contains("000000.samples: the file is damaged"));
    }
}

#[test]
fn labels_near_the_end_are_exact() {
    let mut solver = Solver::new().unwrap();
    let late = Vec::from_iter(
        all(&run(&quick(200))).filter(|sample| sample.board().empties().count() <= 8),
    );
    assert!(late.len() > 800);
    assert!(late.iter().all(|sample| solver.solve(sample.board()).score() == sample.label()));
}

#[test]
fn leaves_are_many_and_mostly_close() {
    let self_play = quick(60).with_leaves(100);
    let (games, leaves) = (run(&quick(60)), run(&self_play));
    assert_eq!(leaves, run(&self_play.clone().with_threads(1)));
    assert!(!leaves.held_out().is_empty());

    // A whole game has one board for each number of empty squares, but for passes.
    let with_40_empties = |data: &Dataset| {
        let boards = all(data).map(Sample::board).filter(|board| board.empties().count() == 40);
        Vec::from_iter(HashSet::<Board>::from_iter(boards))
    };
    let boards = with_40_empties(&leaves);
    assert!(boards.len() > 20 * with_40_empties(&games).len());
    let close = boards.iter().filter(|board| discs().score(board).discs().abs() < 10.0).count();
    assert!(close > boards.len() * 3 / 4);

    let folder = tempdir().unwrap();
    run_in(folder.path(), &quick(10));
    let other = quick(10).with_leaves(2).run(any(discs()), folder.path(), |_| {});
    assert!(matches!(other, Err(TrainError::File(FileError::OtherSettings { .. }))));
}

#[test]
fn a_search_finds_the_shape_that_the_labels_depend_on() {
    let secret = |board: Board| {
        let owned = |square| board.mover().contains(square);
        let odd = |turn| owned(Square::C3.transform(turn)) != owned(Square::F3.transform(turn));
        Symmetry::ALL.into_iter().filter(|&turn| odd(turn)).count() as f64 - 4.0
    };
    let label = |board| Score::from_discs(discs().score(&board).discs() + secret(board));
    let data = Dataset::from_iter(
        all(&run(&quick(300))).map(|sample| Sample::new(sample.board(), label(sample.board()))),
    );
    let search = ShapeSearch::new(1);
    let found = Vec::from_iter(search.run(&discs(), &data).unwrap());
    assert_eq!(found, Vec::from_iter(search.clone().with_threads(2).run(&discs(), &data).unwrap()));
    let shape = found[0].shape.to_string();
    assert!(["c3", "f3", "c6", "f6"].iter().all(|square| shape.contains(square)), "{shape}");
    assert!(found[0].gain > 0.9);
    assert!(search.run(&discs(), &Dataset::default()).is_err());
}

const OPENING: &str = "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8";

#[test]
fn games_start_no_earlier_in_an_opening_than_they_are_told() {
    let game: Game = OPENING.parse().unwrap();
    let mut self_play = quick(1000);
    self_play.add_opening(&game);

    let folder = tempdir().unwrap();
    let data = run_in(folder.path(), &self_play.clone().with_fewest_opening_moves(25));
    let has = |ply: usize| all(&data).any(|sample| sample.board() == game.history()[ply].0.board());
    assert!(has(25) && !has(24));
    assert!(self_play.run(any(discs()), folder.path(), |_| {}).is_err());
}

#[test]
fn excluded_positions_drop_their_games_under_any_symmetry() {
    let game: Game = OPENING.parse().unwrap();
    let board_at = |ply: usize| game.history()[ply].0.board();
    let boards = |self_play: &SelfPlay| -> HashSet<Board> {
        all(&run(self_play)).map(|s| s.board().canonical().0).collect()
    };

    let mut self_play = quick(1000);
    self_play.add_opening(&game);
    let seen = boards(&self_play);
    assert!([2, 20].iter().all(|&ply| seen.contains(&board_at(ply).canonical().0)));

    self_play.exclude(board_at(25).transform(Symmetry::QuarterTurn));
    assert_eq!(self_play.dropped_openings(), 1);
    assert!(!boards(&self_play).contains(&board_at(20).canonical().0));

    self_play.exclude(board_at(2).transform(Symmetry::MirrorRows));
    assert!(!boards(&self_play).contains(&board_at(2).canonical().0));
}

#[test]
fn fitting_recovers_known_linear_weights() {
    let terms = [
        (Builtin::Mobility, [1.5, 0.5]),
        (Builtin::Corners, [8.0, 3.0]),
        (Builtin::Discs, [-0.3, 0.6]),
    ];
    let truth =
        Linear::new(terms.map(|(feature, weights)| Term::phased(feature, weights))).unwrap();
    let blank = Linear::new(terms.map(|(feature, _)| Term::phased(feature, [0.0; 2]))).unwrap();

    let fitted =
        Fit::default().linear(&blank, &relabelled(&run(&quick(1000)), &truth), |_| {}).unwrap();
    for (term, (_, expected)) in fitted.terms().iter().zip(terms) {
        assert!(
            term.weights()
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 0.05),
            "{term:?}"
        );
    }
}

#[test]
fn refining_learns_the_new_labels_and_keeps_what_they_do_not_touch() {
    let earlier = Patterns::from_weights(|_, _| [0.0, 0.125, 0.0, 0.0]);
    let games = run(&quick(300));
    let late = all(&games).filter(|sample| sample.board().empties().count() <= 15);
    let data = relabelled(&late.collect(), &discs());
    let refined = Fit::default().patterns(Some(&earlier), &data, |_| {}).unwrap();

    let error = |patterns| data.validate(patterns, 0..=15).mean_error();
    assert!(error(&refined) < error(&earlier) / 2.0);
    assert_eq!(refined.score(&Board::START), earlier.score(&Board::START));
    assert_ne!(refined.score(&Board::START), Score::ZERO);
}

#[test]
fn patterns_learn_a_known_function_of_unseen_games() {
    let truth =
        Linear::new([Term::new(Builtin::Corners, 6.0), Term::new(Builtin::Mobility, 1.0)]).unwrap();
    let data = relabelled(&run(&quick(3000)), &truth);
    let before = data.validate(&Patterns::from_weights(|_, _| [0.0; 4]), 0..=60).mean_error();
    let after =
        data.validate(&Fit::default().patterns(None, &data, |_| {}).unwrap(), 0..=60).mean_error();
    assert!(after < before / 6.0, "{before} {after}");
}

#[test]
fn a_killed_fit_resumes_to_the_same_weights() {
    let (data, folder) = (run(&quick(300)), tempdir().unwrap());
    let expected = Fit::default().linear(&Linear::classic(), &data, |_| {}).unwrap().to_toml();

    let fit = Fit::default().with_checkpoint(folder.path().join("checkpoint"));
    let killed = || {
        fit.linear(&Linear::classic(), &data, |progress| {
            assert!(progress.done() < progress.total() * 2 / 3)
        })
    };
    assert!(panic::catch_unwind(AssertUnwindSafe(killed)).is_err());

    let resumed = fit.linear(&Linear::classic(), &data, |progress| {
        assert!(progress.done() > progress.total() / 2)
    });
    assert_eq!(resumed.unwrap().to_toml(), expected);
    assert!(matches!(
        fit.linear(&discs(), &data, |_| {}),
        Err(TrainError::File(FileError::OtherSettings { .. }))
    ));
}

#[test]
fn the_longest_jobs_begin_at_once() {
    let (data, folder) = (run(&quick(10)), tempdir().unwrap());
    let stop = |progress: Progress| panic::resume_unwind(Box::new(progress.total()));
    let first_total = |job: &dyn Fn()| {
        *panic::catch_unwind(AssertUnwindSafe(job)).unwrap_err().downcast::<u64>().unwrap()
    };

    let self_play = quick(u64::MAX).with_threads(1);
    assert_eq!(first_total(&|| drop(self_play.run(any(discs()), folder.path(), stop))), u64::MAX);
    let fit = Fit::default().with_epochs(u32::MAX);
    assert_eq!(
        first_total(&|| drop(fit.linear(&discs(), &data, stop))),
        (data.training().len() as u64) << 32
    );
}

#[test]
fn a_small_run_beats_the_evaluator_that_it_started_from() {
    let (data, folder) = (run(&quick(4000)), tempdir().unwrap());
    let patterns = Fit::default().patterns(None, &data, |_| {}).unwrap();
    let calibration = Calibration::new(200).with_depth(4).with_exact_from(13).with_threads(2);
    let model = calibration.run(any(patterns.clone()), &data, folder.path(), |_| {}).unwrap();
    assert!(
        Score::ZERO < model.deviation(30, 2, 4)
            && model.deviation(30, 2, 4) < model.deviation(13, 1, 13)
    );

    let mut pupil = Searcher::new(any(patterns.with_error_model(Some(model)))).unwrap();
    let mut teacher = Searcher::new(any(discs())).unwrap();
    let limits = Limits::default().with_depth(3);
    let starts = data
        .held_out()
        .iter()
        .map(|sample| sample.board())
        .filter(|board| board.empties().count() == 48);
    let games = Vec::from_iter(starts.take(25).flat_map(|start| [(start, true), (start, false)]));
    let wins = games.iter().filter(|&&(mut board, mut pupil_moves)| {
        while !board.is_over() {
            let report = if pupil_moves {
                pupil.search(board, &limits)
            } else {
                teacher.search(board, &limits)
            };
            (board, pupil_moves) = (board.play(report.best_move().unwrap()).unwrap(), !pupil_moves);
        }
        board.final_score().get() * if pupil_moves { 1 } else { -1 } > 0
    });
    assert_eq!(games.len(), 50);
    assert!(wins.count() >= 40);
}

#[test]
fn a_calibration_makes_up_for_missing_positions() {
    let calibration = Calibration::new(200).with_depth(4).with_exact_from(13);
    let deviation = |data: &Dataset| {
        let model = calibration.run(any(Linear::fitted()), data, tempdir().unwrap().path(), |_| {});
        model.unwrap().deviation(30, 2, 4).discs()
    };
    let ratio = deviation(&Dataset::default()) / deviation(&run(&quick(1000)));
    assert!((0.67..1.5).contains(&ratio), "{ratio}");
}
