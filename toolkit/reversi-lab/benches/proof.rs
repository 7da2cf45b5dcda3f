//! The speed-up of a proof on many workers, simulated from its recorded jobs.
//!
//! `cargo bench -p reversi-lab --bench proof -- DIR WORKERS POSITION` runs a plain solve and the
//! whole proof on one thread. It keeps both in `DIR`, so the same command goes on after a kill.
//!
//! Nodes stand for time. Each job starts with an empty table, and goes to the first free worker in
//! the order of its round. A round waits for its last job, and all workers wait for the planning.

use std::{env, error::Error, fs, path::Path};

use reversi_core::Position;
use reversi_eval::Network;
use reversi_lab::{OutputFile, proof::Proof};
use reversi_search::{Options, Searcher};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// This is the command line's default.
const TABLE_MEGABYTES: usize = 64;
/// The JSON in a proof's files begins after a frame of this many bytes.
const FRAME: usize = 40;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
struct PlainSolve {
    score: i32,
    nodes: u64,
}

#[derive(Deserialize)]
struct Plan {
    rounds: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct JobResult {
    nodes: u64,
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|argument| argument != "--bench"));
    let [folder, workers, position] = &arguments[..] else {
        println!("to simulate a proof, give DIR WORKERS POSITION");
        return Ok(());
    };
    let (workers, position) = (workers.parse::<usize>()?.max(1), position.parse()?);
    let options = Options::default().with_table_megabytes(TABLE_MEGABYTES);
    let mut searcher = Searcher::with_options(Network::bundled(), &options)?;

    let proof_folder = Path::new(folder).join(format!("workers-{workers}"));
    let proof = Proof::start(&proof_folder, position)?.with_workers(workers);
    let plain = solve(&Path::new(folder).join("plain.json"), position, &mut searcher)?;
    while !proof.standing()?.is_exact() {
        for job in proof.next_round(&mut searcher)?.jobs {
            searcher.clear();
            proof.run(job, searcher.solver())?;
        }
    }
    let standing = proof.standing()?;
    assert_eq!(standing.lower.get(), plain.score, "the proof and the plain solve disagree");

    println!("round   jobs         nodes        time");
    let mut time = standing.planning_nodes;
    for (index, jobs) in read::<Plan>(&proof_folder.join("plan"))?.rounds.iter().enumerate() {
        let result = |job| read::<JobResult>(&proof_folder.join("results").join(job));
        let nodes = jobs.iter().map(|job| Ok(result(job)?.nodes)).collect::<Result<Vec<_>>>()?;
        let (sum, round_time) = (nodes.iter().sum::<u64>(), time_of_round(&nodes, workers));
        println!("{:5} {:6} {sum:13} {round_time:11}", index + 1, jobs.len());
        time += round_time;
    }
    let nodes = standing.nodes + standing.planning_nodes;
    println!("the score is {}, and a plain solve takes {} nodes", standing.lower, plain.nodes);
    println!(
        "{} jobs take {} nodes, the planning {}, and {workers} workers the time of {time}",
        standing.jobs, standing.nodes, standing.planning_nodes
    );
    println!(
        "that is {:.1} times as fast as the plain solve, in {:.2} times its nodes",
        plain.nodes as f64 / time as f64,
        nodes as f64 / plain.nodes as f64
    );
    Ok(())
}

fn solve(path: &Path, position: Position, searcher: &mut Searcher<Network>) -> Result<PlainSolve> {
    if let Ok(saved) = fs::read(path) {
        let (solved, plain): (Position, _) = serde_json::from_slice(&saved)?;
        if solved != position {
            return Err(format!("{}: holds the solve of another position", path.display()).into());
        }
        return Ok(plain);
    }
    let report = searcher.solver().solve(position.board());
    let score = report.exact_score().ok_or("the plain solve is not exact")?.get();
    let plain = PlainSolve { score, nodes: report.nodes() };
    OutputFile::replace(path, &serde_json::to_vec(&(position, &plain))?)?;
    Ok(plain)
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?[FRAME..])?)
}

fn time_of_round(jobs: &[u64], workers: usize) -> u64 {
    let mut busy_until = vec![0; workers];
    for nodes in jobs {
        *busy_until.iter_mut().min().expect("there is a worker") += nodes;
    }
    busy_until.into_iter().max().unwrap_or(0)
}
