//! The spool that records which games were won. An entry is a block of 64 games, a bit each.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;

use super::paged_file::PagedFile;
use crate::rules::{Field, FieldSet};
use crate::sim::BLOCK_GAMES;
use crate::storage::FileError;

const BLOCK_BYTES: usize = size_of::<u64>();

pub(in crate::folder) struct WinsSpool {
    pub(super) file: PagedFile,
}

impl WinsSpool {
    pub(in crate::folder) fn create(path: &Path, fields: FieldSet) -> Result<Self, FileError> {
        let file = PagedFile::create(path, fields, BLOCK_BYTES)?;
        Ok(Self { file })
    }

    /// Opens the spool of another process, for reading only.
    pub(in crate::folder) fn open(path: &Path, fields: FieldSet) -> io::Result<Self> {
        let file = PagedFile::open(path, fields, BLOCK_BYTES)?;
        Ok(Self { file })
    }

    /// Adds the wins of consecutive games, from the game with the number `first` on. The first of
    /// the `blocks` may be shared with games that were added before, and those stay as they are.
    pub(in crate::folder) fn add(
        &self,
        field: Field,
        first: u64,
        blocks: &[u64],
    ) -> Result<(), FileError> {
        let first_block = first / BLOCK_GAMES;
        let earlier_wins = self.wins_in_block(field, first_block)?;
        let mut bytes: Vec<[u8; BLOCK_BYTES]> =
            blocks.iter().map(|wins| wins.to_le_bytes()).collect();
        bytes[0] = (blocks[0] | earlier_wins).to_le_bytes();
        self.file.write(field, first_block, bytes.as_flattened())
    }

    /// The wins of `games`, which must begin at the start of a block.
    pub(in crate::folder) fn read(&self, field: Field, games: Range<u64>) -> io::Result<Vec<u64>> {
        let first_block = games.start / BLOCK_GAMES;
        let block_count = games.end.div_ceil(BLOCK_GAMES) - first_block;
        let mut bytes = vec![[0; BLOCK_BYTES]; block_count as usize];
        self.file
            .read(field, first_block, bytes.as_flattened_mut())?;
        let mut blocks: Vec<u64> = bytes.into_iter().map(u64::from_le_bytes).collect();
        // The last block may hold later games too, if a run got further than its progress says.
        let later_games = games.end.next_multiple_of(BLOCK_GAMES) - games.end;
        if let Some(last) = blocks.last_mut() {
            *last &= u64::MAX >> later_games;
        }
        Ok(blocks)
    }

    fn wins_in_block(&self, field: Field, block: u64) -> Result<u64, FileError> {
        let mut bytes = [0; BLOCK_BYTES];
        match self.file.read(field, block, &mut bytes) {
            Ok(()) => Ok(u64::from_le_bytes(bytes)),
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => Ok(0),
            Err(cause) => Err(self.file.unwritable(cause)),
        }
    }
}
