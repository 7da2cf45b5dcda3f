//! A file of each format, in each of its versions. Users have such files, so these must always open
//! and mean the same. Never make them afresh: a new version of a format adds files beside them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use reversi_core::{Evaluator, Game};
use reversi_eval::{AnyEvaluator, Calibrated, ErrorModel, Linear};
use reversi_lab::{
    evolve::Evolution,
    proof::Proof,
    train::{Calibration, Dataset, Fit, SelfPlay},
};
use reversi_search::{Searcher, Solver, book::Book};
use tempfile::{TempDir, tempdir};

use crate::support::{any, classic, finish_proof};

fn golden(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "golden", name].iter().collect()
}

/// A folder with a copy of the file, for runs that may write to it.
fn copy_of(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(golden(name), folder.path().join(name)).unwrap();
    folder
}

fn linear() -> Linear {
    Linear::load(golden("linear.toml")).unwrap()
}

fn samples() -> Dataset {
    Dataset::load([golden("")]).unwrap()
}

/// In 1/100 disc, at every fifth move of a game.
fn scores(evaluator: &impl Evaluator) -> Vec<i32> {
    let game: Game =
        "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6"
            .parse()
            .unwrap();
    game.positions()
        .step_by(5)
        .map(|position| evaluator.score(&position.board()).to_fixed(100))
        .collect()
}

#[test]
fn evaluators_score_as_they_did() {
    let load = |name| AnyEvaluator::load(golden(name)).unwrap();
    assert_eq!(scores(&load("linear.toml")), [-50, -131, 63, 456, 558, -215, -163, 160, 229]);
    assert_eq!(scores(&load("player.tree")), [100, 200, 133, 111, 71, -132, -22, 42, -83]);
    // Its weights cycle through 61 values, so another order of the classes would show.
    let patterns = load("patterns.weights");
    assert_eq!(scores(&patterns), [-210, -933, -425, -1132, -437, -912, -1233, 196, 1483]);
    assert_eq!(patterns.deviation(30, 2, 6).unwrap().to_fixed(100), 117);
}

#[test]
fn the_network_scores_as_it_did() {
    // Its weights cycle through 61 values, so another order of the rows would show.
    let network = AnyEvaluator::load(golden("network.weights")).unwrap();
    assert_eq!(scores(&network), [273, 232, 143, 226, 262, 252, 99, 53, 301]);
    assert_eq!(network.deviation(30, 2, 6).unwrap().to_fixed(100), 117);
}

#[test]
fn a_network_with_its_own_shapes_scores_as_it_did() {
    // It has shapes of both kinds, with and without symmetry.
    let network = AnyEvaluator::load(golden("network-2.weights")).unwrap();
    assert_eq!(scores(&network), [67, 40, 448, 611, -474, -176, 897, 93, -44]);
}

#[test]
fn an_error_model_corrects_as_it_did() {
    let calibrated = Calibrated::new(linear(), ErrorModel::load(golden("model.errors")).unwrap());
    assert_eq!(scores(&calibrated), [128, -79, 191, 417, 623, -162, 14, 212, 422]);
    assert_eq!(calibrated.deviation(30, 2, 6).unwrap().to_fixed(100), 117);
}

#[test]
fn a_fit_of_a_network_resumes() {
    // The checkpoint takes 49 MB, so it is kept compressed.
    let compressed = fs::read(golden("network.checkpoint.deflate")).unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    fs::write(&path, miniz_oxide::inflate::decompress_to_vec(&compressed).unwrap()).unwrap();
    let fit = Fit::default().with_epochs(1).with_checkpoint(path);
    let fitted = fit.network(None, [golden("")], |_| panic!("no pass is left")).unwrap();
    assert_eq!(scores(&fitted), [593, 170, 487, 422, 406, 207, 1036, 1222, 598]);
}

#[test]
fn the_book_has_its_moves() {
    let book = Book::load(golden("openings.book")).unwrap();
    assert!(book.check().is_empty());
    let moves = book.moves("f5".parse::<Game>().unwrap().board());
    let described = moves.iter().map(|entry| {
        let (value, depth, games) =
            (entry.value().to_fixed(100), entry.depth(), entry.games().unwrap_or(0));
        format!("{} {value} {depth} {games} {}", entry.square(), entry.leaves_book())
    });
    assert_eq!(
        Vec::from_iter(described),
        ["d6 -23 4 3 false", "f6 -107 4 1 false", "f4 -172 3 0 true"]
    );
    assert_eq!(book.len(), 16);
}

#[test]
fn its_copies_for_other_programs_have_them_in_whole_discs() {
    for name in ["edax.dat", "egaroucid.egbk3"] {
        let book = Book::load(golden(name)).unwrap();
        let moves = book.moves("f5".parse::<Game>().unwrap().board());
        let described =
            moves.iter().map(|it| format!("{} {}", it.square(), it.value().to_fixed(1)));
        assert_eq!(Vec::from_iter(described), ["d6 0", "f6 -1", "f4 -2"]);
        assert_eq!((book.len(), book.check()), (16, vec![]));
    }
}

#[test]
fn samples_keep_their_boards_and_labels() {
    let data = samples();
    assert_eq!((data.training().len(), data.held_out().len()), (1212, 28));
    let labels = data.training().iter().map(|sample| sample.label().to_fixed(100));
    assert_eq!(labels.sum::<i32>(), 377_280);
    let first = data.training()[0].board();
    assert_eq!(
        (first.mover().0, first.opponent().0),
        (0x0703_150f_0503_3f3f, 0x0804_6af0_fafc_c0c0)
    );
}

#[test]
fn self_play_takes_its_saved_games_for_its_own() {
    let folder = copy_of("000000.samples");
    // The file has more games than this, so playing them again would change it.
    let self_play = SelfPlay::new(1).with_depth(1).with_exact_from(8).with_keep_one_in(8);
    self_play.run(any(linear()), folder.path(), |_| {}).unwrap();
    assert_eq!(Dataset::load([&folder]).unwrap(), samples());
}

#[test]
fn a_fit_resumes() {
    let folder = copy_of("fit.checkpoint");
    let fit = Fit::default().with_epochs(2).with_checkpoint(folder.path().join("fit.checkpoint"));
    let fitted = fit.linear(&linear(), &samples(), |_| panic!("no pass is left")).unwrap();
    assert_eq!(scores(&fitted), [8, 101, 209, 209, 476, -58, 113, 617, 105]);
}

#[test]
fn a_calibration_resumes() {
    let folder = copy_of("000000.depths");
    let calibration = Calibration::new(20).with_depth(4).with_exact_from(14);
    let model = calibration.run(any(linear()), &samples(), folder.path(), |_| {}).unwrap();
    assert_eq!(model.deviation(30, 2, 4).to_fixed(10), 10);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_evolution_resumes() {
    let folder = copy_of("evolve.checkpoint");
    let evolution = Evolution::default().with_population(8).with_generations(2);
    let last = evolution
        .with_checkpoint(folder.path().join("evolve.checkpoint"))
        .run(|_| panic!("no generation is left"))
        .unwrap();
    assert_eq!((last.number(), last.trees().len()), (2, 8));
    assert_eq!(last.best_fitness(), 326.569_444_444_444_46);
    assert!(last.best().to_string().starts_with("(- (- (* (+ black_near_corners black) "));
}

#[test]
fn a_proof_keeps_its_results() {
    let standing = Proof::open(golden("proof")).unwrap().standing().unwrap();
    assert!(standing.is_exact() && standing.damaged.is_empty());
    let best = standing.best_move.unwrap().to_string();
    assert_eq!((standing.lower.get(), &*best, standing.jobs), (0, "b7", 6));
}

fn copy_of_proof(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("results")).unwrap();
    let results = fs::read_dir(golden(name).join("results")).unwrap();
    let results = results.map(|entry| Path::new("results").join(entry.unwrap().file_name()));
    for file in results.chain(["plan".into(), "position".into()]) {
        fs::copy(golden(name).join(&file), folder.path().join(&file)).unwrap();
    }
    folder
}

fn guesses_in(proof: &Path) -> serde_json::Value {
    let plan = fs::read(proof.join("plan")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&plan[40..]).unwrap()["guesses"].take()
}

/// The plan of the first holds its guesses, and the results of the second hold theirs.
#[test]
fn an_unfinished_proof_goes_on() {
    let mut searcher = Searcher::new(classic()).unwrap();
    // Four jobs of the first have not been run, but a stored result answers one of them.
    for (name, done, left) in [("proof-unfinished", 5, 3), ("proof-guessed", 12, 9)] {
        for workers in [None, Some(256)] {
            let folder = copy_of_proof(name);
            let proof = Proof::open(&folder).unwrap();
            let before = proof.standing().unwrap();
            assert!(before.jobs == done && !before.is_exact() && before.damaged.is_empty());

            let proof = workers.into_iter().fold(proof, Proof::with_workers);
            let rounds = finish_proof(&proof, &mut searcher);
            assert!(workers.is_some() || rounds[0].len() == left, "{name}");
            let after = proof.standing().unwrap();
            assert_eq!(guesses_in(folder.path()), guesses_in(&golden(name)), "{name}");
            // No stored job is run again, and the stored guesses spare those of the root.
            assert_eq!(after.jobs, done + rounds.concat().len() as u64, "{name}");
            let board = proof.position().board();
            let root = format!("{:016x}", board.canonical().0.mover().0);
            assert!(rounds[0].iter().all(|job| !job.to_string().starts_with(&root)), "{name}");

            let solve = |board| Solver::new().unwrap().solve(board).exact_score().unwrap();
            assert_eq!((after.lower, after.upper), (solve(board), solve(board)), "{name}");
            assert_eq!(solve(board.play(after.best_move.unwrap()).unwrap()), -after.lower);
        }
    }
}
