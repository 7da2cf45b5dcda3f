//! Elo, its interval and the SPRT, against known values and simulated matches.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use reversi_core::Game;
use reversi_lab::arena::{Arena, Entrant, Pairs, Sprt, Verdict};
use reversi_search::player::Random;

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn elo_of(share: f64) -> f64 {
    -400.0 * (1.0 / share - 1.0).log10()
}

/// The expected values come from maximising the multinomial likelihood over
/// all five probabilities with a general optimiser, SciPy's SLSQP.
#[test]
fn known_tallies_give_known_intervals_and_ratios() {
    let sprt = Sprt::new(0.0, 10.0).unwrap();
    for (counts, [estimate, low, high], ratio) in [
        ([10, 0, 30, 0, 60], [190.85, 130.99, 253.47], 2.0055),
        ([5, 10, 20, 10, 5], [0.0, -53.64, 53.64], -0.0689),
        ([3, 7, 21, 12, 7], [45.42, -6.87, 98.41], 0.5642),
        ([0, 0, 6, 1, 3], [126.97, 20.19, 263.69], 0.2837),
        ([120, 340, 900, 410, 150], [11.77, 4.19, 19.35], 4.5178),
    ] {
        let elo = Pairs::new(counts).elo().unwrap();
        assert_near(elo.estimate(), estimate, 0.01);
        assert_near(elo.low(), low, 0.01);
        assert_near(elo.high(), high, 0.01);
        assert_near(elo.error(), (high - low) / 2.0, 0.01);
        assert_near(sprt.log_likelihood_ratio(Pairs::new(counts)), ratio, 0.001);
    }
}

#[test]
fn a_long_match_has_the_textbook_interval() {
    // The share is 0.6, and that of one pair has a variance of 0.45 - 0.36.
    let elo = Pairs::new([1000, 0, 6000, 0, 3000]).elo().unwrap();
    let error = 1.96 * (0.09f64 / 10_000.0).sqrt();
    assert_near(elo.low(), elo_of(0.6 - error), 0.05);
    assert_near(elo.high(), elo_of(0.6 + error), 0.05);
}

#[test]
fn uniform_results_leave_room_for_doubt() {
    assert_eq!(Pairs::default().elo(), None);

    // Ten like pairs stay plausible while each has this chance.
    let chance = (-3.8415f64 / 2.0 / 10.0).exp();
    let sweep = Pairs::new([0, 0, 0, 0, 10]).elo().unwrap();
    assert_near(sweep.low(), elo_of(chance), 0.01);
    assert_near(sweep.estimate(), elo_of(19.5 / 20.0), 0.01);
    assert_near(sweep.error(), sweep.estimate() - sweep.low(), 0.0);
    assert_eq!(sweep.high(), f64::INFINITY);

    let rout = Pairs::new([10, 0, 0, 0, 0]).elo().unwrap();
    assert_eq!(rout.low(), f64::NEG_INFINITY);
    assert_near(rout.error(), sweep.error(), 0.01);

    let level = Pairs::new([0, 0, 10, 0, 0]).elo().unwrap();
    assert_near(level.low(), elo_of(chance / 2.0), 0.01);
    assert_near(level.high(), -level.low(), 0.01);
}

#[test]
fn the_interval_covers_zero_in_95_percent_of_matches_between_equals() {
    let entrants = ["a", "b"].map(|name| Entrant::new(name, || Ok(Random::default())));
    let arena = Arena::new(entrants).unwrap().with_pairs(50);
    let covers = |&seed: &u64| {
        let results = arena.clone().with_seed(seed).run([Game::new()]).unwrap();
        let elo = results.between(0, 1).pairs().elo().unwrap();
        elo.low() < 0.0 && 0.0 < elo.high()
    };
    let covered = (0..1000).filter(covers).count();
    println!("{covered} of 1000 intervals cover zero");
    // Three standard deviations either way.
    assert!((929..=971).contains(&covered));
}

#[test]
fn the_sprt_errs_about_as_often_as_it_promises() {
    let (sprt, mut rng) = (Sprt::new(0.0, 70.44).unwrap(), Pcg64Mcg::seed_from_u64(1));
    assert_near(sprt.bounds()[1], 19f64.ln(), 1e-9);
    for (share, error) in [(0.5, Verdict::Passed), (0.6, Verdict::Failed)] {
        let mut test = || {
            let mut counts = [0; 5];
            loop {
                counts[2 * (0..2).filter(|_| rng.random_bool(share)).count()] += 1;
                if let Some(verdict) = sprt.verdict(Pairs::new(counts)) {
                    return verdict;
                }
            }
        };
        let errors = (0..1000).filter(|_| test() == error).count();
        println!("{errors} wrong verdicts in 1000 at a share of {share}");
        assert!((20..=70).contains(&errors));
    }
}

#[test]
fn a_senseless_sprt_is_refused() {
    for text in ["", "5", "5,5", "10,0", "nan,5", "0,inf", "0,5,10"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
    let sprt: Sprt = "-5, 0".parse().unwrap();
    assert!(sprt.clone().with_error_rates(0.0, 0.1).is_err());
    assert!(sprt.with_error_rates(0.1, f64::NAN).is_err());
}
