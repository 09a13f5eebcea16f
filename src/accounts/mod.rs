//! Players' accounts and their file.

mod file;
mod ledger;
mod name;

pub(crate) use file::{AccountsFile, StoreError};
pub(crate) use ledger::{Account, Accounts, Booked, Booking, CreateError};
pub(crate) use name::Name;
