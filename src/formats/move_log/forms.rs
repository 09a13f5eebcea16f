//! What the numbers of a log show by their form alone, whatever the rules are.

use std::collections::BTreeSet;

use super::game::LoggedGame;
use super::margins::SHORTEST_GAME;
use crate::formats::table::Problem;
use crate::formats::table::values::MAX_FIELD;
use crate::rules::{Board, Outcome};

/// Fewer games than these may suit another reading by accident.
pub(super) const MIN_GAMES: usize = 3;

/// Fewer lines than these may look like rows or like boards by accident.
const MIN_ROWS: usize = Board::CLASSIC.field_count();

/// Refuses `games` that are something else, by any rules. Those of a table that `has_margins` have
/// stood beside other columns.
pub(super) fn check_form(games: &[LoggedGame], has_margins: bool) -> Result<(), Problem> {
    if games.len() >= MIN_ROWS && are_rows(games, has_margins) {
        return Err(Problem::RowsAsLog);
    }
    if are_pairs(games) {
        return Err(Problem::Pairs);
    }
    let different: BTreeSet<i64> = games.iter().flat_map(|game| game.numbers.clone()).collect();
    let is_board = |game: &LoggedGame| game.numbers.len() >= MIN_ROWS;
    if games.len() >= MIN_ROWS && different.len() <= 3 && games.iter().all(is_board) {
        return Err(Problem::BoardsAsLog);
    }
    Ok(())
}

/// Whether the lines are a field beside other columns, or a few numbers of which one is the code of a
/// result. Some programs write 2 or -1 for a draw or a loss.
fn are_rows(games: &[LoggedGame], has_margins: bool) -> bool {
    const MAX_COLUMNS: usize = 4;
    // A game of one move is won, since one mark is then a line.
    let is_not_won = |game: &LoggedGame| !game.allows(Outcome::Win);
    let is_lone_field =
        |game: &LoggedGame| matches!(game.numbers[..], [field] if field <= MAX_FIELD as i64);
    let are_lone_fields =
        games.iter().all(is_lone_field) && (has_margins || games.iter().any(is_not_won));
    let has_result_in = |column: usize| {
        games.iter().all(|game| {
            let is_short = game.result.is_none() && game.numbers.len() <= MAX_COLUMNS;
            is_short && matches!(game.numbers.get(column), Some(-1..=2))
        })
    };
    are_lone_fields || (1..MAX_COLUMNS).any(has_result_in)
}

/// Whether most games have many numbers twice, but no pair of them.
fn are_pairs(games: &[LoggedGame]) -> bool {
    let may_be_pairs = |game: &LoggedGame| {
        let is_coordinate = |number: &i64| (0..=Board::MAX_SIDE as i64).contains(number);
        let numbers = &game.numbers;
        numbers.len().is_multiple_of(2) && numbers.iter().all(is_coordinate)
    };
    let is_game_of_pairs = |game: &&LoggedGame| {
        let pairs: BTreeSet<&[i64]> = game.numbers.chunks(2).collect();
        let is_long = game.numbers.len() >= 2 * SHORTEST_GAME;
        is_long && 2 * pairs.len() == game.numbers.len() && 2 * repeats_in(game) >= pairs.len()
    };
    games.iter().all(may_be_pairs)
        && 2 * games.iter().filter(is_game_of_pairs).count() > games.len()
}

/// How many numbers of a game have come before in it.
pub(super) fn repeats_in(game: &LoggedGame) -> usize {
    let different: BTreeSet<&i64> = game.numbers.iter().collect();
    game.numbers.len() - different.len()
}

/// The number that fills up the shorter `games`, if all have one length and some end in a run of it.
pub(super) fn padding_of(games: &[LoggedGame]) -> Option<i64> {
    let length = games.first()?.numbers.len();
    if length < MIN_ROWS || games.iter().any(|game| game.numbers.len() != length) {
        return None;
    }
    let runs: Vec<i64> = games
        .iter()
        .filter_map(|game| match game.numbers[..] {
            [.., before, last] if before == last => Some(last),
            _ => None,
        })
        .collect();
    let Some(&padding) = runs.first() else {
        // Games that are all one move short of their length rather have a faulty last move.
        let lasts = || games.iter().map(|game| game.numbers[length - 1]);
        return lasts()
            .min()
            .filter(|&lowest| lowest < 0 && lasts().any(|last| last >= 0));
    };
    let is_no_accident = padding < 0 || runs.len() >= MIN_GAMES;
    (is_no_accident && runs.iter().all(|&number| number == padding)).then_some(padding)
}

/// Whether the first numbers of the `games` count them, up to more than any field.
pub(super) fn are_numbered(games: &[LoggedGame]) -> bool {
    let firsts: Vec<i64> = games.iter().map(|game| game.numbers[0]).collect();
    let counts_up = firsts
        .windows(2)
        .all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    let highest_move = games.iter().flat_map(|game| &game.numbers[1..]).max();
    let whole_games = games
        .iter()
        .filter(|game| game.numbers.len() > SHORTEST_GAME);
    let has_moves = 2 * whole_games.count() > games.len();
    games.len() >= MIN_ROWS
        && counts_up
        && has_moves
        && firsts.last() > highest_move.map(|field| field.saturating_add(1)).as_ref()
}
