use reversi_eval::Expression;

/// A population that has played its games.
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
