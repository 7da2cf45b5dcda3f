use std::{
    collections::{BTreeMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use reversi_core::{Color, Rules};

use super::{GameRecord, Tally, schedule};

/// The games of a match or round robin, summed up. Players go by their index in [`names`](Results::names).
#[derive(Clone, Debug)]
pub struct Results {
    names: Vec<String>,
    /// The key is a player and an opponent. No opponent stands for all of them.
    tallies: BTreeMap<(usize, Option<usize>), Tally>,
    /// Games that wait for the other half of their pair, by the pair's number.
    halves: BTreeMap<u64, Half>,
    pair_hashes: HashSet<[u64; 2]>,
    repeated_pairs: u64,
    games: u64,
}

#[derive(Clone, Debug)]
struct Half {
    /// Black's come first.
    half_points: [usize; 2],
    /// The hash covers the players and the moves.
    hash: u64,
}

impl Results {
    pub(super) fn new(names: Vec<String>) -> Results {
        Results {
            names,
            tallies: BTreeMap::new(),
            halves: BTreeMap::new(),
            pair_hashes: HashSet::new(),
            repeated_pairs: 0,
            games: 0,
        }
    }

    /// The players' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Every two players.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        schedule::pairings(self.names.len())
    }

    /// One player's games against another.
    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        self.tallies.get(&(player, Some(opponent))).cloned().unwrap_or_default()
    }

    /// Each player with all of its games, the highest share first.
    pub fn standings(&self) -> Vec<(usize, Tally)> {
        let total = |player| self.tallies.get(&(player, None)).cloned().unwrap_or_default();
        let mut standings = Vec::from_iter((0..self.names.len()).map(|i| (i, total(i))));
        let share = |tally: &Tally| tally.share().unwrap_or(-1.0);
        standings.sort_by(|(_, a), (_, b)| share(b).total_cmp(&share(a)));
        standings
    }

    /// How many pairs repeat an earlier one move for move, as when the openings run out.
    /// They count like any other, and so make the intervals too narrow.
    pub fn repeated_pairs(&self) -> u64 {
        self.repeated_pairs
    }

    pub(super) fn add(&mut self, record: &GameRecord<impl Rules>) {
        self.games += 1;
        let twin = self.halves.remove(&(record.number / 2));
        for color in [Color::Black, Color::White] {
            for opponent in [Some(record.player(!color)), None] {
                let tally = self.tallies.entry((record.player(color), opponent)).or_default();
                tally.add_game(record, color);
                if let Some(twin) = &twin {
                    tally.add_pair(record.half_points(color) + twin.half_points[!color as usize]);
                }
            }
        }
        let hash = hash((record.players, &record.game));
        if let Some(twin) = twin {
            self.repeated_pairs += u64::from(!self.pair_hashes.insert([twin.hash, hash]));
        } else {
            let half_points = [Color::Black, Color::White].map(|color| record.half_points(color));
            self.halves.insert(record.number / 2, Half { half_points, hash });
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
