//! Fitting the network, on runs small enough for a test.

use std::{
    fs,
    panic::{self, AssertUnwindSafe},
    sync::LazyLock,
};

use reversi_eval::{
    Network,
    training::{Shapes, Weights},
};
use reversi_lab::{
    FileError,
    train::{Dataset, Fit, Progress, SelfPlay, TrainError},
};
use tempfile::{TempDir, tempdir};

use crate::support::classic;

fn games(count: u64) -> TempDir {
    let folder = tempdir().unwrap();
    let self_play = SelfPlay::new(count).with_depth(1).with_exact_from(8).with_threads(2);
    self_play.run(classic(), folder.path(), |_| {}).unwrap();
    folder
}

static BLANK: LazyLock<Network> =
    LazyLock::new(|| Network::from_weights(&Weights::zero(&Shapes::default())));

#[test]
fn a_network_learns_to_judge_unseen_games_and_can_be_trained_on() {
    let folder = games(4000);
    let held_out = Dataset::load_held_out([&folder]).unwrap();
    assert_eq!(
        (held_out.training(), held_out.held_out()),
        (&[][..], Dataset::load([&folder]).unwrap().held_out())
    );
    let error = |network: &Network| held_out.validate(network, 0..=20).mean_error();

    let fit = Fit::default().with_epochs(1).with_threads(2);
    let first = fit.network(None, [&folder], |_| {}).unwrap();
    let second = fit.with_seed(1).network(Some(&first), [&folder], |_| {}).unwrap();
    let errors = [&*BLANK, &first, &second].map(error);
    assert!(errors[1] < 0.7 * errors[0] && errors[2] < errors[1], "{errors:?}");
}

#[test]
fn threads_and_kills_do_not_change_a_fit() {
    let folder = games(150);
    let fit = Fit::default().with_epochs(2).with_rate(10.0);
    let expected = fit.network(None, [&folder], |_| {}).unwrap().to_weights();

    let fit = fit.with_threads(3).with_checkpoint(folder.path().join("checkpoint"));
    let kill_at_the_end = |progress: Progress| assert!(progress.done() < progress.total());
    assert!(
        panic::catch_unwind(AssertUnwindSafe(|| fit.network(None, [&folder], kill_at_the_end)))
            .is_err()
    );
    let resumed =
        fit.network(None, [&folder], |progress| assert!(progress.done() > progress.total() / 2));
    assert!(resumed.unwrap().to_weights() == expected);
    assert!(expected.rows() != BLANK.to_weights().rows());

    let other = fit.network(Some(&BLANK), [&folder], |_| {});
    assert!(matches!(other, Err(TrainError::File(FileError::OtherSettings { .. }))));
}

#[test]
fn a_fit_names_bad_data_before_it_begins() {
    let fit = |folder: &TempDir| {
        Fit::default().network(None, [folder], |_| panic!("it began")).unwrap_err()
    };
    // The first game is always held out.
    assert!(matches!(fit(&games(1)), TrainError::TooFewPositions));

    let folder = games(10);
    fs::write(folder.path().join("000001.samples"), "RVSAMPLE").unwrap();
    assert!(fit(&folder).to_string().contains("000001.samples: the file is damaged"));
}

#[test]
fn an_earlier_network_is_refined_gently_by_default() {
    let folder = games(10);
    let fit = Fit::default().with_checkpoint(folder.path().join("checkpoint"));
    fit.network(Some(&BLANK), [&folder], |_| {}).unwrap();
    // Only a fit with the same settings takes the checkpoint for its own.
    let gentle = fit.with_epochs(1).with_rate(0.5);
    gentle.network(Some(&BLANK), [&folder], |_| panic!("no pass is left")).unwrap();
}

#[test]
fn a_network_takes_new_shapes_and_keeps_them() {
    let folder = games(300);
    let shapes: Shapes = "a1b1c1 a1h1 access:a1b2".parse().unwrap();
    let fit = Fit::default().with_rate(10.0);
    let shaped = fit.clone().with_shapes(shapes.clone());
    let first = shaped.network(None, [&folder], |_| {}).unwrap();
    let kept = fit.network(Some(&first), [&folder], |_| {}).unwrap().to_weights();
    assert_eq!(kept.shapes(), &shapes);
    assert!(kept.rows() != first.to_weights().rows());

    let checkpoint = folder.path().join("checkpoint");
    let changed = shaped.with_checkpoint(&checkpoint).network(Some(&BLANK), [&folder], |_| {});
    assert_eq!(changed.unwrap().to_weights().shapes(), &shapes);
    let other = fit.with_shapes("a1b1c1 a1h1 access:a1c3".parse().unwrap());
    let other = other.with_checkpoint(&checkpoint).network(Some(&BLANK), [&folder], |_| {});
    assert!(matches!(other, Err(TrainError::File(FileError::OtherSettings { .. }))));
}
