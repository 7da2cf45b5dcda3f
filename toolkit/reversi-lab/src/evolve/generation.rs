use std::fmt;

use reversi_eval::Expression;
use serde::{Serialize, Serializer, ser::SerializeMap};

/// A population that has played its games. It serialises with the fields of `reversi evolve --json`.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    pub(super) number: u32,
    /// Each tree has its fitness, and the best comes first. There is at least one.
    pub(super) trees: Vec<(Expression, f64)>,
}

impl Generation {
    /// Of equally fit trees the smaller ranks first, which slows their growth.
    pub(super) fn new(number: u32, mut trees: Vec<(Expression, f64)>) -> Generation {
        let size = |tree: &Expression| tree.symbols().len();
        trees.sort_by(|a, b| a.1.total_cmp(&b.1).then(size(&a.0).cmp(&size(&b.0))));
        Generation { number, trees }
    }

    /// Its place in the run, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The fittest tree.
    pub fn best(&self) -> &Expression {
        &self.trees[0].0
    }

    /// That tree's fitness. Lower is better.
    pub fn best_fitness(&self) -> f64 {
        self.trees[0].1
    }

    /// The mean fitness of all trees.
    pub fn mean_fitness(&self) -> f64 {
        self.trees.iter().map(|(_, fitness)| fitness).sum::<f64>() / self.trees.len() as f64
    }

    /// Every tree with its fitness, the best first.
    pub fn trees(&self) -> &[(Expression, f64)] {
        &self.trees
    }

    pub(super) fn to_text(&self) -> String {
        self.trees.iter().map(|(tree, fitness)| format!("{fitness} {tree}\n")).collect()
    }

    pub(super) fn from_text(number: u32, text: &str) -> Option<Generation> {
        let read = |line: &str| {
            let (fitness, tree) = line.split_once(' ')?;
            Some((tree.parse().ok()?, fitness.parse().ok()?))
        };
        let trees: Vec<_> = text.lines().map(read).collect::<Option<_>>()?;
        (!trees.is_empty()).then_some(Generation { number, trees })
    }
}

impl fmt::Display for Generation {
    /// One line on its fitness and its best tree.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (best, mean) = (self.best_fitness(), self.mean_fitness());
        write!(f, "generation {:3}: best fitness {best:7.1}, mean {mean:7.1}; ", self.number)?;
        write!(f, "the best tree has {} nodes", self.best().symbols().len())
    }
}

impl Serialize for Generation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("generation", &self.number)?;
        fields.serialize_entry("best_fitness", &self.best_fitness())?;
        fields.serialize_entry("mean_fitness", &self.mean_fitness())?;
        fields.serialize_entry("size", &self.best().symbols().len())?;
        fields.serialize_entry("best", &self.best().to_string())?;
        fields.end()
    }
}
