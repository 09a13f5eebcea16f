//! Tells a header that numbers the columns, as `0,1,2,3,4,5,6,7,8` of pandas does, from a game.

use super::layout::is_like_game;
use super::margins::{SHORTEST_GAME, numbers_in};
use super::spelling::is_our_word;
use crate::formats::table::{SplitHead, TableRecord, values};
use crate::rules::Board;

/// The text of such a header, if the first record that looks like a game is one.
pub(super) fn numbered_header_in(sample: &SplitHead) -> Option<String> {
    let records: Vec<&TableRecord> = sample
        .content()
        .filter(|record| is_like_game(record))
        .collect();
    let (header, games) = records.split_first()?;
    let numbers = numbers_of(header);
    let steps_by_one = numbers
        .windows(2)
        .all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    let counts_up = matches!(numbers.first(), Some(0 | 1)) && steps_by_one;
    let is_repeated = games.first()?.text == header.text;
    if !counts_up || is_repeated || header.words().into_iter().any(is_our_word) {
        return None;
    }
    // A bot that takes the first free field plays such a game, so the others must bear it out.
    let is_header = is_above_moves(header, games) || is_above_list(header, games[0]);
    is_header.then(|| header.text.clone())
}

/// Whether the `games` have a cell for each move, and suit a `header` with a number for each.
fn is_above_moves(header: &TableRecord, games: &[&TableRecord]) -> bool {
    let count = numbers_of(header).len();
    let is_filled_up = |game: &&TableRecord| {
        let cells = game.cells(count);
        cells.last().is_some_and(|cell| values::is_missing(cell))
    };
    if games.iter().any(is_filled_up) {
        return true;
    }
    let width = header.all_cells().len();
    let has_its_width = |game: &&TableRecord| width > 1 && game.all_cells().len() == width;
    let has_its_fields =
        |game: &&TableRecord| numbers_of(game).iter().all(|&field| field <= count as i64);
    let has_names = header.text.contains(char::is_alphabetic);
    count >= Board::CLASSIC.field_count()
        && (has_names || games.iter().all(has_its_width) || games.iter().all(has_its_fields))
}

/// Whether the moves of `game` are one list, in a table with the columns of `header`.
fn is_above_list(header: &TableRecord, game: &TableRecord) -> bool {
    if numbers_of(header) == [0] {
        return numbers_of(game).len() >= SHORTEST_GAME;
    }
    let has_list = game.text.contains(['"', '[']) && !header.text.contains('[');
    has_list && game.all_cells().len() == header.all_cells().len()
}

fn numbers_of(record: &TableRecord) -> Vec<i64> {
    record.words().into_iter().flat_map(numbers_in).collect()
}
