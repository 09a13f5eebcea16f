//! A whole statistics.txt: writing it from a spool, checking it, and reading it back into a spool.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Range;

use super::error::FolderError;
use super::spool::WinsSpool;
use crate::cancellation::{Cancellation, Cancelled};
use crate::experiment::Results;
use crate::formats::own_rows::OwnRows;
use crate::rules::Field;
use crate::sim::BLOCK_GAMES;
use crate::storage::{Draft, FileError};
use crate::text;

/// The games that are handled at once: whole blocks, and few enough to stay in the cache.
const PIECE_GAMES: u64 = 32 * 1024;

/// Cuts the first `games` games of a field into pieces.
fn pieces(games: u64) -> impl Iterator<Item = Range<u64>> {
    (0..games)
        .step_by(PIECE_GAMES as usize)
        .map(move |first| first..games.min(first + PIECE_GAMES))
}

fn length(games: &Range<u64>) -> usize {
    (games.end - games.start) as usize
}

fn count_wins(blocks: &[u64]) -> u64 {
    blocks.iter().map(|wins| u64::from(wins.count_ones())).sum()
}

/// Writes a row for each game of `results` into `draft`.
pub(super) fn write(
    draft: &Draft,
    results: &Results,
    spool: &WinsSpool,
    cancellation: &Cancellation<'_>,
) -> Result<(), FolderError> {
    let unwritable = |cause: io::Error| FileError::writing(draft.path(), cause);
    for (field, tally) in results.counts.per_field() {
        let mut rows = OwnRows::new(field);
        for games in pieces(tally.games()) {
            cancellation.check()?;
            let wins = spool.read(field, games.clone()).map_err(unwritable)?;
            rows.write(draft.file(), &wins, length(&games))
                .map_err(unwritable)?;
        }
    }
    Ok(draft.sync()?)
}

/// Whether `file` has the wins and games of `results`, in just the bytes that we write.
pub(super) fn are_as_written(
    mut file: &File,
    results: &Results,
    cancellation: &Cancellation<'_>,
) -> Result<bool, Cancelled> {
    for (field, tally) in results.counts.per_field() {
        let mut rows = OwnRows::new(field);
        let mut wins: u64 = 0;
        for games in pieces(tally.games()) {
            cancellation.check()?;
            match rows.read(file, length(&games)) {
                Some(blocks) => wins += count_wins(&blocks),
                None => return Ok(false),
            }
        }
        if wins != tally.wins {
            return Ok(false);
        }
    }
    let is_at_the_end = matches!(file.read(&mut [0]), Ok(0));
    Ok(is_at_the_end)
}

/// Fills the empty `spool` with the games of `results`, and returns it if it has all their wins.
///
/// `source` is asked for the games in the order of the rows. It gives a bit per game, set for a
/// win, or None if it does not have these games.
pub(super) fn fill_spool(
    spool: WinsSpool,
    results: &Results,
    cancellation: &Cancellation<'_>,
    mut source: impl FnMut(Field, Range<u64>) -> Option<Vec<u64>>,
) -> Result<Option<WinsSpool>, FolderError> {
    for (field, tally) in results.counts.per_field() {
        let mut wins: u64 = 0;
        for games in pieces(tally.games()) {
            cancellation.check()?;
            let Some(blocks) = source(field, games.clone()) else {
                return Ok(None);
            };
            spool.add(field, games.start, &blocks)?;
            wins += count_wins(&blocks);
        }
        if wins != tally.wins {
            return Ok(None);
        }
    }
    Ok(Some(spool))
}

/// Fills the empty `spool` from a file of rows, and returns it if those are the rows of `results`.
///
/// Only the numbers in the file count. So it may have been saved again with other line ends,
/// separators or another encoding.
pub(super) fn read_into_spool(
    file: File,
    spool: WinsSpool,
    results: &Results,
    cancellation: &Cancellation<'_>,
) -> Result<Option<WinsSpool>, FolderError> {
    let Ok(text) = text::decoded(file) else {
        return Ok(None);
    };
    let mut bytes = BufReader::new(text).bytes().map_while(Result::ok);
    let spool = fill_spool(spool, results, cancellation, |field, games| {
        next_wins(&mut bytes, field, length(&games))
    })?;
    if next_number(&mut bytes).is_some() {
        return Ok(None);
    }
    Ok(spool)
}

/// The wins in the next `rows` rows, a bit each, if all of them are rows of `field`.
fn next_wins(bytes: &mut impl Iterator<Item = u8>, field: Field, rows: usize) -> Option<Vec<u64>> {
    let block_games = BLOCK_GAMES as usize;
    let mut blocks: Vec<u64> = vec![0; rows.div_ceil(block_games)];
    for row in 0..rows {
        let row_field = next_number(bytes)?;
        let result = next_number(bytes)?;
        if row_field != field.index() as u64 || result > 1 {
            return None;
        }
        blocks[row / block_games] |= result << (row % block_games);
    }
    Some(blocks)
}

/// The value of the next run of digits, whatever stands before it.
fn next_number(bytes: &mut impl Iterator<Item = u8>) -> Option<u64> {
    let first = bytes.find(u8::is_ascii_digit)?;
    let mut number = u64::from(first - b'0');
    for digit in bytes.take_while(u8::is_ascii_digit) {
        number = number.saturating_mul(10);
        number = number.saturating_add(u64::from(digit - b'0'));
    }
    Some(number)
}
