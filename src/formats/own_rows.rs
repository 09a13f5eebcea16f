//! statistics.txt as we write it, to and from words that hold the wins of 64 games, lowest bit first.

use std::io::{self, Read, Write};

use crate::rules::Field;

const WORD_GAMES: usize = u64::BITS as usize;

/// The rows of one field.
pub(crate) struct OwnRows {
    /// In bytes.
    length: usize,
    /// Eight rows for each byte of wins, padded to a fixed size, which copies faster.
    octets: Vec<[u8; 40]>,
    text: Vec<u8>,
}

pub(crate) fn row_bytes(field: Field) -> u64 {
    format!("{field} 0\n").len() as u64
}

impl OwnRows {
    pub(crate) fn new(field: Field) -> Self {
        let row = format!("{field} 0\n").into_bytes();
        let length = row.len();
        let no_wins: [u8; 40] = std::array::from_fn(|place| row[place % length]);
        let octet = |wins: u8| {
            let mut rows = no_wins;
            (0..8).for_each(|game| rows[game * length + length - 2] += wins >> game & 1);
            rows
        };
        Self {
            length,
            octets: (0..=u8::MAX).map(octet).collect(),
            text: Vec::new(),
        }
    }

    fn spell(&mut self, wins: &[u64], games: usize) -> &[u8] {
        let step = 8 * self.length;
        self.text
            .resize(wins.len() * WORD_GAMES * self.length + 8, 0);
        for (place, byte) in wins.iter().flat_map(|word| word.to_le_bytes()).enumerate() {
            self.text[place * step..][..40].copy_from_slice(&self.octets[usize::from(byte)]);
        }
        &self.text[..games * self.length]
    }

    pub(crate) fn write(
        &mut self,
        mut sink: impl Write,
        wins: &[u64],
        games: usize,
    ) -> io::Result<()> {
        sink.write_all(self.spell(wins, games))
    }

    /// The wins of the next `games` rows. None unless they are just as `write` writes them.
    pub(crate) fn read(&mut self, mut source: impl Read, games: usize) -> Option<Vec<u64>> {
        let mut text = vec![0; games * self.length];
        source.read_exact(&mut text).ok()?;
        let wins: Vec<u64> = text
            .chunks(WORD_GAMES * self.length)
            .map(if self.length == 4 {
                wins_in::<4>
            } else {
                wins_in::<5>
            })
            .collect();
        (self.spell(&wins, games) == text).then_some(wins)
    }
}

fn wins_in<const LENGTH: usize>(text: &[u8]) -> u64 {
    let rows = text.as_chunks::<LENGTH>().0;
    rows.iter().enumerate().fold(0, |wins, (game, row)| {
        wins | u64::from(row[LENGTH - 2] & 1) << game
    })
}
