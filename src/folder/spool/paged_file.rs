//! A file with a list of entries per field, each of which can grow without end.
//!
//! A field's entries lie in pages of 1, 2, 4, 8 and so on. First come the smallest pages of all
//! fields, then the next larger ones. With the fields a, b and c, the entries lie like this:
//!
//! ```text
//! a0 b0 c0 | a1 a2 b1 b2 c1 c2 | a3 a4 a5 a6 b3 b4 b5 b6 c3 c4 c5 c6 | ...
//! ```
//!
//! So every entry has a fixed place, and entries can be written in any order.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::rules::{Field, FieldSet};
use crate::storage::{Draft, FileError};

pub(super) struct PagedFile {
    file: File,
    path: PathBuf,
    /// Until the file is persisted, it is this draft, which goes when the run does.
    draft: Option<Draft>,
    /// Why the draft did not get its name. The file can still be used, but never be persisted.
    rename_error: Option<FileError>,
    fields: FieldSet,
    entry_bytes: u64,
}

/// Entries that lie side by side in the file.
struct FileExtent {
    /// Where they begin in the file.
    offset: u64,
    /// Where they lie among the bytes that are read or written.
    bytes: Range<usize>,
}

impl PagedFile {
    /// An empty file, which gets its name `path` when it is persisted.
    pub(super) fn create(
        path: &Path,
        fields: FieldSet,
        entry_bytes: usize,
    ) -> Result<Self, FileError> {
        let draft = Draft::begin(path)?;
        let file = draft.file().try_clone();
        Ok(Self {
            file: file.map_err(|cause| FileError::writing(path, cause))?,
            path: path.to_owned(),
            draft: Some(draft),
            rename_error: None,
            fields,
            entry_bytes: entry_bytes as u64,
        })
    }

    /// Opens the file of another process, for reading only.
    pub(super) fn open(path: &Path, fields: FieldSet, entry_bytes: usize) -> io::Result<Self> {
        Ok(Self {
            file: File::open(path)?,
            path: path.to_owned(),
            draft: None,
            rename_error: None,
            fields,
            entry_bytes: entry_bytes as u64,
        })
    }

    /// Waits for the disk, and gives the file its name if it has none yet.
    pub(super) fn persist(&mut self) -> Result<(), FileError> {
        self.file
            .sync_all()
            .map_err(|cause| self.unwritable(cause))?;
        if let Some(draft) = self.draft.take() {
            self.rename_error = draft.publish().err();
        }
        match &self.rename_error {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    pub(super) fn remove(self) {
        drop(self.file);
        if self.draft.is_none() {
            // Nobody needs the file any more, so it does no harm if it stays behind.
            let _ = fs::remove_file(&self.path);
        }
    }

    /// Writes whole entries of `field`, from its entry number `first` on.
    pub(super) fn write(&self, field: Field, first: u64, bytes: &[u8]) -> Result<(), FileError> {
        let mut file = &self.file;
        for extent in self.extents(field, first, bytes.len()) {
            file.seek(SeekFrom::Start(extent.offset))
                .and_then(|_| file.write_all(&bytes[extent.bytes]))
                .map_err(|cause| self.unwritable(cause))?;
        }
        Ok(())
    }

    /// Reads whole entries of `field`, from its entry number `first` on. An entry that was never
    /// written reads as zeros, or as `UnexpectedEof` if nothing was written behind it either.
    pub(super) fn read(&self, field: Field, first: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = &self.file;
        for extent in self.extents(field, first, bytes.len()) {
            file.seek(SeekFrom::Start(extent.offset))?;
            file.read_exact(&mut bytes[extent.bytes])?;
        }
        Ok(())
    }

    pub(super) fn unwritable(&self, cause: io::Error) -> FileError {
        FileError::writing(&self.path, cause)
    }

    /// Where `byte_count` bytes of `field` lie, from its entry number `first` on.
    fn extents(&self, field: Field, first: u64, byte_count: usize) -> Vec<FileExtent> {
        let field_count = self.fields.len() as u64;
        let place = self.fields.place_of(field) as u64;
        let end = first + byte_count as u64 / self.entry_bytes;
        let bytes_before = |entry: u64| ((entry - first) * self.entry_bytes) as usize;
        let mut extents: Vec<FileExtent> = Vec::new();
        let mut entry = first;
        while entry < end {
            let page_size: u64 = 1 << (entry + 1).ilog2();
            // The smaller pages of a field hold one entry fewer than this page does.
            let first_of_page = page_size - 1;
            let page_start = field_count * first_of_page + place * page_size;
            let next = end.min(first_of_page + page_size);
            extents.push(FileExtent {
                offset: (page_start + entry - first_of_page) * self.entry_bytes,
                bytes: bytes_before(entry)..bytes_before(next),
            });
            entry = next;
        }
        extents
    }
}
