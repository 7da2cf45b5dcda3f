//! How far a shallow search may be from a deep one.

use std::collections::BTreeMap;

use reversi_core::Score;

const TEMPO_TERMS: usize = 4;
const DEVIATION_TERMS: usize = 14;
pub(super) const COEFFICIENTS: usize = TEMPO_TERMS + DEVIATION_TERMS;

/// Smooth formulas for the errors of searches with one evaluator, fitted to measurements.
///
/// The error has a steady part, [`tempo`](ErrorModel::tempo), which the
/// evaluator should correct, and a random part, [`deviation`](ErrorModel::deviation),
/// which tells a search how far it can trust a shallow look.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorModel {
    /// Those of the tempo, then those of the deviation's logarithm.
    pub(super) coefficients: [f32; COEFFICIENTS],
}

/// The differences seen between two depths at one number of empty squares.
#[derive(Default)]
struct Cell {
    count: f64,
    sum: f64,
    squares: f64,
}

impl ErrorModel {
    /// The model that best explains how much higher deep searches came out than
    /// shallow ones. Each measurement is `(empties, shallow, deep, difference)`.
    ///
    /// There is none unless both midgame and exact values are among the deep ones.
    pub fn fit(
        differences: impl IntoIterator<Item = (u32, u32, u32, Score)>,
    ) -> Option<ErrorModel> {
        let mut cells = BTreeMap::<_, Cell>::new();
        for (empties, shallow, deep, difference) in differences {
            let cell = cells.entry((empties, shallow, deep)).or_default();
            cell.count += 1.0;
            cell.sum += difference.discs();
            cell.squares += difference.discs().powi(2);
        }
        let has = |exact: bool| cells.keys().any(|&(empties, _, deep)| exact == (deep >= empties));
        if !has(true) || !has(false) {
            return None;
        }

        let mut model = ErrorModel { coefficients: [0.0; COEFFICIENTS] };
        // The static value involves no choice between moves, and so shows no swing.
        let searched = cells.iter().filter(|&(&(_, shallow, _), _)| shallow > 0);
        let tempo = least_squares(searched.map(|(&(empties, shallow, deep), cell)| {
            (swing_terms(empties, shallow, deep), cell.sum / cell.count, cell.count)
        }));
        model.coefficients[..TEMPO_TERMS].copy_from_slice(&tempo);

        let deviation = least_squares(cells.iter().map(|(&(empties, shallow, deep), cell)| {
            let swing = dot(&swing_terms(empties, shallow, deep), &tempo);
            let remaining = (cell.squares - 2.0 * swing * cell.sum) / cell.count + swing * swing;
            (deviation_terms(empties, shallow, deep), remaining.max(0.01).ln() / 2.0, cell.count)
        }));
        model.coefficients[TEMPO_TERMS..].copy_from_slice(&deviation);
        Some(model)
    }

    /// What to add to the evaluator's score of a board with this many empty squares.
    ///
    /// A search picks the best-looking of many last moves, and so flatters the
    /// side that makes them. Uncorrected, scores swing between odd and even depths.
    pub fn tempo(&self, empties: u32) -> Score {
        Score::from_discs(dot(&tempo_terms(empties), &self.coefficients[..TEMPO_TERMS]))
    }

    /// [`Evaluator::deviation`](reversi_core::Evaluator::deviation), once the tempo is added.
    pub fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Score {
        Score::from_discs(
            dot(&deviation_terms(empties, shallow, deep), &self.coefficients[TEMPO_TERMS..]).exp(),
        )
    }
}

/// A cubic over the game.
fn tempo_terms(empties: u32) -> [f64; TEMPO_TERMS] {
    let phase = f64::from(empties.min(60)) / 30.0 - 1.0;
    [1.0, phase, phase.powi(2), phase.powi(3)]
}

/// How the tempo shows in the difference between two depths.
fn swing_terms(empties: u32, shallow: u32, deep: u32) -> [f64; TEMPO_TERMS] {
    let missing = |depth: u32| match empties.saturating_sub(depth) {
        0 => [0.0; TEMPO_TERMS],
        left => tempo_terms(left).map(|term| if depth.is_multiple_of(2) { term } else { -term }),
    };
    std::array::from_fn(|index| missing(shallow)[index] - missing(deep)[index])
}

/// The terms grow slowly or not at all, since searches go far deeper than any calibration can.
fn deviation_terms(empties: u32, shallow: u32, deep: u32) -> [f64; DEVIATION_TERMS] {
    let mut terms = [0.0; DEVIATION_TERMS];
    let gap = f64::from(deep.saturating_sub(shallow).max(1));
    let shallow = f64::from(shallow).ln_1p();
    if deep < empties {
        let [one, phase, squared, cubed] = tempo_terms(empties);
        let (odd, gap) = (gap % 2.0, gap.ln());
        terms[..9].copy_from_slice(&[
            one,
            phase,
            squared,
            cubed,
            shallow,
            gap,
            odd,
            phase * shallow,
            phase * gap,
        ]);
    } else {
        terms[9..].copy_from_slice(&[
            1.0,
            shallow,
            shallow.powi(2),
            4.0 / gap,
            f64::from(empties.min(24)) / 12.0 - 1.0,
        ]);
    }
    terms
}

fn dot(terms: &[f64], coefficients: &[f32]) -> f64 {
    terms.iter().zip(coefficients).map(|(term, &coefficient)| term * f64::from(coefficient)).sum()
}

/// Fits rows of `(terms, target, weight)` by relaxing the normal equations,
/// which leaves at zero whatever the data does not determine.
fn least_squares<const N: usize>(rows: impl Iterator<Item = ([f64; N], f64, f64)>) -> [f32; N] {
    const SWEEPS: usize = 20_000;

    let (mut products, mut targets) = ([[0.0; N]; N], [0.0; N]);
    for (terms, target, weight) in rows {
        for (row, term) in terms.iter().enumerate() {
            targets[row] += weight * term * target;
            products[row]
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, other)| *sum += weight * term * other);
        }
    }
    let mut solution = [0.0; N];
    for row in (0..N).cycle().take(SWEEPS * N) {
        let explained: f64 = products[row].iter().zip(solution).map(|(a, b)| a * b).sum();
        solution[row] += (targets[row] - explained) / (products[row][row] + 1e-9);
    }
    solution.map(|coefficient| coefficient as f32)
}
