//! Writes the rows of our own statistics.txt, and reads them back exactly.
//!
//! The games come as a bit each, which is set for a win. A `u64` holds 64 games, with the first in
//! its lowest bit. For speed, the text for a byte of eight games is copied from a table.

use std::io::{self, Read, Write};

use crate::rules::Field;

const GAMES_PER_BYTE: usize = u8::BITS as usize;
const GAMES_PER_WORD: usize = u64::BITS as usize;

/// The length of a row whose field has one digit, such as `4 1\n`.
const SHORT_ROW_BYTES: usize = 4;
/// The length of a row whose field has two digits, such as `12 1\n`.
const MIDDLE_ROW_BYTES: usize = 5;
/// The length of a row whose field has three digits, such as `112 1\n`.
const LONG_ROW_BYTES: usize = 6;

/// An entry of the table has room for eight long rows. Shorter rows are padded to the same size,
/// since a copy of a fixed size is faster.
const ENTRY_BYTES: usize = GAMES_PER_BYTE * LONG_ROW_BYTES;
const MAX_PADDING_BYTES: usize = ENTRY_BYTES - GAMES_PER_BYTE * SHORT_ROW_BYTES;

/// Writes and reads the rows of one field.
pub(crate) struct OwnRows {
    row_bytes: usize,
    /// The text of eight rows, for each value that a byte of wins can have.
    table: Vec<[u8; ENTRY_BYTES]>,
    /// The buffer in which rows are put together.
    text: Vec<u8>,
}

/// Gives the length of each row of a field, with its newline.
pub(crate) fn row_bytes(field: Field) -> u64 {
    lost_row(field).len() as u64
}

impl OwnRows {
    pub(crate) fn new(field: Field) -> Self {
        let lost_row = lost_row(field);
        let table = (0..=u8::MAX)
            .map(|wins| table_entry(&lost_row, wins))
            .collect();
        Self {
            row_bytes: lost_row.len(),
            table,
            text: Vec::new(),
        }
    }

    /// Writes a row for each of the first `games` bits of `wins`.
    pub(crate) fn write(
        &mut self,
        mut sink: impl Write,
        wins: &[u64],
        games: usize,
    ) -> io::Result<()> {
        sink.write_all(self.render(wins, games))
    }

    /// Reads the next `games` rows and gives their wins, provided that the rows are byte for byte
    /// what `write` writes.
    pub(crate) fn read(&mut self, mut source: impl Read, games: usize) -> Option<Vec<u64>> {
        let mut text = vec![0; games * self.row_bytes];
        source.read_exact(&mut text).ok()?;

        let parse_word = match self.row_bytes {
            SHORT_ROW_BYTES => parse_wins::<SHORT_ROW_BYTES>,
            MIDDLE_ROW_BYTES => parse_wins::<MIDDLE_ROW_BYTES>,
            _ => parse_wins::<LONG_ROW_BYTES>,
        };
        let wins: Vec<u64> = text
            .chunks(GAMES_PER_WORD * self.row_bytes)
            .map(parse_word)
            .collect();

        // Parsing looks at one bit of each row. Writing the rows again checks all the others.
        let is_ours = self.render(&wins, games) == text;
        is_ours.then_some(wins)
    }

    /// Gives the text of the rows for the first `games` bits of `wins`.
    fn render(&mut self, wins: &[u64], games: usize) -> &[u8] {
        let all_rows_bytes = wins.len() * GAMES_PER_WORD * self.row_bytes;
        self.text.resize(all_rows_bytes + MAX_PADDING_BYTES, 0);

        // Each entry overwrites the padding of the one before it.
        let eight_rows_bytes = GAMES_PER_BYTE * self.row_bytes;
        let bytes_of_wins = wins.iter().flat_map(|word| word.to_le_bytes());
        for (index, byte) in bytes_of_wins.enumerate() {
            let entry = &self.table[usize::from(byte)];
            self.text[index * eight_rows_bytes..][..ENTRY_BYTES].copy_from_slice(entry);
        }
        &self.text[..games * self.row_bytes]
    }
}

/// Gives the row of a game that was not won.
fn lost_row(field: Field) -> Vec<u8> {
    format!("{field} 0\n").into_bytes()
}

/// Gives the position of the result in a row. Only the newline comes after it.
const fn result_offset(row_bytes: usize) -> usize {
    row_bytes - 2
}

/// Writes the eight rows for one byte of `wins`.
fn table_entry(lost_row: &[u8], wins: u8) -> [u8; ENTRY_BYTES] {
    let row_bytes = lost_row.len();
    let mut rows = [0; ENTRY_BYTES];
    for game in 0..GAMES_PER_BYTE {
        let row = &mut rows[game * row_bytes..][..row_bytes];
        row.copy_from_slice(lost_row);
        row[result_offset(row_bytes)] = b'0' + ((wins >> game) & 1);
    }
    rows
}

/// Gathers the results of up to 64 rows in a word. The length of a row is a constant, so that the
/// compiler can vectorise the loop.
fn parse_wins<const ROW_BYTES: usize>(text: &[u8]) -> u64 {
    let (rows, _remainder) = text.as_chunks::<ROW_BYTES>();
    let mut wins = 0;
    for (game, row) in rows.iter().enumerate() {
        // The digits `0` and `1` differ in their lowest bit.
        let won = row[result_offset(ROW_BYTES)] & 1;
        wins |= u64::from(won) << game;
    }
    wins
}
