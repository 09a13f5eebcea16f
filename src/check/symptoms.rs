//! Mistakes that can be recognised from the pattern of a file, without a model of a faulty program.

use std::f64::consts::SQRT_2;

use super::diagnosis::{Cause, INCOMPLETE_ID, TOO_REGULAR_ID};
use crate::formats::rows::RowOrder;
use crate::rules::{Board, Field, FieldSet, numbers_in_words};
use crate::sim::Tally;
use crate::text::{counted, grouped};

const RESEEDED_ID: &str = "reseeded";

pub(super) const RESEEDED_DESCRIPTION: &str = "the generator is re-seeded for every game";

/// Results count as coming in long runs if the number of changes between a win and another result
/// is this many standard deviations too low.
const LONG_RUNS_Z_SCORE: f64 = 4.0;

/// Rows that are sorted by a result with three values change between a win and another result up
/// to this often per field.
const CHANGES_PER_FIELD_IF_SORTED: f64 = 2.0;

/// A clock repeats every game, so it leaves hardly a result alone between two others. Rows that are
/// sorted by something else, such as the length of a game, have more such singles than this.
const MAX_SINGLES_PER_CHANGE: f64 = 0.05;

/// Finds a field that has no games, or not the `required_games`.
pub(super) fn incomplete(
    board: Board,
    observed: &[Tally],
    required_games: Option<u64>,
) -> Option<Cause> {
    let games = |field: Field| observed[field.index()].games();
    let without_games: FieldSet = board.fields().filter(|&field| games(field) == 0).collect();
    let description = if without_games.is_empty() {
        let required = required_games?;
        let field = board.fields().find(|&field| games(field) != required)?;
        format!(
            "field {field} has {}, not {}",
            counted(games(field), "game"),
            grouped(required)
        )
    } else {
        format!("there are no games for {}", numbers_in_words(without_games))
    };
    Some(Cause::new(
        INCOMPLETE_ID,
        &description,
        "look at the bounds of both loops, and at whether the file is closed \
         before the program ends",
    ))
}

/// The cause to report for counts that vary less than those of real games.
pub(super) fn too_regular() -> Cause {
    Cause::new(
        TOO_REGULAR_ID,
        "the counts are closer to the true odds than chance allows",
        "write the result of each game as it is played",
    )
}

/// The possible causes of a file in which all games of a field have the same result, the likeliest
/// first. The rows cannot tell a bot without randomness from one that always gets the same seed.
pub(super) fn one_result_per_field(observed: &[Tally]) -> Vec<Cause> {
    let total: Tally = observed.iter().copied().sum();
    let mut causes = Vec::new();
    if total.wins == total.games() {
        causes.push(constant_result("every row is a win"));
    }
    causes.push(Cause::new(
        RESEEDED_ID,
        "all games of a field have one result, as they do without fresh random numbers",
        "call srand or its like once, before all games, and let the bot draw its free field",
    ));
    // This comes last, because a game that is repeated on every field may well be a draw.
    if total.wins == 0 {
        causes.push(constant_result("no row is a win"));
    }
    causes
}

/// Results that come in long runs, as they do when a program seeds by the clock and so repeats one
/// game until the clock ticks. They are found by a runs test.
#[derive(Clone, Copy)]
pub(super) struct LongRuns {
    /// How often a win and another result follow each other within a field.
    changes: f64,
    expected_changes: f64,
    singles: f64,
    field_count: usize,
}

impl LongRuns {
    /// The long runs of a file, if it has any and is not simply sorted.
    pub(super) fn find(observed: &[Tally], order: &RowOrder) -> Option<Self> {
        let expected_changes = observed
            .iter()
            .filter(|tally| tally.games() > 0)
            .map(|tally| 2.0 * tally.wins as f64 * (1.0 - tally.win_rate()))
            .sum();
        let runs = Self {
            changes: (order.rises + order.falls) as f64,
            expected_changes,
            singles: order.singles as f64,
            field_count: observed.len(),
        };
        let are_long = runs.z_score() > LONG_RUNS_Z_SCORE;
        (are_long && !is_sorted_by_result(observed, order)).then_some(runs)
    }

    /// The chance of such runs in the rows of a correct program. That may have sorted its rows, so
    /// this is 1 for runs that sorting would explain.
    pub(super) fn p_value(self) -> f64 {
        let may_be_sorted_by_result =
            self.changes <= CHANGES_PER_FIELD_IF_SORTED * self.field_count as f64;
        let may_be_sorted_otherwise = self.singles > MAX_SINGLES_PER_CHANGE * self.changes;
        if may_be_sorted_by_result || may_be_sorted_otherwise {
            return 1.0;
        }
        libm::erfc(self.z_score() / SQRT_2) / 2.0
    }

    /// How many standard deviations the changes are too few. Their variance is taken to be that of
    /// a Poisson count. It really is at most half of that, so the test errs on the safe side.
    fn z_score(self) -> f64 {
        (self.expected_changes - self.changes) / self.expected_changes.sqrt()
    }
}

/// The cause to report for [`LongRuns`].
pub(super) fn seeded_by_the_clock() -> Cause {
    Cause::new(
        RESEEDED_ID,
        RESEEDED_DESCRIPTION,
        "the results come in long runs, as from seeding by the clock, \
         so call srand or its like once, before all games",
    )
}

/// Whether the rows seem to have been sorted: most fields have both results, but the results change
/// in one direction only.
fn is_sorted_by_result(observed: &[Tally], order: &RowOrder) -> bool {
    let fields_with_both_results = observed
        .iter()
        .filter(|tally| 0 < tally.wins && tally.wins < tally.games())
        .count();
    let changes_one_way = order.rises == 0 || order.falls == 0;
    changes_one_way && 2 * fields_with_both_results > observed.len()
}

fn constant_result(description: &str) -> Cause {
    Cause::new(
        "constant-result",
        description,
        "look at the win check and at the value that is written, and write every game",
    )
}
