//! Several answers about one position, side by side.
//!
//! Rates are compared with those of the first answer that has rates. Proven values are all compared
//! with each other.

use super::knowledge::Answer;
use crate::analysis::{Estimate, LeadTest, SIGNIFICANCE_LEVEL};
use crate::rules::{Field, FieldSet};
use crate::sim::Tally;

/// How often files that have the same true odds may be said to differ.
const FALSE_ALARM_RATE: f64 = 0.02;

/// The answers of several files.
pub(crate) struct Comparison {
    /// Those that have rates all have the same metric.
    pub(crate) files: Vec<Answer>,
    /// There is one for each file, free of control characters.
    pub(crate) labels: Vec<String>,
}

impl Comparison {
    pub(crate) const MAX_FILES: usize = 6;

    /// The index of the first file whose board or marks are not those of `files[0]`.
    pub(crate) fn misfit(files: &[Answer]) -> Option<usize> {
        let position_of = |file: &Answer| (file.openings().board(), file.openings().marks());
        let first = position_of(files.first()?);
        files.iter().position(|file| position_of(file) != first)
    }

    /// The indices of two files that are to be compared, and tell of no field in common.
    pub(crate) fn without_common_field(files: &[Answer]) -> Option<(usize, usize)> {
        // Each file is compared with the first of its sort, and is shown beside the first of all.
        let first_like = |file: &Answer| {
            let is_alike = |other: &Answer| other.has_rates() == file.has_rates();
            files.iter().position(is_alike).unwrap_or(0)
        };
        let mut pairs = files
            .iter()
            .enumerate()
            .flat_map(|(index, file)| [(first_like(file), index), (0, index)]);
        pairs.find(|&(one, other)| {
            (known_fields(&files[one]) & known_fields(&files[other])).is_empty()
        })
    }

    /// The indices of the files that have rates.
    pub(crate) fn with_rates(&self) -> Vec<usize> {
        let indices = 0..self.files.len();
        indices
            .filter(|&index| self.files[index].has_rates())
            .collect()
    }

    /// The indices of the files that have proven values in place of rates.
    pub(crate) fn with_values(&self) -> Vec<usize> {
        let indices = 0..self.files.len();
        indices
            .filter(|&index| !self.files[index].has_rates())
            .collect()
    }

    /// The start fields of all files together.
    pub(crate) fn start_fields(&self) -> FieldSet {
        self.files
            .iter()
            .flat_map(|file| file.openings().fields())
            .collect()
    }

    /// The file that rates are compared with, or the first if none has rates.
    pub(crate) fn base(&self) -> &Answer {
        &self.files[self.base_index()]
    }

    fn base_index(&self) -> usize {
        self.files.iter().position(Answer::has_rates).unwrap_or(0)
    }

    /// The rate on `fields` of the file at `index` minus that of the base, with its 95% interval.
    /// It is `None` for the base itself, and if either has no rate there.
    pub(crate) fn difference(&self, index: usize, fields: FieldSet) -> Option<Estimate> {
        if index == self.base_index() {
            return None;
        }
        let file = &self.files[index];
        let base = self.base();
        if self.is_difference_exact(index) {
            let rate = file.estimate(fields)?.rate - base.estimate(fields)?.rate;
            return Some(Estimate::certain(rate));
        }
        // The interval is two-sided, so each of its ends gets half of the level.
        let test = LeadTest::new(base.analysis().metric, SIGNIFICANCE_LEVEL / 2.0);
        test.difference(file.sample(fields), base.sample(fields))
    }

    /// Whether neither the file at `index` nor the base rests on games.
    pub(crate) fn is_difference_exact(&self, index: usize) -> bool {
        self.files[index].counts().is_none() && self.base().counts().is_none()
    }

    /// Whether the rates of all fields of the base together can be compared. With unequal games
    /// that are simply pooled, such a rate would depend on which fields have more of them.
    pub(crate) fn can_pool_fields(&self) -> bool {
        let fields = self.base().covered();
        let mut with_rates = self.files.iter().filter(|file| file.has_rates());
        with_rates.all(|file| treats_alike(file, fields))
    }

    /// Whether any file differs from another by more than chance.
    pub(crate) fn differ(&self) -> bool {
        !self.differing().is_empty() || !self.fields_with_other_values().is_empty()
    }

    /// The indices of the files whose rates differ from the base by more than chance: in a field,
    /// in a class or over all fields.
    pub(crate) fn differing(&self) -> Vec<usize> {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        let mut indices = self.with_rates();
        indices.retain(|&index| {
            groups
                .iter()
                .any(|&fields| self.differs(index, fields, test))
        });
        indices
    }

    /// The fields on which some rate differs from the base by more than chance, singly or as a
    /// class. It is all fields if only all games together show a difference.
    pub(crate) fn differing_fields(&self) -> FieldSet {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        let with_rates = self.with_rates();
        let differs = |fields: FieldSet| {
            with_rates
                .iter()
                .any(|&index| self.differs(index, fields, test))
        };
        let all_fields = self.base().covered();
        let in_parts: FieldSet = groups
            .iter()
            .filter(|&&fields| fields != all_fields && differs(fields))
            .flatten()
            .collect();
        if in_parts.is_empty() && !self.differing().is_empty() {
            all_fields
        } else {
            in_parts
        }
    }

    /// The fields for which two files have proven values that cannot both hold.
    pub(crate) fn fields_with_other_values(&self) -> FieldSet {
        let with_values = self.with_values();
        let is_disputed = |&field: &Field| {
            let values = || {
                with_values
                    .iter()
                    .filter_map(|&index| self.files[index].value(field))
            };
            values().any(|one| values().any(|other| one.rules_out(other)))
        };
        self.base()
            .openings()
            .free()
            .iter()
            .filter(is_disputed)
            .collect()
    }

    fn test_for(&self, groups: &[FieldSet]) -> LeadTest {
        // The Bonferroni correction counts two one-sided tests per group and file besides the base.
        let others = self.with_rates().len().saturating_sub(1).max(1);
        let test_count = 2 * groups.len() * others;
        LeadTest::new(
            self.base().analysis().metric,
            FALSE_ALARM_RATE / test_count as f64,
        )
    }

    fn differs(&self, index: usize, fields: FieldSet, test: LeadTest) -> bool {
        test.tells_apart(self.files[index].sample(fields), self.base().sample(fields))
    }

    /// The sets of fields whose pooled games are compared between the files.
    fn groups_to_test(&self) -> Vec<FieldSet> {
        let base = self.base();
        let fields = self.start_fields() & base.covered();
        let mut groups: Vec<FieldSet> = fields.iter().map(FieldSet::from).collect();
        if self.can_pool_fields() {
            let classes = base.openings().mirror_classes();
            groups.extend(
                classes
                    .iter()
                    .map(|class| class.all_fields & base.covered()),
            );
            groups.push(self.base().covered());
        }
        groups
    }
}

/// The fields of which `file` has a rate or a value.
fn known_fields(file: &Answer) -> FieldSet {
    let is_known =
        |&field: &Field| file.estimate(field.into()).is_some() || file.value(field).is_some();
    file.covered().iter().filter(is_known).collect()
}

/// Whether `file` covers all `fields`, and gives each the same weight in their common rate.
fn treats_alike(file: &Answer, fields: FieldSet) -> bool {
    let has_equal_games = |tallies: &[Tally]| {
        let stand_ins = || fields.iter().filter_map(|field| file.stand_in(field));
        let games = || stand_ins().map(|field| tallies[field].games());
        games().min() == games().max()
    };
    fields.is_subset(file.covered())
        && file
            .counts()
            .is_none_or(|counts| counts.is_raced() || has_equal_games(counts.tallies()))
}
