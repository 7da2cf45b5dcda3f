use crate::{
    Board, Evaluator, Rules, Score, Step,
    simd::{Job, Kernel, Simd},
};

/// Checks that incremental and fresh states evaluate alike on every line of
/// `depth` moves from a board. Start near the end of a game to cover passes.
///
/// It checks the methods that take a kernel too, on every code path that this CPU has.
///
/// # Errors
///
/// With the first step after which they differ.
pub fn check_incremental<B: Rules, E: Evaluator<B>>(
    evaluator: &E,
    board: B,
    depth: u32,
) -> Result<(), Mismatch<B>> {
    Simd::available().try_for_each(|simd| simd.run(Check { evaluator, board, depth }))
}

struct Check<'a, B, E> {
    evaluator: &'a E,
    board: B,
    depth: u32,
}

impl<B: Rules, E: Evaluator<B>> Job for Check<'_, B, E> {
    type Output = Result<(), Mismatch<B>>;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let state = self.evaluator.state(&self.board);
        self.walk(kernel, [&state, &state])
    }
}

impl<B: Rules, E: Evaluator<B>> Check<'_, B, E> {
    /// One state has come here by `advance`, and the other by `advance_with`.
    fn walk<K: Kernel>(self, kernel: K, states: [&E::State; 2]) -> Result<(), Mismatch<B>> {
        let Check { evaluator, board, depth } = self;
        let Some(depth) = depth.checked_sub(1) else { return Ok(()) };
        board.steps().try_for_each(|step| {
            let board = *step.after();
            let plain = evaluator.advance(states[0], &step);
            let searched = evaluator.advance_with(kernel, states[1], &step);
            let fresh = evaluator.score(&board);
            let scores = [
                evaluator.evaluate(&plain, &board),
                evaluator.estimate_with(kernel, &searched, &board).score(),
            ];
            match scores.into_iter().find(|&score| score != fresh) {
                Some(incremental) => Err(Mismatch { step, incremental, fresh }),
                None => Check { evaluator, board, depth }.walk(kernel, [&plain, &searched]),
            }
        })
    }
}

/// A step after which an evaluator's incremental state is wrong.
#[derive(Clone, Debug, thiserror::Error)]
#[error("after {} the state evaluates to {incremental}, but a fresh one to {fresh}", step.played())]
pub struct Mismatch<B: Rules = Board> {
    step: Step<B>,
    incremental: Score,
    fresh: Score,
}

impl<B: Rules> Mismatch<B> {
    /// The move, and the board on which the two states differ.
    pub fn step(&self) -> &Step<B> {
        &self.step
    }
}
