//! A scoreboard as text.

use std::{fmt, time::Duration};

use reversi_core::Rules;

use super::{Scoreboard, verdict_text};
use crate::arena::{GameRecord, Sprt, Tally, Thinking};

impl Scoreboard<'_> {
    /// One line on a match in progress: the SPRT, or else the score. A round robin has none.
    pub fn headline(&self) -> Option<String> {
        let tally = self.results.between(0, 1);
        let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
        (self.results.names().len() == 2).then(|| match self.sprt {
            Some(sprt) => sprt_text(sprt, &tally),
            None => format!("+{wins} ={draws} -{losses}, Elo {}", elo_text(&tally)),
        })
    }

    /// One line on who forfeited this game and why, if either side did.
    pub fn forfeit_in(&self, record: &GameRecord<impl Rules>) -> Option<String> {
        let (number, forfeit) = (record.number(), record.forfeit()?);
        let name = self.results.names().get(record.player(forfeit.color()))?;
        let color = forfeit.color();
        Some(escaped(&format!("game {number} forfeited by {name} as {color}: {forfeit}")))
    }

    fn name(&self, player: usize) -> String {
        escaped(&self.results.names()[player])
    }

    fn match_lines(&self) -> Vec<String> {
        let tally = &self.results.between(0, 1);
        let time = |side: Thinking| {
            format!("{:.2?} a game, longest move {:.2?}", time_a_game(side, tally), side.longest())
        };
        let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
        let rows = [
            ("A", self.name(0)),
            ("B", self.name(1)),
            ("games", format!("{}, {} with a pass", tally.games(), tally.games_with_pass())),
            ("for A", format!("{wins} won, {draws} drawn, {losses} lost: {}", share_text(tally))),
            ("Elo", format!("{} at 95%", elo_text(tally))),
            ("margin", format!("{} discs", margin_text(tally))),
            ("time A", time(tally.thinking())),
            ("time B", time(tally.opponent_thinking())),
            ("forfeits", format!("{} by A, {} by B", tally.forfeits(), tally.opponent_forfeits())),
        ];
        let sprt = self.sprt.map(|sprt| ("SPRT", sprt_text(sprt, tally)));
        rows.into_iter().chain(sprt).map(|(label, text)| format!("{label:10}{text}")).collect()
    }

    fn round_robin_lines(&self) -> Vec<String> {
        const COLUMNS: &str = "   won  drawn   lost   share  margin  s/game  forfeits  Elo at 95%";

        let mut lines = vec![format!("{COLUMNS:78}  pairing")];
        lines.extend(self.results.pairings().map(|[player, opponent]| {
            let label = format!("{} against {}", self.name(player), self.name(opponent));
            row(&self.results.between(player, opponent), &label)
        }));
        lines.push(format!("\n{COLUMNS:78}  against all"));
        let standings = self.results.standings();
        lines.extend(standings.iter().map(|(player, tally)| row(tally, &self.name(*player))));
        lines
    }
}

impl fmt::Display for Scoreboard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_match = self.results.names().len() == 2;
        f.write_str(
            &if is_match { self.match_lines() } else { self.round_robin_lines() }.join("\n"),
        )
    }
}

fn row(tally: &Tally, label: &str) -> String {
    format!(
        "{:6} {:6} {:6}  {:>6}  {:>6}  {:6.3}  {:8}  {:22}  {label}",
        tally.wins(),
        tally.draws(),
        tally.losses(),
        share_text(tally),
        margin_text(tally),
        time_a_game(tally.thinking(), tally).as_secs_f64(),
        tally.forfeits(),
        elo_text(tally),
    )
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

fn sprt_text(sprt: &Sprt, tally: &Tally) -> String {
    let ([fail, pass], ratio) = (sprt.bounds(), sprt.log_likelihood_ratio(tally.pairs()));
    format!("{}: LLR {ratio:+.2}, bounds {fail:+.2} and {pass:+.2}", verdict_text(sprt, tally))
}

/// Names and reasons come from users and files, and must not break a row or steer the terminal.
fn escaped(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
