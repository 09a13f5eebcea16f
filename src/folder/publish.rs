//! The one way by which finished drafts replace earlier files.

use std::fs;
use std::path::Path;

use super::backup::{self, BackupReason, FileKind};
use super::error::FolderError;
use super::note::Note;
use super::paths::Paths;
use crate::cancellation::{Cancellation, Cancelled};
use crate::storage::{self, Draft, FileError, Lock};

/// A finished draft that waits to take the place of its file.
pub(super) struct NewFile<'a> {
    pub(super) draft: Draft,
    pub(super) kind: FileKind<'a>,
}

/// What becomes of the file that has the name of a new one.
#[derive(Clone, Copy)]
enum Earlier {
    Absent,
    Replaced,
    Kept(BackupReason),
}

impl NewFile<'_> {
    fn earlier(&self, cancellation: &Cancellation<'_>) -> Result<Earlier, Cancelled> {
        let Ok(metadata) = self.draft.path().metadata() else {
            return Ok(Earlier::Absent);
        };
        if metadata.len() == 0 {
            return Ok(Earlier::Replaced);
        }
        let reason = backup::reason_for_backup(&self.draft, self.kind, cancellation)?;
        Ok(reason.map_or(Earlier::Replaced, Earlier::Kept))
    }
}

/// Moves the file at `path` out of the way, and tells the user where it is.
pub(crate) fn keep_as_backup(
    path: &Path,
    reason: BackupReason,
    notify: &dyn Fn(Note),
) -> Result<(), FileError> {
    if let Some(backup) = storage::back_up(path)? {
        notify(Note::BackedUp {
            reason,
            path: path.to_owned(),
            backup,
        });
    }
    Ok(())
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
        let earlier = self.judge(&files)?;
        self.rename(files, &earlier)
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
        let earlier = self.judge(&files)?;
        let replaces_rows = files.iter().any(|file| file.draft.path() == paths.rows());
        if paths.rows().exists() {
            // This fails if an older summary has the second name already. That one describes the
            // rows, so it must stay. Any other failure costs no more than a needless backup.
            let _ = fs::hard_link(paths.summary(None), paths.summary_of_rows());
        }
        self.rename(files, &earlier)?;
        if replaces_rows {
            let _ = fs::remove_file(paths.summary_of_rows());
        }
        Ok(())
    }

    /// Judges all earlier files before any is touched, since one may vouch for another.
    fn judge(self, files: &[NewFile<'_>]) -> Result<Vec<Earlier>, Cancelled> {
        let judged = files.iter().map(|file| file.earlier(self.cancellation));
        let earlier: Vec<Earlier> = judged.collect::<Result<_, _>>()?;
        self.cancellation.check()?;
        Ok(earlier)
    }

    fn rename(self, files: Vec<NewFile<'_>>, earlier: &[Earlier]) -> Result<(), FolderError> {
        for (file, &earlier) in files.iter().zip(earlier) {
            self.make_way(file, earlier)?;
        }
        for (file, &earlier) in files.into_iter().zip(earlier) {
            self.put_in_place(file, earlier)?;
        }
        Ok(())
    }

    fn make_way(self, file: &NewFile<'_>, earlier: Earlier) -> Result<(), FileError> {
        match earlier {
            Earlier::Kept(reason) => keep_as_backup(file.draft.path(), reason, self.notify),
            Earlier::Absent | Earlier::Replaced => Ok(()),
        }
    }

    /// Another process, such as another shard, may take the name at any moment. Its file is then
    /// judged in turn.
    fn put_in_place(self, mut file: NewFile<'_>, mut earlier: Earlier) -> Result<(), FolderError> {
        while !matches!(earlier, Earlier::Replaced) {
            let Some(draft) = file.draft.publish_if_free()? else {
                return Ok(());
            };
            file.draft = draft;
            earlier = file.earlier(&Cancellation::never())?;
            self.make_way(&file, earlier)?;
        }
        Ok(file.draft.publish()?)
    }
}
