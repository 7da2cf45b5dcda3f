//! What people played in one position, beside what the engine thinks of it.

use std::{cmp::Reverse, fmt};

use reversi_core::{Game, Move, Position, Rules, Score, record::Tags, sized};
use reversi_search::{Limits, ScoredMove, book::Book, opening::Opening};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Results, selection::Target};
use crate::engine::{Engine, EngineError};

/// Counts the games that reach a position under any symmetry, by their next move.
///
/// It prints as a table, and serialises with the fields of `reversi study position --json`.
#[derive(Clone, Debug)]
pub struct Explorer {
    position: sized::Position,
    target: Target,
    opening: Option<Opening>,
    results: Results,
    /// Each move comes with the position after it. Moves that are alike under a symmetry are one.
    choices: Vec<(Target, Choice)>,
}

/// One legal move of an [`Explorer`]. The results and the value are for the side that makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    #[serde(rename = "move")]
    pub square: sized::Square,
    /// The games that went on with it.
    #[serde(flatten)]
    pub results: Results,
    /// What the book or a search gives it, once it is [evaluated](Explorer::evaluate).
    pub value: Option<Score>,
    /// Whether that value is proved.
    pub exact: bool,
    /// The name of the position after it.
    pub opening: Option<&'static str>,
}

impl Explorer {
    /// An explorer of this position, or of the one after it if the mover must pass.
    pub fn new(position: Position<impl Rules>) -> Explorer {
        let position = position.play(Move::Pass).unwrap_or(position).to_sized();
        let mut choices = Vec::<(Target, Choice)>::new();
        for square in position.board().legal_squares() {
            let after = position.play(square).expect("it is legal");
            if !choices.iter().any(|(known, _)| known.is(after)) {
                let opening = Opening::of_board(after.board()).map(Opening::name);
                let choice = Choice {
                    square,
                    results: Results::default(),
                    value: None,
                    exact: false,
                    opening,
                };
                choices.push((Target::new(after), choice));
            }
        }
        let opening = Opening::of_board(position.board());
        Explorer {
            position,
            target: Target::new(position),
            opening,
            results: Results::default(),
            choices,
        }
    }

    /// An explorer of a game's last position, which takes its name from that game's opening.
    pub fn after(game: &Game<impl Rules>) -> Explorer {
        Explorer { opening: Opening::of_game(game), ..Explorer::new(game.position()) }
    }

    /// Counts a game, if it reaches the position.
    pub fn add(&mut self, game: &Game<impl Rules>, tags: &Tags) {
        let Some(index) = self.target.index_in(game) else { return };
        let (result, side) = (tags.result_of(game), self.position.turn());
        self.results.add(result, side);

        let Some(&(before, Move::Place(square))) = game.history().get(index) else { return };
        let after = before.play(square).expect("it was played");
        for (_, choice) in self.choices.iter_mut().filter(|(target, _)| target.is(after)) {
            // Of several moves that are alike, the row shows the one that people write.
            if choice.results.games == 0 && before.to_sized() == self.position {
                choice.square = square.into();
            }
            choice.results.add(result, side);
        }
    }

    /// Limits within which [`evaluate`](Explorer::evaluate) takes a fraction of a second, as a rule.
    pub fn default_limits(&self) -> Limits {
        let (depth, exact_from) =
            if self.position.board().size().get() > 8 { (5, 14) } else { (12, 18) };
        Limits::default().with_depth(depth).with_exact_from(exact_from)
    }

    /// Gives each move its value from a search, as the book [revises](Book::revise) it.
    ///
    /// # Errors
    ///
    /// If the engine cannot be set up for this size.
    pub fn evaluate(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
        book: &Book,
    ) -> Result<(), EngineError> {
        let board = self.position.board();
        let report = engine.search(board, &limits.clone().with_top_moves(usize::MAX), |_| {})?;
        let report = book.revise(board, report);
        for (target, choice) in &mut self.choices {
            let is_it = |scored: &&ScoredMove<_>| {
                self.position.play(scored.played()).is_ok_and(|after| target.is(after))
            };
            choice.value = report.moves().iter().find(is_it).map(ScoredMove::score);
            choice.exact = report.is_exact();
        }
        Ok(())
    }

    /// How the games that reach the position ended for its mover.
    pub fn results(&self) -> Results {
        self.results
    }

    /// The legal moves, with the most frequent first, and then by falling value.
    pub fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::from_iter(self.choices.iter().map(|(_, choice)| choice.clone()));
        choices.sort_by_key(|choice| Reverse((choice.results.games, choice.value)));
        choices
    }
}

impl fmt::Display for Explorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.position.diagram())?;
        self.opening.iter().try_for_each(|opening| writeln!(f, "opening: {opening}"))?;
        writeln!(f, "results and values are for {}; ~ marks an estimate", self.position.turn())?;
        write!(f, "\nmove {}   value  opening", Results::HEADER)?;
        for Choice { square, results, value, exact, opening } in self.choices() {
            let value = value.map_or("-".into(), |value| {
                if exact { format!("{value:.0}") } else { format!("~{value:.1}") }
            });
            write!(f, "\n{:4} {results} {value:>7}", square.to_string())?;
            opening.iter().try_for_each(|opening| write!(f, "  {opening}"))?;
        }
        write!(f, "\nall  {}", self.results)
    }
}

impl Serialize for Explorer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Results { games, wins, draws, losses } = self.results;
        let fields = json!({
            "position": self.position,
            "opening": self.opening.map(Opening::name),
            "games": games, "wins": wins, "draws": draws, "losses": losses,
            "moves": self.choices(),
        });
        fields.serialize(serializer)
    }
}
