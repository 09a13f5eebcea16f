//! The accounts file: a signature, a version, the accounts in postcard's encoding, and a CRC.

use std::path::{Path, PathBuf};

use crc::{CRC_32_ISO_HDLC, Crc};

use super::ledger::{Accounts, MAX_ACCOUNTS};
use crate::storage::{self, FileError, Lock};
use crate::text::printable_path;

const SIGNATURE: &[u8; 4] = b"TTTA";
const VERSION: u16 = 1;
const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const MAX_BYTES: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the accounts file {} {}", printable_path(.0), .1)]
    Content(PathBuf, Undecodable),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undecodable {
    #[error(
        "is damaged, and was left as it is\n  Restore it from a backup, or move it away to start afresh."
    )]
    Damaged,
    #[error(
        "has format version {0}, newer than the {VERSION} known here, and was left as it is\n  Use a newer ttt-stats."
    )]
    Version(u16),
}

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

    /// No accounts if there is no file yet.
    pub(crate) fn read(&self) -> Result<Accounts, StoreError> {
        match storage::read_small(&self.path, MAX_BYTES) {
            Ok(bytes) => Accounts::decode(&bytes)
                .map_err(|flaw| StoreError::Content(self.path.clone(), flaw)),
            Err(error) if error.is_not_found() => Ok(Accounts::default()),
            Err(error) => Err(error.into()),
        }
    }

    /// Reads, changes and saves under one lock, so that no other menu's change is lost. Without
    /// locks, only a change in the very same moment could be.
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

    pub(crate) fn sealed(version: u16, body: &[u8]) -> Vec<u8> {
        let mut bytes = [SIGNATURE.as_slice(), &version.to_le_bytes(), body].concat();
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Undecodable> {
        let (content, checksum) = bytes.split_last_chunk().ok_or(Undecodable::Damaged)?;
        let intact = CHECKSUM.checksum(content) == u32::from_le_bytes(*checksum);
        let (version, body) = content
            .strip_prefix(SIGNATURE)
            .filter(|_| intact)
            .and_then(<[u8]>::split_first_chunk)
            .ok_or(Undecodable::Damaged)?;
        match (
            u16::from_le_bytes(*version),
            postcard::take_from_bytes::<Self>(body),
        ) {
            (VERSION, Ok((accounts, []))) if accounts.list().len() <= MAX_ACCOUNTS => Ok(accounts),
            (..=VERSION, _) => Err(Undecodable::Damaged),
            (newer, _) => Err(Undecodable::Version(newer)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/accounts-v1.bin");

    #[test]
    fn a_file_cut_or_altered_at_any_byte_is_damaged() {
        assert_eq!(Accounts::decode(FIXTURE).unwrap().encode(), FIXTURE);
        for place in 0..FIXTURE.len() {
            assert_eq!(
                Accounts::decode(&FIXTURE[..place]),
                Err(Undecodable::Damaged)
            );
            for flipped in 1..=u8::MAX {
                let mut altered = FIXTURE.to_vec();
                altered[place] ^= flipped;
                assert_eq!(Accounts::decode(&altered), Err(Undecodable::Damaged));
            }
        }
    }

    #[test]
    fn a_newer_version_and_trailing_bytes_are_refused() {
        assert_eq!(
            Accounts::decode(&Accounts::sealed(2, b"anything")),
            Err(Undecodable::Version(2))
        );
        assert_eq!(
            Accounts::decode(&Accounts::sealed(1, &[0, 0])),
            Ok(Accounts::default())
        );
        assert_eq!(
            Accounts::decode(&Accounts::sealed(1, &[0, 0, 0])),
            Err(Undecodable::Damaged)
        );
    }
}
