//! Lists the members of a zip and unpacks them into memory, within limits.
//!
//! No size that a zip states is trusted. It is held against the limits first, and unpacking stops
//! with an error as soon as there is more than was stated.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, ErrorKind, FileReader, MAX_CENTRAL_DIRECTORY_RECORD_SIZE, ReaderAt,
    ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord, ZipLocator,
};

use super::names;
use super::obstacle::{Hindrance, MAX_UNPACKED_BYTES, MAX_ZIP_CONTENT_BYTES, MAX_ZIP_DEPTH};
use crate::order;

/// What listing a member counts as, beside its name. This bounds the memory for a long list.
const LISTING_BYTES: u64 = 1000;

/// The bytes with which the header in front of a member's data begins.
const MEMBER_SIGNATURE: [u8; 4] = *b"PK\x03\x04";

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

/// The bytes of a zip, in a file or in memory.
type ZipSource = Box<dyn ReaderAt>;

/// An open zip.
struct Zip {
    archive: ZipArchive<ZipSource>,
    /// The number of zips around its members, itself included.
    depth: usize,
}

/// One part of a path in a zip. It is never used to open a file.
pub(super) type ZipName = Vec<u8>;

/// A file or a folder in a zip.
pub(super) struct Member {
    /// The folders on the way to the member, and then its own name. They stay bytes, so that two
    /// names in an unknown encoding are not taken for the same.
    pub(super) path: Vec<ZipName>,
    /// A folder has no data.
    pub(super) data: Option<Packed>,
}

/// The data of a file in a zip.
pub(super) struct Packed {
    zip: Rc<Zip>,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Packed {
    pub(super) fn unpack(&self, allowance: &mut ZipAllowance) -> Result<Vec<u8>, Hindrance> {
        if self.is_encrypted {
            return Err(Hindrance::Encrypted);
        }
        let size = self.place.uncompressed_size_hint();
        // Compressed data may be long and yet unpack to nothing.
        allowance.spend(size.max(self.place.compressed_size_hint()))?;

        let entry = self.zip.archive.get_entry(self.place)?;
        let data: Box<dyn Read> = match self.method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            _ => return Err(Hindrance::OtherCompression),
        };
        let mut bytes = Vec::with_capacity(size as usize);
        let read = entry.verifying_reader(data).read_to_end(&mut bytes);
        read.map_err(damaged_unless_from_the_system)?;
        Ok(bytes)
    }

    /// Lists this file, which is a zip itself.
    pub(super) fn members(&self, allowance: &mut ZipAllowance) -> Result<Vec<Member>, Hindrance> {
        if self.zip.depth == MAX_ZIP_DEPTH {
            return Err(Hindrance::TooDeep);
        }
        let bytes = self.unpack(allowance)?;
        let length = bytes.len() as u64;
        list(Box::new(bytes), length, self.zip.depth + 1, allowance)
    }
}

/// Lists the zip at `path`.
pub(super) fn members_of(
    path: &Path,
    allowance: &mut ZipAllowance,
) -> Result<Vec<Member>, Hindrance> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    list(Box::new(FileReader::from(file)), length, 1, allowance)
}

/// Lists the members of a zip by name, without those that are hidden.
fn list(
    source: ZipSource,
    length: u64,
    depth: usize,
    allowance: &mut ZipAllowance,
) -> Result<Vec<Member>, Hindrance> {
    let mut buffer = vec![0; MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let archive = open(source, length, &mut buffer)?;
    let zip = Rc::new(Zip { archive, depth });

    let mut members = Vec::new();
    let mut content_bytes: u64 = 0;
    let mut start = zip.archive.directory_offset();
    let mut records = zip.archive.entries(&mut buffer);
    while let Some(record) = records.next_entry()? {
        start = start.min(record.local_header_offset());
        content_bytes = content_bytes.saturating_add(record.uncompressed_size_hint());
        allowance.spend(LISTING_BYTES + record.file_path().as_bytes().len() as u64)?;
        let member = member(&record, &zip);
        if !member.path.is_empty() {
            members.push(member);
        }
    }
    // The directory is sought from the end. In a zip that is cut off, the one that is found may be
    // that of a zip inside it, and then does not list the member at the start.
    if start > 0 && begins_with_a_member(&zip.archive) {
        return Err(Hindrance::Damaged);
    }
    if content_bytes > MAX_ZIP_CONTENT_BYTES {
        return Err(Hindrance::LargeContent(content_bytes));
    }
    order::sort_by(&mut members, |one, other| one.path.cmp(&other.path));
    Ok(members)
}

fn open(
    source: ZipSource,
    length: u64,
    buffer: &mut [u8],
) -> Result<ZipArchive<ZipSource>, Hindrance> {
    let located = ZipLocator::new().locate_in_reader(source, buffer, length);
    located.map_err(|(_, error)| error.into())
}

fn begins_with_a_member(archive: &ZipArchive<ZipSource>) -> bool {
    let mut signature = [0; MEMBER_SIGNATURE.len()];
    let read = archive.get_ref().read_exact_at(&mut signature, 0);
    read.is_ok() && signature == MEMBER_SIGNATURE
}

/// The member that a record describes. What is hidden counts only as the folder that it is in,
/// since a zip need not have a record for that folder.
fn member(record: &ZipFileHeaderRecord<'_>, zip: &Rc<Zip>) -> Member {
    let stated_path = record.file_path();
    let stated_path = stated_path.as_bytes();
    // PowerShell writes backslashes.
    let is_separator = |byte: &u8| matches!(byte, b'/' | b'\\');
    let mut path: Vec<ZipName> = stated_path
        .split(is_separator)
        .filter(|&name| !matches!(name, b"" | b"." | b".."))
        .map(ZipName::from)
        .collect();
    let first_hidden = path.iter().position(|name| names::is_hidden(name));
    path.truncate(first_hidden.unwrap_or(path.len()));

    let is_folder = stated_path.last().is_some_and(is_separator);
    let is_file = first_hidden.is_none() && !is_folder && !record.mode().is_symlink();
    let data = is_file.then(|| Packed {
        zip: Rc::clone(zip),
        place: record.wayfinder(),
        method: record.compression_method(),
        is_encrypted: record.flags().is_encrypted(),
    });
    Member { path, data }
}

impl From<rawzip::Error> for Hindrance {
    fn from(error: rawzip::Error) -> Self {
        match error.into_kind() {
            ErrorKind::IO(cause) => damaged_unless_from_the_system(cause),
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
