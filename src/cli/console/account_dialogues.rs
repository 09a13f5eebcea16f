//! The parts of the menu that show and change accounts.

use std::cmp::Ordering;

use super::dialogue::{Console, Halt, parse_number};
use crate::accounts::{
    Account, AccountChange, Accounts, AccountsFile, CreateError, GameResult, Name, NoSuchAccount,
    StoreError,
};
use crate::cli::signals::Signals;
use crate::render::table::Align::{Left, Right};
use crate::render::table::Table;
use crate::rules::{PerPlayer, Player};

/// The number that a player types to choose no account. Accounts are numbered from 1.
const NO_ACCOUNT: usize = 0;

/// The dialogues about the accounts in one file. Each reads the file afresh, since another menu
/// may have changed it.
pub(super) struct AccountDialogues<'a> {
    pub(super) file: &'a AccountsFile,
    pub(super) signals: &'a Signals,
}

impl AccountDialogues<'_> {
    pub(super) fn show(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        show_table(console, self.file.read()?.list())
    }

    pub(super) fn create(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        if self.file.read()?.is_full() {
            return console.say(CreateError::Full);
        }
        loop {
            let name = console.ask("Name:", Name::new)?;
            match self.change(|accounts| accounts.create(name.clone()))? {
                Ok(()) => return console.say(format!("Created the account {name}.")),
                Err(CreateError::Full) => return console.say(CreateError::Full),
                Err(CreateError::Duplicate) => console.say(CreateError::Duplicate)?,
            }
        }
    }

    pub(super) fn delete(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let accounts = self.file.read()?;
        let shown = accounts.list();
        show_table(console, shown)?;
        if shown.is_empty() {
            return Ok(());
        }
        let number = console.ask_number("Number to delete (0 for none):", 0..=shown.len())?;
        let Some(account) = by_number(shown, number) else {
            return Ok(());
        };
        let name = &account.name;
        if !console.ask_yes_or_no(&format!("Delete {name}?"))? {
            return console.say(format!("Kept {name}."));
        }
        match self.change(|accounts| accounts.delete(&account))? {
            Ok(()) => console.say(format!("Deleted {name}.")),
            Err(NoSuchAccount) => {
                console.say(format!("{name} has been deleted in another menu already."))
            }
        }
    }

    /// Asks for the account of each of the `humans`. A guest or a bot has none.
    pub(super) fn choose(
        &self,
        console: &mut Console<'_>,
        humans: &[Player],
    ) -> Result<PerPlayer<Option<Account>>, Halt> {
        let accounts = self.file.read()?;
        let shown = accounts.list();
        show_table(console, shown)?;
        if shown.is_empty() {
            console
                .say("To play now, type 0: you are then a guest, whose games are not counted.")?;
        }
        let mut numbers = PerPlayer {
            x: NO_ACCOUNT,
            o: NO_ACCOUNT,
        };
        for &player in humans {
            let opponent = player.opponent();
            let question = format!("Account of {player} (0 for a guest):");
            numbers[player] = console.ask(&question, |answer| {
                let number = parse_number(answer, &(0..=shown.len()))?;
                if number != NO_ACCOUNT && number == numbers[opponent] {
                    return Err(format!("That account plays {opponent} already."));
                }
                Ok(number)
            })?;
        }
        Ok(numbers.map(|number| by_number(shown, number)))
    }

    /// Records a win and a loss for those of the `players` who have an account, and says so.
    pub(super) fn record_game(
        &self,
        console: &mut Console<'_>,
        players: &PerPlayer<Option<Account>>,
        winner: Player,
    ) -> Result<(), Halt> {
        if players.x.is_none() && players.o.is_none() {
            return Ok(());
        }
        // Both sides are recorded in one change, so that a kill cannot leave half a game.
        let messages = self.change(|accounts| {
            let mut messages = Vec::new();
            for player in [Player::X, Player::O] {
                let Some(account) = &players[player] else {
                    continue;
                };
                let result = if player == winner {
                    GameResult::Win
                } else {
                    GameResult::Loss
                };
                messages.push(match accounts.record(account, result) {
                    Ok(change) => describe_change(&change, result),
                    Err(NoSuchAccount) => format!(
                        "{} has been deleted in another menu, so nothing is booked.",
                        account.name
                    ),
                });
            }
            messages
        })?;
        console.say(messages.join("\n"))
    }

    /// Changes the file, and holds Ctrl-C back meanwhile.
    fn change<T>(&self, change: impl FnOnce(&mut Accounts) -> T) -> Result<T, StoreError> {
        self.signals.guard(|| self.file.change(change))
    }
}

fn show_table(console: &mut Console<'_>, accounts: &[Account]) -> Result<(), Halt> {
    let numbers = (1..=accounts.len()).map(|number| number.to_string());
    let names = accounts.iter().map(|account| account.name.to_string());
    let wins = accounts.iter().map(|account| account.wins.to_string());
    let losses = accounts.iter().map(|account| account.losses.to_string());
    let levels = accounts.iter().map(|account| account.level().to_string());
    let table = Table::default()
        .column("Number", Right, numbers)
        .column("Name", Left, names)
        .column("Wins", Right, wins)
        .column("Losses", Right, losses)
        .column("Level", Right, levels);
    console.say(table.plain().trim_end())?;
    if accounts.is_empty() {
        console.say("There are no accounts yet. Item 3 of the menu creates one.")?;
    }
    Ok(())
}

/// The account that has `number` in the table that was shown, or `None` for `NO_ACCOUNT`.
fn by_number(shown: &[Account], number: usize) -> Option<Account> {
    let index = number.checked_sub(1)?;
    shown.get(index).cloned()
}

/// A text with an account's new counts, and on a second line its new level if that has changed.
fn describe_change(change: &AccountChange, result: GameResult) -> String {
    let AccountChange { before, after } = change;
    let name = &after.name;
    let result = match result {
        GameResult::Win => "win",
        GameResult::Loss => "loss",
    };
    let counts = format!(
        "A {result} is booked for {name}: {} won, {} lost.",
        after.wins, after.losses
    );
    let level = after.level();
    match level.cmp(&before.level()) {
        Ordering::Greater => format!("{counts}\n{name} rises to level {level}."),
        Ordering::Less => format!("{counts}\n{name} drops to level {level}."),
        Ordering::Equal => counts,
    }
}
