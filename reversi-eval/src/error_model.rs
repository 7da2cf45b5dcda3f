//! How far a shallow search may be from a deep one.

use std::{collections::BTreeMap, path::Path};

use reversi_core::Score;

use crate::{
    LoadError, WeightsError, load,
    weight_file::{self, Contents, Kind},
};

const KIND: Kind = Kind { magic: b"RVERRORS", version: 1 };

const TEMPO_TERMS: usize = 4;
const DEVIATION_TERMS: usize = 14;
pub(crate) const COEFFICIENTS: usize = 2 + TEMPO_TERMS + DEVIATION_TERMS;

/// Timidity shows in searches that are at least this deep, and stop at least this far from the end.
const TIMID_DEPTH: u32 = 3;
const TIMID_EMPTIES: u32 = 8;

/// Smooth formulas for the errors of searches with one evaluator, fitted to measurements.
///
/// The error has a steady part, which the evaluator should correct by
/// [`gain`](ErrorModel::gain) and [`tempo`](ErrorModel::tempo), and a random part,
/// [`deviation`](ErrorModel::deviation), which tells a search how far it can trust a shallow look.
///
/// `reversi_lab::train::Calibration` measures one for any evaluator, and
/// [`Calibrated`](crate::Calibrated) puts it to use.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorModel {
    /// The gain less 1.
    timidity: f32,
    /// How much more the last move of the game is worth than the evaluator says.
    last_move: f32,
    tempo: [f32; TEMPO_TERMS],
    /// These coefficients give the deviation's logarithm.
    deviation: [f32; DEVIATION_TERMS],
}

/// Two searches of one board, each as its depth and score. The shallower comes first.
type Searches = [(u32, Score); 2];

/// The differences seen between two depths at one number of empty squares.
#[derive(Default)]
struct Cell {
    count: f64,
    sum: f64,
    squares: f64,
}

impl ErrorModel {
    /// The model that best explains how deep searches differ from shallow ones. A measurement
    /// is a board's empty squares, and the depth and score of a shallow and a deep search of it.
    ///
    /// There is none unless both midgame and exact values are among the deep ones.
    pub fn fit(measurements: &[(u32, Searches)]) -> Option<ErrorModel> {
        let has =
            |exact| measurements.iter().any(|(empties, [_, deep])| exact == (deep.0 >= *empties));
        if !has(true) || !has(false) {
            return None;
        }

        let [timidity, last_move] = fit_to_exact_scores(measurements);
        let mut cells = BTreeMap::<_, Cell>::new();
        for &(empties, [shallow, deep]) in measurements {
            let corrected = |(depth, score): (u32, Score)| {
                let correction = dot(&[score.discs(), parity(empties)], &[timidity, last_move]);
                score.discs() + if depth < empties { correction } else { 0.0 }
            };
            let difference = corrected(deep) - corrected(shallow);
            let cell = cells.entry((empties, shallow.0, deep.0)).or_default();
            cell.count += 1.0;
            cell.sum += difference;
            cell.squares += difference.powi(2);
        }

        // The static value involves no choice between moves, and so shows no swing.
        let searched = cells.iter().filter(|&(&(_, shallow, _), _)| shallow > 0);
        let tempo = least_squares(searched.map(|(&(empties, shallow, deep), cell)| {
            (swing_terms(empties, shallow, deep), cell.sum / cell.count, cell.count)
        }));
        let deviation = least_squares(cells.iter().map(|(&(empties, shallow, deep), cell)| {
            let swing = dot(&swing_terms(empties, shallow, deep), &tempo);
            let remaining = (cell.squares - 2.0 * swing * cell.sum) / cell.count + swing * swing;
            (deviation_terms(empties, shallow, deep), remaining.max(0.01).ln() / 2.0, cell.count)
        }));
        Some(ErrorModel { timidity, last_move, tempo, deviation })
    }

    /// What to multiply the evaluator's scores by.
    ///
    /// A fitted score hedges against its own error. A search averages much of
    /// that error out but keeps the hedge, so uncorrected it is too timid.
    pub fn gain(&self) -> f64 {
        1.0 + f64::from(self.timidity)
    }

    /// What to add then to the score of a board with this many empty squares.
    ///
    /// A search picks the best-looking of many last moves, and so flatters the
    /// side that makes them. Uncorrected, scores swing between odd and even depths.
    pub fn tempo(&self, empties: u32) -> Score {
        let last_move = f64::from(self.last_move) * parity(empties);
        Score::from_discs(dot(&tempo_terms(empties), &self.tempo) + last_move)
    }

    /// [`Evaluator::deviation`](reversi_core::Evaluator::deviation), once the scores are corrected.
    pub fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Score {
        Score::from_discs(dot(&deviation_terms(empties, shallow, deep), &self.deviation).exp())
    }

    /// Reads a model that was saved on its own.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or [`from_bytes`](ErrorModel::from_bytes) refuses it.
    pub fn load(path: impl AsRef<Path>) -> Result<ErrorModel, LoadError> {
        load::parse_file(path.as_ref(), |bytes| Ok(ErrorModel::from_bytes(bytes)?))
    }

    /// Reads what [`to_bytes`](ErrorModel::to_bytes) gave.
    ///
    /// # Errors
    ///
    /// If it is something else, or is cut short, damaged or too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<ErrorModel, WeightsError> {
        match weight_file::read(KIND, bytes)? {
            Contents { error_model: Some(model), weights: [], .. } => Ok(model),
            _ => Err(WeightsError::Damaged),
        }
    }

    /// The model as a file of its own, for an evaluator whose weights have no place for it.
    pub fn to_bytes(&self) -> Vec<u8> {
        weight_file::write(KIND, Some(self), &[])
    }

    pub(crate) fn coefficients(&self) -> Vec<f32> {
        [&[self.timidity, self.last_move][..], &self.tempo, &self.deviation].concat()
    }

    pub(crate) fn from_coefficients(coefficients: &[f32]) -> Option<ErrorModel> {
        if !coefficients.iter().all(|coefficient| coefficient.is_finite()) {
            return None;
        }
        let (&[timidity, last_move], rest) = coefficients.split_first_chunk()?;
        let (&tempo, rest) = rest.split_first_chunk()?;
        Some(ErrorModel { timidity, last_move, tempo, deviation: rest.try_into().ok()? })
    }
}

/// The timidity and the worth of the last move. Searches of all depths share them, so only exact scores show them.
fn fit_to_exact_scores(measurements: &[(u32, Searches)]) -> [f32; 2] {
    let rows = measurements.iter().filter_map(|&(empties, [(shallow, rough), (deep, exact)])| {
        let terms = [rough.discs(), parity(empties), parity(shallow)];
        (deep >= empties
            && (TIMID_DEPTH..=empties.saturating_sub(TIMID_EMPTIES)).contains(&shallow))
        .then(|| (terms, exact.discs() - rough.discs(), 1.0))
    });
    // A few surprises must not skew every score, so the data has to outweigh a belief that all three are small.
    let beliefs =
        [[100.0, 0.0, 0.0], [0.0, 10.0, 0.0], [0.0, 0.0, 10.0]].map(|terms| (terms, 0.0, 1.0));
    let [timidity, last_move, _swing] = least_squares(rows.chain(beliefs));
    [timidity, last_move]
}

fn parity(number: u32) -> f64 {
    f64::from(number % 2) * 2.0 - 1.0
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
