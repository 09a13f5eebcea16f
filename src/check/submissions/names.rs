//! What the name of a file tells about it.

use std::path::Path;

use crate::check::sought::Sought;

/// What macOS and Windows add to folders and zips, beside the names that begin with a dot.
const SYSTEM_NAMES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

const TEXT_EXTENSIONS: [&str; 2] = ["txt", "csv"];

/// The archives that are not opened.
const OTHER_ARCHIVE_EXTENSIONS: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

impl Sought {
    /// Whether the file is a .txt or .csv with the word in its name.
    pub(super) fn is_named_in(self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_text(path) && name.to_lowercase().contains(self.word())
    }

    /// Whether the file is a .txt or .csv whose name is the word and nothing else.
    pub(super) fn is_whole_name_of(self, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default();
        is_text(path) && stem.eq_ignore_ascii_case(self.word())
    }
}

/// Whether a file or folder is none of the user's own, such as `.git` or `.ipynb_checkpoints`.
pub(super) fn is_hidden(name: &[u8]) -> bool {
    name.starts_with(b".") || SYSTEM_NAMES.iter().any(|known| name == known.as_bytes())
}

pub(super) fn is_text(path: &Path) -> bool {
    has_extension(path, &TEXT_EXTENSIONS)
}

/// Only the name can tell, since office documents are zips as well.
pub(super) fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

pub(super) fn is_other_archive(path: &Path) -> bool {
    has_extension(path, &OTHER_ARCHIVE_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}
