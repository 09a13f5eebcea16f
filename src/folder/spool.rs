//! Which games X won, a bit each, or the moves of each game, kept on the disk until the run ends.
//!
//! Rows are ordered by field, so they cannot grow while a run does not know its length. Here each
//! field has pages of 1, 2, 4, 8 ... entries, and the pages of one size follow each other. So every
//! game has a fixed place, however far the run goes.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use crate::rules::{Board, Field, Outcome};
use crate::sim::{BLOCK_GAMES, Record};
use crate::storage::{Draft, FileError};

pub(super) struct Spool {
    file: File,
    /// Until the first progress is kept, the spool goes with the run.
    draft: Option<Draft>,
    board: Board,
}

impl Spool {
    pub(super) fn begin(path: &Path, board: Board) -> Result<Self, FileError> {
        let draft = Draft::begin(path)?;
        let file = draft
            .file()
            .try_clone()
            .map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self {
            file,
            draft: Some(draft),
            board,
        })
    }

    pub(super) fn open(path: &Path, board: Board) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).write(true).open(path)?;
        Ok(Self {
            file,
            draft: None,
            board,
        })
    }

    /// Makes what has been written last.
    pub(super) fn keep(&mut self) -> io::Result<()> {
        self.file.sync_all()?;
        self.draft
            .take()
            .map_or(Ok(()), Draft::publish)
            .map_err(io::Error::other)
    }

    /// `wins` are the blocks from that of game number `first` on, with no bit set before it.
    pub(super) fn write(&self, field: Field, first: u64, wins: &[u64]) -> io::Result<()> {
        let mut words: Vec<[u8; 8]> = wins.iter().map(|word| word.to_le_bytes()).collect();
        if let [earlier] = self.read(field, first - first % BLOCK_GAMES..first)?[..] {
            words[0] = (wins[0] | earlier).to_le_bytes();
        }
        self.by_page(
            field,
            first / BLOCK_GAMES,
            8,
            words.as_flattened_mut(),
            |mut file, bytes| file.write_all(bytes),
        )
    }

    /// The wins of `games`, which begin with a block.
    pub(super) fn read(&self, field: Field, games: Range<u64>) -> io::Result<Vec<u64>> {
        let mut words = vec![[0; 8]; (games.end - games.start).div_ceil(BLOCK_GAMES) as usize];
        self.by_page(
            field,
            games.start / BLOCK_GAMES,
            8,
            words.as_flattened_mut(),
            |mut file, bytes| file.read_exact(bytes),
        )?;
        let mut wins: Vec<u64> = words.into_iter().map(u64::from_le_bytes).collect();
        // A killed run may have got further than its progress file says.
        wins.last_mut()
            .into_iter()
            .for_each(|last| *last &= u64::MAX >> (games.end.wrapping_neg() % BLOCK_GAMES));
        Ok(wins)
    }

    /// Notes the moves of a field's game number `game`, as a byte for the outcome and one for each move.
    pub(super) fn write_record(&self, game: u64, record: &Record) -> io::Result<()> {
        let mut bytes: Vec<u8> = [record.outcome as usize]
            .into_iter()
            .chain(record.moves.iter().map(|field| field.index()))
            .map(|value| value as u8 + 1)
            .collect();
        bytes.resize(self.board.field_count() + 1, 0);
        self.by_page(
            record.moves[0],
            game,
            bytes.len(),
            &mut bytes,
            |mut file, bytes| file.write_all(bytes),
        )
    }

    /// None if that game was not noted.
    pub(super) fn read_record(&self, field: Field, game: u64) -> Option<Record> {
        let mut bytes = vec![0; self.board.field_count() + 1];
        self.by_page(field, game, bytes.len(), &mut bytes, |mut file, bytes| {
            file.read_exact(bytes)
        })
        .ok()?;
        let mut values = bytes
            .into_iter()
            .map_while(|byte| usize::from(byte).checked_sub(1));
        let outcome = *[Outcome::Loss, Outcome::Draw, Outcome::Win].get(values.next()?)?;
        Some(Record {
            moves: values
                .map(|index| self.board.field(index))
                .collect::<Option<_>>()?,
            outcome,
        })
    }

    /// Reads or writes entries of `size` bytes, from a field's entry number `first` on.
    fn by_page(
        &self,
        field: Field,
        mut first: u64,
        size: usize,
        mut bytes: &mut [u8],
        work: fn(&File, &mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        while !bytes.is_empty() {
            let page: u64 = 1 << (first + 1).ilog2();
            let within = first + 1 - page;
            let (these, rest) = bytes
                .split_at_mut((bytes.len() as u64).min((page - within) * size as u64) as usize);
            let before =
                self.board.field_count() as u64 * (page - 1) + field.index() as u64 * page + within;
            (&self.file).seek(SeekFrom::Start(before * size as u64))?;
            work(&self.file, these)?;
            (first, bytes) = (first + (these.len() / size) as u64, rest);
        }
        Ok(())
    }
}
