//! What the name of a file tells about it.

use crate::check::sought::Sought;

/// What macOS and Windows add to folders and zips, beside the names that begin with a dot.
const SYSTEM_NAMES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

const TEXT_EXTENSIONS: [&str; 2] = ["txt", "csv"];
const SOURCE_EXTENSIONS: [&str; 6] = ["c", "h", "cpp", "py", "m", "java"];
const SPREADSHEET_EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];

/// The archives that are not opened.
const OTHER_ARCHIVE_EXTENSIONS: [&str; 10] = [
    "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "txz", "zst", "zipx",
];

impl Sought {
    /// Whether the file is a .txt or .csv with the word in its name.
    pub(super) fn is_named_in(self, name: &str) -> bool {
        is_text(name) && name.to_lowercase().contains(self.word())
    }

    /// Whether the file is a .txt or .csv whose name is the word and nothing else.
    pub(super) fn is_whole_name_of(self, name: &str) -> bool {
        is_text(name) && stem_and_extension(name).0.eq_ignore_ascii_case(self.word())
    }
}

/// Whether a file or folder is none of the user's own, such as `.git` or `.ipynb_checkpoints`.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || SYSTEM_NAMES.contains(&name)
}

pub(super) fn is_text(name: &str) -> bool {
    has_extension(name, &TEXT_EXTENSIONS)
}

/// Only the name can tell, since office documents are zips as well.
pub(super) fn is_zip(name: &str) -> bool {
    has_extension(name, &["zip"])
}

pub(super) fn is_other_archive(name: &str) -> bool {
    has_extension(name, &OTHER_ARCHIVE_EXTENSIONS)
}

pub(super) fn is_source(name: &str) -> bool {
    has_extension(name, &SOURCE_EXTENSIONS)
}

pub(super) fn is_spreadsheet(name: &str) -> bool {
    has_extension(name, &SPREADSHEET_EXTENSIONS)
}

pub(super) fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let (_, own) = stem_and_extension(name);
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}
