//! Whether one rate is ahead of another, and by how much.
//!
//! Logarithms come from libm, so that every platform reaches the same verdict.

use std::f64::consts::{SQRT_2, TAU};

use super::estimate::{Estimate, Points};
use super::metric::Metric;
use crate::sim::Tally;

/// How often a claim about the best opening may be wrong.
pub(crate) const MISS_RATE: f64 = 0.05;

/// Compares tallies by one metric, at one level of proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judge {
    pub(super) metric: Metric,
    /// The standard errors that a lead must exceed.
    pub(super) z: f64,
}

impl Judge {
    /// For one look, with this chance to see a lead where there is none.
    pub(crate) fn new(metric: Metric, false_leads: f64) -> Self {
        // Newton's method, on the upper tail of the normal distribution.
        let step = |z: f64| {
            z + (libm::erfc(z / SQRT_2) / 2.0 - false_leads) * TAU.sqrt() * libm::exp(z * z / 2.0)
        };
        Self {
            metric,
            z: (0..60).fold(0.0, |z, _| step(z)),
        }
    }

    /// A truly best entry faces one test per rival, and Bonferroni's rule shares the miss rate.
    pub(super) fn among(entries: &[Tally], metric: Metric) -> Self {
        let rivals = entries
            .iter()
            .filter(|tally| tally.games() > 0)
            .count()
            .max(2)
            - 1;
        Self::new(metric, MISS_RATE / rivals as f64)
    }

    /// For each entry, whether no other is ahead of it.
    pub(super) fn contenders(self, entries: &[Tally]) -> Vec<bool> {
        entries
            .iter()
            .map(|&own| !entries.iter().any(|&rival| self.is_ahead(rival, own)))
            .collect()
    }

    /// A pooled z test with continuity correction. That is too bold where one side has far fewer
    /// games, so with unequal games the interval of the difference must agree.
    pub(crate) fn is_ahead(self, one: Tally, other: Tally) -> bool {
        let (Some(own), Some(others)) = (
            Points::new(one, self.metric),
            Points::new(other, self.metric),
        ) else {
            return false;
        };
        let scale = 1.0 / own.games + 1.0 / others.games;
        own.mean() - others.mean() - scale / 2.0
            > self.z * (own.plus(others).variance() * scale).sqrt()
            && (one.games() == other.games()
                || self
                    .difference(one, other)
                    .is_some_and(|lead| lead.low > 0.0))
    }

    /// `one` minus `other`, with Newcombe's way of joining the margins of both. None without games.
    pub(crate) fn difference(self, one: Tally, other: Tally) -> Option<Estimate> {
        let rate = Points::new(one, self.metric)?.mean() - Points::new(other, self.metric)?.mean();
        let ([own_down, own_up], [other_down, other_up]) = (self.margins(one), self.margins(other));
        Some(Estimate {
            rate,
            low: rate - libm::hypot(own_down, other_up),
            high: rate + libm::hypot(own_up, other_down),
        })
    }

    /// How far the true rate may lie below the one seen, and how far above.
    fn margins(
        self,
        Tally {
            wins,
            draws,
            losses,
        }: Tally,
    ) -> [f64; 2] {
        let [none, half, full] = match self.metric {
            Metric::Wins => [losses + draws, 0, wins],
            Metric::Score => [losses, draws, wins],
            Metric::Unbeaten => [losses, 0, draws + wins],
        };
        [[full, half, none], [none, half, full]]
            .map(|games| headroom(games.map(|count| count as f64), self.z))
    }
}

/// Whether a chi-squared test at 1% sees no difference among the entries.
pub(super) fn are_alike(entries: &[Tally], metric: Metric) -> bool {
    let points: Vec<Points> = entries
        .iter()
        .filter_map(|&tally| Points::new(tally, metric))
        .collect();
    let Some(all) = points.iter().copied().reduce(Points::plus) else {
        return true;
    };
    let spread: f64 = points
        .iter()
        .map(|own| own.games * (own.mean() - all.mean()).powi(2))
        .sum();
    // Wilson and Hilferty's approximation of the critical value.
    let freedom = (points.len().max(2) - 1) as f64;
    let (shift, z) = (2.0 / (9.0 * freedom), Judge::new(metric, 0.01).z);
    spread <= all.variance() * freedom * (1.0 - shift + z * shift.sqrt()).powi(3)
}

/// How far the mean of games worth 0, 1/2 and 1 can rise before their likelihood drops by z²/2.
/// Unlike a normal margin, this holds with few games and at rates of 0 and 1.
fn headroom(mut games: [f64; 3], z: f64) -> f64 {
    let total: f64 = games.iter().sum();
    let mean = |weights: [f64; 3]| (weights[1] / 2.0 + weights[2]) / weights.iter().sum::<f64>();
    let seen = mean(games);
    // The continuity correction: half of the worst game is taken for a win.
    let Some(worst) = (0..2).find(|&worth| games[worth] > 0.0) else {
        return 0.0;
    };
    games[worst] -= 0.5;
    games[2] += 0.5;
    // The likeliest odds with a higher mean weigh a game worth x by 1 / (1 + tilt (1 - x)).
    let tilted = |tilt: f64| {
        [
            games[0] / (1.0 + tilt),
            games[1] / (1.0 + tilt / 2.0),
            games[2],
        ]
    };
    let drop = |tilt: f64| {
        let moved = games[0] * tilt / (1.0 + tilt) + games[1] * tilt / (2.0 + tilt);
        games[0] * libm::log1p(tilt)
            + games[1] * libm::log1p(tilt / 2.0)
            + total * libm::log1p(-moved / total)
    };
    let (mut low, mut high) = (1e-12_f64, 1e18_f64);
    for _ in 0..40 {
        let middle = (low * high).sqrt();
        *(if drop(middle) < z * z / 2.0 {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    mean(tilted(high)) - seen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contenders(entries: &[(u64, u64)]) -> Vec<bool> {
        let entries: Vec<Tally> = entries
            .iter()
            .map(|&(wins, games)| Tally::of_wins(wins, games))
            .collect();
        Judge::among(&entries, Metric::Wins).contenders(&entries)
    }

    #[test]
    fn one_game_neither_rules_out_a_field_nor_gets_it_ruled_out() {
        assert_eq!(
            contenders(&[(900, 1000), (0, 1), (0, 0), (500, 1000)]),
            [true, true, true, false]
        );
        assert_eq!(contenders(&[(200, 10_000), (1, 1)]), [true, true]);
    }

    /// The expected limits are Clopper and Pearson's, by scipy's `beta.ppf(0.99, k + 1, n - k)`.
    #[test]
    fn margins_are_close_to_the_exact_ones() {
        for (wins, games, exact) in [
            (0, 1000, 0.004_595),
            (30, 100, 0.418_1),
            (3e14 as u64, 1e15 as u64, 0.300_000_033_712),
        ] {
            let seen = wins as f64 / games as f64;
            let ratio = Judge::new(Metric::Wins, 0.01).margins(Tally::of_wins(wins, games))[1]
                / (exact - seen);
            assert!((0.92..1.03).contains(&ratio), "{wins} of {games}: {ratio}");
        }
    }
}
