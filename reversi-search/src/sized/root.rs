//! Deepening the search step by step, and reporting on the legal moves.

use reversi_core::{
    Evaluator, Rules, SquareSet, Step, Symmetry,
    sized::{Board, Set, Square},
};

use super::tree::{INFINITY, Node, Tree, wipe_out};
use crate::{
    Bound, Certainty, Goal, Limits, Report, ScoredMove,
    clock::Stability,
    mtdf::mtdf,
    stop::Stopped,
    units::{DISC, to_score},
    window::Window,
};

/// A search to the end costs about as much as one that stops this many moves short of it.
const SOLVING_HEAD_START: u32 = 10;
/// Searches that only prepare a solve stop this many moves short of the end. Deeper ones cost more than they save.
const PREPARATION_GAP: u32 = 22;

pub(super) struct Plan {
    depths: Vec<u32>,
    top_moves: usize,
    excluded: Set,
    window: Window,
}

impl Plan {
    pub(super) fn search(board: Board, limits: &Limits) -> Plan {
        let empties = board.empties().count();
        let depths = match limits.depth.filter(|_| empties > limits.exact_from) {
            Some(depth) if depth < empties => (1..=depth).collect(),
            _ if limits.is_budgeted() => approach_end(empties, SOLVING_HEAD_START),
            _ => approach_end(empties, PREPARATION_GAP),
        };
        Plan {
            depths,
            top_moves: limits.moves_to_score(),
            excluded: limits.excluded_on(board),
            window: limits.window.within(INFINITY),
        }
    }

    pub(super) fn solve(board: Board, goal: Goal, limits: &Limits) -> Plan {
        Plan {
            depths: approach_end(board.empties().count(), PREPARATION_GAP),
            top_moves: goal.top_moves(),
            excluded: limits.excluded_on(board),
            window: goal.window(limits).within(INFINITY),
        }
    }
}

fn approach_end(empties: u32, gap: u32) -> Vec<u32> {
    let last = empties.saturating_sub(gap).max(empties / 4).max(1);
    (1..=last).filter(|&depth| depth < empties).chain([empties]).collect()
}

pub(super) fn search<E: Evaluator<Board>>(
    mut tree: Tree<'_, E>,
    board: Board,
    plan: &Plan,
    progress: &mut dyn FnMut(&Report<Square>),
) -> Report<Square> {
    let score = board.final_score().get() * DISC;
    let mut report = Report::of_finished_game(to_score(score), plan.window.bound_of(score));
    let mut steps = Vec::from_iter(board.steps());
    steps
        .retain(|step| step.played().square().is_none_or(|square| !plan.excluded.contains(square)));
    if steps.is_empty() {
        return report;
    } else if plan.top_moves == 1 {
        drop_mirror_images(&mut steps);
    }

    for &depth in &plan.depths {
        let root = tree.root(board, depth);
        let is_solve = depth == board.empties().count();
        let guess = is_solve.then(|| report.score.to_fixed(DISC as u16));
        let Ok(moves) = iterate(&mut tree, &root, &mut steps, plan, guess) else { break };
        report = Report {
            score: moves[0].score,
            bound: moves[0].bound,
            moves,
            certainty: if is_solve { Certainty::Proved } else { Certainty::Heuristic },
            depth,
            nodes: tree.total_nodes(),
            stop_reason: None,
        };
        progress(&report);
        if Some(&depth) == plan.depths.last() {
            return report;
        }
        tree.may_stop = true;
        tree.watch.check_before_iteration(Stability::USUAL);
    }
    Report { nodes: tree.total_nodes(), stop_reason: tree.watch.reason(), ..report }
}

/// The top moves at one depth. It also sorts the steps for the next. A solve has a `guess` at its score.
fn iterate<E: Evaluator<Board>>(
    tree: &mut Tree<'_, E>,
    root: &Node<E::State>,
    steps: &mut Vec<Step<Board>>,
    plan: &Plan,
    guess: Option<i32>,
) -> Result<Vec<ScoredMove<Square>>, Stopped> {
    let mut scored = Vec::<(i32, Step<Board>)>::new();
    for step in &*steps {
        // Once the top is full, a move only needs a score if it beats the last one there.
        let rival = scored.get(plan.top_moves - 1).map(|&(score, _)| score);
        let (alpha, beta) = (rival.unwrap_or(-INFINITY).max(plan.window.alpha), plan.window.beta);
        let score = match guess.map(|guess| rival.unwrap_or(guess)) {
            _ if alpha >= beta => -INFINITY,
            Some(guess) => mtdf(guess, alpha..beta, wipe_out(*step.after()), |bar| {
                tree.value_of_step(root, step, bar, bar + 1, true)
            })?,
            None => tree.value_of_step(root, step, alpha, beta, rival.is_none())?,
        };
        scored.insert(scored.partition_point(|&(other, _)| other >= score), (score, *step));
    }
    *steps = scored.iter().map(|&(_, step)| step).collect();

    let describe = |(score, step): (i32, Step<Board>)| {
        let (bound, mut line) = (plan.window.bound_of(score), vec![step.played()]);
        if bound == Bound::Exact {
            line.extend(tree.line(tree.child(root, &step), -score)?);
        }
        Ok(ScoredMove { played: step.played(), score: to_score(score), bound, line })
    };
    scored.into_iter().take(plan.top_moves).map(describe).collect()
}

/// The four first moves of a game are all the same one.
fn drop_mirror_images(steps: &mut Vec<Step<Board>>) {
    let mut seen = Vec::new();
    steps.retain(|step| {
        let is_new =
            Symmetry::ALL.iter().all(|&turn| !seen.contains(&step.after().transform(turn)));
        seen.push(*step.after());
        is_new
    });
}
