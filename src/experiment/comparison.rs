//! Several results of one board, each held against the first.

use super::results::Results;
use crate::analysis::{Estimate, Judge, MISS_RATE};
use crate::rules::{Board, FieldSet};
use crate::sim::Tally;

/// The share of honest files that may be said to differ.
const FALSE_ALARMS: f64 = 0.02;

pub(crate) struct Comparison {
    /// All by one metric.
    pub(crate) files: Vec<Results>,
    /// One for each file, free of control characters.
    pub(crate) labels: Vec<String>,
}

impl Comparison {
    pub(crate) const MAX_FILES: usize = 6;

    /// The place of the first file that is of another board than the first of all.
    pub(crate) fn misfit(files: &[Results]) -> Option<usize> {
        files
            .iter()
            .position(|file| file.setup.board != files[0].setup.board)
    }

    pub(crate) fn board(&self) -> Board {
        self.files[0].setup.board
    }

    fn tallies(&self, place: usize, fields: FieldSet) -> [Tally; 2] {
        [place, 0].map(|place| Tally::pooled(self.files[place].tallies(), fields))
    }

    /// The rate of a file minus that of the first, with its 95% interval.
    pub(crate) fn difference(&self, place: usize, fields: FieldSet) -> Option<Estimate> {
        let [own, first] = self.tallies(place, fields);
        Judge::new(self.files[0].metric(), MISS_RATE / 2.0).difference(own, first)
    }

    /// The places of the files that differ from the first by more than chance: in a field, in a
    /// class or over the whole board. All these tests share the false alarms.
    pub(crate) fn differing(&self) -> Vec<usize> {
        let board = self.board();
        let mut groups: Vec<FieldSet> = board.fields().map(FieldSet::from).collect();
        // With unequal games, a pooled rate would depend on which fields have more of them.
        if self
            .files
            .iter()
            .map(Results::games_per_field)
            .all(|(fewest, most)| fewest == most)
        {
            groups.extend(
                board
                    .mirror_classes()
                    .into_iter()
                    .map(|class| class.fields)
                    .chain([board.all()]),
            );
        }
        let judge = Judge::new(
            self.files[0].metric(),
            FALSE_ALARMS / (2 * groups.len() * (self.files.len() - 1)) as f64,
        );
        let differs =
            |[own, first]: [Tally; 2]| judge.is_ahead(own, first) || judge.is_ahead(first, own);
        (1..self.files.len())
            .filter(|&place| {
                groups
                    .iter()
                    .any(|&fields| differs(self.tallies(place, fields)))
            })
            .collect()
    }
}
