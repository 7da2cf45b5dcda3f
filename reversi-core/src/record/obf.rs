use alloc::vec::Vec;
use core::{fmt, str::FromStr};

use super::at_end;
use crate::{
    Board, DiscDiff, IllegalMove, Move, ParseError, ParseErrorKind, Position, Rules,
    notation::Notation, notation::Scanner,
};

/// A position with the exact scores known for it: one line of an OBF file.
///
/// The line is `<position>; <move>:<score>; ... % comment`. The scores are
/// optional, and one may stand without a move. The comment is not kept.
/// An odd score is taken too, since data sets give estimates in this form.
///
/// ```
/// use reversi_core::{DiscDiff, Square, record::Problem};
///
/// let line = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0; H2:-2;";
/// let problem: Problem = line.parse()?;
/// assert_eq!(problem.score().unwrap().get(), 0);
/// assert_eq!(problem.score_of(Square::H2.into()).unwrap().get(), -2);
/// assert_eq!(problem.to_string(), line);
///
/// let bare = Problem::new(problem.position()).with_score(DiscDiff::new(0))?;
/// assert!(bare.to_string().ends_with(" O; +0;"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem<B: Rules = Board> {
    position: Position<B>,
    bare_score: Option<DiscDiff>,
    move_scores: Vec<(Move<B::Square>, DiscDiff)>,
}

/// A score that a [`Problem`] cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// It is for a move that is illegal.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// It is beyond the number of squares.
    #[error("no game on this board ends with a score of {0}")]
    Impossible(DiscDiff),
}

impl<B: Rules> Problem<B> {
    /// A position of which nothing is known yet.
    pub fn new(position: Position<B>) -> Problem<B> {
        Problem { position, bare_score: None, move_scores: Vec::new() }
    }

    /// Gives the score of a move, in place of any that it had.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the score is beyond the number of squares.
    pub fn with_move_score(
        mut self,
        played: Move<B::Square>,
        score: DiscDiff,
    ) -> Result<Problem<B>, ScoreError> {
        self.position.play(played)?;
        self.move_scores.retain(|&(listed, _)| listed != played);
        self.move_scores.push((played, self.possible(score)?));
        Ok(self)
    }

    /// Gives the position's own score, which is written without a move.
    ///
    /// # Errors
    ///
    /// If the score is beyond the number of squares.
    pub fn with_score(self, score: DiscDiff) -> Result<Problem<B>, ScoreError> {
        Ok(Problem { bare_score: Some(self.possible(score)?), ..self })
    }

    fn possible(&self, score: DiscDiff) -> Result<DiscDiff, ScoreError> {
        let squares = self.position.board().size().area();
        if score.get().unsigned_abs() <= squares {
            Ok(score)
        } else {
            Err(ScoreError::Impossible(score))
        }
    }

    /// The position.
    pub fn position(&self) -> Position<B> {
        self.position
    }

    /// The position's score for the side to move: the highest one given.
    pub fn score(&self) -> Option<DiscDiff> {
        self.move_scores.iter().map(|&(_, score)| score).chain(self.bare_score).max()
    }

    /// The score given for a move.
    pub fn score_of(&self, played: Move<B::Square>) -> Option<DiscDiff> {
        self.move_scores.iter().find(|&&(listed, _)| listed == played).map(|&(_, score)| score)
    }

    /// The moves that have a score, in the order written. Some legal moves may be missing.
    pub fn move_scores(&self) -> &[(Move<B::Square>, DiscDiff)] {
        &self.move_scores
    }

    pub(super) fn to_sized(&self) -> Problem<crate::sized::Board> {
        let move_scores =
            self.move_scores.iter().map(|&(played, score)| (played.to_sized(), score));
        Problem {
            position: self.position.to_sized(),
            bare_score: self.bare_score,
            move_scores: move_scores.collect(),
        }
    }
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Problem, ParseError> {
        Scanner::parse_all(text, |scanner| {
            let position = Board::START.scan_position(scanner)?;
            scan_scores(scanner, position)
        })
    }
}

impl<B: Rules> fmt::Display for Problem<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};", self.position)?;
        if let Some(score) = self.bare_score {
            write!(f, " {score};")?;
        }
        let mut scores = self.move_scores.iter();
        scores.try_for_each(|(played, score)| write!(f, " {}:{score};", played.upper_case()))
    }
}

pub(super) fn scan_scores<B: Notation>(
    scanner: &mut Scanner<'_>,
    position: Position<B>,
) -> Result<Problem<B>, ParseError> {
    let (mut problem, squares) = (Problem::new(position), position.board().size().area());
    while !at_end(scanner) {
        // Some files close each line with "no move, no score".
        if scanner.eat(";") || scanner.eat("--:-127") {
            continue;
        }
        if scanner.eat("--:") || scanner.peek().is_some_and(|next| "+-0123456789".contains(next)) {
            problem.bare_score = Some(scan_score(scanner, squares)?);
            continue;
        }
        let place = scanner.clone();
        let played = B::scan_move(scanner)?;
        scanner.eat_while(|next| next == ':' || next.is_whitespace());
        let number = problem.move_scores.len() + 1;
        let score = scan_score(scanner, squares)?;
        position
            .play(played)
            .map_err(|cause| place.error(ParseErrorKind::IllegalMove { number, cause }))?;
        problem.move_scores.push((played, score));
    }
    Ok(problem)
}

fn scan_score(scanner: &mut Scanner<'_>, squares: u32) -> Result<DiscDiff, ParseError> {
    let place = scanner.clone();
    let negative = !scanner.eat("+") && scanner.eat("-");
    match scanner.eat_number() {
        Some(discs) if discs <= squares => {
            Ok(DiscDiff::new(if negative { -(discs as i32) } else { discs as i32 }))
        }
        Some(_) => Err(place.error(ParseErrorKind::ImpossibleScore { squares })),
        None => Err(scanner.error(ParseErrorKind::ExpectedScore)),
    }
}
