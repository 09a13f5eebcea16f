//! Counts the games of each field number, before it is known which board the numbers mean.

use std::ops::RangeInclusive;

use crate::formats::table::values::MAX_FIELD;
use crate::rules::Outcome;
use crate::sim::Tally;

/// The rows that have one field number.
#[derive(Clone, Copy, Default)]
pub(super) struct FieldCount {
    pub(super) games: u64,
    pub(super) wins: u64,
    draws: u64,
    /// The number of the first line with such a row. It means nothing while there are no games.
    pub(super) first_line: u64,
    last_line: u64,
}

impl FieldCount {
    pub(super) fn has_games(&self) -> bool {
        self.games > 0
    }

    /// Gives the counts as a tally, in which every game that is neither won nor drawn is lost.
    pub(super) fn tally(&self) -> Tally {
        Tally {
            wins: self.wins,
            draws: self.draws,
            losses: self.games - self.wins - self.draws,
        }
    }
}

/// A count for every field number that a file may have.
pub(super) struct FieldCounts {
    by_field: [FieldCount; MAX_FIELD + 1],
}

impl FieldCounts {
    pub(super) fn new() -> Self {
        Self {
            by_field: [FieldCount::default(); MAX_FIELD + 1],
        }
    }

    /// Adds the game on one line.
    pub(super) fn add_game(&mut self, field: usize, outcome: Outcome, line: u64) {
        let wins = u64::from(outcome == Outcome::Win);
        self.add_run(field, 1, wins, line);
        if outcome == Outcome::Draw {
            self.by_field[field].draws += 1;
        }
    }

    /// Adds games that stand on consecutive lines from `first_line` on.
    pub(super) fn add_run(&mut self, field: usize, games: u64, wins: u64, first_line: u64) {
        let count = &mut self.by_field[field];
        // A row that was held back is added after rows that stand below it.
        count.first_line = if count.has_games() {
            count.first_line.min(first_line)
        } else {
            first_line
        };
        count.last_line = count.last_line.max(first_line + games - 1);
        count.games += games;
        count.wins += wins;
    }

    /// Gives all counts, indexed by the field number as it is written in the file.
    pub(super) fn by_field(&self) -> &[FieldCount] {
        &self.by_field
    }

    /// Whether each field number has the games and wins of its entry in `tallies`, and no other
    /// has any.
    pub(super) fn agree_with(&self, tallies: &[Tally]) -> bool {
        self.by_field.iter().enumerate().all(|(field, count)| {
            let tally = tallies.get(field).copied().unwrap_or_default();
            count.games == tally.games() && count.wins == tally.wins
        })
    }

    /// Gives the highest field number that has games, or 0 if none has.
    pub(super) fn highest_field(&self) -> usize {
        self.by_field
            .iter()
            .rposition(FieldCount::has_games)
            .unwrap_or(0)
    }

    /// Gives the line numbers from the first counted row to the last.
    pub(super) fn line_span(&self) -> RangeInclusive<u64> {
        let played = || self.by_field.iter().filter(|count| count.has_games());
        let first = played().map(|count| count.first_line).min().unwrap_or(0);
        let last = played().map(|count| count.last_line).max().unwrap_or(0);
        first..=last
    }

    /// Whether a field has games, but fewer than another.
    pub(super) fn is_short_of_games(&self, field: usize) -> bool {
        let own = &self.by_field[field];
        own.has_games() && self.by_field.iter().any(|other| other.games > own.games)
    }
}
