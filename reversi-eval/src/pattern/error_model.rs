//! How far a shallow search may be from a deep one.

use reversi_core::Score;

pub(super) const TERMS: usize = 14;

/// A smooth formula for [`Evaluator::deviation`](reversi_core::Evaluator::deviation),
/// fitted to the differences seen between searches.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorModel {
    /// Of the logarithm of the deviation.
    pub(super) coefficients: [f32; TERMS],
}

impl ErrorModel {
    /// The model that best explains the differences between the values of a
    /// shallow and a deep search, each given as `(empties, shallow, deep, difference)`.
    ///
    /// There is none unless both midgame and exact values are among the deep ones.
    pub fn fit(
        differences: impl IntoIterator<Item = (u32, u32, u32, Score)>,
    ) -> Option<ErrorModel> {
        let mut cells = std::collections::BTreeMap::<_, (f64, f64)>::new();
        for (empties, shallow, deep, difference) in differences {
            let (count, squares) = cells.entry((empties, shallow, deep)).or_default();
            *count += 1.0;
            *squares += difference.discs().powi(2);
        }
        let has = |exact: bool| cells.keys().any(|&(empties, _, deep)| exact == (deep >= empties));
        if !has(true) || !has(false) {
            return None;
        }

        // Least squares on each cell's logarithm, through the normal equations.
        let (mut products, mut targets) = ([[0.0; TERMS]; TERMS], [0.0; TERMS]);
        for (&(empties, shallow, deep), &(count, squares)) in &cells {
            let terms = terms(empties, shallow, deep);
            let target = (squares / count).sqrt().max(0.1).ln();
            for (row, term) in terms.iter().enumerate() {
                targets[row] += count * term * target;
                products[row]
                    .iter_mut()
                    .zip(terms)
                    .for_each(|(sum, other)| *sum += count * term * other);
            }
        }
        let mut solution = [0.0; TERMS];
        for row in (0..TERMS).cycle().take(20_000 * TERMS) {
            let explained: f64 = products[row].iter().zip(solution).map(|(a, b)| a * b).sum();
            solution[row] += (targets[row] - explained) / (products[row][row] + 1e-9);
        }
        Some(ErrorModel { coefficients: solution.map(|coefficient| coefficient as f32) })
    }

    /// See [`Evaluator::deviation`](reversi_core::Evaluator::deviation).
    pub fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> Score {
        let terms = terms(empties, shallow, deep).into_iter().zip(self.coefficients);
        Score::from_discs(
            terms.map(|(term, coefficient)| term * f64::from(coefficient)).sum::<f64>().exp(),
        )
    }
}

/// The terms grow slowly or not at all, since searches go far deeper than any calibration can.
fn terms(empties: u32, shallow: u32, deep: u32) -> [f64; TERMS] {
    let mut terms = [0.0; TERMS];
    let gap = f64::from(deep.saturating_sub(shallow).max(1));
    let shallow = f64::from(shallow).ln_1p();
    if deep < empties {
        let phase = f64::from(empties) / 30.0 - 1.0;
        let (odd, gap) = (gap % 2.0, gap.ln());
        terms[..9].copy_from_slice(&[
            1.0,
            phase,
            phase.powi(2),
            phase.powi(3),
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
