//! The results of several files of one board, each compared with the first.

use super::results::Results;
use crate::analysis::{Estimate, LeadTest, SIGNIFICANCE_LEVEL};
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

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

    /// The index of the first file whose board is not that of `files[0]`.
    pub(crate) fn misfit(files: &[Results]) -> Option<usize> {
        let board = files.first()?.setup.board;
        files.iter().position(|file| file.setup.board != board)
    }

    pub(crate) fn board(&self) -> Board {
        self.files[0].setup.board
    }

    /// The rate on `fields` of the file at `index` minus that of the first file, with its 95%
    /// interval. It is `None` if either has no games there.
    pub(crate) fn difference(&self, index: usize, fields: FieldSet) -> Option<Estimate> {
        // The interval is two-sided, so each of its ends gets half of the level.
        let test = LeadTest::new(self.files[0].metric(), SIGNIFICANCE_LEVEL / 2.0);
        test.difference(self.tally(index, fields), self.tally(0, fields))
    }

    /// Whether the rates of several fields together can be compared. With unequal games, such a
    /// rate would depend on which fields have more of them.
    pub(crate) fn can_pool_fields(&self) -> bool {
        self.files.iter().all(has_equal_games_per_field)
    }

    /// The indices of the files that differ from the first by more than chance: in a field, in a
    /// class or over the whole board.
    pub(crate) fn differing(&self) -> Vec<usize> {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        (1..self.files.len())
            .filter(|&index| self.differs_from_first(index, &groups, test))
            .collect()
    }

    /// The fields on which some file differs from the first by more than chance, singly or as a
    /// class. It is the whole board if only all games together show a difference.
    pub(crate) fn differing_fields(&self) -> FieldSet {
        let groups = self.groups_to_test();
        let test = self.test_for(&groups);
        let differs = |fields: FieldSet| {
            (1..self.files.len()).any(|index| self.differs_from_first(index, &[fields], test))
        };
        let whole_board = self.board().all();
        let in_parts: FieldSet = groups
            .iter()
            .filter(|&&fields| fields != whole_board && differs(fields))
            .flat_map(|fields| fields.iter())
            .collect();
        if in_parts.is_empty() && !self.differing().is_empty() {
            whole_board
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
            .any(|&fields| test.tells_apart(self.tally(index, fields), self.tally(0, fields)))
    }

    /// The sets of fields whose pooled games are compared between the files.
    fn groups_to_test(&self) -> Vec<FieldSet> {
        let board = self.board();
        let mut groups: Vec<FieldSet> = board.fields().map(FieldSet::from).collect();
        if self.can_pool_fields() {
            groups.extend(board.mirror_classes().iter().map(|class| class.fields));
            groups.push(board.all());
        }
        groups
    }

    /// The pooled games on `fields` of the file at `index`.
    fn tally(&self, index: usize, fields: FieldSet) -> Tally {
        Tally::pooled(self.files[index].tallies(), fields)
    }
}

fn has_equal_games_per_field(file: &Results) -> bool {
    let (fewest, most) = file.games_per_field();
    fewest == most
}
