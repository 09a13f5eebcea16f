//! Finds the board that the numbers of a log mean, and whether they count from 0 or from 1.
//!
//! A faulty program may play off the board, so a stray number must change neither.

use std::collections::BTreeSet;

use super::game::LoggedGame;
use crate::rules::Board;

/// The square that the numbers of these games suggest. It is not below the `smallest`, if given.
pub(super) fn likeliest_board(games: &[LoggedGame], smallest: Option<Board>) -> Board {
    let numbers: BTreeSet<i64> = all_numbers(games).collect();
    let opening_count = openings(games).collect::<BTreeSet<i64>>().len();
    let boards = (smallest.map_or(1, Board::rows)..=Board::MAX_SIDE).filter_map(Board::square);
    let mut likeliest = Board::CLASSIC;
    for board in boards {
        let is_meant = if board.rows() < Board::CLASSIC.rows() {
            // The start of a 3x3 log has few openings too, but its games go beyond them.
            let is_filled = numbers.len() == board.field_count() && opening_count == numbers.len();
            is_filled && numbers.iter().all(|&number| number <= field_count(board))
        } else {
            has_most_new_fields(board, &numbers)
        };
        if is_meant {
            likeliest = board;
        }
    }
    likeliest
}

/// Whether `numbers` has most of the fields that `board` has beyond the next smaller one.
fn has_most_new_fields(board: Board, numbers: &BTreeSet<i64>) -> bool {
    let new_fields = (board.rows() as i64 - 1).pow(2)..field_count(board);
    let played = numbers.range(new_fields.clone()).count();
    2 * played > new_fields.count()
}

/// Whether the fields of `board` are numbered from 1 in these games.
pub(super) fn is_numbered_from_one(games: &[LoggedGame], board: Board) -> bool {
    // The openings are given, so they are more reliable than what a bot makes of the numbers.
    if openings(games).any(|opening| opening == 0) {
        return false;
    }
    let last = field_count(board);
    let count = |wanted: i64| {
        all_numbers(games)
            .filter(|&number| number == wanted)
            .count()
    };
    openings(games).any(|opening| opening == last) || count(last) > count(0)
}

fn field_count(board: Board) -> i64 {
    board.field_count() as i64
}

fn all_numbers(games: &[LoggedGame]) -> impl Iterator<Item = i64> {
    games.iter().flat_map(|game| game.numbers.iter().copied())
}

fn openings(games: &[LoggedGame]) -> impl Iterator<Item = i64> {
    games
        .iter()
        .filter_map(|game| game.numbers.first().copied())
}
