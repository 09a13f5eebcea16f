//! What a chart is about: one answer, several side by side, or a file beside what it should be.

use super::text::Label;
use crate::analysis::{Analysis, Class, Metric, Standing, Verdict};
use crate::answer::Answer;
#[cfg(feature = "cli")]
use crate::answer::Comparison;
#[cfg(feature = "cli")]
use crate::check::Fit;
use crate::render::{Advice, caption};
use crate::rules::{Board, Field, FieldSet, Openings};

/// The data and the words of a chart. All its texts are free of control characters.
pub(crate) struct Subject<'a> {
    /// There is at least one.
    pub(super) series: Vec<Series<'a>>,
    pub(super) story: Story<'a>,
    /// The answer to the question in the heading.
    pub(super) sentence: String,
    pub(super) footnote: String,
}

/// One answer in a chart.
pub(super) struct Series<'a> {
    label: &'a str,
    pub(super) answer: &'a Answer,
}

/// What a chart has to say about the fields. Its colours and marks show this.
#[derive(Clone, Copy)]
pub(super) enum Story<'a> {
    /// Which opening of a single answer is best.
    Ranking(&'a Verdict),
    /// What each field of a single answer is proven to be worth.
    Values,
    /// On which fields several files differ by more than chance.
    #[cfg(feature = "cli")]
    Comparison { differing: FieldSet },
    /// On which fields a file is off from a correct program.
    #[cfg(feature = "cli")]
    Check { off: FieldSet },
}

#[cfg(feature = "cli")]
impl<'a> Subject<'a> {
    /// Names the file of the answer in the footnote.
    pub(crate) fn read_from(self, source: &str) -> Self {
        Self {
            footnote: format!("{}; from {source}", self.footnote),
            ..self
        }
    }

    pub(crate) fn side_by_side(comparison: &'a Comparison) -> Self {
        let files = comparison.labels.iter().zip(&comparison.files);
        Self {
            series: files
                .map(|(label, answer)| Series { label, answer })
                .collect(),
            story: Story::Comparison {
                differing: comparison.differing_fields(),
            },
            sentence: comparison.sentence(),
            footnote: comparison.caption(),
        }
    }

    /// A `file` beside the odds of a `correct` program, as `fit` has judged it.
    pub(crate) fn against(file: &'a Answer, correct: &'a Answer, fit: &Fit) -> Self {
        let series = [("the file", file), ("a correct program", correct)];
        Self {
            series: series
                .map(|(label, answer)| Series { label, answer })
                .into(),
            story: Story::Check {
                off: fit.fields_off,
            },
            sentence: fit.verdict(),
            footnote: fit.caption(),
        }
    }
}

impl<'a> Subject<'a> {
    pub(crate) fn of(answer: &'a Answer) -> Self {
        Self {
            series: vec![Series { label: "", answer }],
            story: answer.verdict().map_or(Story::Values, Story::Ranking),
            sentence: answer.sentence(Advice::Without),
            footnote: caption::of(answer),
        }
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = &'a Answer> {
        self.series.iter().map(|series| series.answer)
    }

    pub(super) fn with_rates(&self) -> impl Iterator<Item = &'a Answer> {
        self.answers().filter(|answer| answer.has_rates())
    }

    pub(super) fn with_values(&self) -> impl Iterator<Item = &'a Answer> {
        self.answers().filter(|answer| !answer.has_rates())
    }

    /// The analysis of the first series with rates, which sets the order of the classes and the
    /// decimals.
    pub(super) fn first(&self) -> &'a Analysis {
        self.with_rates()
            .next()
            .unwrap_or(self.series[0].answer)
            .analysis()
    }

    /// The position, and the start fields of the first series.
    pub(super) fn openings(&self) -> &Openings {
        &self.first().openings
    }

    pub(super) fn board(&self) -> Board {
        self.openings().board()
    }

    /// The fields that some series speaks for.
    pub(super) fn covered(&self) -> FieldSet {
        self.answers().flat_map(Answer::covered).collect()
    }

    /// Which opening is best. Only a single answer with rates has such a verdict.
    pub(super) fn verdict(&self) -> Option<&'a Verdict> {
        match self.story {
            Story::Ranking(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// The game with perfect play. Only a single answer shows it.
    pub(super) fn line(&self) -> Option<&'a [Field]> {
        match self.story {
            Story::Values => self.series[0].answer.proofs()?.line.as_deref(),
            _ => None,
        }
    }

    /// Whether the line is all that there is to show.
    pub(super) fn has_only_a_line(&self) -> bool {
        let proofs = self.series[0].answer.proofs();
        self.line().is_some() && proofs.is_some_and(|proofs| !proofs.are_of_fields())
    }

    /// The standing of a field or a class, if there is a verdict that gives it one.
    pub(super) fn standing_of(&self, fields: FieldSet) -> Option<Standing> {
        self.verdict().and(self.series[0].answer.standing(fields))
    }

    /// The classes by which the verdict judges, from the highest rate down. There are none unless
    /// the games of several fields are pooled in one.
    pub(super) fn pooled_classes(&self) -> &'a [Class] {
        let of_games = self.verdict().filter(|verdict| !verdict.is_exact);
        let classes = of_games.and_then(|verdict| verdict.classes.as_deref().ok());
        let pools = |classes: &&[Class]| classes.iter().any(|class| class.fields.has_several());
        classes.filter(pools).unwrap_or_default()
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
            #[cfg(feature = "cli")]
            Story::Check { off } => off,
            _ => FieldSet::default(),
        }
    }

    pub(super) fn knows_draws(&self) -> bool {
        self.answers().all(Answer::knows_draws)
    }

    /// Whether the single fields of every series differ by no more than chance.
    pub(super) fn is_flat(&self) -> bool {
        self.first().is_flat && self.with_rates().all(|answer| answer.analysis().is_flat)
    }

    /// Whether mirror fields are pooled in every series.
    pub(super) fn has_classes(&self) -> bool {
        self.answers()
            .all(|answer| answer.analysis().classes.is_ok())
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
            text: series.label.to_owned(),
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
