//! The chi-squared test of homogeneity: whether several samples could all have one true rate.

use super::metric::Metric;
use super::moments::Moments;
use super::normal::critical_z;
use super::sample::Sample;

/// How often the test may see a difference where there is none.
const LEVEL: f64 = 0.01;

/// Whether the test sees no difference among those of `samples` that have games.
pub(super) fn are_alike(samples: &[Sample], metric: Metric) -> bool {
    let samples: Vec<Moments> = samples
        .iter()
        .filter_map(|&sample| Moments::new(sample, metric))
        .collect();
    let Some(pooled) = samples.iter().copied().reduce(Moments::pooled_with) else {
        return true;
    };
    let squares_between_samples: f64 = samples
        .iter()
        .map(|sample| sample.games * (sample.mean() - pooled.mean()).powi(2))
        .sum();

    // By the Wilson-Hilferty approximation, the critical value is the degrees of freedom times
    // the cube of a normal quantile.
    let degrees_of_freedom = (samples.len() - 1).max(1) as f64;
    let cube_root_variance = 2.0 / (9.0 * degrees_of_freedom);
    let quantile = 1.0 - cube_root_variance + critical_z(LEVEL) * cube_root_variance.sqrt();

    // The statistic is the left side divided by the variance, which may be 0.
    squares_between_samples <= pooled.variance() * degrees_of_freedom * quantile.powi(3)
}
