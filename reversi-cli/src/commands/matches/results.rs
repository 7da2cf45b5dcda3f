use serde::Serialize;

use super::verdict_text;
use crate::arena::{Elo, Sprt, Tally};

/// One player's results, which serialise with the fields of `reversi match --json`.
///
/// To read them in Rust, use the [`Tally`]. JSON has no infinity, so an open end of an interval is `null`.
#[derive(Clone, Debug, Serialize)]
pub struct Standing<'a> {
    player: &'a str,
    opponent: Option<&'a str>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    share: Option<f64>,
    elo: Option<f64>,
    elo_error: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    pairs: [u64; 5],
    margin: Option<f64>,
    seconds: [f64; 2],
    longest_move: [f64; 2],
    forfeits: [u64; 2],
    games_with_pass: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
}

#[derive(Clone, Debug, Serialize)]
struct Test {
    verdict: &'static str,
    llr: f64,
    bounds: [f64; 2],
}

impl<'a> Standing<'a> {
    pub(super) fn new(
        player: &'a str,
        opponent: Option<&'a str>,
        tally: &Tally,
        sprt: Option<&Sprt>,
    ) -> Standing<'a> {
        let (elo, thinking) = (tally.pairs().elo(), [tally.thinking(), tally.opponent_thinking()]);
        Standing {
            player,
            opponent,
            games: tally.games(),
            wins: tally.wins(),
            draws: tally.draws(),
            losses: tally.losses(),
            share: tally.share(),
            elo: elo.map(Elo::estimate),
            elo_error: elo.map(Elo::error),
            elo_low: elo.map(Elo::low),
            elo_high: elo.map(Elo::high),
            pairs: tally.pairs().counts(),
            margin: tally.mean_margin(),
            seconds: thinking.map(|side| side.total().as_secs_f64()),
            longest_move: thinking.map(|side| side.longest().as_secs_f64()),
            forfeits: [tally.forfeits(), tally.opponent_forfeits()],
            games_with_pass: tally.games_with_pass(),
            sprt: sprt.map(|sprt| Test {
                verdict: verdict_text(sprt, tally),
                llr: sprt.log_likelihood_ratio(tally.pairs()),
                bounds: sprt.bounds(),
            }),
        }
    }
}
