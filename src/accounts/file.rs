//! The accounts file: a signature, a version, the accounts in postcard's encoding, and a CRC.

use std::path::{Path, PathBuf};

use crc::{CRC_32_ISO_HDLC, Crc};

use super::list::{Accounts, MAX_ACCOUNTS};
use crate::diagnostic::Diagnostic;
use crate::storage::{self, FileError, Lock};
use crate::text::printable_path;

const SIGNATURE: &[u8; 4] = b"TTTA";
const VERSION: u16 = 1;
const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const MAX_BYTES: usize = 64 * 1024;

/// Why the accounts file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.diagnostic())]
pub(crate) enum StoreError {
    File(#[from] FileError),
    Content { path: PathBuf, cause: DecodeError },
}

impl StoreError {
    pub(crate) fn diagnostic(&self) -> Diagnostic {
        let (path, cause) = match self {
            Self::File(error) => return error.clone().into(),
            Self::Content { path, cause } => (printable_path(path), cause),
        };
        Diagnostic::new(format!(
            "the accounts file {path} {cause}, and was left as it is"
        ))
        .remedy(match cause {
            DecodeError::Damaged => "Restore it from a backup, or move it away to start afresh.",
            DecodeError::NewerVersion(_) => "Use a newer ttt-stats.",
        })
    }
}

/// What is wrong with the bytes of an accounts file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("is damaged")]
    Damaged,
    #[error("has format version {0}, newer than the {VERSION} known here")]
    NewerVersion(u16),
}

/// The place where the accounts are stored. The file need not exist yet.
pub(crate) struct AccountsFile {
    folder: PathBuf,
    path: PathBuf,
}

impl AccountsFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            path: folder.join("accounts.bin"),
        }
    }

    /// Reads the accounts. There are none if the file does not exist.
    pub(crate) fn read(&self) -> Result<Accounts, StoreError> {
        let bytes = match storage::read_small(&self.path, MAX_BYTES) {
            Ok(bytes) => bytes,
            Err(error) if error.is_not_found() => return Ok(Accounts::default()),
            Err(error) => return Err(error.into()),
        };
        Accounts::decode(&bytes).map_err(|cause| StoreError::Content {
            path: self.path.clone(),
            cause,
        })
    }

    /// Reads the accounts, applies `change` and saves them, all under one lock, so that no change
    /// by another menu is lost. On a file system without locks, one of two changes that are made
    /// in the same instant can be lost.
    pub(crate) fn change<T>(
        &self,
        change: impl FnOnce(&mut Accounts) -> T,
    ) -> Result<T, StoreError> {
        storage::create_folder(&self.folder)?;
        let _lock = Lock::on_file(&self.folder.join("accounts.lock"))?;
        let mut accounts = self.read()?;
        let result = change(&mut accounts);
        storage::write(&self.path, &accounts.encode())?;
        Ok(result)
    }
}

impl Accounts {
    fn encode(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("numbers and strings always encode");
        Self::sealed(VERSION, &body)
    }

    /// The bytes of a whole file: `body` with the signature and version before it, and the
    /// checksum after it.
    pub(crate) fn sealed(version: u16, body: &[u8]) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend(body);
        let checksum = CHECKSUM.checksum(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }

    /// Reads the accounts from the bytes of a whole file.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        use DecodeError::{Damaged, NewerVersion};

        let (content, checksum) = bytes.split_last_chunk().ok_or(Damaged)?;
        if CHECKSUM.checksum(content) != u32::from_le_bytes(*checksum) {
            return Err(Damaged);
        }
        let after_signature = content.strip_prefix(SIGNATURE).ok_or(Damaged)?;
        let (version, body) = after_signature.split_first_chunk().ok_or(Damaged)?;
        match u16::from_le_bytes(*version) {
            VERSION => Self::decode_body(body).ok_or(Damaged),
            version if version > VERSION => Err(NewerVersion(version)),
            _ => Err(Damaged),
        }
    }

    fn decode_body(body: &[u8]) -> Option<Self> {
        let (accounts, left_over) = postcard::take_from_bytes::<Self>(body).ok()?;
        let is_valid = left_over.is_empty() && accounts.list().len() <= MAX_ACCOUNTS;
        is_valid.then_some(accounts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/accounts-v1.bin");

    #[test]
    fn a_file_cut_or_altered_at_any_byte_is_damaged() {
        assert_eq!(Accounts::decode(FIXTURE).unwrap().encode(), FIXTURE);
        for index in 0..FIXTURE.len() {
            assert_eq!(
                Accounts::decode(&FIXTURE[..index]),
                Err(DecodeError::Damaged)
            );
            for flipped_bits in 1..=u8::MAX {
                let mut altered = FIXTURE.to_vec();
                altered[index] ^= flipped_bits;
                assert_eq!(Accounts::decode(&altered), Err(DecodeError::Damaged));
            }
        }
    }

    #[test]
    fn a_newer_version_and_trailing_bytes_are_refused() {
        assert_eq!(
            Accounts::decode(&Accounts::sealed(2, b"anything")),
            Err(DecodeError::NewerVersion(2))
        );
        assert_eq!(
            Accounts::decode(&Accounts::sealed(1, &[0, 0])),
            Ok(Accounts::default())
        );
        assert_eq!(
            Accounts::decode(&Accounts::sealed(1, &[0, 0, 0])),
            Err(DecodeError::Damaged)
        );
    }
}
