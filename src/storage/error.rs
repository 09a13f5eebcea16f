//! A failed read or write, with its remedy.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::text::printable_path;

/// A file could not be read or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.diagnostic())]
pub(crate) struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: Arc<io::Error>,
}

impl FileError {
    pub(super) fn new(action: &'static str, path: &Path, cause: io::Error) -> Self {
        Self {
            action,
            path: path.to_owned(),
            cause: Arc::new(cause),
        }
    }

    /// The error of a file that could not be read.
    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        Self::new("read", path, cause)
    }

    /// The error of a file that could not be written.
    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Self::new("write", path, cause)
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.cause.kind() == ErrorKind::NotFound
    }

    fn diagnostic(&self) -> Diagnostic {
        let path = printable_path(&self.path);
        Diagnostic::new(format!("cannot {} {path}: {}", self.action, self.cause))
            .remedy(remedy(&self.cause))
    }
}

impl From<FileError> for Diagnostic {
    fn from(error: FileError) -> Self {
        error.diagnostic()
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        ErrorKind::NotFound => "Check the spelling of the path, and that its folder exists.",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "Change the permissions, or choose another place."
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "Free some space, or choose another disk."
        }
        ErrorKind::FileTooLarge => "Raise the file size limit (ulimit -f), or write less.",
        ErrorKind::IsADirectory => "A folder has this name. Name a file, in it or elsewhere.",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "A file stands where a folder is needed. Choose another path."
        }
        ErrorKind::ResourceBusy => "Give each run a folder of its own.",
        ErrorKind::InvalidData => "Check that this is the file you meant.",
        _ => "Check the path, or choose another.",
    }
}
