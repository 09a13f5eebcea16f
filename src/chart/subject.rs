//! What a chart is about: one result, several side by side, or a file beside what it should be.

use crate::analysis::{Analysis, Estimate, Metric};
use crate::experiment::Results;
use crate::render::caption;
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;
use crate::solve::Odds;

enum Source<'a> {
    Games(&'a Results),
    Odds(&'a [Odds]),
}

pub(super) struct Series<'a> {
    pub(super) label: String,
    pub(super) analysis: &'a Analysis,
    source: Source<'a>,
}

impl<'a> Series<'a> {
    fn of_games(label: &str, results: &'a Results) -> Self {
        Self {
            label: label.to_owned(),
            analysis: results.analysis(),
            source: Source::Games(results),
        }
    }

    pub(super) fn knows_draws(&self) -> bool {
        !matches!(self.source, Source::Games(results) if !results.knows_draws)
    }

    /// Of one field, or of a class.
    pub(super) fn estimate(&self, fields: FieldSet) -> Option<Estimate> {
        match self.source {
            Source::Games(results) => {
                Estimate::new(Tally::pooled(results.tallies(), fields), results.metric())
            }
            Source::Odds(_) => self.analysis.estimates[fields.first()?.index()],
        }
    }

    /// The shares of wins, draws and losses.
    pub(super) fn outcomes(&self, fields: FieldSet) -> Option<[f64; 3]> {
        match self.source {
            Source::Games(results) => {
                let tally = Tally::pooled(results.tallies(), fields);
                (tally.games() > 0).then(|| {
                    [tally.wins, tally.draws, tally.losses]
                        .map(|count| count as f64 / tally.games() as f64)
                })
            }
            Source::Odds(odds) => fields
                .first()
                .map(|field| odds[field.index()])
                .map(|odds| [odds.win, odds.draw, odds.loss]),
        }
    }
}

/// All texts are free of control characters.
pub(crate) struct Subject<'a> {
    pub(super) series: Vec<Series<'a>>,
    pub(super) heading: &'static str,
    pub(super) verdict: String,
    pub(crate) footnote: String,
    /// Where a file is held against a correct program: the fields that are off.
    pub(super) off: Option<FieldSet>,
}

impl<'a> Subject<'a> {
    pub(crate) fn of_games(results: &'a Results) -> Self {
        Self::single(Series::of_games("", results), caption::of_games(results))
    }

    pub(crate) fn of_odds(odds: &'a [Odds], analysis: &'a Analysis, footnote: String) -> Self {
        Self::single(
            Series {
                label: String::new(),
                analysis,
                source: Source::Odds(odds),
            },
            footnote,
        )
    }

    pub(crate) fn side_by_side(
        files: impl Iterator<Item = (&'a str, &'a Results)>,
        verdict: String,
        footnote: String,
    ) -> Self {
        let series = files
            .map(|(label, results)| Series::of_games(label, results))
            .collect();
        Self {
            series,
            heading: "Do these results differ?",
            verdict,
            footnote,
            off: None,
        }
    }

    /// `correct` is the subject of a correct program's odds.
    pub(crate) fn against(
        results: &'a Results,
        mut correct: Self,
        verdict: String,
        off: FieldSet,
    ) -> Self {
        correct.series[0].label = "a correct program".to_owned();
        correct
            .series
            .insert(0, Series::of_games("the file", results));
        Self {
            heading: "Does the file fit a correct program?",
            verdict,
            off: Some(off),
            ..correct
        }
    }

    fn single(series: Series<'a>, footnote: String) -> Self {
        let heading = match series.analysis.metric {
            Metric::Wins => "Which start field wins most?",
            Metric::Score => "Which start field scores best?",
            Metric::Unbeaten => "Which start field loses least?",
        };
        Self {
            heading,
            verdict: series.analysis.verdict().sentence(),
            series: vec![series],
            footnote,
            off: None,
        }
    }

    pub(super) fn first(&self) -> &Analysis {
        self.series[0].analysis
    }

    /// None where there are several results, so that no field is the best.
    pub(super) fn only(&self) -> Option<&Analysis> {
        (self.series.len() == 1).then(|| self.first())
    }

    /// Among more than two, the verdict speaks of files by their numbers.
    pub(super) fn numbered_label(&self, place: usize) -> String {
        let label = &self.series[place].label;
        if self.series.len() > 2 {
            format!("{}. {label}", place + 1)
        } else {
            label.clone()
        }
    }

    pub(super) fn board(&self) -> Board {
        self.first().board
    }

    pub(super) fn rate_name(&self) -> &'static str {
        match self.first().metric {
            Metric::Wins => "Win rate of X (%)",
            Metric::Score => "Score of X: wins + draws/2 (%)",
            Metric::Unbeaten => "Games that X did not lose (%)",
        }
    }
}
