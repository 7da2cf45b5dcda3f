//! An analysis as `reversi analyze --json` prints it.

use reversi_core::{Color, DiscDiff, Outcome, Rules, Score, sized};
use reversi_formats::{Ending, GameResult};
use reversi_search::Certainty;
use serde::{Serialize, Serializer};

use super::{Analysis, JudgedMove};
use crate::{
    listing::{write_ending, write_outcome},
    opening::Opening,
};

impl<B: Rules> Serialize for Analysis<B> {
    /// An analysis is the list of its moves, each with the facts of the whole game.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct GameRow<'a, M> {
            #[serde(flatten)]
            judged: M,
            opening: Option<&'a str>,
            black: Option<&'a str>,
            white: Option<&'a str>,
            event: Option<&'a str>,
            #[serde(serialize_with = "write_outcome")]
            result: Option<Outcome>,
            margin: Option<f64>,
            #[serde(serialize_with = "write_ending")]
            ending: Ending,
            komi: Option<f64>,
            board_margin: Option<DiscDiff>,
            dealt_moves: usize,
        }
        let Analysis { tags, result, end, .. } = self;
        serializer.collect_seq(self.moves().iter().map(|judged| GameRow {
            judged,
            opening: self.opening().map(Opening::name),
            black: tags.black.as_deref(),
            white: tags.white.as_deref(),
            event: tags.event.as_deref(),
            result: result.map(GameResult::outcome),
            margin: result.and_then(GameResult::margin),
            ending: result.map(GameResult::ending).unwrap_or_default(),
            komi: tags.komi,
            board_margin: end.board().is_over().then(|| end.final_score(Color::Black)),
            dealt_moves: tags.dealt_moves,
        }))
    }
}

impl<B: Rules> Serialize for JudgedMove<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct MoveRow {
            ply: usize,
            color: Color,
            r#move: sized::Move,
            score: Score,
            best: sized::Move,
            best_score: Score,
            loss: Score,
            exact: bool,
            certainty: Certainty,
            depth: u32,
            mistake: bool,
            turning_point: bool,
            losing_move: bool,
            leaves_book: bool,
            pv: Vec<sized::Move>,
            position: sized::Position,
        }
        let stored = MoveRow {
            ply: self.ply(),
            color: self.color(),
            r#move: self.played().played().to_sized(),
            score: self.played().score(),
            best: self.best().played().to_sized(),
            best_score: self.best().score(),
            loss: self.loss(),
            exact: self.is_exact(),
            certainty: self.certainty(),
            depth: self.depth(),
            mistake: self.is_mistake(),
            turning_point: self.is_turning_point(),
            losing_move: self.is_losing_move(),
            leaves_book: self.leaves_book(),
            pv: self.best().line().iter().map(|played| played.to_sized()).collect(),
            position: self.position().to_sized(),
        };
        stored.serialize(serializer)
    }
}
