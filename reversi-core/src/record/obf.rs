use alloc::vec::Vec;
use core::{fmt, str::FromStr};

use super::at_end;
use crate::{DiscDiff, Move, ParseError, ParseErrorKind, Position, scanner::Scanner};

/// A position with the exact scores known for it: one line of an OBF file.
///
/// The line is `<position>; <move>:<score>; ... % comment`. The scores are
/// optional, and one may stand without a move.
///
/// ```
/// use reversi_core::{Square, record::Problem};
///
/// let line = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0; H2:-2;";
/// let problem: Problem = line.parse()?;
/// assert_eq!(problem.score().unwrap().get(), 0);
/// assert_eq!(problem.score_of(Square::H2.into()).unwrap().get(), -2);
/// assert_eq!(problem.to_string(), line);
/// # Ok::<_, reversi_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    position: Position,
    bare_score: Option<DiscDiff>,
    move_scores: Vec<(Move, DiscDiff)>,
}

impl Problem {
    /// A position of which nothing is known yet.
    pub fn new(position: Position) -> Problem {
        Problem { position, bare_score: None, move_scores: Vec::new() }
    }

    /// Adds the score of a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn with_move_score(
        mut self,
        played: Move,
        score: DiscDiff,
    ) -> Result<Problem, crate::IllegalMove> {
        self.position.play(played)?;
        self.move_scores.push((played, score));
        Ok(self)
    }

    /// The position.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The position's score for the side to move: the highest one given.
    pub fn score(&self) -> Option<DiscDiff> {
        self.move_scores.iter().map(|&(_, score)| score).chain(self.bare_score).max()
    }

    /// The score given for a move.
    pub fn score_of(&self, played: Move) -> Option<DiscDiff> {
        self.move_scores.iter().find(|&&(listed, _)| listed == played).map(|&(_, score)| score)
    }

    /// The moves that have a score, in the order written. Some legal moves may be missing.
    pub fn move_scores(&self) -> &[(Move, DiscDiff)] {
        &self.move_scores
    }
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Problem, ParseError> {
        Scanner::parse_all(text, |scanner| {
            let position = Position::scan(scanner)?;
            scan_scores(scanner, position)
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};", self.position)?;
        if let Some(score) = self.bare_score {
            write!(f, " {score};")?;
        }
        self.move_scores.iter().try_for_each(|(played, score)| match played.square() {
            Some(square) => write!(
                f,
                " {}{}:{score};",
                char::from(b'A' + square.column() as u8),
                square.row() + 1
            ),
            None => write!(f, " PA:{score};"),
        })
    }
}

pub(super) fn scan_scores(
    scanner: &mut Scanner<'_>,
    position: Position,
) -> Result<Problem, ParseError> {
    let mut problem = Problem::new(position);
    while !at_end(scanner) {
        // Some files close each line with "no move, no score".
        if scanner.eat(";") || scanner.eat("--:-127") {
            continue;
        }
        if scanner.eat("--:") || scanner.peek().is_some_and(|next| "+-0123456789".contains(next)) {
            problem.bare_score = Some(scan_score(scanner)?);
            continue;
        }
        let place = scanner.clone();
        let played = Move::scan(scanner)?;
        scanner.eat_while(|next| next == ':' || next.is_whitespace());
        let number = problem.move_scores.len() + 1;
        problem = problem
            .with_move_score(played, scan_score(scanner)?)
            .map_err(|cause| place.error(ParseErrorKind::IllegalMove { number, cause }))?;
    }
    Ok(problem)
}

fn scan_score(scanner: &mut Scanner<'_>) -> Result<DiscDiff, ParseError> {
    let place = scanner.clone();
    let negative = !scanner.eat("+") && scanner.eat("-");
    match scanner.eat_number().map(|discs| discs.min(65) as i32) {
        Some(discs @ 0..=64) if discs % 2 == 0 => {
            Ok(DiscDiff::new(if negative { -discs } else { discs }))
        }
        Some(_) => Err(place.error(ParseErrorKind::ImpossibleScore)),
        None => Err(scanner.error(ParseErrorKind::ExpectedScore)),
    }
}
