//! Compares two measurements fairly on a noisy machine.

/// How often each measurement is taken.
const ROUNDS: usize = 7;

/// The medians of two measurements.
pub struct Medians {
    pub ours: f64,
    /// The measurement that ours is compared with.
    pub other: f64,
}

/// Takes two measurements in turn, several times, so that both meet the same noise.
pub fn alternate(measure_ours: impl Fn() -> f64, measure_other: impl Fn() -> f64) -> Medians {
    let mut ours = Vec::new();
    let mut other = Vec::new();
    for _ in 0..ROUNDS {
        ours.push(measure_ours());
        other.push(measure_other());
    }
    Medians {
        ours: median(ours),
        other: median(other),
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
