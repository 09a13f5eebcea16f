//! Mistakes that can be recognised from the pattern of a file, without a model of a faulty program.

use super::diagnosis::Cause;
use crate::formats::rows::RowOrder;
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;
use crate::text::{counted, grouped};

pub(crate) const INCOMPLETE_ID: &str = "incomplete";
pub(crate) const TOO_REGULAR_ID: &str = "too-regular";

pub(super) const RESEEDED_DESCRIPTION: &str = "the generator is re-seeded for every game";

/// Results count as coming in long runs if the number of changes between a win and another result
/// is this many standard deviations too low.
const LONG_RUNS_Z_SCORE: f64 = 4.0;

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
        format!("there are no games for {}", without_games.in_words())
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

/// The cause to report if mirror fields win at different rates, and no known mistake explains it.
pub(super) fn mirrors_disagree() -> Cause {
    Cause::new(
        "mirrors-disagree",
        "mirror fields disagree",
        "a line is missing from the win check, or the random choice is biased",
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
        "no-random-move",
        "the bot takes the first free field, or follows another fixed order",
        "each field has one result only, so let it pick among the free fields at random",
    ));
    causes.push(reseeded(
        "each field has one result only, so call srand or its like once, before all games",
    ));
    // This comes last, because a game that is repeated on every field may well be a draw.
    if total.wins == 0 {
        causes.push(constant_result("no row is a win"));
    }
    causes
}

/// Finds results that come in long runs, as they do when a program seeds by the clock and so
/// repeats one game until the clock ticks. This is a runs test.
///
/// A correct program may write its rows in any order. So this can explain why a file was rejected,
/// but must not be the reason to reject one.
pub(super) fn long_runs(observed: &[Tally], order: &RowOrder) -> Option<Cause> {
    if is_sorted_by_result(observed, order) {
        return None;
    }
    let changes = (order.rises + order.falls) as f64;
    let expected_changes: f64 = observed
        .iter()
        .map(|tally| 2.0 * tally.wins as f64 * (1.0 - tally.win_rate()))
        .sum();
    // The number of changes varies about as much as a Poisson count does.
    let standard_deviation = expected_changes.sqrt();
    if expected_changes - changes <= LONG_RUNS_Z_SCORE * standard_deviation {
        return None;
    }
    Some(reseeded(
        "the results come in long runs, as from seeding by the clock, \
         so call srand or its like once, before all games",
    ))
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

fn reseeded(remedy: &str) -> Cause {
    Cause::new("reseeded", RESEEDED_DESCRIPTION, remedy)
}
