use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use reversi_core::{Color, Game, Move, Position, Square};
use reversi_eval::{Expression, Linear};
use reversi_search::{
    Cancel,
    player::{Greedy, NewGame, Player, PlayerError, Random, Turn},
    reference,
};

use super::{EvolveError, TreePlayer};
use crate::{
    arena::{Entrant, referee::Referee},
    random_play::random_game,
    store::Fingerprint,
};

/// The games that a tree plays, and how they are scored. Lower is better.
///
/// A game counts the opponent's discs at its end. The fitness is the sum over all games, plus a
/// penalty for specialists: a factor times the variance of the means against each opponent.
///
/// All trees of a generation get the same openings, colours and seeds, and each generation new ones.
#[derive(Clone, Debug)]
pub struct Fitness {
    opponents: Vec<(Entrant, u32)>,
    variance_penalty: f64,
    opening_moves: u32,
}

/// What is settled about a game before a tree plays it.
pub(super) struct Fixture {
    opening: Game,
    opponent_color: Color,
    seed: u64,
}

struct OneMoveAhead(Linear);

impl Player for OneMoveAhead {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Square, PlayerError> {
        let best = reference::minimax(&self.0, turn.board(), 1).best_move();
        Ok(best.and_then(Move::square).expect("a turn has a legal square"))
    }
}

impl Default for Fitness {
    /// One game against [`Linear::fitted`] at depth 1, one against [`Greedy`] and four against [`Random`].
    fn default() -> Fitness {
        let strong = Entrant::new("fitted at depth 1", || Ok(OneMoveAhead(Linear::fitted())));
        Fitness::against([
            (strong, 1),
            (Entrant::new("greedy", || Ok(Greedy::default())), 1),
            (Entrant::new("random", || Ok(Random::default())), 4),
        ])
    }
}

impl Fitness {
    /// So many games against each of these. A checkpoint knows them by their names.
    pub fn against(opponents: impl IntoIterator<Item = (Entrant, u32)>) -> Fitness {
        let opponents = opponents.into_iter().filter(|&(_, games)| games > 0).collect();
        Fitness { opponents, variance_penalty: 5.0, opening_moves: 0 }
    }

    /// The factor of the variance, 5 by default.
    #[must_use]
    pub fn with_variance_penalty(self, factor: f64) -> Fitness {
        Fitness { variance_penalty: factor, ..self }
    }

    /// Starts each game with this many random moves, none by default.
    /// Without them, a tree can learn one game against a fixed opponent by heart.
    #[must_use]
    pub fn with_opening_moves(self, opening_moves: u32) -> Fitness {
        Fitness { opening_moves, ..self }
    }

    pub(super) fn fingerprint(&self, so_far: Fingerprint) -> Fingerprint {
        let settings = so_far.with([self.variance_penalty.to_bits(), self.opening_moves.into()]);
        self.opponents.iter().fold(settings, |so_far, (entrant, games)| {
            so_far.with(entrant.name().bytes().map(u64::from)).with([u64::from(*games)])
        })
    }

    pub(super) fn make_players(&self) -> Result<Vec<Box<dyn Player>>, EvolveError> {
        if self.opponents.is_empty() {
            return Err(EvolveError::NoGames);
        }
        let make = |entrant: &Entrant| entrant.make_player().map_err(blame(entrant));
        self.opponents.iter().map(|(entrant, _)| make(entrant)).collect()
    }

    /// The games against each opponent, with the colours taking turns.
    pub(super) fn fixtures(&self, seed: u64) -> Vec<Vec<Fixture>> {
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut opponent_color = if rng.random() { Color::Black } else { Color::White };
        let mut fixture = |_| {
            let opening = random_game(Position::START, self.opening_moves, &mut rng);
            opponent_color = !opponent_color;
            Fixture { opening, opponent_color, seed: rng.random() }
        };
        self.opponents.iter().map(|&(_, games)| (0..games).map(&mut fixture).collect()).collect()
    }

    pub(super) fn measure(
        &self,
        tree: &Expression,
        players: &mut [Box<dyn Player>],
        fixtures: &[Vec<Fixture>],
    ) -> Result<f64, EvolveError> {
        let (mut tree, mut discs) = (TreePlayer(tree.clone()), Vec::new());
        for ((player, fixtures), (entrant, _)) in
            players.iter_mut().zip(fixtures).zip(&self.opponents)
        {
            let games = fixtures.iter().map(|fixture| fixture.play(&mut tree, player));
            discs.push(games.collect::<Result<_, _>>().map_err(blame(entrant))?);
        }
        Ok(score(&discs, self.variance_penalty))
    }
}

fn blame(entrant: &Entrant) -> impl Fn(PlayerError) -> EvolveError {
    |cause| EvolveError::Opponent { name: entrant.name().into(), cause }
}

fn score(discs_by_opponent: &[Vec<f64>], variance_penalty: f64) -> f64 {
    let mean = |numbers: &Vec<f64>| numbers.iter().sum::<f64>() / numbers.len() as f64;
    let means = Vec::from_iter(discs_by_opponent.iter().map(mean));
    let variance = mean(&means.iter().map(|own| (own - mean(&means)).powi(2)).collect());
    discs_by_opponent.iter().flatten().sum::<f64>() + variance_penalty * variance
}

impl Fixture {
    /// The opponent's discs at the end.
    fn play(&self, tree: &mut TreePlayer, opponent: &mut dyn Player) -> Result<f64, PlayerError> {
        opponent.start_game(&NewGame::default().with_seed(self.seed))?;
        let mut players: [&mut dyn Player; 2] = [opponent, tree];
        players.rotate_left(self.opponent_color as usize);

        let referee = Referee { seed: self.seed, clocks: [None; 2], stop: &Cancel::new() };
        let mut game = self.opening.clone();
        let ending = referee.play_out(&mut game, &mut Default::default(), &mut players);
        ending.map_err(|forfeit| PlayerError::failed(forfeit.to_string()))?;
        Ok(game.position().discs(self.opponent_color).count().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_summed_and_uneven_opponents_are_punished() {
        // The means are 40, 25 and 25: ten above their own mean, and twice five below.
        let discs = [vec![40.0], vec![25.0], vec![10.0, 20.0, 30.0, 40.0]];
        assert_eq!(score(&discs, 5.0), 165.0 + 5.0 * (100.0 + 25.0 + 25.0) / 3.0);
        assert_eq!(score(&discs[2..], 5.0), 100.0);
    }
}
