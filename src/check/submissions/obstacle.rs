//! What keeps a folder, a zip or a file in a zip from being read, and the limits on zips.

use std::io;
use std::path::Path;

use crate::storage::FileError;
use crate::text::{printable_path, size};

/// The most that the files of one zip may add up to, whether they are read or not.
pub(super) const MAX_ZIP_CONTENT_BYTES: u64 = 4_000_000_000;

/// The most that is unpacked for one submission. All of it may be in memory at once.
pub(super) const MAX_UNPACKED_BYTES: u64 = 100_000_000;

/// The most zips around a file. It also stops a zip that contains itself.
pub(super) const MAX_ZIP_DEPTH: usize = 4;

const SMALLER_ZIP: &str = "Unpack it yourself, or ask for a zip with only the results.";
const PLAIN_ZIP: &str = "Unpack it yourself, or ask for a plain zip.";

pub(super) enum Hindrance {
    Io(io::Error),
    Damaged,
    Encrypted,
    OtherCompression,
    OtherArchive,
    Spreadsheet,
    /// The files of a zip add up to this many bytes.
    LargeContent(u64),
    TooMuchToUnpack,
    TooDeep,
}

impl From<io::Error> for Hindrance {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl Hindrance {
    /// Words the problem for the place `name`, with the remedy on a second line.
    pub(super) fn message(self, name: &Path) -> String {
        let remedy = self.remedy();
        let cause = match self {
            Self::Io(cause) => return FileError::reading(name, cause).to_string(),
            Self::Damaged => "the zip is damaged, cut off, or no zip at all".to_owned(),
            Self::Encrypted => "the zip needs a password".to_owned(),
            Self::OtherCompression => "the zip is compressed by an unusual method".to_owned(),
            Self::OtherArchive => "archives other than zips are not opened".to_owned(),
            Self::Spreadsheet => "spreadsheets are not opened".to_owned(),
            Self::LargeContent(bytes) => format!(
                "the zip unpacks to {}, and the limit is {}",
                size(bytes),
                size(MAX_ZIP_CONTENT_BYTES)
            ),
            Self::TooMuchToUnpack => format!(
                "there is more to unpack than the limit of {}",
                size(MAX_UNPACKED_BYTES)
            ),
            Self::TooDeep => format!("zips are nested deeper than the limit of {MAX_ZIP_DEPTH}"),
        };
        format!("{}: {cause}\n  {remedy}", printable_path(name))
    }

    fn remedy(&self) -> &'static str {
        match self {
            Self::Io(_) | Self::Damaged => "Fetch it again, or ask for a new one.",
            Self::Spreadsheet => {
                "Export it as CSV, or ask for the text file that the program writes."
            }
            Self::LargeContent(_) | Self::TooMuchToUnpack => SMALLER_ZIP,
            Self::Encrypted | Self::OtherCompression | Self::OtherArchive | Self::TooDeep => {
                PLAIN_ZIP
            }
        }
    }
}
