//! Files that must be small.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::error::FileError;
use crate::text;

/// Reads a file of at most `limit` bytes.
pub(crate) fn read_small(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    File::open(path)
        .and_then(|file| read_within(file, limit))
        .map_err(|cause| FileError::reading(path, cause))
}

/// The same, as text.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let text = text::decoded(read_small(path, limit)?.as_slice()).and_then(io::read_to_string);
    text.map_err(|cause| FileError::reading(path, cause))
}

pub(crate) fn read_within(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("it is larger than the limit of {} KiB", limit / 1024),
        ));
    }
    Ok(bytes)
}
