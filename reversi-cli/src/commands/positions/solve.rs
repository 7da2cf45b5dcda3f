use anyhow::{Context, Result, ensure};
use reversi_core::{DiscDiff, Score, record::Problem, sized};
use reversi_eval::NamedEvaluator;
use reversi_search::{Bound, Goal, Limits, Report};
use reversi_study::Engine;

use super::{BatchArgs, query::Query};
use crate::{Status, output};

#[derive(clap::Args)]
#[command(mut_arg("eval", |arg| arg.help("Orders the moves: a bundled evaluator, a file, or `none` [default: network]")))]
pub(crate) struct Args {
    /// Solve every legal move, and every reply to a forced pass
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Prove the score only if it lies strictly between these two, and otherwise a bound, as in 9,10
    #[arg(long, value_name = "ALPHA,BETA", allow_hyphen_values = true, conflicts_with = "wld", value_parser = parse_window)]
    window: Option<[DiscDiff; 2]>,
    /// Solve every position of each game that has at most so many empty squares
    #[arg(long, value_name = "N")]
    empties: Option<u32>,
    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let within = |window: Option<[DiscDiff; 2]>| {
        window.map(|[alpha, beta]| Limits::default().with_window(alpha, beta)).unwrap_or_default()
    };
    let goal = Goal::default().with_all_moves(args.all_moves).with_outcome_only(args.wld);
    let reversed = args.window.map(|[alpha, beta]| [-beta, -alpha]);
    let query = Query {
        goal: Some(goal),
        limits: within(args.window),
        empties: args.empties,
        lists_moves: args.all_moves,
        for_replies: args.all_moves.then(|| within(reversed)),
    };
    let engine = |evaluator: NamedEvaluator, options| match evaluator.name() {
        Some("none") => Engine::without_evaluator(options),
        _ => Engine::new(evaluator, options),
    };

    let (mut checked, mut agreed) = (0, 0);
    let status = args.batch.answer_all(&query, engine, &mut |place, problem, answer| {
        let outcome = check(&answer.report, problem);
        checked += 1;
        agreed += u64::from(outcome.is_ok());
        outcome.map_or_else(|why| output::complain(format!("{place}: {why}")), |()| Status::Success)
    })?;
    if checked > 0 {
        args.batch.conclude(format!("{agreed} of {checked} agree with the scores given"))?;
    }
    Ok(status)
}

/// Names the first score or bound that contradicts one that the problem gives.
fn check(report: &Report<sized::Square>, problem: &Problem<sized::Board>) -> Result<()> {
    compare("the position", report.score(), report.bound(), problem.score())?;
    for scored in report.moves() {
        let given = problem.score_of(scored.played());
        compare(&scored.played().to_string(), scored.score(), scored.bound(), given)?;
    }
    Ok(())
}

fn compare(subject: &str, score: Score, bound: Bound, given: Option<DiscDiff>) -> Result<()> {
    let Some(given) = given else { return Ok(()) };
    let (agrees, relation) = match bound {
        Bound::Exact => (score == given.into(), ""),
        Bound::Lower => (score <= given.into(), "at least "),
        Bound::Upper => (score >= given.into(), "at most "),
    };
    ensure!(agrees, "{subject} scores {relation}{score:.0}, but the input gives {given}");
    Ok(())
}

fn parse_window(text: &str) -> Result<[DiscDiff; 2]> {
    let (alpha, beta) =
        text.split_once(',').context("expected two scores and a comma, such as -4,4")?;
    let [alpha, beta] = [alpha.trim().parse()?, beta.trim().parse()?].map(DiscDiff::new);
    ensure!(alpha < beta, "the first score must be the lower");
    Ok([alpha, beta])
}
