//! The tables that `study` prints.

use reversi_formats::text::printable;
use reversi_study::{Explorer, Listing, Outcomes, Performance};

use crate::wording;

pub(super) const GAMES_HEADER: &str = "   game  black                   white                   result               date        event, opening";
const OUTCOMES_HEADER: &str = "  games     won   drawn    lost  points";

/// A row of the list of games.
pub(super) fn game(listing: &Listing<'_>) -> String {
    let date = listing.readable_date();
    let [black, white, date] =
        [listing.black, listing.white, date.as_deref()].map(|text| printable(text.unwrap_or("-")));
    let result = match listing.result {
        Some(outcome) => wording::result(outcome, listing.margin, listing.ending),
        None => "unfinished".into(),
    };
    let komi = listing.komi.filter(|&komi| komi != 0.0).map(|komi| format!("komi {komi}"));
    let dealt =
        (listing.dealt_moves > 0).then(|| format!("dealt up to move {}", listing.dealt_moves));
    let rest = [listing.event, listing.opening, komi.as_deref(), dealt.as_deref()];
    let rest = printable(&Vec::from_iter(rest.into_iter().flatten()).join(", "));
    format!("{:7}  {black:22}  {white:22}  {result:19}  {date:10.10}  {rest}", listing.game)
}

pub(super) fn players(rows: &[Performance]) -> String {
    let width =
        rows.iter().map(|row| printable(&row.player).chars().count()).fold(6, usize::max).min(40);
    let mut lines = vec![
        format!("{:width$} {:39}      discs lost a game", "", ""),
        format!("{:width$} {OUTCOMES_HEADER}  opening  midgame  endgame", "player"),
    ];
    for row in rows {
        let opening = loss(row.opening_loss, row.opening_exact);
        let midgame = loss(row.midgame_loss, row.midgame_exact);
        let endgame = loss(row.endgame_loss, row.endgame_exact);
        let (name, results) = (printable(&row.player), outcomes(row.results));
        lines.push(format!("{name:width$} {results} {opening:>8} {midgame:>8} {endgame:>8}"));
    }
    lines.push("~ marks an estimate".into());
    lines.join("\n")
}

fn loss(discs: Option<f64>, is_exact: bool) -> String {
    match discs {
        Some(discs) if is_exact => format!("{discs:.1}"),
        Some(discs) => format!("~{discs:.1}"),
        None => "-".into(),
    }
}

pub(super) fn position(explorer: &Explorer) -> String {
    let position = explorer.position();
    let mut lines = vec![position.diagram().to_string()];
    if let Some(opening) = explorer.opening() {
        lines.push(format!("opening: {opening}"));
    }
    lines.push(format!("results and values are for {}; ~ marks an estimate", position.turn()));
    lines.push(format!("\nmove {OUTCOMES_HEADER}   value  opening"));
    for choice in explorer.choices() {
        let value = match choice.value {
            Some(value) if choice.exact => format!("{value:.0}"),
            Some(value) => format!("~{value:.1}"),
            None => "-".into(),
        };
        let (square, results) = (choice.square.to_string(), outcomes(choice.results));
        let opening = choice.opening.map(|name| format!("  {name}")).unwrap_or_default();
        lines.push(format!("{square:4} {results} {value:>7}{opening}"));
    }
    lines.push(format!("all  {}", outcomes(explorer.results())));
    lines.join("\n")
}

fn outcomes(outcomes: Outcomes) -> String {
    let Outcomes { games, wins, draws, losses, .. } = outcomes;
    let share = outcomes.share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
    format!("{games:7} {wins:7} {draws:7} {losses:7} {share:>7}")
}
