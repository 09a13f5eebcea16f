//! The one way by which finished drafts replace earlier files.

use std::fs;
use std::path::PathBuf;

use super::backup::{self, BackupReason, MayReplace};
use super::error::FolderError;
use super::note::Note;
use super::paths::Paths;
use crate::cancellation::{Cancellation, Cancelled};
use crate::storage::{self, Draft, FileError, Lock};

/// A finished draft that waits to take the place of its file.
pub(super) struct NewFile<'a> {
    pub(super) draft: Draft,
    pub(super) may_replace: MayReplace<'a>,
}

/// An earlier file that must be moved out of the way.
struct Backup {
    path: PathBuf,
    reason: BackupReason,
}

/// Publishes files on behalf of a user, who hears of backups and can cancel.
#[derive(Clone, Copy)]
pub(crate) struct Publisher<'a> {
    pub(crate) notify: &'a dyn Fn(Note),
    /// It cannot stop the renames once they have begun.
    pub(crate) cancellation: &'a Cancellation<'a>,
}

impl Publisher<'_> {
    /// Renames the drafts in their order, after moving what must be kept out of the way.
    pub(super) fn publish(self, files: Vec<NewFile<'_>>) -> Result<(), FolderError> {
        let backups = self.backups_for(&files)?;
        Ok(self.rename(backups, files)?)
    }

    /// Publishes the files of a whole run, which include a new statistics.json.
    ///
    /// Earlier rows are known as ours by their summary. They outlive it after a run without rows,
    /// or after a kill between two renames, so it keeps a second name until they are replaced.
    pub(super) fn publish_run(
        self,
        paths: &Paths,
        files: Vec<NewFile<'_>>,
    ) -> Result<(), FolderError> {
        // The lock keeps the files of two runs into one folder from mixing.
        let _lock = Lock::on_folder(&paths.folder.join("."), self.cancellation);
        let backups = self.backups_for(&files)?;
        let replaces_rows = files.iter().any(|file| file.draft.path() == paths.rows());
        if paths.rows().exists() {
            // This fails if an older summary has the second name already. That one describes the
            // rows, so it must stay. Any other failure costs no more than a needless backup.
            let _ = fs::hard_link(paths.summary(None), paths.summary_of_rows());
        }
        self.rename(backups, files)?;
        if replaces_rows {
            let _ = fs::remove_file(paths.summary_of_rows());
        }
        Ok(())
    }

    fn backups_for(self, files: &[NewFile<'_>]) -> Result<Vec<Backup>, Cancelled> {
        let mut backups: Vec<Backup> = Vec::new();
        for file in files {
            let path = file.draft.path().to_owned();
            let reason = backup::reason_for_backup(&path, file.may_replace, self.cancellation)?;
            if let Some(reason) = reason {
                backups.push(Backup { path, reason });
            }
        }
        self.cancellation.check()?;
        Ok(backups)
    }

    fn rename(self, backups: Vec<Backup>, files: Vec<NewFile<'_>>) -> Result<(), FileError> {
        for Backup { path, reason } in backups {
            let backup = storage::back_up(&path)?;
            (self.notify)(Note::BackedUp {
                reason,
                path,
                backup,
            });
        }
        for file in files {
            file.draft.publish()?;
        }
        Ok(())
    }
}
