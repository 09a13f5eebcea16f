//! What a chart is about: one result, several side by side, or a file beside what it should be.

use super::text::Label;
use crate::analysis::{Analysis, Estimate, Metric, Standing, Verdict};
use crate::experiment::{Comparison, Results};
use crate::odds::Odds;
use crate::render::caption;
use crate::rules::{Board, FieldSet, Openings};
use crate::sim::Tally;

/// The data and the words of a chart. All its texts are free of control characters.
pub(crate) struct Subject<'a> {
    /// There is at least one.
    pub(super) series: Vec<Series<'a>>,
    pub(super) story: Story,
    /// The answer to the question in the heading.
    pub(super) sentence: String,
    pub(crate) footnote: String,
}

/// What a chart has to say about the fields. Its colours and marks show this.
pub(super) enum Story {
    /// Which opening of a single result is best.
    Ranking(Box<Verdict>),
    /// On which fields several files differ by more than chance.
    Comparison { differing: FieldSet },
    /// On which fields a file is off from a correct program.
    Check { off: FieldSet },
}

impl<'a> Subject<'a> {
    pub(crate) fn of_games(results: &'a Results) -> Self {
        Self::single(Series::of_games("", results), caption::of_games(results))
    }

    pub(crate) fn of_odds(odds: &'a [Odds], analysis: &'a Analysis, footnote: String) -> Self {
        let series = Series {
            label: String::new(),
            analysis,
            source: Source::Odds(odds),
        };
        Self::single(series, footnote)
    }

    fn single(series: Series<'a>, footnote: String) -> Self {
        let verdict = series.analysis.verdict();
        Self {
            series: vec![series],
            sentence: verdict.sentence(),
            story: Story::Ranking(Box::new(verdict)),
            footnote,
        }
    }

    /// Several files of one position, each with its label.
    pub(crate) fn side_by_side(
        files: impl Iterator<Item = (&'a str, &'a Results)>,
        sentence: String,
        footnote: String,
    ) -> Self {
        let mut series = Vec::new();
        let mut comparison = Comparison {
            files: Vec::new(),
            labels: Vec::new(),
        };
        for (label, results) in files {
            series.push(Series::of_games(label, results));
            comparison.files.push(results.clone());
            comparison.labels.push(label.to_owned());
        }
        let differing = comparison.differing_fields();
        Self {
            series,
            story: Story::Comparison { differing },
            sentence,
            footnote,
        }
    }

    /// A file beside `correct`, which is the subject of a correct program's odds.
    pub(crate) fn against(
        results: &'a Results,
        correct: Self,
        sentence: String,
        off: FieldSet,
    ) -> Self {
        let mut series = correct.series;
        series[0].label = "a correct program".to_owned();
        series.insert(0, Series::of_games("the file", results));
        Self {
            series,
            story: Story::Check { off },
            sentence,
            footnote: correct.footnote,
        }
    }

    /// The analysis of the first series, which sets the order of the classes and the decimals.
    pub(super) fn first(&self) -> &Analysis {
        self.series[0].analysis
    }

    /// The position, and the start fields of the first series.
    pub(super) fn openings(&self) -> &Openings {
        &self.first().openings
    }

    pub(super) fn board(&self) -> Board {
        self.openings().board()
    }

    /// Which opening is best. Only a single result has such a verdict.
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        match &self.story {
            Story::Ranking(verdict) => Some(verdict),
            Story::Comparison { .. } | Story::Check { .. } => None,
        }
    }

    /// The standing of a field or a class, if there is a verdict that gives it one.
    pub(super) fn standing_of(&self, fields: FieldSet) -> Option<Standing> {
        self.verdict()?.standing_of(fields)
    }

    /// The fields that get a star, since they have the highest rate.
    pub(super) fn best(&self) -> FieldSet {
        self.verdict()
            .map(|verdict| verdict.best)
            .unwrap_or_default()
    }

    /// Whether a field has the highest rate although its class does not lead.
    pub(super) fn has_best_outside_the_lead(&self) -> bool {
        self.verdict()
            .is_some_and(|verdict| !verdict.best.is_subset(verdict.fields(Standing::Leading)))
    }

    /// The fields that get a cross, since they are off from a correct program.
    pub(super) fn off(&self) -> FieldSet {
        match self.story {
            Story::Check { off } => off,
            Story::Ranking(_) | Story::Comparison { .. } => FieldSet::default(),
        }
    }

    pub(super) fn knows_draws(&self) -> bool {
        self.series.iter().all(Series::knows_draws)
    }

    /// Whether the single fields of every series differ by no more than chance.
    pub(super) fn is_flat(&self) -> bool {
        self.series.iter().all(|series| series.analysis.is_flat)
    }

    /// Whether mirror fields are pooled in every series.
    pub(super) fn has_classes(&self) -> bool {
        self.series
            .iter()
            .all(|series| series.analysis.classes.is_ok())
    }

    /// The labels of the series. Among more than two files the sentence speaks of their numbers, so
    /// the labels have them too.
    pub(super) fn labels(&self) -> Vec<Label> {
        let mut labels = self.numbered_labels();
        if labels.len() <= 2 {
            for label in &mut labels {
                label.number.clear();
            }
        }
        labels
    }

    pub(super) fn numbered_labels(&self) -> Vec<Label> {
        let label = |(index, series): (usize, &Series<'_>)| Label {
            number: format!("{}. ", index + 1),
            text: series.label.clone(),
        };
        self.series.iter().enumerate().map(label).collect()
    }

    /// The title of the axis of rates.
    pub(super) fn rate_title(&self) -> String {
        let player = self.openings().player();
        match self.first().metric {
            Metric::Wins => format!("Win rate of {player} (%)"),
            Metric::Score => format!("Score of {player}: wins + draws/2 (%)"),
            Metric::Unbeaten => format!("Games that {player} did not lose (%)"),
        }
    }
}

/// The numbers of one file, one run, or one table of exact odds.
pub(super) struct Series<'a> {
    label: String,
    pub(super) analysis: &'a Analysis,
    source: Source<'a>,
}

enum Source<'a> {
    Games(&'a Results),
    /// The odds of each start field in ascending order.
    Odds(&'a [Odds]),
}

impl<'a> Series<'a> {
    fn of_games(label: &str, results: &'a Results) -> Self {
        Self {
            label: label.to_owned(),
            analysis: results.analysis(),
            source: Source::Games(results),
        }
    }

    fn knows_draws(&self) -> bool {
        match self.source {
            Source::Games(results) => results.knows_draws,
            Source::Odds(_) => true,
        }
    }

    /// The rate of a field or a class. There is none without games.
    pub(super) fn estimate(&self, fields: FieldSet) -> Option<Estimate> {
        match self.source {
            Source::Games(results) => Estimate::new(results.sample(fields), results.metric()),
            Source::Odds(_) => self.analysis.estimates[fields.first()?.index()],
        }
    }

    /// The shares of wins, draws and losses of a field or a class. There are none without games.
    pub(super) fn outcomes(&self, fields: FieldSet) -> Option<Odds> {
        let results = match self.source {
            Source::Games(results) => results,
            Source::Odds(odds) => {
                let start_fields = self.analysis.openings.fields();
                let field = (fields & start_fields).first()?;
                return Some(odds[start_fields.place_of(field)]);
            }
        };
        let tally = Tally::pooled(results.tallies(), fields);
        if tally.games() == 0 {
            return None;
        }
        let share = |count: u64| count as f64 / tally.games() as f64;
        Some(Odds {
            win: share(tally.wins),
            draw: share(tally.draws),
            loss: share(tally.losses),
        })
    }
}
