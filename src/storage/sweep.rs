//! Removes the drafts that a kill has left, and never one that may be in use.
//!
//! A draft is locked while its process lives. But a cluster's locks may hold within one node
//! only, or be granted to everybody. So a draft bears the name of its machine, and only that
//! machine removes it, and only after seeing a lock of its own refused.

use std::fs::{self, OpenOptions, TryLockError};
use std::path::Path;

use crate::text::fingerprint;

pub(super) const SUFFIX: &str = ".tmp";

/// How the names of this machine's drafts begin.
pub(super) fn prefix() -> String {
    // A host's name may be long, or hold anything.
    format!(
        ".ttt-stats-{:016x}-",
        fingerprint(gethostname::gethostname().as_encoded_bytes())
    )
}

/// NFS locks only what is open for writing.
fn try_lock(path: &Path) -> Result<fs::File, TryLockError> {
    let file = OpenOptions::new()
        .write(true)
        .open(path)
        .map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

/// `own` is a draft that this process has locked.
pub(super) fn beside(own: &Path) {
    if !matches!(try_lock(own), Err(TryLockError::WouldBlock)) {
        return;
    }
    let prefix = prefix();
    for entry in own
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
    {
        if entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(&prefix) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(_held) = try_lock(&entry.path())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
