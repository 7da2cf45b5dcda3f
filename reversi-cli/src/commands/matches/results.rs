//! The results of a match, as text and as JSON.

use std::io;

use reversi_core::Rules;
use reversi_formats::text::printable;
use reversi_lab::arena::{Elo, GameRecord, Results, Sprt, Tally, Verdict};
use serde::Serialize;
use serde_json::json;

use crate::output::{self, OutputArgs};

pub(super) fn print(results: &Results, sprt: Option<&Sprt>, form: &OutputArgs) -> io::Result<()> {
    if let repeats @ 1.. = results.repeated_pairs() {
        output::warn(format_args!(
            "{repeats} pairs repeat earlier ones move for move, so the intervals are too narrow; \
             use more openings"
        ));
    }
    if !form.json {
        return output::print(results.scoreboard(sprt));
    }
    let names = results.names();
    for [player, opponent] in results.pairings() {
        let tally = results.between(player, opponent);
        output::print(json!(TallyRow::new(&names[player], Some(&names[opponent]), &tally, sprt)))?;
    }
    if names.len() > 2 {
        for (player, tally) in results.standings() {
            output::print(json!(TallyRow::new(&names[player], None, &tally, None)))?;
        }
    }
    Ok(())
}

/// A few words on a match in progress: the SPRT, or else the score. A round robin has none.
pub(super) fn headline(results: &Results, sprt: Option<&Sprt>) -> String {
    let tally = results.between(0, 1);
    match sprt {
        _ if results.names().len() > 2 => String::new(),
        Some(sprt) => {
            let SprtRow { verdict, llr, bounds: [fail, pass] } = SprtRow::new(sprt, &tally);
            format!("{verdict}: LLR {llr:+.2}, bounds {fail:+.2} and {pass:+.2}")
        }
        None => {
            let elo = tally.pairs().elo().map_or("unknown".into(), |elo| elo.to_string());
            format!("+{} ={} -{}, Elo {elo}", tally.wins(), tally.draws(), tally.losses())
        }
    }
}

/// Who forfeited this game and why, if either side did.
pub(super) fn forfeit(record: &GameRecord<impl Rules>, results: &Results) -> Option<String> {
    let (number, forfeit) = (record.number(), record.forfeit()?);
    let color = forfeit.color();
    let name = results.names().get(record.player(color))?;
    Some(printable(&format!("game {number} forfeited by {name} as {color}: {forfeit}")))
}

/// JSON has no infinity, so an open end of an interval is `null`.
#[derive(Serialize)]
struct TallyRow<'a> {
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
    sprt: Option<SprtRow>,
}

#[derive(Serialize)]
struct SprtRow {
    verdict: &'static str,
    llr: f64,
    bounds: [f64; 2],
}

impl<'a> TallyRow<'a> {
    fn new(
        player: &'a str,
        opponent: Option<&'a str>,
        tally: &Tally,
        sprt: Option<&Sprt>,
    ) -> TallyRow<'a> {
        let (elo, thinking) = (tally.pairs().elo(), [tally.thinking(), tally.opponent_thinking()]);
        TallyRow {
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
            sprt: sprt.map(|sprt| SprtRow::new(sprt, tally)),
        }
    }
}

impl SprtRow {
    fn new(sprt: &Sprt, tally: &Tally) -> SprtRow {
        SprtRow {
            verdict: sprt.verdict(tally.pairs()).map_or("undecided", Verdict::name),
            llr: sprt.log_likelihood_ratio(tally.pairs()),
            bounds: sprt.bounds(),
        }
    }
}
