//! Lists the members of a zip and unpacks them into memory, within limits.
//!
//! No size that a zip states is trusted. It is held against the limits first, and unpacking stops
//! with an error as soon as there is more than was stated.

use std::cell::RefCell;
use std::io::{self, Read, Seek};
use std::rc::Rc;

// `zip` inflates with this crate, but leaves it to us to switch on its pure Rust backend.
use flate2 as _;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive};

use super::obstacle::{Hindrance, MAX_UNPACKED_BYTES, MAX_ZIP_CONTENT_BYTES};

/// What listing a member counts as. This bounds the memory for a long list.
const LISTING_BYTES: u64 = 1000;

/// A path with more parts than this has the rest in its last one, which bounds all recursion.
const MAX_PATH_PARTS: usize = 32;

/// The bytes with which the header in front of a member's data begins.
const MEMBER_SIGNATURE: [u8; 4] = *b"PK\x03\x04";

/// The bytes of a file, on the disk or in memory.
pub(crate) trait Rereadable: Read + Seek {}

impl<T: Read + Seek> Rereadable for T {}

/// The bytes that may still be unpacked.
pub(super) struct ZipAllowance(u64);

impl Default for ZipAllowance {
    fn default() -> Self {
        Self(MAX_UNPACKED_BYTES)
    }
}

impl ZipAllowance {
    fn spend(&mut self, bytes: u64) -> Result<(), Hindrance> {
        self.0 = self
            .0
            .checked_sub(bytes)
            .ok_or(Hindrance::TooMuchToUnpack)?;
        Ok(())
    }
}

/// A file or a folder in a zip.
pub(super) struct Member {
    /// The folders on the way to the member, and then its own name. They are never used to open a file.
    pub(super) path: Vec<String>,
    /// A folder has no data, and nor has a link, which is not followed.
    pub(super) data: Option<Packed>,
}

/// The data of a file in a zip.
#[derive(Clone)]
pub(super) struct Packed {
    archive: Rc<RefCell<ZipArchive<Box<dyn Rereadable>>>>,
    index: usize,
    pub(super) size: u64,
    /// The number of zips around it.
    pub(super) depth: usize,
}

impl Packed {
    pub(super) fn unpack(&self, allowance: &mut ZipAllowance) -> Result<Vec<u8>, Hindrance> {
        let mut archive = self.archive.borrow_mut();
        let entry = archive.by_index_data(self.index)?;
        if entry.encrypted() {
            return Err(Hindrance::Encrypted);
        }
        if !matches!(
            entry.compression(),
            CompressionMethod::Stored | CompressionMethod::Deflated
        ) {
            return Err(Hindrance::OtherCompression);
        }
        // Compressed data may be long and yet unpack to nothing.
        allowance.spend(self.size.max(entry.compressed_size()))?;

        let mut bytes = Vec::with_capacity(self.size as usize);
        let mut data = archive.by_index(self.index)?.take(self.size + 1);
        data.read_to_end(&mut bytes)
            .map_err(damaged_unless_from_the_system)?;
        if bytes.len() as u64 != self.size {
            return Err(Hindrance::Damaged);
        }
        Ok(bytes)
    }
}

/// Lists the zip in `bytes`, which is the innermost of `depth` zips.
pub(super) fn members_of(
    mut bytes: Box<dyn Rereadable>,
    depth: usize,
    allowance: &mut ZipAllowance,
) -> Result<Vec<Member>, Hindrance> {
    let mut signature = [0; MEMBER_SIGNATURE.len()];
    let begins_with_a_member =
        bytes.read_exact(&mut signature).is_ok() && signature == MEMBER_SIGNATURE;
    // An archive holds its whole list in memory, so the length of that is asked for first.
    let count = ZipIterable::try_new(&mut bytes, Config::default())?.len();
    allowance.spend(LISTING_BYTES.saturating_mul(count as u64))?;
    let shared = Rc::new(RefCell::new(ZipArchive::new(bytes)?));
    let archive = shared.borrow();

    let mut members = Vec::new();
    let mut content_bytes: u64 = 0;
    let mut start = archive.central_directory_start();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        start = start.min(entry.header_start());
        content_bytes = content_bytes.saturating_add(entry.size());
        let packed = Packed {
            archive: Rc::clone(&shared),
            index,
            size: entry.size(),
            depth,
        };
        let member = member(&entry, packed)?;
        // Each folder on the way is listed with its whole path.
        allowance.spend((member.path.len() * entry.name_raw().len()) as u64)?;
        members.push(member);
    }
    // The directory is sought from the end. In a zip that is cut off, the one that is found may be
    // that of a zip inside it, and then does not list the member at the start.
    if start > 0 && begins_with_a_member {
        return Err(Hindrance::Damaged);
    }
    if content_bytes > MAX_ZIP_CONTENT_BYTES {
        return Err(Hindrance::LargeContent(content_bytes));
    }
    Ok(members)
}

fn member(entry: &ZipFileEntry<'_>, packed: Packed) -> Result<Member, Hindrance> {
    // PowerShell separates by backslashes. But in a name that is not Unicode, that byte behind one
    // beyond ASCII may be the second half of a letter, as in Shift-JIS and Big5.
    let is_unicode = str::from_utf8(entry.name_raw()).is_ok();
    let mut name = String::new();
    for character in entry.name()?.chars() {
        let may_be_in_a_letter = !is_unicode && name.ends_with(|last: char| !last.is_ascii());
        let separates = character == '\\' && !may_be_in_a_letter;
        name.push(if separates { '/' } else { character });
    }

    let is_file = !name.ends_with('/') && !entry.is_symlink();
    let parts = name.splitn(MAX_PATH_PARTS, '/');
    let path = parts.filter(|&part| !matches!(part, "" | "." | ".."));
    Ok(Member {
        path: path.map(str::to_owned).collect(),
        data: is_file.then_some(packed),
    })
}

impl From<ZipError> for Hindrance {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(cause) => damaged_unless_from_the_system(cause),
            _ => Self::Damaged,
        }
    }
}

fn damaged_unless_from_the_system(cause: io::Error) -> Hindrance {
    match cause.raw_os_error() {
        Some(_) => Hindrance::Io(cause),
        None => Hindrance::Damaged,
    }
}
