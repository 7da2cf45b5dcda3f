use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64;
use reversi_eval::{
    Expression,
    expression::{Count, Operator, Symbol},
};

use super::Generation;

/// The first trees have depths from 2 to this.
const FIRST_DEPTH: usize = 5;
const MUTANT_DEPTH: usize = 3;
/// Most nodes are leaves, and swapping those changes little.
const OPERATOR_PREFERENCE: f64 = 0.9;
const NUMBER_SHARE: f64 = 0.15;
const LARGEST_NUMBER: u8 = 10;
const CLASSIC_COUNTS: &[Count] = &[Count::Discs, Count::Corners, Count::NearCorners, Count::Edges];

/// How one generation of trees gives rise to the next.
///
/// A child is a copy of a parent, or has a subtree of a second parent in place of one of its own.
/// It may then get a random subtree too. A change that would pass the size limit is left out.
#[derive(Clone, Debug)]
pub struct Breeding {
    tournament: usize,
    crossover: f64,
    mutation: f64,
    elites: usize,
    max_size: usize,
    counts: &'static [Count],
}

impl Default for Breeding {
    fn default() -> Breeding {
        Breeding {
            tournament: 5,
            crossover: 0.9,
            mutation: 0.1,
            elites: 2,
            max_size: 100,
            counts: CLASSIC_COUNTS,
        }
    }
}

impl Breeding {
    /// A parent is the fittest of this many trees drawn at random: at least 1, and 5 by default.
    #[must_use]
    pub fn with_tournament(self, trees: usize) -> Breeding {
        Breeding { tournament: trees.max(1), ..self }
    }

    /// The chance that a child has two parents, 0.9 by default.
    #[must_use]
    pub fn with_crossover(self, chance: f64) -> Breeding {
        Breeding { crossover: chance, ..self }
    }

    /// The chance that a child gets a random subtree, 0.1 by default.
    #[must_use]
    pub fn with_mutation(self, chance: f64) -> Breeding {
        Breeding { mutation: chance, ..self }
    }

    /// This many of the fittest trees live on unchanged, 2 by default. They play new games like all others.
    #[must_use]
    pub fn with_elites(self, elites: usize) -> Breeding {
        Breeding { elites, ..self }
    }

    /// The most nodes in a tree: at least 1, and 100 by default.
    #[must_use]
    pub fn with_max_size(self, nodes: usize) -> Breeding {
        Breeding { max_size: nodes.max(1), ..self }
    }

    /// Whether trees may also count legal squares and stable discs, which they do not by default.
    #[must_use]
    pub fn with_mobility_and_stability(self, allowed: bool) -> Breeding {
        Breeding { counts: if allowed { Count::ALL } else { CLASSIC_COUNTS }, ..self }
    }

    pub(super) fn identity(&self) -> [u64; 6] {
        let [a, b, c, d] =
            [self.tournament, self.elites, self.max_size, self.counts.len()].map(|n| n as u64);
        [a, b, c, d, self.crossover.to_bits(), self.mutation.to_bits()]
    }

    /// Ramped half-and-half: trees of every depth, half of them full and half ragged.
    pub(super) fn first(&self, population: usize, rng: &mut Pcg64) -> Vec<Expression> {
        let deepest_that_fits = self.max_size.saturating_add(1).ilog2() as usize - 1;
        let tree = |index: usize| {
            let depth = (2 + index / 2 % (FIRST_DEPTH - 1)).min(deepest_that_fits);
            let mut symbols = Vec::new();
            self.grow(&mut symbols, depth, if index.is_multiple_of(2) { 1.0 } else { 0.7 }, rng);
            Expression::from_symbols(symbols).expect("a grown tree is whole")
        };
        (0..population).map(tree).collect()
    }

    pub(super) fn next(&self, parents: &Generation, rng: &mut Pcg64) -> Vec<Expression> {
        let child = |(rank, (tree, _)): (usize, &(Expression, f64))| {
            if rank < self.elites { tree.clone() } else { self.child(parents, rng) }
        };
        parents.trees.iter().enumerate().map(child).collect()
    }

    fn child(&self, parents: &Generation, rng: &mut Pcg64) -> Expression {
        let mut child = self.select(parents, rng).clone();
        if rng.random::<f64>() < self.crossover {
            let donor = self.select(parents, rng);
            child = self.graft(child, &donor.symbols()[donor.subtree(pick_node(donor, rng))], rng);
        }
        if rng.random::<f64>() < self.mutation {
            let mut mutant = Vec::new();
            self.grow(&mut mutant, MUTANT_DEPTH, 0.5, rng);
            child = self.graft(child, &mutant, rng);
        }
        child
    }

    fn select<'a>(&self, parents: &'a Generation, rng: &mut Pcg64) -> &'a Expression {
        let trees = parents.trees.len();
        let ranks = (0..self.tournament.min(trees)).map(|_| rng.random_range(0..trees));
        &parents.trees[ranks.min().unwrap_or(0)].0
    }

    fn graft(&self, tree: Expression, branch: &[Symbol], rng: &mut Pcg64) -> Expression {
        let (cut, symbols) = (tree.subtree(pick_node(&tree, rng)), tree.symbols());
        let grafted = [&symbols[..cut.start], branch, &symbols[cut.end..]].concat();
        let fits = grafted.len() <= self.max_size;
        fits.then(|| Expression::from_symbols(grafted)).flatten().unwrap_or(tree)
    }

    /// Adds a tree in which each node short of the `depth` is an operator with the chance `branching`.
    fn grow(&self, symbols: &mut Vec<Symbol>, depth: usize, branching: f64, rng: &mut Pcg64) {
        if depth > 0 && rng.random_bool(branching) {
            symbols.extend(Operator::ALL.choose(rng).copied().map(Symbol::Operator));
            self.grow(symbols, depth - 1, branching, rng);
            self.grow(symbols, depth - 1, branching, rng);
        } else if rng.random_bool(NUMBER_SHARE) {
            symbols.push(Symbol::Number(rng.random_range(1..=LARGEST_NUMBER).into()));
        } else {
            let side = rng.random_range(0..2);
            symbols.extend(self.counts.choose(rng).map(|count| count.symbols()[side]));
        }
    }
}

fn pick_node(tree: &Expression, rng: &mut Pcg64) -> usize {
    let wants_operator = rng.random_bool(OPERATOR_PREFERENCE);
    let suits =
        |&index: &usize| matches!(tree.symbols()[index], Symbol::Operator(_)) == wants_operator;
    Vec::from_iter((0..tree.symbols().len()).filter(suits)).choose(rng).copied().unwrap_or(0)
}
