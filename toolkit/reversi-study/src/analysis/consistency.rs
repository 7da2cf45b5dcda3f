//! Making a game's scores agree with what is known about it, and finding where it was lost.

use reversi_core::{Color, Rules, Score};

use reversi_search::ScoredMove;

use super::{JudgedMove, judged::prospect};

/// Makes the first position worth `value` to its mover, unless that moves an estimate by more than `tolerance`.
///
/// The game keeps that value until some move loses it, and the searches have misjudged that move's
/// rival. The blame goes where the estimates have to change least. An open end may change too.
pub(super) fn anchor<B: Rules>(
    moves: &mut [JudgedMove<B>],
    value: Score,
    tolerance: Score,
    is_end_open: bool,
) {
    let Some(side) = moves.first().map(JudgedMove::color) else { return };
    let distance = |a: Score, b: Score| (a - b).max(b - a);
    // Each candidate is the largest change that it needs, and the number of moves that keep the value.
    let mut candidates = Vec::new();
    let mut lowered = Score::ZERO;
    for (index, judged) in moves.iter().enumerate() {
        let (target, played) = (judged.turned_to(side, value), judged.played.score());
        if judged.is_exact() {
            candidates.extend((judged.best().score() == target).then_some((lowered, index)));
            break;
        }
        if let Some(rival) = &judged.rival {
            if played < target {
                candidates.push((lowered.max(distance(rival.score(), target)), index));
            }
            lowered = lowered.max(rival.score() - target);
        }
        if played == target || (is_end_open && index + 1 == moves.len()) {
            candidates.push((lowered.max(distance(played, target)), index + 1));
        }
    }

    let least = candidates.into_iter().min().filter(|&(change, _)| change <= tolerance);
    let Some((_, kept)) = least else { return };
    let (keeping, rest) = moves.split_at_mut(kept);
    for judged in keeping {
        let target = judged.turned_to(side, value);
        rescore(&mut judged.played, target);
        if let Some(rival) = &mut judged.rival
            && rival.score() > target
        {
            rescore(rival, target);
        }
    }
    if let Some(judged) = rest.first_mut() {
        let target = judged.turned_to(side, value);
        if let Some(rival) = &mut judged.rival
            && judged.played.score() < target
        {
            rescore(rival, target);
        }
    }
}

fn rescore<S: Copy>(scored: &mut ScoredMove<S>, score: Score) {
    *scored = ScoredMove::new(scored.played(), score, &scored.line()[1..]);
}

/// Marks the loser's first move after which the game stayed lost. The last score must be certain.
pub(super) fn mark_losing_move<B: Rules>(moves: &mut [JudgedMove<B>]) {
    for side in [Color::Black, Color::White] {
        let lost = moves.iter_mut().rev().take_while(|judged| prospect(judged.score_for(side)) < 0);
        if let Some(first) = lost.filter(|judged| judged.color() == side).last() {
            first.is_losing_move = true;
        }
    }
}
