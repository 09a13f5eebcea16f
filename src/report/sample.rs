//! Counted games, and the report on them.

use super::standing::{Standing, leaders};
use super::verdict;
use crate::bot::Pairing;
use crate::records::Rows;
use crate::rules::{Board, Field, FieldSet, MirrorClass, Rules};
use crate::stats::{self, Counts, Estimate, Metric, Tally};
use crate::stream::Seed;
use crate::text::{counted, grouped};

/// What decides the games of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    pub(crate) seed: Seed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    /// A file of rows does not tell them.
    pub(crate) settings: Option<Settings>,
    /// Per field.
    pub(crate) counts: Vec<Counts>,
}

impl Sample {
    pub(crate) fn of_run(settings: Settings, tallies: &[Tally]) -> Self {
        let counts = tallies.iter().map(|&tally| tally.into()).collect();
        Self { board: settings.rules.board(), settings: Some(settings), counts }
    }

    pub(crate) fn of_rows(rows: Rows, settings: Option<Settings>) -> Self {
        Self { board: rows.board, settings, counts: rows.counts }
    }

    pub(crate) fn pooled(&self, fields: FieldSet) -> Counts {
        fields.iter().map(|field| self.counts[field.index()]).sum()
    }

    pub(crate) fn knows_draws(&self) -> bool {
        self.counts.iter().all(|counts| counts.draws.is_some())
    }

    fn estimate(&self, fields: FieldSet, metric: Metric) -> Option<Estimate> {
        Estimate::new(self.pooled(fields), metric)
    }

    fn best(&self, metric: Metric) -> FieldSet {
        let rate_of =
            |field: Field| self.estimate(field.into(), metric).map_or(0.0, |estimate| estimate.rate);
        leaders(self.board, rate_of, 0.0)
    }

    fn caption(&self) -> String {
        let games = || self.counts.iter().map(|counts| counts.games);
        let (fewest, most) = (games().min().unwrap_or(0), games().max().unwrap_or(0));
        let from = if fewest == most { String::new() } else { format!("{} to ", grouped(fewest)) };
        let games = format!("{from}{} per field", counted(most, "game"));
        match self.settings {
            Some(Settings { rules, pairing, seed }) => {
                format!("{rules}; {pairing}; {games}; seed {}", seed.0)
            }
            None => format!("{}; {games}", self.board),
        }
    }
}

/// The metric counts draws, and the sample cannot tell them from losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "--metric {} needs the draws, which rows of 1s and 0s cannot tell from losses\n  \
     Plot the statistics.json that `ttt-stats run` writes, or use --metric wins.",
    .0.name()
)]
pub(crate) struct NeedsDraws(Metric);

pub(crate) struct Report {
    pub(crate) sample: Sample,
    pub(crate) standing: Standing,
}

impl Report {
    pub(crate) fn new(sample: Sample, metric: Metric) -> Result<Self, NeedsDraws> {
        if metric != Metric::Wins && !sample.knows_draws() {
            return Err(NeedsDraws(metric));
        }
        let board = sample.board;
        let in_the_running = stats::contenders(&sample.counts, metric);
        let with_estimate = |class: MirrorClass| {
            let estimate = sample.estimate(class.fields, metric);
            (class, estimate)
        };
        let standing = Standing {
            board,
            metric,
            exact: false,
            estimates: board.fields().map(|field| sample.estimate(field.into(), metric)).collect(),
            classes: board.mirror_classes().into_iter().map(with_estimate).collect(),
            best: sample.best(metric),
            contenders: board.fields().filter(|field| in_the_running[field.index()]).collect(),
            caption: sample.caption(),
        };
        Ok(Self { sample, standing })
    }

    pub(crate) fn other_measures(&self) -> Option<String> {
        let best_by = |metric: Metric| self.sample.best(metric);
        let clause =
            verdict::other_measures(self.standing.metric, best_by).filter(|_| self.sample.knows_draws())?;
        Some(format!("In this sample {clause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{self, Engine, Plan};

    fn contenders(seed: u64, games: u64) -> Vec<usize> {
        let settings = Settings { rules: Rules::default(), pairing: Pairing::HARD, seed: Seed(seed) };
        let engine = Engine::new(settings.rules, settings.pairing).unwrap();
        let tallies = sim::tally(&engine, Plan::whole(settings.seed, games)).unwrap();
        Report::new(Sample::of_run(settings, &tallies), Metric::Wins).unwrap().standing.contenders.indices()
    }

    #[test]
    fn each_corner_is_a_contender_in_95_percent_of_short_runs() {
        let runs: Vec<Vec<usize>> = (0..1000).map(|seed| contenders(seed, 100)).collect();
        for corner in [0, 2, 6, 8] {
            let kept = runs.iter().filter(|fields| fields.contains(&corner)).count();
            assert!(kept >= 950, "field {corner}: {kept}");
        }
    }

    #[test]
    fn long_runs_rule_out_the_centre_and_the_edges() {
        for seed in 0..100 {
            assert!(contenders(seed, 100_000).iter().all(|field| [0, 2, 6, 8].contains(field)));
        }
    }

    #[test]
    fn the_verdict_says_how_sure_the_answer_is() {
        let verdict = |wins: [u64; 9], games: u64| {
            let counts = wins.map(|wins| Counts { games, wins, draws: None }).to_vec();
            Report::new(Sample { board: Board::CLASSIC, settings: None, counts }, Metric::Wins)
                .unwrap()
                .standing
                .verdict()
        };
        assert_eq!(verdict([0; 9], 10), "X won no game, so no field is best.");
        assert_eq!(verdict([10; 9], 10), "All 9 fields tie at 100.0%.");
        assert_eq!(
            verdict([3, 2, 3, 2, 2, 2, 2, 2, 2], 10),
            "Fields 0 and 2 win most (30.0%), but this sample cannot rule out any other field."
        );
        assert_eq!(
            verdict([9, 9, 9, 9, 90, 9, 9, 9, 9], 100),
            "Field 4 wins most (90.0%), and every other field is clearly behind."
        );
        assert_eq!(
            verdict([60, 9, 61, 9, 9, 9, 59, 9, 58], 100),
            "Field 2 wins most (61.0%), and all but the mirror images 0, 6 and 8 are clearly behind."
        );
        assert_eq!(
            verdict([60, 59, 9, 9, 9, 9, 9, 9, 9], 100),
            "Field 0 wins most (60.0%), but this sample cannot rule out field 1."
        );
    }
}
