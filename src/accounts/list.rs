//! The list of all accounts, and the changes that can be made to it.
//!
//! Several menus may be open at once. So an account that a menu read a while ago may have been
//! deleted, or may stand elsewhere in the list, by the time that it is changed.

use serde::{Deserialize, Serialize};

use super::account::{Account, GameResult};
use super::name::Name;

pub(super) const MAX_ACCOUNTS: usize = 10;

/// An account before and after the result of a game was recorded in it.
pub(crate) struct AccountChange {
    pub(crate) before: Account,
    pub(crate) after: Account,
}

/// Why no account was created.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CreateError {
    #[error("There are {MAX_ACCOUNTS} accounts already, which is the most. Delete one first.")]
    Full,
    #[error("That name is taken.")]
    Duplicate,
}

/// The account is not in the list, because another menu has deleted it.
pub(crate) struct NoSuchAccount;

/// All accounts, oldest first. The order of the fields is part of the file format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Accounts {
    next_id: u64,
    list: Vec<Account>,
}

impl Accounts {
    pub(crate) fn list(&self) -> &[Account] {
        &self.list
    }

    pub(crate) fn is_full(&self) -> bool {
        self.list.len() >= MAX_ACCOUNTS
    }

    pub(crate) fn create(&mut self, name: Name) -> Result<(), CreateError> {
        if self.is_full() {
            return Err(CreateError::Full);
        }
        if self.list.iter().any(|account| account.name == name) {
            return Err(CreateError::Duplicate);
        }
        self.list.push(Account::new(self.next_id, name));
        self.next_id = self.next_id.wrapping_add(1);
        Ok(())
    }

    pub(crate) fn delete(&mut self, account: &Account) -> Result<(), NoSuchAccount> {
        let index = self.index_of(account)?;
        self.list.remove(index);
        Ok(())
    }

    /// Adds a win or a loss to an account.
    pub(crate) fn record(
        &mut self,
        account: &Account,
        result: GameResult,
    ) -> Result<AccountChange, NoSuchAccount> {
        let index = self.index_of(account)?;
        let before = self.list[index].clone();
        self.list[index].add(result);
        let after = self.list[index].clone();
        Ok(AccountChange { before, after })
    }

    fn index_of(&self, account: &Account) -> Result<usize, NoSuchAccount> {
        self.list
            .iter()
            .position(|listed| listed.is_same_as(account))
            .ok_or(NoSuchAccount)
    }
}
