//! The root of the search: runs each iteration over the legal moves, and reports on them.

use reversi_core::{Board, Move, Rules, SquareSet, Step};

use crate::{
    Bound, Certainty, Report, ScoredMove, Selectivity,
    clock::Stability,
    plan::Plan,
    stop::Stopped,
    table::Draft,
    tree::{Line, Tree},
    units::{self, MAX, to_score},
};

pub(crate) fn search(
    tree: &mut dyn Tree,
    board: Board,
    plan: &Plan,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let is_wanted = |step: &Step| {
        step.played().square().is_none_or(|square| !plan.excluded.contains(square.into()))
    };
    let moves = board.steps().filter(is_wanted).map(|step| RootMove {
        step,
        score: 0,
        continuation: Line::new(),
    });
    let mut root = Root {
        moves: moves.collect(),
        finished: 0,
        deepest: 0,
        stability: Stability::default(),
        empties: board.empties().count(),
        plan,
        tree,
    };

    let score = units::final_score(board);
    let mut report = Report::of_finished_game(to_score(score), plan.window.bound_of(score));
    if root.moves.is_empty() {
        return report;
    }
    if let Some(earlier) = &plan.resumed {
        root.moves.sort_by_key(|entry| Some(entry.step.played()) != earlier.best_move());
        root.moves[0].score = units::estimate(earlier.score);
        report = Report { stop_reason: None, ..earlier.clone() };
    }

    for (index, &draft) in plan.iterations.iter().enumerate() {
        if root.iterate(draft, index == 0 && plan.resumed.is_none()).is_err() {
            let mut report = root.partial_report(draft).unwrap_or(report);
            report.stop_reason = root.tree.stop_reason();
            return report;
        }
        let kept_best_move = report.best_move() == Some(root.moves[0].step.played());
        root.stability = root.stability.after_iteration(kept_best_move);
        report = root.report(draft);
        progress(&report);
    }
    report
}

struct RootMove {
    step: Step,
    /// The score is from the latest iteration to reach this move. Outside the top moves it is an upper bound.
    score: i32,
    continuation: Line,
}

struct Root<'a> {
    tree: &'a mut dyn Tree,
    plan: &'a Plan,

    empties: u32,
    /// The top moves come first, in order.
    moves: Vec<RootMove>,
    /// How many moves the current iteration has dealt with.
    finished: usize,
    /// The depth of the latest iteration to have begun.
    deepest: u32,
    stability: Stability,
}

impl Root<'_> {
    fn iterate(&mut self, draft: Draft, is_first: bool) -> Result<(), Stopped> {
        self.finished = 0;
        if !is_first {
            self.tree.check_before_iteration(self.stability)?;
        }
        if draft.depth >= self.empties && self.deepest < self.empties {
            self.order_for_cutoff(draft)?;
        }
        self.deepest = draft.depth;
        let (top, window) = (self.plan.top_moves, self.plan.window);
        let mut may_have_rival = true;
        for index in 0..self.moves.len() {
            // Once the top is full, a move only needs a score if it beats the last one there.
            let rival = (index >= top).then(|| self.moves[top - 1].score);
            if rival.is_some_and(|score| score >= window.beta.min(MAX)) {
                break;
            }
            let floor = rival.map_or(window.alpha, |score| score.max(window.alpha));
            if rival.is_some() && may_have_rival {
                may_have_rival = self.bring_rival_forward(index, draft, floor)?;
            }

            let entry = &mut self.moves[index];
            let depth =
                if entry.step.played() == Move::Pass { draft.depth } else { draft.depth - 1 };
            let guess = rival.unwrap_or(entry.score + 1);
            let (score, continuation) = self.tree.value_of_move(
                &entry.step,
                Draft { depth, ..draft },
                floor..window.beta,
                guess,
            )?;
            (entry.score, entry.continuation) = (score, continuation);

            if let Some(rank) =
                self.moves[..index.min(top)].iter().position(|other| other.score < score)
            {
                self.moves[rank..=index].rotate_right(1);
            }
            self.finished += 1;
        }
        Ok(())
    }

    /// Of the moves from `index` on, puts one first that may score above `floor`, and says whether there is one.
    fn bring_rival_forward(
        &mut self,
        index: usize,
        draft: Draft,
        floor: i32,
    ) -> Result<bool, Stopped> {
        let rest = &mut self.moves[index..];
        let squares = Vec::from_iter(rest.iter().filter_map(|entry| entry.step.played().square()));
        let rival = self.tree.find_rival(&squares, draft, floor)?;
        let place = squares.iter().position(|&square| Some(square) == rival);
        rest[..=place.unwrap_or(0)].rotate_right(1);
        Ok(place.is_some())
    }

    /// Bounds do not rank the moves, so the first is merely one that was good enough. A solve
    /// needs the one whose proof is the cheapest, and orders them as at any other node.
    fn order_for_cutoff(&mut self, draft: Draft) -> Result<(), Stopped> {
        let window = self.plan.window;
        let alpha = match window.bound_of(self.moves[0].score) {
            Bound::Lower => window.beta - 1,
            Bound::Upper => window.alpha,
            Bound::Exact => return Ok(()),
        };
        let order = self.tree.order_for_solving(draft, alpha)?;
        self.moves
            .sort_by_key(|entry| order.iter().position(|&played| played == entry.step.played()));
        Ok(())
    }

    /// What an interrupted iteration found, if that is worth more than the last complete one.
    fn partial_report(&mut self, draft: Draft) -> Option<Report> {
        let needed =
            if self.certainty(draft) == Certainty::Proved { 1 } else { self.plan.top_moves };
        // An upper bound on some of the moves says nothing about the position.
        (self.finished >= needed && self.moves[0].score > self.plan.window.alpha)
            .then(|| Report { bound: Bound::Lower, ..self.report(draft) })
    }

    fn report(&mut self, draft: Draft) -> Report {
        let listed = self.moves[..self.finished].iter().take(self.plan.top_moves);
        let moves = listed.map(|entry| ScoredMove {
            played: entry.step.played(),
            score: to_score(entry.score),
            bound: self.plan.window.bound_of(entry.score),
            line: [entry.step.played()]
                .into_iter()
                .chain(entry.continuation.iter().copied())
                .collect(),
        });
        Report {
            moves: moves.collect(),
            score: to_score(self.moves[0].score),
            bound: self.plan.window.bound_of(self.moves[0].score),
            certainty: self.certainty(draft),
            depth: draft.depth,
            nodes: self.tree.total_nodes(),
            stop_reason: None,
        }
    }

    fn certainty(&self, draft: Draft) -> Certainty {
        match (draft.depth >= self.empties, draft.selectivity) {
            (true, Selectivity::OFF) => Certainty::Proved,
            (true, _) => Certainty::Selective,
            (false, _) => Certainty::Heuristic,
        }
    }
}
