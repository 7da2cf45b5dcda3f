//! Solving time beside Edax: whole processes, run in turn, with about the same table memory.
//!
//! ```sh
//! cargo bench -p reversi-cli --bench edax -- EDAX EVAL.DAT fforum-40-59.obf hard-20.obf hard-25.obf
//! ```
//!
//! Cargo runs this in the crate's folder, so give absolute paths.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tempfile::NamedTempFile;

#[derive(Parser)]
struct Args {
    /// The Edax binary
    edax: PathBuf,
    /// Its weights
    eval_file: PathBuf,
    ffo_40_59: PathBuf,
    hard_20: PathBuf,
    hard_25: PathBuf,
    /// Run only the rows whose names hold this
    #[arg(long, default_value = "")]
    only: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Work<'a> {
    name: &'a str,
    file: &'a Path,
    positions: usize,
    threads: usize,
    pairs: usize,
}

fn main() -> Result<()> {
    if std::env::args().skip(1).all(|argument| argument == "--bench") {
        println!("skipped the comparison with Edax: see docs/performance.md for its arguments");
        return Ok(());
    }
    let args = Args::parse();
    let rows = [
        ("FFO 40-49", &args.ffo_40_59, 10, 1, 3),
        ("FFO 40-49", &args.ffo_40_59, 10, 2, 3),
        ("hard-20", &args.hard_20, 276, 1, 3),
        ("The first 40 of hard-25", &args.hard_25, 40, 2, 3),
        ("FFO 40-59", &args.ffo_40_59, 20, 2, 1),
    ];
    println!("| Work | Threads | Ours | Edax | Ratio |\n|---|---|---|---|---|");
    for (name, file, positions, threads, pairs) in rows {
        if name.contains(&args.only) {
            compare(&args, &Work { name, file, positions, threads, pairs })?;
        }
    }
    Ok(())
}

/// Prints the pair of runs with the median ratio.
fn compare(args: &Args, work: &Work) -> Result<()> {
    let &Work { name, file, positions, threads, pairs } = work;
    let problems = first_problems(file, positions).with_context(|| file.display().to_string())?;
    // Edax sizes its table in powers of two.
    let (table_bits, megabytes) = if threads == 1 { (22, 110) } else { (24, 440) };

    let mut ours = Command::new(env!("CARGO_BIN_EXE_reversi"));
    ours.arg("solve").arg(problems.path());
    ours.args(format!("--threads {threads} --hash {megabytes}").split(' '));
    let mut edax = Command::new(&args.edax);
    edax.args(format!("-book-usage off -l 60 -n {threads} -h {table_bits}").split(' '));
    edax.arg("-eval-file").arg(&args.eval_file).arg("-solve").arg(problems.path());

    let mut times = Vec::new();
    for _ in 0..pairs {
        times.push((seconds(&mut ours)?, seconds(&mut edax)?));
    }
    times.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, edax) = times[pairs / 2];
    println!("| {name} | {threads} | {ours:.1} s | {edax:.1} s | {:.2} |", ours / edax);
    Ok(())
}

fn first_problems(file: &Path, count: usize) -> Result<NamedTempFile> {
    let text = fs::read_to_string(file)?;
    let lines = Vec::from_iter(text.lines().filter(|line| line.contains(';')).take(count));
    ensure!(lines.len() == count, "has fewer than {count} problems");
    let mut problems = NamedTempFile::with_suffix(".obf")?;
    writeln!(problems, "{}", lines.join("\n"))?;
    Ok(problems)
}

/// `reversi solve` fails on a wrong score, so a time is always that of right answers.
fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(start.elapsed().as_secs_f64())
}
