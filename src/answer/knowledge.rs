//! What is known of each field, where that comes from, and the verdict.

use std::sync::OnceLock;

use super::evidence::Evidence;
use crate::analysis::{Analysis, Estimate, Sample, Standing, Verdict};
use crate::bots::Roster;
use crate::experiment::{Counts, Stated};
use crate::odds::{Odds, Solver};
use crate::prove::{Proofs, Value};
use crate::rules::{Field, FieldSet, Openings};

/// The answer to a question. What its evidence does not tell of a field is `None`.
pub(crate) struct Answer {
    evidence: Evidence,
    analysis: Analysis,
    /// Proofs have no rates to rank the openings by.
    verdict: Option<Verdict>,
    /// The games or the odds of each field of the board.
    samples: Vec<Sample>,
    covered: FieldSet,
    /// JSON and CSV never show the truth, so it is worked out when it is first asked for.
    truth: OnceLock<Option<Analysis>>,
}

impl Answer {
    pub(crate) fn new(evidence: impl Into<Evidence>) -> Self {
        let evidence: Evidence = evidence.into();
        let analysis = match evidence.counts() {
            Some(counts) => counts.analysis().clone(),
            None => evidence.analysed_by(evidence.metric().unwrap_or_default()),
        };
        let openings = &analysis.openings;
        let stands_for_mirrors = analysis.classes.is_ok() && openings.stand_for_all_free_fields();
        Self {
            samples: samples_in(&evidence),
            covered: if stands_for_mirrors {
                openings.free()
            } else {
                openings.fields()
            },
            truth: OnceLock::new(),
            verdict: evidence.metric().map(|_| analysis.verdict()),
            analysis,
            evidence,
        }
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub(crate) fn stated(&self) -> Stated {
        self.evidence.stated()
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub(crate) fn openings(&self) -> &Openings {
        &self.analysis.openings
    }

    /// Its games, if it rests on any.
    pub(crate) fn counts(&self) -> Option<&Counts> {
        self.evidence.counts()
    }

    /// Its proofs, if it rests on any.
    pub(crate) fn proofs(&self) -> Option<&Proofs> {
        match &self.evidence {
            Evidence::Proofs(proofs) => Some(proofs),
            Evidence::Games(_) | Evidence::Odds(_) => None,
        }
    }

    /// Whether it tells how often somebody wins. Else it tells only what perfect play gives.
    pub(crate) fn has_rates(&self) -> bool {
        self.evidence.metric().is_some()
    }

    /// Whether it is all our own work, and not counted from a file that may be anyone's.
    #[cfg(feature = "cli")]
    pub(crate) fn states_its_settings(&self) -> bool {
        self.counts()
            .is_none_or(|counts| counts.stated().setup().is_some())
    }

    /// Whether it tells draws from losses.
    pub(crate) fn knows_draws(&self) -> bool {
        self.counts().is_none_or(Counts::knows_draws)
    }

    /// The fields that it speaks for. Those are the start fields, and their mirror images too if
    /// they are pooled and so make up all free fields, as with `--fields distinct`.
    pub(crate) fn covered(&self) -> FieldSet {
        self.covered
    }

    /// The start field that speaks for `field`: the field itself, or else its lowest mirror image.
    pub(crate) fn stand_in(&self, field: Field) -> Option<Field> {
        if self.openings().fields().contains(field) {
            Some(field)
        } else if self.covered.contains(field) {
            self.openings().mirror_images(field).first()
        } else {
            None
        }
    }

    /// Which opening is best, if there are rates to rank them by.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Where the verdict puts a field or a class.
    pub(crate) fn standing(&self, fields: FieldSet) -> Option<Standing> {
        let stand_ins: FieldSet = fields
            .iter()
            .filter_map(|field| self.stand_in(field))
            .collect();
        if stand_ins.is_empty() {
            return None;
        }
        self.verdict()?.standing_of(stand_ins)
    }

    /// Whether it speaks for fields that are no start fields themselves.
    pub(crate) fn fills_in_mirrors(&self) -> bool {
        self.covered != self.openings().fields()
    }

    /// Which opening is truly best, if that is at hand and its games have not found it.
    pub(crate) fn missed_truth(&self) -> Option<Verdict> {
        let truth = self.truth()?.verdict();
        (!self.verdict()?.has_found(&truth)).then_some(truth)
    }

    /// Whether its total weighs the fields equally, since pooling their games would not.
    #[cfg(feature = "cli")]
    pub(crate) fn weighs_total(&self) -> bool {
        self.fills_in_mirrors() || self.is_raced()
    }

    /// Whether a run until decided has given some fields fewer games than others.
    pub(crate) fn is_raced(&self) -> bool {
        self.counts().is_some_and(Counts::is_raced)
    }

    /// What it holds on those of `fields` that it covers. The games of start fields are pooled. With
    /// other fields among them, with exact odds, or where a race has made the games unequal, each
    /// class counts once for each of its fields.
    pub(crate) fn sample(&self, fields: FieldSet) -> Sample {
        let fields = fields & self.covered;
        let are_all_played = self.counts().is_some() && fields.is_subset(self.openings().fields());
        let can_be_pooled = are_all_played && !self.is_raced_among(fields);
        if can_be_pooled || fields.is_empty() {
            return Sample::pooled(&self.samples, fields);
        }
        let Ok(classes) = &self.analysis.classes else {
            let parts: Vec<(Sample, usize)> = fields
                .iter()
                .map(|field| (self.samples[field], 1))
                .collect();
            return Sample::weighted(&parts);
        };
        let mut parts: Vec<(Sample, usize)> = Vec::new();
        for class in classes {
            let weight = (class.all_fields & fields).len();
            if weight > 0 {
                parts.push((Sample::pooled(&self.samples, class.fields), weight));
            }
        }
        Sample::weighted(&parts)
    }

    /// Whether a race has given these start `fields` unequal games.
    fn is_raced_among(&self, fields: FieldSet) -> bool {
        let games = || fields.iter().map(|field| self.samples[field].tally.games());
        games().min() != games().max() && self.is_raced()
    }

    /// The rate of a field, a class or the whole board.
    pub(crate) fn estimate(&self, fields: FieldSet) -> Option<Estimate> {
        if self.analysis.is_exact() {
            return self
                .mean_rate(&self.analysis, fields)
                .map(Estimate::certain);
        }
        Estimate::new(self.sample(fields), self.analysis.metric)
    }

    /// The rate that the games on `fields` converge to, where that is at hand.
    pub(crate) fn true_rate(&self, fields: FieldSet) -> Option<f64> {
        self.mean_rate(self.truth()?, fields)
    }

    /// The shares of wins, draws and losses of a field or a class.
    pub(crate) fn outcomes(&self, fields: FieldSet) -> Option<Odds> {
        let Evidence::Odds(exact) = &self.evidence else {
            return self.sample(fields).shares();
        };
        // The fields of a class all have the same odds.
        let field = (fields & self.covered).first()?;
        self.place_of(field).map(|place| exact.odds[place])
    }

    /// What perfect play gives on `field`.
    pub(crate) fn value(&self, field: Field) -> Option<Value> {
        let place = self.place_of(field)?;
        match &self.evidence {
            Evidence::Games(_) => None,
            Evidence::Odds(exact) => Some(exact.perfect_play[place]),
            Evidence::Proofs(proofs) => Some(proofs.per_field[place].value),
        }
    }

    /// The fields that are known to have this `value`.
    pub(crate) fn fields_with(&self, value: Value) -> FieldSet {
        let has_it = |&field: &Field| self.value(field) == Some(value);
        self.covered.iter().filter(has_it).collect()
    }

    /// The values that some field has.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let is_there = |&value: &Value| !self.fields_with(value).is_empty();
        Value::ALL.into_iter().filter(is_there)
    }

    /// The exact odds that its games converge to, where those are at hand.
    fn truth(&self) -> Option<&Analysis> {
        let truth = self.truth.get_or_init(|| truth_behind(&self.evidence));
        truth.as_ref()
    }

    /// Where a list of the start fields has the entry for `field`.
    fn place_of(&self, field: Field) -> Option<usize> {
        Some(self.openings().fields().place_of(self.stand_in(field)?))
    }

    /// The mean of the `exact` rates of `fields`.
    fn mean_rate(&self, exact: &Analysis, fields: FieldSet) -> Option<f64> {
        let rates: Vec<f64> = fields
            .iter()
            .filter_map(|field| exact.estimates[self.stand_in(field)?])
            .map(|estimate| estimate.rate)
            .collect();
        (!rates.is_empty()).then(|| rates.iter().sum::<f64>() / rates.len() as f64)
    }
}

fn samples_in(evidence: &Evidence) -> Vec<Sample> {
    if let Some(counts) = evidence.counts() {
        return counts.samples();
    }
    let mut samples = vec![Sample::default(); evidence.stated().board().field_count()];
    if let Evidence::Odds(exact) = evidence {
        for (field, &odds) in exact.question.fields().iter().zip(&exact.odds) {
            samples[field] = Sample::of_odds(odds);
        }
    }
    samples
}

/// The exact odds of the same question and bots, for games of built-in bots.
fn truth_behind(evidence: &Evidence) -> Option<Analysis> {
    let counts = evidence.counts()?;
    let stated = counts.stated();
    // Only tiny boards are solved without a noticeable wait.
    if !stated.board().is_tiny() {
        return None;
    }
    let roster = Roster::default();
    let solver = Solver::new(stated.question()?, stated.pairing()?.bots(&roster)).ok()?;
    let odds = solver.odds().ok()?;
    Some(Analysis::of_odds(&stated.openings, &odds, counts.metric()))
}
