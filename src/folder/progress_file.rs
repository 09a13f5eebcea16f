//! The progress file on the disk, and the right to write it.
//!
//! A lock keeps other processes out. Where the file system has no locks, the file belongs to
//! whoever wrote it last, and every other process notices that by its text and leaves it alone.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::backup::BackupReason;
use super::note::Note;
use super::paths;
use super::publish::keep_as_backup;
use crate::formats::progress::{self, Checkpoint};
use crate::storage::{self, FileError, LockFile};

pub(super) struct ProgressFile {
    path: PathBuf,
    lock: Option<LockFile>,
    /// What the file held when we last read or wrote it. It is ours while it still holds that.
    content: Option<ProgressText>,
}

/// The text of a progress file, and the spools that it names.
pub(super) struct ProgressText {
    text: String,
    spools: Vec<PathBuf>,
}

impl ProgressText {
    /// `text` is how the file at `path` spells `checkpoint`.
    pub(super) fn new(path: &Path, checkpoint: &Checkpoint, text: String) -> Self {
        let mut spools: Vec<PathBuf> = Vec::new();
        if let Some(number) = checkpoint.wins_spool {
            spools.push(paths::wins_spool(path, number));
        }
        if let Some(number) = checkpoint.moves_spool {
            spools.push(paths::moves_spool(path, number));
        }
        Self { text, spools }
    }
}

impl ProgressFile {
    /// The file of a new run. It takes the lock only when it has something to write, so that any
    /// number of short runs can share a folder.
    pub(super) fn unclaimed(path: PathBuf) -> Self {
        Self {
            path,
            lock: None,
            content: None,
        }
    }

    /// The file of a resumed run, with the `content` that was read under `lock` if it had any.
    pub(super) fn locked(path: PathBuf, lock: LockFile, content: Option<ProgressText>) -> Self {
        Self {
            path,
            lock: Some(lock),
            content,
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this run has had a progress file, be it from this process or an earlier one.
    pub(super) fn was_written(&self) -> bool {
        self.content.is_some()
    }

    /// Whether the file on the disk is the one that we last read or wrote.
    pub(super) fn is_ours(&self) -> bool {
        match &self.content {
            Some(content) => self.read().is_some_and(|text| text == content.text),
            None => false,
        }
    }

    /// What another process has written over our progress, if one has.
    pub(super) fn rival(&self) -> Option<Checkpoint> {
        if !self.was_written() || self.is_ours() {
            return None;
        }
        Checkpoint::parse(&self.read()?).ok()
    }

    /// Gets the right to write the file. The progress that an ended run has left is backed up.
    pub(super) fn claim(&mut self, notify: &dyn Fn(Note)) -> Result<(), FileError> {
        if self.lock.is_none() {
            let lock = LockFile::acquire(&paths::lock(&self.path));
            self.lock = Some(lock.map_err(|_| self.busy())?);
        }
        if !self.path.exists() || self.is_ours() {
            return Ok(());
        }
        if self.was_written() {
            return Err(self.busy());
        }
        keep_as_backup(&self.path, BackupReason::Unfinished, notify)
    }

    /// Replaces the claimed file, and then removes the spools that it names no more.
    pub(super) fn write(&mut self, checkpoint: &Checkpoint) -> Result<(), FileError> {
        let content = ProgressText::new(&self.path, checkpoint, checkpoint.to_text());
        storage::write(&self.path, content.text.as_bytes())?;
        if let Some(earlier) = &self.content {
            for spool in &earlier.spools {
                if !content.spools.contains(spool) {
                    remove_needless(spool);
                }
            }
        }
        self.content = Some(content);
        Ok(())
    }

    /// Removes the file with the spools that it names, if it is ours.
    pub(super) fn remove(self) {
        if self.is_ours()
            && let Some(content) = &self.content
        {
            remove_needless(&self.path);
            for spool in &content.spools {
                remove_needless(spool);
            }
        }
    }

    fn read(&self) -> Option<String> {
        storage::read_text(&self.path, progress::MAX_BYTES).ok()
    }

    fn busy(&self) -> FileError {
        let cause = io::Error::new(ErrorKind::ResourceBusy, "another run is using it");
        FileError::writing(&self.path, cause)
    }
}

/// Removes a file whose games are safe elsewhere, so that it does no harm if it stays behind.
fn remove_needless(path: &Path) {
    let _ = fs::remove_file(path);
}
