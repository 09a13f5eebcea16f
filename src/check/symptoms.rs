//! Mistakes that show in the shape of a file, whatever the odds.

use super::fit::Cause;
use crate::formats::rows::RowOrder;
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;
use crate::text::{counted, grouped};

pub(super) const RESEEDED: &str = "the generator is re-seeded for every game";

/// So many standard errors make too few changes of result a symptom.
const CLUMPED: f64 = 4.0;

pub(super) fn incomplete(board: Board, seen: &[Tally], asked_for: Option<u64>) -> Option<Cause> {
    let games = |field: Field| seen[field.index()].games();
    let empty: FieldSet = board.fields().filter(|&field| games(field) == 0).collect();
    let name = match board
        .fields()
        .find(|&field| asked_for.is_some_and(|asked_for| games(field) != asked_for))
    {
        _ if !empty.is_empty() => format!("there are no games for {}", empty.in_words()),
        Some(field) => {
            format!(
                "field {field} has {}, not {}",
                counted(games(field), "game"),
                grouped(asked_for?)
            )
        }
        None => return None,
    };
    Some(Cause::new(
        "incomplete",
        &name,
        "look at the bounds of both loops, and at whether the file is closed before the program ends",
    ))
}

pub(super) fn too_regular() -> Cause {
    Cause::new(
        "too-regular",
        "the counts are closer to the true odds than chance allows",
        "write the result of each game as it is played",
    )
}

pub(super) fn mirrors_disagree() -> Cause {
    Cause::new(
        "mirrors-disagree",
        "mirror fields disagree",
        "a line is missing from the win check, or the random choice is biased",
    )
}

/// A fixed order of moves and a clock that never ticks give the same rows.
pub(super) fn one_result_per_field(seen: &[Tally]) -> Vec<Cause> {
    let all: Tally = seen.iter().copied().sum();
    let constant = |name: &str| {
        Cause::new(
            "constant-result",
            name,
            "look at the win check and at the value that is written, and write every game",
        )
    };
    let fixed = Cause::new(
        "no-random-move",
        "the bot takes the first free field, or follows another fixed order",
        "each field has one result only, so let it pick among the free fields at random",
    );
    let reseeded = Cause::new(
        "reseeded",
        RESEEDED,
        "each field has one result only, so call srand or its like once, before all games",
    );
    let (won, lost) = (
        (all.wins == all.games()).then(|| constant("every row is a win")),
        (all.wins == 0).then(|| constant("no row is a win")),
    );
    [won, Some(fixed), Some(reseeded), lost]
        .into_iter()
        .flatten()
        .collect()
}

/// The results come in long runs, as when one game is repeated until the clock ticks. This only
/// explains a file that is rejected anyway, since an honest one may be in any order.
pub(super) fn clumped(seen: &[Tally], order: &RowOrder) -> Option<Cause> {
    let mixed = seen
        .iter()
        .filter(|tally| tally.wins > 0 && tally.wins < tally.games())
        .count() as u64;
    let (changes, is_one_way) = (
        order.rises + order.falls,
        order.rises == 0 || order.falls == 0,
    );
    let is_sorted = is_one_way && 2 * mixed > seen.len() as u64;
    let expected: f64 = seen
        .iter()
        .map(|tally| 2.0 * tally.wins as f64 * (1.0 - tally.win_rate()))
        .sum();
    (!is_sorted && expected - changes as f64 > CLUMPED * expected.sqrt()).then(|| {
        Cause::new("reseeded", RESEEDED, "the results come in long runs, as from seeding by the clock, so call srand or its like once, before all games")
    })
}
