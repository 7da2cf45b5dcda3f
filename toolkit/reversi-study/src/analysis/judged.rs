use reversi_core::{Board, Color, Position, Rules, Score};

use reversi_search::{Certainty, ScoredMove};

/// One move beside the best one. Scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct JudgedMove<B: Rules = Board> {
    pub(super) ply: usize,
    pub(super) position: Position<B>,
    pub(super) played: ScoredMove<B::Square>,
    /// This is the best of the other moves. If it is no better, its score may be an upper bound.
    pub(super) rival: Option<ScoredMove<B::Square>>,
    pub(super) depth: u32,
    pub(super) certainty: Certainty,
    /// These discs are taken from Black's margin. The scores are those of the board, without them.
    pub(super) komi: f64,
    pub(super) leaves_book: bool,
    pub(super) is_losing_move: bool,
}

impl<B: Rules> JudgedMove<B> {
    /// The move's number from 1, passes not counted.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position before the move.
    pub fn position(&self) -> Position<B> {
        self.position
    }

    /// The side that made the move.
    pub fn color(&self) -> Color {
        self.position.turn()
    }

    /// The move that was played.
    pub fn played(&self) -> &ScoredMove<B::Square> {
        &self.played
    }

    /// The best move: the one played, if none is better.
    pub fn best(&self) -> &ScoredMove<B::Square> {
        self.rival
            .as_ref()
            .filter(|rival| rival.score() > self.played.score())
            .unwrap_or(&self.played)
    }

    /// The discs by which the best move is better.
    pub fn loss(&self) -> Score {
        self.best().score() - self.played.score()
    }

    /// What the game is worth to a side after this move.
    pub fn score_for(&self, color: Color) -> Score {
        self.turned_to(color, self.played.score())
    }

    /// The depth of the search.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// What the less certain of the two scores rests on.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// Whether both scores are proved.
    pub fn is_exact(&self) -> bool {
        self.certainty == Certainty::Proved
    }

    /// Whether it was played in the last position that the book has.
    pub fn leaves_book(&self) -> bool {
        self.leaves_book
    }

    /// Whether it is the game's [losing move](super::Analysis::losing_move).
    pub fn is_losing_move(&self) -> bool {
        self.is_losing_move
    }

    /// Whether the move loses four discs or more, or is a turning point.
    pub fn is_mistake(&self) -> bool {
        self.loss().discs() >= 4.0 || self.is_turning_point()
    }

    /// Whether the move gives away a win or a draw, komi included. An estimate within a disc of a
    /// draw counts as one, and must fall by two, unless the game stayed lost after it.
    pub fn is_turning_point(&self) -> bool {
        (self.loss().discs() >= 2.0 || self.is_losing_move)
            && self.prospect(&self.played) < self.prospect(self.best())
    }

    /// Turns a score for the mover into one for this side, and the other way round.
    pub(super) fn turned_to(&self, color: Color, score: Score) -> Score {
        if color == self.color() { score } else { -score }
    }

    /// The discs by which the mover is ahead after this move, komi included.
    fn lead(&self, scored: &ScoredMove<B::Square>) -> f64 {
        scored.score().discs() - if self.color() == Color::Black { self.komi } else { -self.komi }
    }

    /// This is 1 for a win, 0 for a draw and -1 for a loss.
    fn prospect(&self, scored: &ScoredMove<B::Square>) -> i32 {
        match self.lead(scored) {
            0.0 => 0,
            lead if lead.abs() < 1.0 && !self.is_exact() => 0,
            lead => lead.signum() as i32,
        }
    }
}

/// Marks the loser's move after which the game stayed lost. The last score must be certain.
pub(super) fn mark_losing_move<B: Rules>(moves: &mut [JudgedMove<B>]) {
    let Some(last) = moves.last() else { return };
    let loser = match last.lead(&last.played) {
        ..0.0 => last.color(),
        0.0 => return,
        _ => !last.color(),
    };
    let mut own = Vec::from_iter(moves.iter_mut().filter(|judged| judged.color() == loser));
    let last_chance = own.iter().rposition(|judged| judged.prospect(judged.best()) >= 0);
    let since = &mut own[last_chance.unwrap_or(0)..];
    // As a rule the last chance is a turning point. But the book and the searches can differ on it, so
    // that no move is seen to lose. The blame then waits for a move that gives something up, or a proof.
    let is_to_blame = |judged: &JudgedMove<B>| {
        let is_lost = judged.prospect(&judged.played) < 0;
        judged.is_turning_point() || (is_lost && (judged.loss() > Score::ZERO || judged.is_exact()))
    };
    if let Some(judged) = since.iter_mut().find(|judged| is_to_blame(judged)) {
        judged.is_losing_move = true;
    } else if let Some(judged) = since.last_mut() {
        judged.is_losing_move = true;
    }
}
