//! Files that are replaced whole or not at all, and locks between processes.

mod draft;
mod error;
mod lock;
mod place;
mod read;
mod sweep;

pub(crate) use draft::{Draft, back_up, check_writable, create_folder, unused_backup_path, write};
pub(crate) use error::FileError;
pub(crate) use lock::{AlreadyLocked, Lock, LockFile};
pub(crate) use place::{folder_of, is_same_place, place_of, way_from};
pub(crate) use read::{read_small, read_text, read_within};
