//! The accounts, their results and their levels.

use serde::{Deserialize, Serialize};

use super::name::Name;

pub(super) const MAX_ACCOUNTS: usize = 10;
const TOP_LEVEL: u64 = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Account {
    /// Never used twice, unlike a name or a place in the list, which another menu may change.
    id: u64,
    pub(crate) name: Name,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
}

impl Account {
    /// The highest L for which wins minus losses reach L(L+1)/2.
    pub(crate) fn level(&self) -> u64 {
        let lead = self.wins.saturating_sub(self.losses);
        (1..=TOP_LEVEL)
            .take_while(|level| level * (level + 1) / 2 <= lead)
            .count() as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Booking {
    Win,
    Loss,
}

/// An account before and after a result was booked to it.
pub(crate) struct Booked {
    pub(crate) before: Account,
    pub(crate) after: Account,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CreateError {
    #[error("There are {MAX_ACCOUNTS} accounts already, which is the most. Delete one first.")]
    Full,
    #[error("That name is taken.")]
    Duplicate,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Accounts {
    next_id: u64,
    list: Vec<Account>,
}

impl Accounts {
    pub(crate) fn list(&self) -> &[Account] {
        &self.list
    }

    pub(crate) fn check_room(&self) -> Result<(), CreateError> {
        if self.list.len() < MAX_ACCOUNTS {
            Ok(())
        } else {
            Err(CreateError::Full)
        }
    }

    pub(crate) fn create(&mut self, name: Name) -> Result<(), CreateError> {
        self.check_room()?;
        if self.list.iter().any(|account| account.name == name) {
            return Err(CreateError::Duplicate);
        }
        self.list.push(Account {
            id: self.next_id,
            name,
            wins: 0,
            losses: 0,
        });
        self.next_id = self.next_id.wrapping_add(1);
        Ok(())
    }

    /// None if the account is gone already.
    pub(crate) fn delete(&mut self, account: &Account) -> Option<Account> {
        self.place_of(account).map(|place| self.list.remove(place))
    }

    /// None if the account is gone.
    pub(crate) fn book(&mut self, account: &Account, booking: Booking) -> Option<Booked> {
        let place = self.place_of(account)?;
        let current = &mut self.list[place];
        let before = current.clone();
        match booking {
            Booking::Win => current.wins = current.wins.saturating_add(1),
            Booking::Loss => current.losses = current.losses.saturating_add(1),
        }
        Some(Booked {
            before,
            after: current.clone(),
        })
    }

    /// The name is compared too, since ids start afresh if someone removes the file.
    fn place_of(&self, account: &Account) -> Option<usize> {
        self.list
            .iter()
            .position(|other| other.id == account.id && other.name == account.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_changes_at_every_boundary_up_and_down() {
        let mut accounts = Accounts::default();
        accounts.create(Name::new("Ann").unwrap()).unwrap();
        let ann = accounts.list()[0].clone();
        let mut changes = |booking: Booking, games: usize| -> Vec<(u64, u64)> {
            (0..games)
                .map(|_| accounts.book(&ann, booking).unwrap())
                .filter(|booked| booked.before.level() != booked.after.level())
                .map(|Booked { after, .. }| (after.wins - after.losses, after.level()))
                .collect()
        };
        let up = [
            (1, 1),
            (3, 2),
            (6, 3),
            (10, 4),
            (15, 5),
            (21, 6),
            (28, 7),
            (36, 8),
            (45, 9),
        ];
        let down = [
            (44, 8),
            (35, 7),
            (27, 6),
            (20, 5),
            (14, 4),
            (9, 3),
            (5, 2),
            (2, 1),
            (0, 0),
        ];
        assert_eq!(changes(Booking::Win, 70), up);
        assert_eq!(changes(Booking::Loss, 80), down);
    }
}
