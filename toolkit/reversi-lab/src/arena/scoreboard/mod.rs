//! The results of a match or a round robin, to print or to serialise.

mod standing;
mod text;

pub use standing::Standing;

use super::{Results, Sprt, Tally, Verdict};

/// [`Results`] as a table to print, or as [`standings`](Scoreboard::standings) to serialise.
#[derive(Clone, Copy, Debug)]
pub struct Scoreboard<'a> {
    results: &'a Results,
    sprt: Option<&'a Sprt>,
}

impl Results {
    /// The results in a form to show, with the verdict of the match's SPRT if it has one.
    pub fn scoreboard<'a>(&'a self, sprt: Option<&'a Sprt>) -> Scoreboard<'a> {
        Scoreboard { results: self, sprt }
    }
}

impl<'a> Scoreboard<'a> {
    /// One for each pairing, and after those in a round robin one for each player against all.
    pub fn standings(&self) -> Vec<Standing<'a>> {
        let Scoreboard { results, sprt } = *self;
        let names = results.names();
        let pairings = results.pairings().map(|[player, opponent]| {
            let tally = results.between(player, opponent);
            Standing::new(&names[player], Some(&names[opponent]), &tally, sprt)
        });
        let totals = results.standings().into_iter().filter(|_| names.len() > 2);
        let totals =
            totals.map(|(player, tally)| Standing::new(&names[player], None, &tally, None));
        pairings.chain(totals).collect()
    }
}

fn verdict_text(sprt: &Sprt, tally: &Tally) -> &'static str {
    match sprt.verdict(tally.pairs()) {
        Some(Verdict::Passed) => "passed",
        Some(Verdict::Failed) => "failed",
        None => "undecided",
    }
}
