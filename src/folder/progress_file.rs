//! The progress file on the disk, and the right to write it.
//!
//! A lock keeps other processes out. Where the file system has no locks, the file belongs to
//! whoever wrote it last, and every other process notices that by its text and leaves it alone.
//!
//! The file and its spools cannot come or go in one step. In between, some spools are *loose*: on
//! the disk, but named by no progress file. Their numbers then stand in the lock file, so that the
//! next process can remove what a kill has left, and nothing else.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::backup::BackupReason;
use super::note::Note;
use super::paths;
use super::publish::keep_as_backup;
use crate::formats::progress::{self, Checkpoint};
use crate::storage::{self, AlreadyLocked, FileError, LockFile};

pub(super) struct ProgressFile {
    path: PathBuf,
    lock: Option<LockFile>,
    /// What the file held when we last read or wrote it. It is ours while it still holds that.
    content: Option<ProgressText>,
}

/// The text of a progress file, and the numbers of the spools that it names.
pub(super) struct ProgressText {
    text: String,
    spools: Vec<u32>,
}

impl ProgressText {
    /// `text` is how a file spells `checkpoint`.
    pub(super) fn new(checkpoint: &Checkpoint, text: String) -> Self {
        Self {
            text,
            spools: checkpoint.spools(),
        }
    }
}

/// Takes the lock of the progress file at `path`, and removes the spools that a kill has left loose.
pub(super) fn lock(path: &Path) -> Result<LockFile, AlreadyLocked> {
    let lock = LockFile::acquire(&paths::lock(path))?;
    let note = lock.note();
    let noted: Vec<u32> = note
        .split_whitespace()
        .filter_map(|number| number.parse().ok())
        .collect();
    if !noted.is_empty()
        && let Some(named) = spools_named_by(path)
    {
        remove_spools(path, &noted, &named);
        lock.leave_note("");
    }
    Ok(lock)
}

/// The spools that the progress file at `path` needs, unless it is there and cannot be read.
fn spools_named_by(path: &Path) -> Option<Vec<u32>> {
    match storage::read_text(path, progress::MAX_BYTES) {
        Ok(text) => Some(Checkpoint::parse(&text).ok()?.spools()),
        Err(error) => error.is_not_found().then(Vec::new),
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
            self.lock = Some(lock(&self.path).map_err(|_| self.busy())?);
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
    ///
    /// `persist_spools` comes first, so that the file never counts a game that its spools lack.
    pub(super) fn write(
        &mut self,
        checkpoint: &Checkpoint,
        persist_spools: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let content = ProgressText::new(checkpoint, checkpoint.to_text());
        self.note_as_loose(&[self.spools(), &content.spools].concat());
        persist_spools()?;
        storage::write(&self.path, content.text.as_bytes())?;
        remove_spools(&self.path, self.spools(), &content.spools);
        self.note_as_loose(&[]);
        self.content = Some(content);
        Ok(())
    }

    /// Removes the file with the spools that it names, if it is ours.
    pub(super) fn remove(self) {
        if self.is_ours() {
            self.note_as_loose(self.spools());
            remove_needless(&self.path);
            remove_spools(&self.path, self.spools(), &[]);
        }
    }

    /// The spools that the file named when we last read or wrote it.
    fn spools(&self) -> &[u32] {
        self.content.as_ref().map_or(&[], |content| &content.spools)
    }

    fn note_as_loose(&self, spools: &[u32]) {
        let note: String = spools.iter().map(|number| format!("{number}\n")).collect();
        if let Some(lock) = &self.lock {
            lock.leave_note(&note);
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

/// Removes the spools of the `progress` file that have these `numbers`, but for those `to_keep`.
fn remove_spools(progress: &Path, numbers: &[u32], to_keep: &[u32]) {
    for &number in numbers.iter().filter(|number| !to_keep.contains(number)) {
        remove_needless(&paths::wins_spool(progress, number));
        remove_needless(&paths::moves_spool(progress, number));
    }
}

/// Removes a file whose games are safe elsewhere, so that it does no harm if it stays behind.
fn remove_needless(path: &Path) {
    let _ = fs::remove_file(path);
}
