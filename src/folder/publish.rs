//! The one way by which finished drafts replace earlier files.

use std::path::{Path, PathBuf};

use super::error::FolderError;
use super::note::{Kept, Note};
use super::ownership::{self, ROWS, Role, SUMMARY};
use crate::cancellation::Cancellation;
use crate::experiment::RunError;
use crate::storage::{self, Draft, Lock};

#[derive(Clone, Copy)]
pub(crate) struct Publisher<'a> {
    pub(crate) tell: &'a dyn Fn(Note),
    /// Asked often during long work. It cannot stop the renames once they have begun.
    pub(crate) cancellation: &'a Cancellation<'a>,
}

impl Publisher<'_> {
    pub(super) fn check(self) -> Result<(), RunError> {
        if self.cancellation.is_requested() {
            Err(RunError::Stopped)
        } else {
            Ok(())
        }
    }

    /// Renames the drafts in their order, after moving what must be kept out of the way.
    pub(super) fn publish(self, drafts: Vec<(Role, Draft)>) -> Result<(), FolderError> {
        let is_summary = |(role, draft): &&(Role, Draft)| {
            matches!(role, Role::Summary { .. }) && draft.path().ends_with(SUMMARY)
        };
        let summary: Option<&Path> = drafts
            .iter()
            .find(is_summary)
            .map(|(_, draft)| draft.path());
        let has_rows = drafts.iter().any(|(role, _)| *role == Role::Rows);
        // Keeps the files of two runs into one folder from mixing.
        let _lock = summary
            .and_then(|summary| Lock::on_folder(&summary.with_file_name("."), self.cancellation));
        let to_keep: Vec<(Kept, &Path)> = drafts
            .iter()
            .filter_map(|(role, draft)| {
                Some((
                    role.reason_to_keep(draft.path(), self.cancellation)?,
                    draft.path(),
                ))
            })
            .collect();
        self.check()?;
        let rows: Option<PathBuf> = summary.map(|summary| summary.with_file_name(ROWS));
        rows.iter()
            .filter(|rows| !has_rows && rows.exists())
            .for_each(|rows| ownership::vouch(rows));
        for (why, path) in to_keep {
            (self.tell)(Note::Kept {
                why,
                path: path.to_owned(),
                backup: storage::back_up(path)?,
            });
        }
        for (role, draft) in drafts {
            draft.publish()?;
            rows.iter()
                .filter(|_| role == Role::Rows)
                .for_each(|rows| ownership::forget_voucher(rows));
        }
        Ok(())
    }
}
