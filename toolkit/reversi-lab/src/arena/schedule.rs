//! Who plays which game. A round is one opening, played twice by every two players.

use reversi_core::{Game, Rules};

use super::GameRecord;

/// Every two of so many players, in the order in which they meet in a round.
pub(super) fn pairings(players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..players).flat_map(move |first| (first + 1..players).map(move |second| [first, second]))
}

pub(super) fn games_per_round(players: usize) -> u64 {
    let players = players as u64;
    players * players.saturating_sub(1)
}

/// Black and White for each game of a round. Games `2n` and `2n + 1` are a pair.
pub(super) fn seatings(players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    pairings(players).flat_map(|[first, second]| [[first, second], [second, first]])
}

/// A game that is yet to be played.
pub(super) struct Fixture<B: Rules> {
    pub(super) number: u64,
    pub(super) players: [usize; 2],
    pub(super) opening: Game<B>,
}

impl<B: Rules> Fixture<B> {
    /// The record of a game that has only its opening.
    pub(super) fn into_record(self) -> GameRecord<B> {
        GameRecord {
            number: self.number,
            players: self.players,
            thinking: Default::default(),
            opening_moves: self.opening.history().len(),
            game: self.opening,
            forfeit: None,
        }
    }
}

pub(super) fn round<B: Rules>(
    index: u64,
    opening: Game<B>,
    players: usize,
) -> impl Iterator<Item = Fixture<B>> {
    (index * games_per_round(players)..)
        .zip(seatings(players))
        .map(move |(number, players)| Fixture { number, players, opening: opening.clone() })
}

/// The items, and then the same again for ever. Unlike `cycle`, it makes each only once.
pub(super) fn repeating<T: Clone>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let (mut items, mut seen) = (items.fuse(), Vec::new());
    (0usize..).map_while(move |index| {
        seen.extend(items.next());
        seen.get(index.checked_rem(seen.len())?).cloned()
    })
}
