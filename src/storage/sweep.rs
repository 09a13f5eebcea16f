//! Removes the drafts that a kill has left, and never one that may be in use.
//!
//! A draft is locked while its process lives. But a cluster's locks may hold within one node
//! only, or be granted to everybody. So a draft bears the name of its machine, and only that
//! machine removes it, and only after seeing a lock of its own refused.

use std::fs::{self, DirEntry, File, OpenOptions, TryLockError};
use std::path::Path;

use crate::text::fingerprint;

pub(super) const DRAFT_SUFFIX: &str = ".tmp";

/// How the names of this machine's drafts begin.
pub(super) fn draft_prefix() -> String {
    // A host's name may be long or hold any character, so its checksum stands for it.
    let host = fingerprint(gethostname::gethostname().as_encoded_bytes());
    format!(".ttt-stats-{host:016x}-")
}

/// Removes the abandoned drafts in the folder of `own_draft`, which this process has locked.
pub(super) fn remove_abandoned_drafts(own_draft: &Path) {
    let locks_work = matches!(try_lock(own_draft), Err(TryLockError::WouldBlock));
    if !locks_work {
        return;
    }
    let Some(Ok(entries)) = own_draft.parent().map(fs::read_dir) else {
        return;
    };
    let prefix = draft_prefix();
    for entry in entries.flatten() {
        if is_draft(&entry, &prefix)
            && let Ok(_lock) = try_lock(&entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_draft(entry: &DirEntry, prefix: &str) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    name.starts_with(prefix)
        && name.ends_with(DRAFT_SUFFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}

fn try_lock(path: &Path) -> Result<File, TryLockError> {
    // NFS locks only what is open for writing.
    let file = OpenOptions::new()
        .write(true)
        .open(path)
        .map_err(TryLockError::Error)?;
    file.try_lock()?;
    Ok(file)
}
