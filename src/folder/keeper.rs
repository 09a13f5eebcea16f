//! Keeps the games of a run on the disk while it lasts, so that it can be resumed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::note::{Kept, Note};
use super::spool::Spool;
use crate::experiment::{Results, Stage};
use crate::formats::progress::{self, Checkpoint};
use crate::sim::{Played, Tally};
use crate::storage::{self, FileError};

/// A run that is over sooner leaves no progress file.
const PATIENCE: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_secs(5);

pub(super) fn spool_path(progress: &Path, number: u32) -> PathBuf {
    progress.with_added_extension(format!("{number:08x}.wins"))
}

pub(super) fn records_path(progress: &Path, number: u32) -> PathBuf {
    spool_path(progress, number).with_extension("moves")
}

pub(super) struct Keeper<'a> {
    path: PathBuf,
    checkpoint: Checkpoint,
    /// The spool to remove in the end, which a run that gives up its rows has too.
    pub(super) spool_number: Option<u32>,
    tallies: Vec<Tally>,
    /// None in a run without rows.
    spool: Option<io::Result<Spool>>,
    /// The moves of slow players, whose games are kept however short the run.
    pub(super) records: Option<Spool>,
    /// What the progress file held when we last read or wrote it. It is ours while it still does.
    written: Option<String>,
    due: Instant,
    has_warned: bool,
    tell: &'a (dyn Fn(Note) + Sync),
}

impl<'a> Keeper<'a> {
    pub(super) fn new(
        path: PathBuf,
        checkpoint: Checkpoint,
        spool: Option<Spool>,
        written: Option<String>,
        tell: &'a (dyn Fn(Note) + Sync),
    ) -> Self {
        let (tallies, due) = (
            checkpoint.stage.results.tallies().to_vec(),
            Instant::now() + PATIENCE,
        );
        Self {
            path,
            spool_number: checkpoint.spool,
            checkpoint,
            tallies,
            spool: spool.map(Ok),
            records: None,
            written,
            due,
            has_warned: false,
            tell,
        }
    }

    /// If the spool fails, the games go on without it, so that their result is not lost.
    pub(super) fn add(&mut self, played: &Played) {
        let tally = &mut self.tallies[played.opening.index()];
        if let (Some(records), Some(record)) = (&self.records, &played.record) {
            // A game that is missing there is reported when the moves are written.
            let _ = records.write_record(tally.games(), record);
        }
        *tally += played.tally;
        if let Some(Ok(spool)) = &self.spool {
            let wins: Vec<u64> = played.blocks.iter().map(|block| block.wins).collect();
            if let Err(error) = spool.write(played.opening, played.first, &wins) {
                self.spool = Some(Err(error));
            }
        }
        if Instant::now() >= self.due {
            self.keep();
        }
    }

    pub(super) fn spool(&self) -> Option<io::Result<&Spool>> {
        self.spool.as_ref().map(|spool| {
            spool
                .as_ref()
                .map_err(|error| io::Error::new(error.kind(), error.to_string()))
        })
    }

    /// Keeps the progress now, if the run has lasted long enough to have any.
    pub(super) fn catch_up(&mut self) {
        let has_games = self.tallies.iter().any(|tally| tally.games() > 0);
        if has_games
            && (self.written.is_some() || self.records.is_some() || Instant::now() >= self.due)
        {
            self.keep();
        }
    }

    /// For a run that ends early: keeps its progress, and says so.
    pub(super) fn suspend(mut self) {
        self.catch_up();
        if self.holds_ours() {
            (self.tell)(Note::Resumable {
                progress: self.path,
                shard: self.checkpoint.stage.goal.shard,
                has_engine: self.checkpoint.stage.results.setup.has_engine(),
            });
        }
    }

    /// For a run whose files are in place.
    pub(super) fn remove(mut self) {
        (self.spool, self.records) = (None, None);
        if self.holds_ours() {
            let spool = self
                .spool_number
                .map(|number| spool_path(&self.path, number));
            let records = self
                .checkpoint
                .records
                .map(|number| records_path(&self.path, number));
            [self.path]
                .into_iter()
                .chain(spool)
                .chain(records)
                .for_each(|path| drop(fs::remove_file(path)));
        }
    }

    fn holds_ours(&self) -> bool {
        self.written.is_some()
            && storage::read_text(&self.path, progress::MAX_BYTES).ok() == self.written
    }

    /// A run that cannot keep its progress still goes on.
    fn keep(&mut self) {
        if let Err(error) = self.try_to_keep()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            (self.tell)(Note::NoProgress(error));
        }
        self.due = Instant::now() + INTERVAL;
    }

    fn try_to_keep(&mut self) -> Result<(), FileError> {
        let unwritable = |cause: io::Error| FileError::writing(&self.path, cause);
        if self.path.exists() && !self.holds_ours() {
            if self.written.is_some() {
                return Err(unwritable(io::Error::other(
                    "another run has taken it over",
                )));
            }
            (self.tell)(Note::Kept {
                why: Kept::Unfinished,
                path: self.path.clone(),
                backup: storage::back_up(&self.path)?,
            });
        }
        match &mut self.spool {
            Some(Ok(spool)) => spool.keep().map_err(unwritable)?,
            Some(Err(error)) => return Err(unwritable(error.kind().into())),
            None => {}
        }
        self.records
            .iter_mut()
            .try_for_each(Spool::keep)
            .map_err(unwritable)?;
        let Stage { results, .. } = &mut self.checkpoint.stage;
        *results = Results::new(results.setup, self.tallies.clone(), results.metric());
        let text = self.checkpoint.to_text();
        storage::write(&self.path, text.as_bytes())?;
        self.written = Some(text);
        Ok(())
    }
}
