//! Proofs against plain solves, with guesses that are wrong and folders that are mistreated.

use std::{collections::HashSet, fs, sync::Barrier, thread};

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64;
use reversi_core::{Board, Evaluator, Game, Position, Score};
use reversi_eval::Network;
use reversi_lab::proof::{Proof, ProofError, ProofJob};
use reversi_search::{Searcher, Solver};
use tempfile::tempdir;

use crate::support::{any, classic, finish_proof};

/// It is sure of scores that mean nothing, so most guesses are wrong.
struct Deluded;

impl Evaluator for Deluded {
    type State = ();

    fn state(&self, _: &Board) {}

    fn evaluate(&self, (): &(), board: &Board) -> Score {
        Score::from_fixed((board.mover().0 % 41) as i32 - 20, 1)
    }

    fn deviation(&self, _: u32, _: u32, _: u32) -> Option<Score> {
        Some(Score::from_discs(1.0))
    }
}

fn random_position(empties: u32, rng: &mut Pcg64) -> Position {
    let mut game = Game::new();
    while let Some(played) =
        game.board().legal_moves().choose(rng).filter(|_| game.board().empties().count() > empties)
    {
        game.play(played).unwrap();
    }
    game.position()
}

#[test]
fn every_standing_is_true_and_the_last_is_exact_whatever_is_guessed_or_skipped() {
    let mut rng = Pcg64::seed_from_u64(1);
    let (mut searcher, mut unguided) = (Searcher::new(Deluded).unwrap(), Solver::new().unwrap());
    let mut most_rounds = 0;
    for empties in [0, 1, 2, 3, 6, 12, 15, 16, 17, 18, 19] {
        let (position, folder) = (random_position(empties, &mut rng), tempdir().unwrap());
        let mut truth = |board| Solver::new().unwrap().solve(board).exact_score().unwrap();
        let score = truth(position.board());
        let (proof, mut done) = (Proof::start(&folder, position).unwrap(), HashSet::new());
        for round in 0.. {
            let proof = proof.clone().with_workers([1, 1, 20, 256][rng.random_range(0..4)]);
            let jobs = proof.next_round(&mut searcher).unwrap().jobs;
            let standing = proof.standing().unwrap();
            assert!((standing.lower..=standing.upper).contains(&score), "{position}");
            assert_eq!(
                (standing.is_exact(), standing.jobs),
                (jobs.is_empty(), done.len() as u64),
                "{position}"
            );
            if jobs.is_empty() {
                let after = standing.best_move.map(|best| position.board().play(best).unwrap());
                assert_eq!(after.map(&mut truth), (!position.board().is_over()).then_some(-score));
                most_rounds = most_rounds.max(round);
                break;
            }
            for job in Vec::from_iter(jobs.into_iter().filter(|_| rng.random_bool(0.9))) {
                assert!(done.insert(job), "{job} came twice");
                if rng.random_bool(0.7) {
                    proof.run(job, searcher.solver()).unwrap();
                } else {
                    proof.run(job, &mut unguided).unwrap();
                }
            }
        }
    }
    assert!(most_rounds > 3);
}

#[test]
fn the_guesses_are_jobs_and_prove_nothing() {
    let (position, folder) =
        (random_position(20, &mut Pcg64::seed_from_u64(6)), tempdir().unwrap());
    let mut searcher = Searcher::new(any(Network::bundled())).unwrap();
    let proof = Proof::start(&folder, position).unwrap();
    let guesses = proof.next_round(&mut searcher).unwrap().jobs;
    assert_eq!(proof.standing().unwrap().planning_nodes, 1);

    guesses.iter().for_each(|&job| proof.run(job, searcher.solver()).unwrap());
    let standing = proof.standing().unwrap();
    assert_eq!((standing.lower.get(), standing.upper.get()), (-64, 64));
    assert!(standing.jobs == guesses.len() as u64 && standing.jobs > 1);

    finish_proof(&proof, &mut searcher);
    let standing = proof.standing().unwrap();
    let score = Solver::new().unwrap().solve(position.board()).exact_score().unwrap();
    assert_eq!((standing.lower, standing.upper), (score, score));
    assert!(standing.planning_nodes < standing.nodes / 100);
}

#[test]
fn the_folder_remembers_the_workers_and_more_of_them_get_more_jobs() {
    let (position, folder) =
        (random_position(28, &mut Pcg64::seed_from_u64(7)), tempdir().unwrap());
    let mut searcher = Searcher::new(any(Network::bundled())).unwrap();
    let proof = Proof::start(&folder, position).unwrap();
    // With so many workers, the guesses of the first round are small.
    for job in proof.clone().with_workers(100_000).next_round(&mut searcher).unwrap().jobs {
        proof.run(job, searcher.solver()).unwrap();
    }
    let plan = fs::read(folder.path().join("plan")).unwrap();
    let mut next = |proof: Proof| {
        fs::write(folder.path().join("plan"), &plan).unwrap();
        let jobs = proof.next_round(&mut searcher).unwrap().jobs;
        let again = Proof::open(&folder).unwrap().next_round(&mut searcher).unwrap().jobs;
        assert_eq!(jobs, again);
        jobs
    };
    let [few, many] = [1, 100_000].map(|workers| next(proof.clone().with_workers(workers)));
    assert!(few.len() < many.len(), "{} and {}", few.len(), many.len());
    assert_eq!(next(proof), many);
}

#[test]
fn damaged_files_are_named_and_made_up_for() {
    let (position, folder) =
        (random_position(12, &mut Pcg64::seed_from_u64(2)), tempdir().unwrap());
    let (mut searcher, mut solver) = (Searcher::new(classic()).unwrap(), Solver::new().unwrap());
    let proof = Proof::start(&folder, position).unwrap();
    let rounds = finish_proof(&proof, &mut searcher);
    let jobs = rounds.last().unwrap();
    jobs.iter().for_each(|&job| proof.run(job, &mut solver).unwrap());
    let complete = proof.standing().unwrap();
    assert_eq!((complete.is_exact(), complete.jobs), (true, rounds.concat().len() as u64));

    let (plan, result) =
        (folder.path().join("plan"), folder.path().join("results").join(jobs[0].to_string()));
    for (path, again) in [(plan, &jobs[..0]), (result, &jobs[..1])] {
        // A file is cut short, or has a wrong byte in its magic, its version or its body.
        let damages: [fn(&mut Vec<u8>); 6] = [
            |bytes| bytes.truncate(bytes.len() - 1),
            |bytes| bytes.truncate(3),
            |bytes| bytes.clear(),
            |bytes| bytes[0] ^= 1,
            |bytes| bytes[8] = 7,
            |bytes| bytes[50] ^= 1,
        ];
        for damage in damages {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(&path, bytes).unwrap();
            let standing = proof.standing().unwrap();
            assert!(!standing.is_exact() && standing.damaged == [path.clone()]);
            let round = proof.next_round(&mut searcher).unwrap();
            assert_eq!((&round.jobs[..], round.damaged), (again, vec![path.clone()]));
            again.iter().for_each(|&job| proof.run(job, &mut solver).unwrap());
            assert_eq!(proof.standing().unwrap().score(), complete.score());
        }
    }
}

#[test]
fn a_file_of_the_users_own_is_refused_and_kept() {
    let position = random_position(8, &mut Pcg64::seed_from_u64(4));
    for (name, text) in [("plan", "Monday: f5"), ("plan", ""), ("position", "f5d6")] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        assert!(matches!(Proof::start(&folder, position), Err(ProofError::ForeignFile { .. })));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    let folder = tempdir().unwrap();
    let proof = Proof::start(&folder, position).unwrap();
    fs::write(folder.path().join("plan"), "x").unwrap();
    let round = proof.next_round(&mut Searcher::new(classic()).unwrap());
    assert!(matches!(round, Err(ProofError::ForeignFile { .. })));
    assert_eq!(fs::read(folder.path().join("plan")).unwrap(), b"x");
}

#[test]
fn of_proofs_that_begin_at_once_only_one_gets_the_folder() {
    let mut rng = Pcg64::seed_from_u64(5);
    for _ in 0..10 {
        let (folder, barrier) = (&tempdir().unwrap(), &Barrier::new(3));
        let positions = [20, 21, 22].map(|empties| random_position(empties, &mut rng));
        let starts = thread::scope(|scope| {
            let start = |position| {
                scope.spawn(move || {
                    barrier.wait();
                    Proof::start(folder, position)
                })
            };
            positions.map(start).map(|thread| thread.join().unwrap())
        });
        let kept = Proof::open(folder).unwrap().position();
        for (position, start) in positions.into_iter().zip(starts) {
            match start {
                Ok(_) => assert_eq!(position, kept),
                Err(error) => assert!(matches!(error, ProofError::OtherPosition { .. }), "{error}"),
            }
        }
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}

#[test]
fn a_folder_takes_only_its_own_position_and_jobs() {
    let (position, folder) = (random_position(8, &mut Pcg64::seed_from_u64(3)), tempdir().unwrap());
    assert!(matches!(Proof::open(&folder), Err(ProofError::NotBegun { .. })));
    Proof::start(&folder, position).unwrap();
    assert!(matches!(
        Proof::start(&folder, Position::START),
        Err(ProofError::OtherPosition { .. })
    ));

    let proof = Proof::start(&folder, position).unwrap();
    let foreign: ProofJob = "00000008100000000000001008000000+2\r\n".parse().unwrap();
    assert!(matches!(
        proof.run(foreign, &mut Solver::new().unwrap()),
        Err(ProofError::UnknownJob { .. })
    ));
    assert!(
        ["", "../position", "00000008100000000000001008000000+3"]
            .iter()
            .all(|name| name.parse::<ProofJob>().is_err())
    );
}
