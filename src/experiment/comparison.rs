//! The results of several files of one position, each compared with the first.

use super::results::Results;
use crate::analysis::{Estimate, LeadTest, SIGNIFICANCE_LEVEL, Sample};
use crate::rules::{FieldSet, Openings};

/// How often files that have the same true odds may be said to differ.
const FALSE_ALARM_RATE: f64 = 0.02;

/// Files that are shown side by side. The first is the one that the others are compared with.
pub(crate) struct Comparison {
    /// They all have the same metric.
    pub(crate) files: Vec<Results>,
    /// There is one for each file, free of control characters.
    pub(crate) labels: Vec<String>,
}

impl Comparison {
    pub(crate) const MAX_FILES: usize = 6;

    /// The index of the first file whose board or marks are not those of `files[0]`.
    pub(crate) fn misfit(files: &[Results]) -> Option<usize> {
        let position_of = |file: &Results| (file.setup.board(), file.setup.openings.marks());
        let first = position_of(files.first()?);
        files.iter().position(|file| position_of(file) != first)
    }

    /// The index of the first file that has games on none of the fields on which `files[0]` has.
    pub(crate) fn without_common_field(files: &[Results]) -> Option<usize> {
        let first = files.first()?.fields_with_games();
        files
            .iter()
            .position(|file| (file.fields_with_games() & first).is_empty())
    }

    /// The start fields of the first file. On any other field there is nothing to compare with.
    pub(crate) fn openings(&self) -> &Openings {
        &self.files[0].setup.openings
    }

    /// The rate on `fields` of the file at `index` minus that of the first file, with its 95%
    /// interval. It is `None` if either has no games there.
    pub(crate) fn difference(&self, index: usize, fields: FieldSet) -> Option<Estimate> {
        // The interval is two-sided, so each of its ends gets half of the level.
        let test = LeadTest::new(self.files[0].metric(), SIGNIFICANCE_LEVEL / 2.0);
        test.difference(self.sample(index, fields), self.sample(0, fields))
    }

    /// Whether the rates of several fields together can be compared. With unequal games, such a
    /// rate would depend on which fields have more of them.
    pub(crate) fn can_pool_fields(&self) -> bool {
        let fields = self.openings().fields();
        self.files.iter().all(|file| has_equal_games(file, fields))
    }

    /// The indices of the files that differ from the first by more than chance: in a field, in a
    /// class or over all start fields.
    pub(crate) fn differing(&self) -> Vec<usize> {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        (1..self.files.len())
            .filter(|&index| self.differs_from_first(index, &groups, test))
            .collect()
    }

    /// The fields on which some file differs from the first by more than chance, singly or as a
    /// class. It is all start fields if only all games together show a difference.
    pub(crate) fn differing_fields(&self) -> FieldSet {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        let differs = |fields: FieldSet| {
            (1..self.files.len()).any(|index| self.differs_from_first(index, &[fields], test))
        };
        let all_fields = self.openings().fields();
        let in_parts: FieldSet = groups
            .iter()
            .filter(|&&fields| fields != all_fields && differs(fields))
            .flat_map(|fields| fields.iter())
            .collect();
        if in_parts.is_empty() && !self.differing().is_empty() {
            all_fields
        } else {
            in_parts
        }
    }

    fn test_for(&self, groups: &[FieldSet]) -> LeadTest {
        // The Bonferroni correction counts two one-sided tests per group and file after the first.
        let test_count = 2 * groups.len() * (self.files.len() - 1);
        LeadTest::new(self.files[0].metric(), FALSE_ALARM_RATE / test_count as f64)
    }

    fn differs_from_first(&self, index: usize, groups: &[FieldSet], test: LeadTest) -> bool {
        groups
            .iter()
            .any(|&fields| test.tells_apart(self.sample(index, fields), self.sample(0, fields)))
    }

    /// The sets of fields whose pooled games are compared between the files.
    fn groups_to_test(&self) -> Vec<FieldSet> {
        let openings = self.openings();
        let mut groups: Vec<FieldSet> = openings.fields().iter().map(FieldSet::from).collect();
        if self.can_pool_fields() {
            groups.extend(openings.mirror_classes().iter().map(|class| class.fields));
            groups.push(openings.fields());
        }
        groups
    }

    /// The pooled games on `fields` of the file at `index`.
    fn sample(&self, index: usize, fields: FieldSet) -> Sample {
        self.files[index].sample(fields)
    }
}

fn has_equal_games(file: &Results, fields: FieldSet) -> bool {
    let games = || {
        fields
            .iter()
            .map(|field| file.tallies()[field.index()].games())
    };
    games().min() == games().max()
}
