//! One player's account: a name, wins and losses, and the level that follows from them.

use serde::{Deserialize, Serialize};

use super::name::Name;

const TOP_LEVEL: u64 = 9;

/// How a game ended for one of its players. A draw does not count for an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win,
    Loss,
}

/// A player's account. The order of the fields is part of the file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Account {
    /// Identifies the account. Unlike a name or a number in the list, an id is never used twice.
    id: u64,
    pub(crate) name: Name,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
}

impl Account {
    pub(super) fn new(id: u64, name: Name) -> Self {
        Self {
            id,
            name,
            wins: 0,
            losses: 0,
        }
    }

    /// The player's level, from 0 to 9. Level L needs L(L+1)/2 more wins than losses.
    pub(crate) fn level(&self) -> u64 {
        let lead = self.wins.saturating_sub(self.losses);
        (1..=TOP_LEVEL)
            .rfind(|level| lead >= level * (level + 1) / 2)
            .unwrap_or(0)
    }

    pub(super) fn add(&mut self, result: GameResult) {
        match result {
            GameResult::Win => self.wins = self.wins.saturating_add(1),
            GameResult::Loss => self.losses = self.losses.saturating_add(1),
        }
    }

    /// Whether both are the same account, perhaps read at different times.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        // The id alone is not enough, since ids start afresh if someone removes the file.
        self.id == other.id && self.name == other.name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lead of wins over losses that each of the levels 1 to 9 needs.
    const NEEDED_LEADS: [u64; 9] = [1, 3, 6, 10, 15, 21, 28, 36, 45];

    fn level_with(wins: u64, losses: u64) -> u64 {
        let mut account = Account::new(0, Name::new("Ann").unwrap());
        for _ in 0..wins {
            account.add(GameResult::Win);
        }
        for _ in 0..losses {
            account.add(GameResult::Loss);
        }
        account.level()
    }

    #[test]
    fn the_level_changes_at_every_boundary_up_and_down() {
        for (level, lead) in (1..).zip(NEEDED_LEADS) {
            assert_eq!(level_with(lead - 1, 0), level - 1);
            assert_eq!(level_with(lead, 0), level);
            assert_eq!(level_with(70, 70 - lead), level);
            assert_eq!(level_with(70, 71 - lead), level - 1);
        }
    }

    #[test]
    fn the_level_stays_within_0_and_9() {
        assert_eq!(level_with(70, 0), 9);
        assert_eq!(level_with(70, 80), 0);
    }
}
