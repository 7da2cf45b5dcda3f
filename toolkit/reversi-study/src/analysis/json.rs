//! An analysis as `reversi analyze --json` prints it.

use reversi_core::{Color, Rules, Score, sized};
use reversi_search::Certainty;
use serde::{Serialize, Serializer};

use super::{Analysis, JudgedMove};
use crate::opening::Opening;

impl<B: Rules> Serialize for Analysis<B> {
    /// An analysis is the list of its moves, each with the game's opening, players and event.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct GameRow<'a, M> {
            #[serde(flatten)]
            judged: M,
            opening: Option<&'a str>,
            black: Option<&'a str>,
            white: Option<&'a str>,
            event: Option<&'a str>,
        }
        let [black, white] = self.names.each_ref().map(Option::as_deref);
        let (opening, event) = (self.opening().map(Opening::name), self.event.as_deref());
        serializer.collect_seq(self.moves().iter().map(|judged| GameRow {
            judged,
            opening,
            black,
            white,
            event,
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
