//! The results of a match or a round robin as a table.

use std::{fmt, time::Duration};

use reversi_formats::text::printable;

use super::{Results, Sprt, Tally, Thinking, Verdict};

impl Results {
    /// The results as a table to print, with the verdict of the match's SPRT if it has one.
    pub fn scoreboard<'a>(&'a self, sprt: Option<&'a Sprt>) -> impl fmt::Display + 'a {
        Scoreboard { results: self, sprt }
    }
}

struct Scoreboard<'a> {
    results: &'a Results,
    sprt: Option<&'a Sprt>,
}

impl Scoreboard<'_> {
    fn name(&self, player: usize) -> String {
        printable(&self.results.names()[player])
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
    tally.pairs().elo().map_or("unknown".into(), |elo| elo.to_string())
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
    let verdict = sprt.verdict(tally.pairs()).map_or("undecided", Verdict::name);
    format!("{verdict}: LLR {ratio:+.2}, bounds {fail:+.2} and {pass:+.2}")
}
