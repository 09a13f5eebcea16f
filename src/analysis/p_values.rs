//! Two-sided p-values of the wins in a tally, and two ways to combine p-values. They stay valid
//! with few games and with odds of 0 or 1.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use crate::sim::Tally;

/// From this standard deviation on, the normal approximation gives the tails that matter within 1%.
const MIN_DEVIATION_FOR_NORMAL: f64 = 1000.0;

/// A sum of probabilities ends at the first count that is this much rarer than the likeliest one.
const NEGLIGIBLE_WEIGHT: f64 = 1e-40;

/// The exact binomial test of whether the games in `seen` are won with the probability `chance`.
pub(crate) fn against_chance(seen: Tally, chance: f64) -> f64 {
    let games = seen.games();
    if chance <= 0.0 || chance >= 1.0 {
        let only_possible_wins = if chance <= 0.0 { 0 } else { games };
        let is_possible = seen.wins == only_possible_wins;
        return if is_possible { 1.0 } else { 0.0 };
    }
    let mean = games as f64 * chance;
    let binomial = CountDistribution {
        min: 0,
        max: games,
        mean,
        variance: mean * (1.0 - chance),
        next_ratio: |wins| (games - wins) as f64 / (wins + 1) as f64 * chance / (1.0 - chance),
    };
    binomial.p_value(seen.wins)
}

/// Fisher's exact test of whether two samples have the same chance to win.
pub(crate) fn against_sample(seen: Tally, other: Tally) -> f64 {
    let both: Tally = [seen, other].into_iter().sum();
    let mean = seen.games() as f64 * both.win_rate();
    let games_less_one = both.games().saturating_sub(1).max(1);
    // This is the distribution of how many of all the wins fall to the first sample.
    let hypergeometric = CountDistribution {
        min: both.wins.saturating_sub(other.games()),
        max: both.wins.min(seen.games()),
        mean,
        variance: mean * (1.0 - both.win_rate()) * other.games() as f64 / games_less_one as f64,
        next_ratio: |wins| {
            let other_wins = (both.wins - wins) as f64;
            let own_non_wins = (seen.games() - wins) as f64;
            let next_wins = (wins + 1) as f64;
            let next_other_non_wins = (other.games() + wins + 1 - both.wins) as f64;
            other_wins * own_non_wins / next_wins / next_other_non_wins
        },
    };
    hypergeometric.p_value(seen.wins)
}

/// The smallest p-value with the Bonferroni correction, for tests that may depend on each other.
pub(crate) fn worst_of(p_values: &[f64]) -> f64 {
    let test_count = p_values.len() as f64;
    p_values
        .iter()
        .map(|p_value| p_value * test_count)
        .fold(1.0, f64::min)
}

/// Fisher's method: the p-value of independent tests taken together.
pub(crate) fn all_together(p_values: &[f64]) -> f64 {
    let statistic: f64 = p_values.iter().map(|p_value| -2.0 * p_value.ln()).sum();
    if statistic.is_infinite() {
        return 0.0;
    }
    let degrees_of_freedom = 2.0 * p_values.len() as f64;
    match ChiSquared::new(degrees_of_freedom) {
        Ok(distribution) => distribution.sf(statistic),
        // Without a test there are no degrees of freedom, and there is no evidence.
        Err(_) => 1.0,
    }
}

/// A unimodal distribution of the counts from `min` to `max`. It is given by the ratios of
/// neighbouring probabilities, since factorials would lose all precision at billions of games.
struct CountDistribution<F: Fn(u64) -> f64> {
    min: u64,
    max: u64,
    mean: f64,
    variance: f64,
    /// Gives P(count + 1) / P(count).
    next_ratio: F,
}

impl<F: Fn(u64) -> f64> CountDistribution<F> {
    /// The two-sided p-value of the count `seen`, which is twice its smaller tail.
    fn p_value(&self, seen: u64) -> f64 {
        let deviation = self.variance.sqrt();
        let both_tails = if deviation >= MIN_DEVIATION_FOR_NORMAL {
            // The half is the continuity correction.
            let z = ((seen as f64 - self.mean).abs() - 0.5) / deviation;
            2.0 * Normal::standard().sf(z)
        } else {
            let sums = self.tail_sums(seen);
            2.0 * f64::min(sums.lower, sums.upper) / sums.total
        };
        both_tails.min(1.0)
    }

    /// Adds up the weights of all counts that matter, from the peak outwards. The peak weighs 1.
    fn tail_sums(&self, seen: u64) -> TailSums {
        let peak = (self.mean.round() as u64).clamp(self.min, self.max);
        let mut sums = TailSums::new(seen);
        sums.add(peak, 1.0);

        let mut count = peak;
        let mut weight = 1.0;
        while count < self.max && weight > NEGLIGIBLE_WEIGHT {
            weight *= (self.next_ratio)(count);
            count += 1;
            sums.add(count, weight);
        }

        let mut count = peak;
        let mut weight = 1.0;
        while count > self.min && weight > NEGLIGIBLE_WEIGHT {
            count -= 1;
            weight /= (self.next_ratio)(count);
            sums.add(count, weight);
        }
        sums
    }
}

/// Sums of weights that are proportional to probabilities. Both tails include the count `seen`.
struct TailSums {
    seen: u64,
    lower: f64,
    upper: f64,
    total: f64,
}

impl TailSums {
    fn new(seen: u64) -> Self {
        Self {
            seen,
            lower: 0.0,
            upper: 0.0,
            total: 0.0,
        }
    }

    fn add(&mut self, count: u64, weight: f64) {
        self.total += weight;
        if count <= self.seen {
            self.lower += weight;
        }
        if count >= self.seen {
            self.upper += weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins_of(wins: u64, games: u64) -> Tally {
        Tally::of_wins(wins, games)
    }

    #[track_caller]
    fn assert_close(computed: f64, expected: f64) {
        let relative_error = (computed / expected - 1.0).abs();
        assert!(relative_error < 1e-3, "{computed} is not {expected}");
    }

    /// The expected values are twice the smaller tail by scipy's `binom` and `hypergeom`, and its
    /// `combine_pvalues`.
    #[test]
    fn p_values_match_an_outside_computation() {
        assert_close(against_chance(wins_of(20, 100), 0.357), 9.5830e-04);
        assert_close(against_chance(wins_of(3, 3), 0.05), 0.000_25);
        assert_close(against_chance(wins_of(301_500, 1_000_000), 0.3), 1.0726e-03);
        let beyond_exact_sums = wins_of(3_000_150_000, 10_000_000_000);
        assert_close(against_chance(beyond_exact_sums, 0.3), 1.0632e-03);

        let large_sample = wins_of(700, 1000);
        assert_close(against_sample(wins_of(2, 10), large_sample), 3.4053e-03);
        assert_close(against_sample(wins_of(5, 5), wins_of(0, 5)), 2.0 / 252.0);

        assert_close(all_together(&[0.01, 0.2, 0.5]), 3.1766e-02);
    }

    #[test]
    fn certain_odds_and_empty_samples_are_judged_exactly() {
        assert_eq!(against_chance(wins_of(0, 9), 0.0), 1.0);
        assert_eq!(against_chance(wins_of(1, 9), 0.0), 0.0);
        assert_eq!(against_chance(wins_of(9, 9), 1.0), 1.0);
        assert_eq!(against_chance(wins_of(8, 9), 1.0), 0.0);

        assert_eq!(against_chance(wins_of(0, 0), 0.3), 1.0);
        assert_eq!(against_sample(wins_of(0, 0), wins_of(0, 0)), 1.0);

        assert_eq!(all_together(&[]), 1.0);
        assert_eq!(all_together(&[1.0]), 1.0);
        assert_eq!(all_together(&[0.0, 1.0]), 0.0);
    }
}
