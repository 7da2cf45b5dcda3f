//! Evolves a player by genetic programming, and tries it on games that it never saw.

use std::error::Error;

use reversi_core::Position;
use reversi_lab::{
    arena::{Arena, Entrant, random_openings},
    evolve::{Evolution, Fitness, TreePlayer},
};
use reversi_search::player::{Greedy, Random};

fn main() -> Result<(), Box<dyn Error>> {
    let random = Entrant::new("random", || Ok(Random::default()));
    let fitness = Fitness::against([(random, 12)]).with_opening_moves(4);
    let evolution = Evolution::default().with_population(100).with_generations(12);
    let last = evolution.with_fitness(fitness).run(|generation| {
        println!(
            "generation {:2}: mean fitness {:.0}",
            generation.number(),
            generation.mean_fitness()
        );
        Ok(())
    })?;
    println!("the fittest tree: {}", last.best());

    let evolved = Entrant::new("evolved", move || Ok(TreePlayer(last.best().clone())));
    let arena = Arena::new([evolved, Entrant::new("greedy", || Ok(Greedy::default()))])?;
    let tally = arena.run(random_openings(Position::START, 6, 1))?.between(0, 1);
    println!("it wins {} of {} games against greedy", tally.wins(), tally.games());
    Ok(())
}
