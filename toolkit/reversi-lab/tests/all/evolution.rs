//! Genetic programming, end to end.

use std::io;

use reversi_core::{Position, Square};
use reversi_eval::{
    Expression,
    expression::{Count, Symbol},
};
use reversi_lab::{
    arena::{Arena, Entrant, random_openings},
    evolve::{Breeding, Evolution, EvolveError, Fitness, Generation, TreePlayer},
};
use reversi_search::player::{Player, PlayerError, Random, Turn};

fn small() -> Evolution {
    Evolution::default().with_population(24).with_generations(5).with_seed(3)
}

fn history(evolution: &Evolution) -> Vec<Generation> {
    let mut generations = Vec::new();
    let last = evolution.run(|generation| {
        generations.push(generation.clone());
        Ok(())
    });
    assert_eq!(generations.last(), Some(&last.unwrap()));
    generations
}

fn random() -> Entrant {
    Entrant::new("random", || Ok(Random::default()))
}

fn share_against_random(tree: &Expression) -> f64 {
    let tree = tree.clone();
    let arena = Arena::new([Entrant::new("tree", move || Ok(TreePlayer(tree.clone()))), random()]);
    let results = arena.unwrap().with_pairs(200).run(random_openings(Position::START, 6, 9));
    results.unwrap().between(0, 1).share().unwrap()
}

#[test]
fn evolution_beats_chance() {
    let evolution = small().with_population(100).with_generations(15);
    let generations = history(&evolution.with_fitness(Fitness::against([(random(), 24)])));
    assert!(generations[14].mean_fitness() < generations[0].mean_fitness());
    assert!(share_against_random(generations[14].best()) > 0.7);
}

#[test]
fn the_seed_decides_and_the_threads_do_not() {
    assert_eq!(history(&small()), history(&small().with_threads(3)));
    assert_ne!(history(&small()), history(&small().with_seed(4)));
}

#[test]
fn a_resumed_run_goes_on_as_if_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let saved = small().with_checkpoint(folder.path().join("run"));
    let stop = |generation: &Generation| match generation.number() {
        2 => Err(io::Error::other("stop")),
        _ => Ok(()),
    };
    assert!(matches!(saved.run(stop), Err(EvolveError::Handler(_))));
    assert_eq!(history(&saved), history(&small())[2..]);

    let other = saved.with_breeding(Breeding::default().with_elites(0)).run(|_| Ok(()));
    assert!(other.unwrap_err().to_string().contains("other settings"));
}

#[test]
fn breeding_keeps_to_its_limits_and_its_elites() {
    let is_extra =
        |symbol: &Symbol| matches!(symbol, Symbol::Count(_, Count::Mobility | Count::Stable));
    for (max_size, extras) in [(1, false), (12, false), (30, true)] {
        let breeding = Breeding::default()
            .with_max_size(max_size)
            .with_mutation(0.5)
            .with_mobility_and_stability(extras);
        let generations = history(&small().with_breeding(breeding));
        let trees =
            || generations.iter().flat_map(Generation::trees).map(|(tree, _)| tree.symbols());
        assert!(trees().all(|symbols| symbols.len() <= max_size));
        assert_eq!(trees().flatten().any(is_extra), extras);
        for pair in generations.windows(2) {
            assert!(pair[1].trees().iter().any(|(tree, _)| tree == pair[0].best()));
        }
    }
}

#[test]
fn a_faulty_opponent_ends_the_run_by_name() {
    struct Stubborn;

    impl Player for Stubborn {
        fn choose(&mut self, _: &Turn<'_>) -> Result<Square, PlayerError> {
            Ok(Square::D4)
        }
    }

    let run = |games| {
        small()
            .with_fitness(Fitness::against([(Entrant::new("stubborn", || Ok(Stubborn)), games)]))
            .run(|_| Ok(()))
    };
    assert_eq!(
        run(1).unwrap_err().to_string(),
        "opponent stubborn: d4 is illegal: the square is taken"
    );
    assert!(matches!(run(0), Err(EvolveError::NoGames)));
}
