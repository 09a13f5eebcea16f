//! Reads files that must be small, without reading much of one that is not.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::error::FileError;
use crate::text;

/// Reads a file of at most `max_bytes`.
pub(crate) fn read_small(path: &Path, max_bytes: usize) -> Result<Vec<u8>, FileError> {
    File::open(path)
        .and_then(|file| read_within(file, max_bytes))
        .map_err(|cause| FileError::reading(path, cause))
}

/// Reads a text file of at most `max_bytes`.
pub(crate) fn read_text(path: &Path, max_bytes: usize) -> Result<String, FileError> {
    let bytes = read_small(path, max_bytes)?;
    text::decoded(bytes.as_slice())
        .and_then(io::read_to_string)
        .map_err(|cause| FileError::reading(path, cause))
}

/// Reads `source` to its end, and fails if it has more than `max_bytes`.
pub(crate) fn read_within(source: impl Read, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes {
        let cause = format!("it is larger than the limit of {} KiB", max_bytes / 1024);
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
    }
    Ok(bytes)
}
