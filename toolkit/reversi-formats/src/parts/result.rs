//! Results as PGN, SGF and people write them.

use reversi_core::{Color, Position};

use crate::GameResult;

#[derive(Clone, Copy)]
pub(crate) enum WrittenResult {
    /// The game has no result yet.
    Open,
    Known(GameResult),
    /// Black's discs and White's.
    Discs([u32; 2]),
}

impl WrittenResult {
    /// Reads `34-30`, `(34:30)`, `1-0` for a win by Black, `1/2-1/2` or `*`.
    pub(crate) fn parse(word: &str) -> Option<WrittenResult> {
        let bare = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(word);
        if bare == "*" {
            return Some(WrittenResult::Open);
        }
        let (black, white) = bare.split_once(['-', '–', ':'])?;
        Some(match (black.trim(), white.trim()) {
            ("1", "0") => WrittenResult::Known(GameResult::win(Color::Black)),
            ("0", "1") => WrittenResult::Known(GameResult::win(Color::White)),
            ("1/2", "1/2") | ("½", "½") => WrittenResult::Known(GameResult::from_margin(0.0)),
            (black, white) => WrittenResult::Discs([
                black.parse::<u8>().ok()?.into(),
                white.parse::<u8>().ok()?.into(),
            ]),
        })
    }

    /// Whether this only counts the discs on the board.
    pub(crate) fn counts(self, end: Position) -> bool {
        let on_board = [Color::Black, Color::White].map(|color| end.discs(color).count());
        matches!(self, WrittenResult::Discs(discs) if discs == on_board)
    }

    /// The result of a game that ends in this position. Its empty squares go to the winner, even if the score leaves them out.
    pub(crate) fn result(self, end: Position) -> Option<GameResult> {
        let margin = match self {
            WrittenResult::Open => return None,
            WrittenResult::Known(result) => return Some(result),
            _ if self.counts(end) && end.board().is_over() => {
                end.final_score(Color::Black).get().into()
            }
            WrittenResult::Discs([black, white]) => f64::from(black) - f64::from(white),
        };
        Some(GameResult::from_margin(margin))
    }
}
