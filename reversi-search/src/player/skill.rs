//! Opponents of every strength, who err as people do.

use std::{fmt, str::FromStr};

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use reversi_core::{Game, Rules, SquareSet, sized::Size};

use super::{NewGame, Player, PlayerError, Turn};
use crate::{Cancel, Limits, Report, ScoredMove, Selectivity};

/// A strength from 1, a beginner who takes discs and gives away corners, to 20, a strong engine.
/// Each beats the one below in about two games out of three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

/// How a skill plays.
#[derive(Clone, Copy)]
struct Style {
    depth: u32,
    exact_from: u32,
    /// A move that is worse by this many discs is chosen e times less often.
    temperature: f64,
    /// Each disc that a move flips makes it e to this power times as tempting.
    greed: f64,
}

const fn style(depth: u32, exact_from: u32, temperature: f64, greed: f64) -> Style {
    Style { depth, exact_from, temperature, greed }
}

/// The steps were spaced by matches.
const STYLES: [Style; 20] = [
    style(1, 0, 60.0, 1.0),
    style(1, 0, 17.0, 0.9),
    style(1, 0, 10.8, 0.8),
    style(1, 2, 7.8, 0.7),
    style(1, 2, 6.1, 0.6),
    style(2, 4, 5.7, 0.55),
    style(2, 4, 4.6, 0.45),
    style(2, 6, 3.8, 0.36),
    style(2, 6, 3.0, 0.26),
    style(3, 8, 2.9, 0.22),
    style(3, 8, 2.1, 0.12),
    style(3, 10, 1.45, 0.03),
    style(4, 10, 1.4, 0.0),
    style(4, 12, 0.85, 0.0),
    style(5, 12, 0.7, 0.0),
    style(6, 12, 0.8, 0.0),
    style(7, 14, 0.8, 0.0),
    style(8, 16, 0.62, 0.0),
    style(10, 18, 0.45, 0.0),
    style(12, 20, 0.25, 0.0),
];

/// From this skill on, a player has studied openings.
const FIRST_WITH_BOOK: u8 = 17;

impl Skill {
    /// The weakest skill.
    pub const MIN: Skill = Skill(1);
    /// The strongest skill.
    pub const MAX: Skill = Skill(20);

    /// The skill of this number.
    ///
    /// # Errors
    ///
    /// Outside 1 to 20.
    pub fn new(number: u8) -> Result<Skill, SkillError> {
        Some(Skill(number))
            .filter(|skill| (Skill::MIN..=Skill::MAX).contains(skill))
            .ok_or(SkillError(()))
    }

    /// The skill's number.
    pub fn get(self) -> u8 {
        self.0
    }

    /// Whether a player of this skill should have an opening book.
    pub fn knows_openings(self) -> bool {
        self.0 >= FIRST_WITH_BOOK
    }

    /// The limits of the search that a [`Skilled`] player chooses from, on a board of this size.
    pub fn limits(self, size: Size) -> Limits {
        let Style { depth, exact_from, .. } = self.style();
        // Other boards have no selective search, and the larger ones many more moves.
        let (most_depth, most_exact) = match size.get() {
            ..8 => (12, 22),
            8 => (depth, exact_from),
            10 => (7, 16),
            _ => (5, 16),
        };
        // A careful player never picks a move that is far down the list.
        let top_moves = if depth > 6 { 3 } else { usize::MAX };
        let selectivity = if depth > 8 { Selectivity::default() } else { Selectivity::OFF };
        let limits =
            Limits::default().with_depth(depth.min(most_depth)).with_selectivity(selectivity);
        limits.with_exact_from(exact_from.min(most_exact)).with_top_moves(top_moves)
    }

    fn style(self) -> Style {
        STYLES[usize::from(self.0) - 1]
    }
}

/// Draws its move from those that a search has scored, by softmax.
///
/// So small errors are common and large ones rare. The weak skills look only a move or two ahead,
/// and are tempted by moves that flip many discs. The game's seed decides the draws.
///
/// ```
/// use reversi_core::{Board, Game, Score, evaluator, sized::Size};
/// use reversi_search::{Searcher, player::{Player, SearchPlayer, Skill, Skilled, Turn}};
///
/// let skill = Skill::new(5)?;
/// let searcher = Searcher::new(evaluator::from_fn(|_: &Board| Score::ZERO))?;
/// let mut player = Skilled::new(skill, SearchPlayer::new(searcher, skill.limits(Size::STANDARD)));
/// player.choose(&Turn::new(&Game::new()).unwrap())?;
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Skilled<P, S = reversi_core::Square> {
    skill: Skill,
    player: P,
    rng: Pcg64Mcg,
    /// The chosen move comes first in here.
    last_report: Option<Report<S>>,
}

impl<P, S> Skilled<P, S> {
    /// A player of this skill. The one inside should search within the skill's [limits](Skill::limits).
    pub fn new(skill: Skill, player: P) -> Skilled<P, S> {
        Skilled { skill, player, rng: Pcg64Mcg::seed_from_u64(0), last_report: None }
    }
}

impl<B: Rules, P: Player<B>> Player<B> for Skilled<P, B::Square> {
    fn start_game(&mut self, game: &NewGame) -> Result<(), PlayerError> {
        (self.rng, self.last_report) = (Pcg64Mcg::seed_from_u64(game.seed()), None);
        self.player.start_game(game)
    }

    fn choose(&mut self, turn: &Turn<'_, B>) -> Result<B::Square, PlayerError> {
        let best = self.player.choose(turn)?;
        self.last_report = self.player.last_report().cloned();
        let Some(report) = &mut self.last_report else { return Ok(best) };

        let (Style { temperature, greed, .. }, top) = (self.skill.style(), report.score);
        let appeal = |scored: &ScoredMove<B::Square>| {
            let flips =
                scored.played.square().map_or(0, |square| turn.board().flips(square).count());
            ((scored.score - top).discs() / temperature + greed * f64::from(flips)).exp()
        };
        let chosen = report
            .moves
            .choose_weighted(&mut self.rng, appeal)
            .map_err(PlayerError::failed)?
            .clone();
        report.moves.sort_by_key(|scored| scored.played != chosen.played);
        report.score = chosen.score;
        Ok(chosen.played.square().unwrap_or(best))
    }

    fn last_report(&self) -> Option<&Report<B::Square>> {
        self.last_report.as_ref()
    }

    fn ponder(&mut self, game: &Game<B>, cancel: &Cancel) {
        self.player.ponder(game, cancel);
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Skill {
    type Err = SkillError;

    fn from_str(text: &str) -> Result<Skill, SkillError> {
        Skill::new(text.parse().map_err(|_| SkillError(()))?)
    }
}

/// The error for a number that is no [`Skill`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a skill is a number from 1 to 20")]
pub struct SkillError(());
