//! Results as PGN, SGF and people write them.

use reversi_core::{Color, Outcome, Position};

use super::values::number;
use crate::{Ending, GameResult, Warning};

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
            (black, white) => {
                let discs = |text: &str| text.parse().ok().filter(|&discs| discs <= 64);
                WrittenResult::Discs([discs(black)?, discs(white)?])
            }
        })
    }

    /// Also reads Black's margin with its sign, SGF's `B+6` and `W+R`, `draw`, and words such as `White resigned`.
    pub(crate) fn in_words(text: &str) -> Option<WrittenResult> {
        let text = text.trim().to_lowercase();
        let (side, how) = text
            .split_once(|symbol: char| symbol == '+' || symbol.is_whitespace())
            .unwrap_or_default();
        let known = match (&*text, color_named(side)) {
            ("?" | "void" | "unfinished", _) => return Some(WrittenResult::Open),
            ("draw" | "drawn" | "tie" | "1/2" | "½" | "0.5" | "引き分け" | "引分", _) => {
                GameResult::from_margin(0.0)
            }
            (_, Some(side)) => result_for(side, how.trim())?,
            _ if text.starts_with(['+', '-']) => GameResult::from_margin(number(&text)?),
            _ => return WrittenResult::parse(&text),
        };
        Some(WrittenResult::Known(known))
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

pub(crate) fn color_named(word: &str) -> Option<Color> {
    match word {
        "黒" | "黑" => Some(Color::Black),
        "白" => Some(Color::White),
        _ => word.parse().ok().filter(|_| word != "*"),
    }
}

/// What follows a colour, as in `B+6`, `B+R`, `Black wins by 6` or `Black resigns`.
fn result_for(side: Color, how: &str) -> Option<GameResult> {
    let won = ["wins", "won"].iter().find_map(|verb| how.strip_prefix(verb)).unwrap_or(how).trim();
    let won = ["by ", "on "].iter().find_map(|word| won.strip_prefix(word)).unwrap_or(won);
    let win = GameResult::win(side);
    Some(match won {
        "resigns" | "resigned" => GameResult::win(!side).with_ending(Ending::Resignation),
        "r" | "resign" | "resignation" => win.with_ending(Ending::Resignation),
        "t" | "time" => win.with_ending(Ending::Time),
        "" | "f" | "forfeit" => win,
        _ => {
            let margin = number(won).filter(|&margin| margin >= 0.0)?;
            GameResult::from_margin(if side == Color::Black { margin } else { -margin })
        }
    })
}

/// The ending in words such as `time forfeit` or `Ada won by resignation`.
pub(crate) fn ending_named(text: &str) -> Option<Ending> {
    let text = text.trim().to_lowercase();
    let words =
        [("resign", Ending::Resignation), ("time", Ending::Time), ("agree", Ending::Agreement)];
    let is_normal = matches!(&*text, "" | "?" | "normal" | "unterminated" | "score" | "finished");
    words
        .into_iter()
        .find(|(word, _)| text.contains(word))
        .map(|(_, ending)| ending)
        .or(is_normal.then_some(Ending::Normal))
}

/// Servers score a resignation or a loss on time as the whole board, which is no real margin.
pub(crate) fn ended(result: GameResult, ending: Ending, squares: u32) -> GameResult {
    let is_nominal = matches!(ending, Ending::Resignation | Ending::Time)
        && result.margin().map(f64::abs) == Some(squares.into());
    match result.outcome() {
        _ if ending == Ending::Normal => result,
        Outcome::Win(winner) if is_nominal => GameResult::win(winner).with_ending(ending),
        _ => result.with_ending(ending),
    }
}

/// The first of the results that a record gives, with a warning if another contradicts it.
pub(crate) fn first_result(
    mut results: impl Iterator<Item = GameResult>,
    warnings: &mut Vec<Warning>,
) -> Option<GameResult> {
    let first = results.next()?;
    warnings.extend(
        results.any(|other| other.outcome() != first.outcome()).then_some(Warning::TwoResults),
    );
    Some(first)
}
