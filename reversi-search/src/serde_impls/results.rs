//! The stored forms of what searches and books find.

use reversi_core::{Move, Score, Square};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Bound, Certainty, Report, ScoredMove, StopReason, book::BookMove};

/// The generic `M` is a move on either kind of board.
#[derive(Serialize, Deserialize)]
#[serde(rename = "ScoredMove")]
struct StoredMove<M> {
    r#move: M,
    score: Score,
    bound: Bound,
    pv: Vec<M>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report")]
struct StoredReport<M> {
    r#move: Option<M>,
    score: Score,
    exact: bool,
    bound: Bound,
    certainty: Certainty,
    depth: u32,
    pv: Vec<M>,
    nodes: u64,
    /// The command leaves this list out unless it is asked for.
    #[serde(default = "Vec::new")]
    moves: Vec<StoredMove<M>>,
    stop_reason: Option<StopReason>,
}

impl<T: Copy> StoredMove<Move<T>> {
    fn of(scored: &ScoredMove<T>) -> Self {
        let ScoredMove { played, score, bound, line } = scored.clone();
        StoredMove { r#move: played, score, bound, pv: line }
    }

    fn restore<E: de::Error>(self) -> Result<ScoredMove<T>, E>
    where
        T: PartialEq,
    {
        if self.pv.first() != Some(&self.r#move) {
            return Err(E::custom("a `pv` begins with its `move`"));
        }
        Ok(ScoredMove { played: self.r#move, score: self.score, bound: self.bound, line: self.pv })
    }
}

impl<T: Copy> Serialize for ScoredMove<T>
where
    Move<T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMove::of(self).serialize(serializer)
    }
}

impl<T: Copy> Serialize for Report<T>
where
    Move<T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredReport {
            r#move: self.best_move(),
            score: self.score,
            exact: self.is_exact(),
            bound: self.bound,
            certainty: self.certainty,
            depth: self.depth,
            pv: self.line().to_vec(),
            nodes: self.nodes,
            moves: self.moves.iter().map(StoredMove::of).collect(),
            stop_reason: self.stop_reason,
        };
        stored.serialize(serializer)
    }
}

impl<'de, T: Copy + PartialEq> Deserialize<'de> for Report<T>
where
    Move<T>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Report<T>, D::Error> {
        let stored = StoredReport::<Move<T>>::deserialize(deserializer)?;
        let StoredReport { score, bound, certainty, mut moves, pv, .. } = stored;
        if let (Some(best), true) = (stored.r#move, moves.is_empty()) {
            moves.push(StoredMove { r#move: best, score, bound, pv });
        }
        let moves = moves.into_iter().map(StoredMove::restore).collect::<Result<_, _>>()?;
        let (depth, nodes, stop_reason) = (stored.depth, stored.nodes, stored.stop_reason);
        let report = Report { moves, score, bound, certainty, depth, nodes, stop_reason };
        if report.best_move() != stored.r#move || report.is_exact() != stored.exact {
            return Err(de::Error::custom(
                "`move` or `exact` contradicts the report's other fields",
            ));
        }
        Ok(report)
    }
}

impl Serialize for BookMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "BookMove")]
        struct StoredBookMove {
            r#move: Square,
            value: Score,
            depth: u32,
            games: Option<u32>,
            leaves_book: bool,
        }

        let stored = StoredBookMove {
            r#move: self.square(),
            value: self.value(),
            depth: self.depth(),
            games: self.games(),
            leaves_book: self.leaves_book(),
        };
        stored.serialize(serializer)
    }
}
