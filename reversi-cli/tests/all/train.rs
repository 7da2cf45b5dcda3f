//! `reversi train`, with real shards and real kills.

use std::{collections::BTreeMap, fs, process::Command, thread, time::Duration};

use crate::support::{command_in, run_in, succeed};
use tempfile::{TempDir, tempdir};

const GENERATE: &str = "train generate --games 3500 --depth 1 --exact 6 --eval discs --threads 1";

/// The finished files of a data folder, by name.
fn samples(folder: &TempDir, name: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path().join(name)).into_iter().flatten().map(Result::unwrap);
    let named = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    let finished = named.filter(|(name, _)| name.ends_with(".samples"));
    finished.map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_the_games_over_shards() {
    let folder = tempdir().unwrap();
    let mut parallel = Command::new("parallel");
    parallel.current_dir(&folder).args(["--quote", env!("CARGO_BIN_EXE_reversi")]);
    parallel.args(format!("{GENERATE} --out shards --shard {{}}/3 ::: 1 2 3").split(' '));
    assert!(parallel.output().unwrap().status.success());
    succeed(&folder, &format!("{GENERATE} --out whole"));
    assert_eq!(samples(&folder, "whole").len(), 4);
    assert!(samples(&folder, "shards") == samples(&folder, "whole"));
}

#[test]
fn a_killed_run_resumes_with_nothing_lost_or_counted_twice() {
    let folder = tempdir().unwrap();
    let endless = GENERATE.replace("3500", "1000000000");
    let mut child = command_in(&folder, &format!("{endless} --out killed")).spawn().unwrap();
    while samples(&folder, "killed").is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let games = 1000 * (samples(&folder, "killed").len() + 2);
    let longer = GENERATE.replace("3500", &games.to_string());
    succeed(&folder, &format!("{longer} --out killed"));
    succeed(&folder, &format!("{longer} --out whole"));
    assert!(samples(&folder, "killed") == samples(&folder, "whole"));
}

#[test]
fn the_steps_give_evaluators_that_the_other_commands_use() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("{GENERATE} --out data"));
    succeed(&folder, "train fit --out small.toml --linear classic data");
    succeed(&folder, "train fit --out new.weights --epochs 1 --no-calibration data");
    succeed(
        &folder,
        "train calibrate --weights new.weights --positions 100 --depth 4 --exact 12 data",
    );

    let total_error = |evaluator: &str| -> f64 {
        let stages = run_in(&folder, &format!("train validate --eval {evaluator} data --json"));
        stages.json().iter().map(|stage| stage["error"].as_f64().unwrap()).sum()
    };
    assert!(total_error("small.toml") < total_error("discs"));
    assert!(total_error("new.weights") < total_error("discs"));

    let nodes = |selectivity: &str| {
        let line = format!("search --eval new.weights --depth 8 --threads 1 --json {selectivity}");
        run_in(&folder, &line).json()[0]["nodes"].as_u64().unwrap()
    };
    // Without the error model, selectivity would change nothing.
    assert_ne!(nodes("--selectivity 5"), nodes("--selectivity off"));
}

#[test]
fn a_network_can_be_calibrated_apart_from_its_fit() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("{GENERATE} --out data"));
    succeed(&folder, "train fit --out new.weights --network --epochs 1 --no-calibration data");
    let nodes = |selectivity: &str| {
        let line = format!(
            "search --eval new.weights --depth 7 --threads 1 --json --selectivity {selectivity}"
        );
        run_in(&folder, &line).json()[0]["nodes"].as_u64().unwrap()
    };
    assert_eq!(nodes("5"), nodes("off"));
    succeed(
        &folder,
        "train calibrate --weights new.weights --positions 100 --depth 4 --exact 12 data",
    );
    assert!(nodes("5") < nodes("off"));
    succeed(&folder, "train calibrate --weights new.weights --positions 60 --depth 3 data");

    for (flags, cause) in
        [("--network --from classic", "needs a network"), ("--rate 0.5", "network only")]
    {
        let run = run_in(&folder, &format!("train fit --out other.weights {flags} data"));
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_fit_gives_weights_that_prune_though_its_data_is_scant_and_it_is_killed() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // Only one of these games is held out.
    succeed(&folder, &(GENERATE.replace("3500", "10") + " --out data"));
    succeed(&folder, "train fit --out w --from network --no-calibration data");
    let old = fs::read(path("w")).unwrap();

    // A calibration of the old weights is killed, and then the fit that replaces them.
    let fit = "train fit --out w --from w --epochs 1 data";
    for (line, piece) in [("train calibrate --weights w --depth 7 --threads 1 data", 0), (fit, 9)] {
        let mut child = command_in(&folder, line).spawn().unwrap();
        while !path(&format!("w.calibration/{piece:06}.depths")).exists() {
            assert!(child.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(fs::read(path("w")).unwrap() == old);
    }
    succeed(&folder, fit);
    assert!(!path("w.checkpoint").exists() && !path("w.calibration/000000.depths").exists());

    let nodes = |flags: &str| {
        let line = format!("search f5d6c3 --eval w --depth 10 --threads 1 --json {flags}");
        run_in(&folder, &line).json()[0]["nodes"].as_u64().unwrap()
    };
    assert!(4 * nodes("") < nodes("--selectivity off"));
}

#[test]
fn other_settings_and_damaged_files_are_refused_by_name() {
    let folder = tempdir().unwrap();
    let generate = GENERATE.replace("3500", "10") + " --out data";
    succeed(&folder, &generate);
    let refused = |line: &str| {
        let run = run_in(&folder, line);
        assert!(run.status == Some(1) && run.stderr.contains("000000.samples"), "{}", run.stderr);
    };
    refused(&format!("{generate} --seed 1"));

    let bytes = &samples(&folder, "data")["000000.samples"];
    fs::write(folder.path().join("data/000000.samples"), &bytes[..bytes.len() - 19]).unwrap();
    refused("train fit --out new.weights data");
}
