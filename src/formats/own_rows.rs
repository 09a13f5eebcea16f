//! statistics.txt as we write it.

use std::io::{self, BufReader, Read, Write};

use crate::rules::Field;
use crate::sim::Tally;

const BUFFER_BYTES: usize = 256 * 1024;
const GAMES_PER_WORD: usize = u64::BITS as usize;

/// The row of a game from `field` that X did not win.
fn row(field: usize) -> String {
    format!("{field} 0\n")
}

pub(crate) fn row_bytes(field: Field) -> u64 {
    row(field.index()).len() as u64
}

pub(crate) struct RowWriter<W: Write> {
    sink: io::BufWriter<W>,
}

impl<W: Write> RowWriter<W> {
    pub(crate) fn new(sink: W) -> Self {
        Self { sink: io::BufWriter::with_capacity(BUFFER_BYTES, sink) }
    }

    /// Writes `games` rows, whose results are the bits of `wins`, lowest first.
    pub(crate) fn write(
        &mut self,
        field: Field,
        games: u64,
        wins: impl Iterator<Item = u64>,
    ) -> io::Result<()> {
        let row = row(field.index());
        let mut rows = row.repeat(GAMES_PER_WORD).into_bytes();
        for (word, before) in wins.zip((0..games).step_by(GAMES_PER_WORD)) {
            for (game, bytes) in rows.chunks_exact_mut(row.len()).enumerate() {
                bytes[row.len() - 2] = b'0' + (word >> game & 1) as u8;
            }
            let count = (games - before).min(GAMES_PER_WORD as u64) as usize;
            self.sink.write_all(&rows[..count * row.len()])?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

/// Whether `source` holds rows just as `RowWriter` writes them, with these tallies per field.
/// It gives up if `stop` says so.
pub(crate) fn are_own_rows(source: impl Read, tallies: &[Tally], stop: &dyn Fn() -> bool) -> bool {
    let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
    let same_counts = tallies.iter().enumerate().all(|(field, tally)| {
        let lost = row(field).repeat(GAMES_PER_WORD).into_bytes();
        let (length, mut rows, mut wins) = (lost.len() / GAMES_PER_WORD, lost.clone(), 0);
        for before in (0..tally.games()).step_by(GAMES_PER_WORD) {
            let rows = &mut rows[..(tally.games() - before).min(GAMES_PER_WORD as u64) as usize * length];
            if (before % (1 << 20) == 0 && stop()) || source.read_exact(rows).is_err() {
                return false;
            }
            for bytes in rows.chunks_exact_mut(length) {
                wins += u64::from(bytes[length - 2] & 1);
                bytes[length - 2] &= !1;
            }
            if !lost.starts_with(rows) {
                return false;
            }
        }
        wins == tally.wins
    });
    same_counts && source.read(&mut [0]).is_ok_and(|more| more == 0)
}
