//! An analysis as `reversi analyze --json` prints it.

use reversi_core::{Color, Rules, sized};
use serde::{Serialize, Serializer};

use super::results::Discs;
use crate::{
    Certainty,
    analysis::{Analysis, JudgedMove},
    opening::Opening,
};

impl<B: Rules> Serialize for Analysis<B> {
    /// An analysis is the list of its moves, each with the game's opening, players and event.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a, M> {
            #[serde(flatten)]
            judged: M,
            opening: Option<&'a str>,
            black: Option<&'a str>,
            white: Option<&'a str>,
            event: Option<&'a str>,
        }
        let [black, white] = self.names.each_ref().map(Option::as_deref);
        let (opening, event) = (self.opening().map(Opening::name), self.event.as_deref());
        serializer.collect_seq(self.moves().iter().map(|judged| Row {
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
        struct JudgedMove {
            ply: usize,
            color: Color,
            r#move: sized::Move,
            score: Discs,
            best: sized::Move,
            best_score: Discs,
            loss: Discs,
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
        let stored = JudgedMove {
            ply: self.ply(),
            color: self.color(),
            r#move: self.played().played().to_sized(),
            score: Discs(self.played().score()),
            best: self.best().played().to_sized(),
            best_score: Discs(self.best().score()),
            loss: Discs(self.loss()),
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
