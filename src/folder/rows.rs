//! A whole statistics.txt, piece by piece: writing it, and the one way to verify it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use super::spool::Spool;
use crate::cancellation::Cancellation;
use crate::experiment::Results;
use crate::formats::own_rows::OwnRows;
use crate::rules::Field;

/// Few enough for the rows to stay in the cache, and whole blocks.
const PIECE: u64 = 32 * 1024;

fn pieces(games: u64) -> impl Iterator<Item = Range<u64>> {
    (0..games)
        .step_by(PIECE as usize)
        .map(move |first| first..games.min(first + PIECE))
}

/// It gives up without an error if `stop` says so.
pub(super) fn write(
    file: &File,
    results: &Results,
    spool: &Spool,
    cancellation: &Cancellation<'_>,
) -> io::Result<()> {
    for (field, tally) in results.setup.board.fields().zip(results.tallies()) {
        let mut rows = OwnRows::new(field);
        for games in pieces(tally.games()).take_while(|_| !cancellation.is_requested()) {
            rows.write(
                file,
                &spool.read(field, games.clone())?,
                (games.end - games.start) as usize,
            )?;
        }
    }
    Ok(())
}

/// Whether `file` holds rows just as we write them, with the wins and games of `results`.
/// `go_on` gets each piece with its field and first game, and can end the reading.
pub(super) fn are_ours(
    mut file: &File,
    results: &Results,
    mut go_on: impl FnMut(Field, u64, &[u64]) -> bool,
) -> bool {
    let have_their_wins =
        results
            .setup
            .board
            .fields()
            .zip(results.tallies())
            .all(|(field, tally)| {
                let mut rows = OwnRows::new(field);
                let wins_of = |games: Range<u64>| {
                    let wins = rows.read(file, (games.end - games.start) as usize)?;
                    go_on(field, games.start, &wins).then(|| count(&wins))
                };
                pieces(tally.games()).map(wins_of).sum::<Option<u64>>() == Some(tally.wins)
            });
    have_their_wins && file.read(&mut [0]).is_ok_and(|more| more == 0)
}

/// Whether the spool has the wins of `results`.
pub(super) fn are_spooled(spool: &Spool, results: &Results) -> bool {
    results
        .setup
        .board
        .fields()
        .zip(results.tallies())
        .all(|(field, tally)| {
            let wins = pieces(tally.games())
                .map(|games| spool.read(field, games).ok().map(|wins| count(&wins)));
            wins.sum::<Option<u64>>() == Some(tally.wins)
        })
}

fn count(wins: &[u64]) -> u64 {
    wins.iter().map(|word| u64::from(word.count_ones())).sum()
}
