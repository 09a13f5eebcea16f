//! The accounts of the menu's players, and the file that stores them.

mod account;
mod file;
mod list;
mod name;

pub(crate) use account::{Account, GameResult};
pub(crate) use file::{AccountsFile, StoreError};
pub(crate) use list::{AccountChange, Accounts, CreateError, NoSuchAccount};
pub(crate) use name::Name;
