//! Printing the results of a match or a round robin.

use std::{io, time::Duration};

use reversi_core::Rules;
use reversi_lab::arena::{Elo, GameRecord, Results, Sprt, Tally, Thinking, Verdict};
use serde_json::{Value, json};

use crate::output::{self, OutputArgs};

pub(crate) fn print(results: &Results, sprt: Option<&Sprt>, output: &OutputArgs) -> io::Result<()> {
    let repeats = results.repeated_pairs();
    if repeats > 0 {
        output::note(format_args!(
            "warning: {repeats} pairs repeat earlier ones move for move, so the intervals are \
             too narrow; use more openings"
        ));
    }
    match results.names() {
        _ if output.json => print_json(results, sprt),
        [first, second] => print_match([first, second], &results.between(0, 1), sprt),
        _ => print_round_robin(results),
    }
}

/// A warning with the reason, if the game was forfeited.
pub(crate) fn forfeit_warning(record: &GameRecord<impl Rules>, names: &[String]) -> Option<String> {
    let (number, forfeit) = (record.number(), record.forfeit()?);
    let (name, color) = (&names[record.player(forfeit.color())], forfeit.color());
    Some(printable(&format!("warning: game {number} forfeited by {name} as {color}: {forfeit}")))
}

pub(crate) fn brief(tally: &Tally) -> String {
    let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
    format!("+{wins} ={draws} -{losses}, Elo {}", elo_text(tally))
}

fn print_json(results: &Results, sprt: Option<&Sprt>) -> io::Result<()> {
    let names = results.names();
    for [player, opponent] in results.pairings() {
        let tally = results.between(player, opponent);
        let mut object = tally_json(&names[player], Some(&names[opponent]), &tally);
        if let Some(sprt) = sprt {
            let (llr, bounds) = (sprt.log_likelihood_ratio(tally.pairs()), sprt.bounds());
            object["sprt"] =
                json!({ "verdict": verdict_text(sprt, &tally), "llr": llr, "bounds": bounds });
        }
        output::print(object)?;
    }
    if names.len() > 2 {
        for (player, tally) in results.standings() {
            output::print(tally_json(&names[player], None, &tally))?;
        }
    }
    Ok(())
}

/// JSON has no infinity, so an open end of the interval comes out as `null`.
fn tally_json(player: &str, opponent: Option<&str>, tally: &Tally) -> Value {
    let (elo, thinking) = (tally.pairs().elo(), [tally.thinking(), tally.opponent_thinking()]);
    json!({
        "player": player,
        "opponent": opponent,
        "games": tally.games(),
        "wins": tally.wins(),
        "draws": tally.draws(),
        "losses": tally.losses(),
        "share": tally.share(),
        "elo": elo.map(Elo::estimate),
        "elo_error": elo.map(Elo::error),
        "elo_low": elo.map(Elo::low),
        "elo_high": elo.map(Elo::high),
        "pairs": tally.pairs().counts(),
        "margin": tally.mean_margin(),
        "seconds": thinking.map(|side| side.total().as_secs_f64()),
        "longest_move": thinking.map(|side| side.longest().as_secs_f64()),
        "forfeits": [tally.forfeits(), tally.opponent_forfeits()],
        "games_with_pass": tally.games_with_pass(),
    })
}

fn print_match(names: [&String; 2], tally: &Tally, sprt: Option<&Sprt>) -> io::Result<()> {
    let row = |label: &str, text: String| output::print(format_args!("{label:10}{text}"));
    let time = |side: Thinking| {
        format!("{:.2?} a game, longest move {:.2?}", time_a_game(side, tally), side.longest())
    };
    let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());

    row("A", printable(names[0]))?;
    row("B", printable(names[1]))?;
    row("games", format!("{}, {} with a pass", tally.games(), tally.games_with_pass()))?;
    row("for A", format!("{wins} won, {draws} drawn, {losses} lost: {}", share_text(tally)))?;
    row("Elo", format!("{} at 95%", elo_text(tally)))?;
    row("margin", format!("{} discs", margin_text(tally)))?;
    row("time A", time(tally.thinking()))?;
    row("time B", time(tally.opponent_thinking()))?;
    row("forfeits", format!("{} by A, {} by B", tally.forfeits(), tally.opponent_forfeits()))?;
    sprt.into_iter().try_for_each(|sprt| row("SPRT", sprt_text(sprt, tally)))
}

fn print_round_robin(results: &Results) -> io::Result<()> {
    const COLUMNS: &str = "   won  drawn   lost   share  margin  s/game  forfeits  Elo at 95%";
    let name = |player: usize| printable(&results.names()[player]);
    let row = |tally: &Tally, label: String| {
        output::print(format_args!(
            "{:6} {:6} {:6}  {:>6}  {:>6}  {:6.3}  {:8}  {:22}  {label}",
            tally.wins(),
            tally.draws(),
            tally.losses(),
            share_text(tally),
            margin_text(tally),
            time_a_game(tally.thinking(), tally).as_secs_f64(),
            tally.forfeits(),
            elo_text(tally),
        ))
    };

    output::print(format_args!("{COLUMNS:78}  pairing"))?;
    for [player, opponent] in results.pairings() {
        let label = format!("{} against {}", name(player), name(opponent));
        row(&results.between(player, opponent), label)?;
    }
    output::print(format_args!("\n{COLUMNS:78}  against all"))?;
    results.standings().iter().try_for_each(|(player, tally)| row(tally, name(*player)))
}

fn elo_text(tally: &Tally) -> String {
    let Some(elo) = tally.pairs().elo() else { return "unknown".into() };
    let [estimate, low, high] = [elo.estimate(), elo.low(), elo.high()].map(|x| x.round() as i64);
    if elo.high().is_infinite() {
        format!("above {low:+}")
    } else if elo.low().is_infinite() {
        format!("below {high:+}")
    } else {
        format!("{estimate:+} ({low:+} to {high:+})")
    }
}

fn share_text(tally: &Tally) -> String {
    tally.share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}

fn margin_text(tally: &Tally) -> String {
    tally.mean_margin().map_or("-".into(), |margin| format!("{margin:+.1}"))
}

fn time_a_game(side: Thinking, tally: &Tally) -> Duration {
    side.total() / u32::try_from(tally.games().max(1)).unwrap_or(u32::MAX)
}

pub(crate) fn sprt_text(sprt: &Sprt, tally: &Tally) -> String {
    let ([fail, pass], ratio) = (sprt.bounds(), sprt.log_likelihood_ratio(tally.pairs()));
    format!("{}: LLR {ratio:+.2}, bounds {fail:+.2} and {pass:+.2}", verdict_text(sprt, tally))
}

fn verdict_text(sprt: &Sprt, tally: &Tally) -> &'static str {
    match sprt.verdict(tally.pairs()) {
        Some(Verdict::Passed) => "passed",
        Some(Verdict::Failed) => "failed",
        None => "undecided",
    }
}

/// Names and reasons come from users and files, and must not break a row or steer the terminal.
fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
