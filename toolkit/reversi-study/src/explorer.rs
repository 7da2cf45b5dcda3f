//! What people played in one position, beside what the engine thinks of it.

use std::cmp::Reverse;

use reversi_core::{Game, Move, Position, Rules, Score, sized};
use reversi_formats::Tags;
use reversi_search::{Limits, ScoredMove, book::Book};

use crate::{Engine, EngineError, Outcomes, opening::Opening, selection::Images};

/// Counts the games that reach a position under any symmetry, by their next move.

#[derive(Clone, Debug)]
pub struct Explorer {
    position: sized::Position,
    target: Images,
    opening: Option<Opening>,
    results: Outcomes,
    /// Each move comes with the position after it. Moves that are alike under a symmetry are one.
    choices: Vec<(Images, Continuation)>,
}

/// One legal move of an [`Explorer`]. The results and the value are for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub square: sized::Square,
    /// The games that went on with it.
    pub results: Outcomes,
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
        let mut choices = Vec::<(Images, Continuation)>::new();
        for square in position.board().legal_squares() {
            let after = position.play(square).expect("it is legal");
            if !choices.iter().any(|(known, _)| known.is(after)) {
                let opening = Opening::of_board(after.board()).map(Opening::name);
                let choice = Continuation {
                    square,
                    results: Outcomes::default(),
                    value: None,
                    exact: false,
                    opening,
                };
                choices.push((Images::new(after), choice));
            }
        }
        let opening = Opening::of_board(position.board());
        Explorer {
            position,
            target: Images::new(position),
            opening,
            results: Outcomes::default(),
            choices,
        }
    }

    /// An explorer of a game's last position, which takes its name from that game's opening.
    pub fn after(game: &Game<impl Rules>) -> Explorer {
        Explorer { opening: Opening::of_game(game), ..Explorer::new(game.position()) }
    }

    /// Counts a game, if it reaches the position. A move that was dealt is nobody's choice, and does not count.
    pub fn add(&mut self, game: &Game<impl Rules>, tags: &Tags) {
        let Some(index) = self.target.index_in(game) else { return };
        let (result, side) = (tags.result_of(game), self.position.turn());
        self.results.add(result, side);

        let Some(&(before, Move::Place(square))) = game.history().get(index) else { return };
        if game.moves().take(index).filter_map(Move::square).count() < tags.dealt_moves {
            return;
        }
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

    /// The position whose moves it counts.
    pub fn position(&self) -> sized::Position {
        self.position
    }

    /// The opening that the position belongs to.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// How the games that reach the position ended for its mover.
    pub fn results(&self) -> Outcomes {
        self.results
    }

    /// The legal moves, with the most frequent first, and then by falling value.
    pub fn choices(&self) -> Vec<Continuation> {
        let mut choices = Vec::from_iter(self.choices.iter().map(|(_, choice)| choice.clone()));
        choices.sort_by_key(|choice| Reverse((choice.results.games, choice.value)));
        choices
    }
}
