//! Two-sided p-values of the wins in a tally, which stay valid with few games and with odds of 0 or 1.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use crate::sim::Tally;

/// From this standard deviation on, the normal curve gives the tails that matter within 1%.
const NORMAL_FROM: f64 = 1000.0;

/// Counts that are this much rarer than the likeliest one are left out of the sums.
const NEGLIGIBLE: f64 = 1e-40;

/// The exact binomial test.
pub(crate) fn against_chance(seen: Tally, chance: f64) -> f64 {
    let games = seen.games() as f64;
    if chance <= 0.0 || chance >= 1.0 {
        let certain = if chance <= 0.0 { 0 } else { seen.games() };
        return f64::from(seen.wins == certain);
    }
    let distribution = Discrete {
        range: (0, seen.games()),
        mean: games * chance,
        variance: games * chance * (1.0 - chance),
        ratio: |wins: u64| {
            (seen.games() - wins) as f64 / (wins + 1) as f64 * chance / (1.0 - chance)
        },
    };
    distribution.p_value(seen.wins)
}

/// Fisher's exact test of whether two samples have the same chance.
pub(crate) fn against_sample(seen: Tally, other: Tally) -> f64 {
    let both: Tally = [seen, other].into_iter().sum();
    let mean = seen.games() as f64 * both.win_rate();
    let distribution = Discrete {
        range: (
            both.wins.saturating_sub(other.games()),
            both.wins.min(seen.games()),
        ),
        mean,
        variance: mean * (1.0 - both.win_rate()) * other.games() as f64
            / (both.games().max(2) - 1) as f64,
        ratio: |wins: u64| {
            let numerator = (both.wins - wins) as f64 * (seen.games() - wins) as f64;
            numerator / (wins + 1) as f64 / (other.games() + wins + 1 - both.wins) as f64
        },
    };
    distribution.p_value(seen.wins)
}

/// Bonferroni's rule: the p-value of the worst among tests that may depend on each other.
pub(crate) fn worst_of(p_values: &[f64]) -> f64 {
    p_values.iter().fold(1.0, |worst, p_value| {
        worst.min(p_value * p_values.len() as f64)
    })
}

/// Fisher's method: the p-value of independent tests taken together.
pub(crate) fn all_together(p_values: &[f64]) -> f64 {
    let statistic: f64 = p_values.iter().map(|p_value| -2.0 * p_value.ln()).sum();
    match ChiSquared::new(2.0 * p_values.len() as f64) {
        _ if statistic.is_infinite() => 0.0,
        Ok(distribution) => distribution.sf(statistic),
        Err(_) => 1.0,
    }
}

/// A distribution with one peak. Working from ratios needs no factorials, which would lose all
/// precision at billions of games.
struct Discrete<R: Fn(u64) -> f64> {
    range: (u64, u64),
    mean: f64,
    variance: f64,
    /// P(count + 1) / P(count).
    ratio: R,
}

impl<R: Fn(u64) -> f64> Discrete<R> {
    /// Twice the smaller tail.
    fn p_value(&self, seen: u64) -> f64 {
        let deviation = self.variance.sqrt();
        if deviation >= NORMAL_FROM {
            let z = ((seen as f64 - self.mean).abs() - 0.5) / deviation;
            return (2.0 * Normal::standard().sf(z)).min(1.0);
        }
        let (mut total, mut up_to, mut from) = (0.0, 0.0, 0.0);
        let mut include = |count: u64, weight: f64| {
            total += weight;
            up_to += if count <= seen { weight } else { 0.0 };
            from += if count >= seen { weight } else { 0.0 };
            weight > NEGLIGIBLE
        };
        let peak = (self.mean.round() as u64).clamp(self.range.0, self.range.1);
        include(peak, 1.0);
        let mut weight = 1.0;
        for count in peak..self.range.1 {
            weight *= (self.ratio)(count);
            if !include(count + 1, weight) {
                break;
            }
        }
        weight = 1.0;
        for count in (self.range.0..peak).rev() {
            weight /= (self.ratio)(count);
            if !include(count, weight) {
                break;
            }
        }
        (2.0 * f64::min(up_to, from) / total).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(wins: u64, games: u64) -> Tally {
        Tally::of_wins(wins, games)
    }

    /// The expected values are twice the smaller tail by scipy's `binom` and `hypergeom`, and its
    /// `combine_pvalues`.
    #[test]
    fn p_values_match_an_outside_computation() {
        for (computed, expected) in [
            (against_chance(of(20, 100), 0.357), 9.5830e-04),
            (against_chance(of(3, 3), 0.05), 0.000_25),
            (against_chance(of(301_500, 1_000_000), 0.3), 1.0726e-03),
            (
                against_chance(of(3_000_150_000, 10_000_000_000), 0.3),
                1.0632e-03,
            ),
            (against_sample(of(2, 10), of(700, 1000)), 3.4053e-03),
            (against_sample(of(5, 5), of(0, 5)), 2.0 / 252.0),
            (all_together(&[0.01, 0.2, 0.5]), 3.1766e-02),
        ] {
            assert!(
                (computed / expected - 1.0).abs() < 1e-3,
                "{computed} is not {expected}"
            );
        }
    }

    #[test]
    fn certain_odds_and_empty_samples_are_judged_exactly() {
        assert_eq!(
            [against_chance(of(0, 9), 0.0), against_chance(of(1, 9), 0.0)],
            [1.0, 0.0]
        );
        assert_eq!(
            [against_chance(of(9, 9), 1.0), against_chance(of(8, 9), 1.0)],
            [1.0, 0.0]
        );
        assert_eq!(
            [
                against_chance(of(0, 0), 0.3),
                against_sample(of(0, 0), of(0, 0))
            ],
            [1.0, 1.0]
        );
        assert_eq!(
            [
                all_together(&[]),
                all_together(&[1.0]),
                all_together(&[0.0, 1.0])
            ],
            [1.0, 1.0, 0.0]
        );
    }
}
