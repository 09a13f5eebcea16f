//! The one way by which finished drafts replace earlier files.

use std::path::{Path, PathBuf};

use super::error::FolderError;
use super::ownership::{self, ROWS, Role, SUMMARY};
use crate::experiment::RunError;
use crate::storage::{Draft, Lock};

/// Something that the user should know, though nothing went wrong.
#[derive(Debug)]
pub(crate) enum Note {
    LargeRows {
        bytes: u64,
    },
    Foreign {
        path: PathBuf,
        backup: PathBuf,
    },
    /// A file of an earlier run that this one does not replace.
    Stale(PathBuf),
}

#[derive(Clone, Copy)]
pub(crate) struct Publisher<'a> {
    pub(crate) tell: fn(Note),
    /// Asked often during long work. It cannot stop the renames once they have begun.
    pub(crate) stop: &'a dyn Fn() -> bool,
}

impl Publisher<'_> {
    pub(super) fn check(self) -> Result<(), RunError> {
        if (self.stop)() { Err(RunError::Stopped) } else { Ok(()) }
    }

    /// Renames the drafts in their order, after moving the files of other programs out of the way.
    pub(super) fn publish(self, drafts: Vec<(Role, Draft)>) -> Result<(), FolderError> {
        let path_of =
            |wanted: Role| drafts.iter().find(|(role, _)| *role == wanted).map(|(_, draft)| draft.path());
        let summary: Option<&Path> = path_of(Role::Summary).filter(|path| path.ends_with(SUMMARY));
        // Keeps the files of two runs into one folder from mixing.
        let _lock = summary.and_then(|summary| Lock::on_folder(&summary.with_file_name("."), self.stop));
        let foreign: Vec<&Draft> = (drafts.iter())
            .filter(|(role, draft)| !role.claim(draft.path(), self.stop) && draft.path().exists())
            .map(|(_, draft)| draft)
            .collect();
        self.check()?;
        for draft in foreign {
            (self.tell)(Note::Foreign { path: draft.path().to_owned(), backup: draft.keep_original()? });
        }
        let rows: Option<PathBuf> = summary.map(|summary| summary.with_file_name(ROWS));
        rows.iter()
            .filter(|rows| path_of(Role::Rows).is_none() && rows.exists())
            .for_each(|rows| ownership::vouch(rows));
        for (role, draft) in drafts {
            draft.publish()?;
            rows.iter().filter(|_| role == Role::Rows).for_each(|rows| ownership::forget_voucher(rows));
        }
        Ok(())
    }
}
