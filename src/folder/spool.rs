//! Which games X won, a bit each, kept on the disk until the rows are written.
//!
//! Rows are ordered by field, so they cannot grow while a run does not know its length. Here each
//! field has pages of 1, 2, 4, 8 ... words, and the pages of one size follow each other. So every
//! game has a fixed place, however far the run goes.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::rules::{Board, Field};
use crate::sim::BLOCK_GAMES;
use crate::storage::{Draft, FileError};

pub(super) struct Spool {
    file: File,
    /// Until the first progress is kept, the spool goes with the run.
    draft: Option<Draft>,
    fields: u64,
}

impl Spool {
    pub(super) fn begin(path: &Path, board: Board) -> Result<Self, FileError> {
        let draft = Draft::begin(path)?;
        let file = draft.file().try_clone().map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self { file, draft: Some(draft), fields: board.field_count() as u64 })
    }

    pub(super) fn open(path: &Path, board: Board) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).write(true).open(path)?;
        Ok(Self { file, draft: None, fields: board.field_count() as u64 })
    }

    /// Makes what has been written last.
    pub(super) fn keep(&mut self) -> io::Result<()> {
        self.file.sync_all()?;
        self.draft.take().map_or(Ok(()), Draft::publish).map_err(io::Error::other)
    }

    /// `wins` are the blocks from that of game number `first` on, with no bit set before it.
    pub(super) fn write(&self, field: Field, first: u64, wins: &[u64]) -> io::Result<()> {
        let mut words: Vec<[u8; 8]> = wins.iter().map(|word| word.to_le_bytes()).collect();
        if let [earlier] = self.read(field, first - first % BLOCK_GAMES..first)?[..] {
            words[0] = (wins[0] | earlier).to_le_bytes();
        }
        self.by_page(field, first / BLOCK_GAMES, &mut words, |mut file, bytes| file.write_all(bytes))
    }

    /// The wins of `games`, which begin with a block.
    pub(super) fn read(&self, field: Field, games: Range<u64>) -> io::Result<Vec<u64>> {
        let mut words = vec![[0; 8]; (games.end - games.start).div_ceil(BLOCK_GAMES) as usize];
        self.by_page(field, games.start / BLOCK_GAMES, &mut words, |mut file, bytes| file.read_exact(bytes))?;
        let mut wins: Vec<u64> = words.into_iter().map(u64::from_le_bytes).collect();
        // A killed run may have got further than its progress file says.
        wins.last_mut()
            .into_iter()
            .for_each(|last| *last &= u64::MAX >> (games.end.wrapping_neg() % BLOCK_GAMES));
        Ok(wins)
    }

    fn by_page(
        &self,
        field: Field,
        mut block: u64,
        mut words: &mut [[u8; 8]],
        work: fn(&File, &mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        while !words.is_empty() {
            let page: u64 = 1 << (block + 1).ilog2();
            let within = block + 1 - page;
            let (these, rest) = words.split_at_mut(words.len().min((page - within) as usize));
            (&self.file).seek(SeekFrom::Start(
                8 * (self.fields * (page - 1) + field.index() as u64 * page + within),
            ))?;
            work(&self.file, these.as_flattened_mut())?;
            (block, words) = (block + these.len() as u64, rest);
        }
        Ok(())
    }
}
