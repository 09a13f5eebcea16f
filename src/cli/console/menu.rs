//! The numbered menu.

use std::path::{Path, PathBuf};

use super::contest::Match;
use super::dialogue::{Console, Halt, number_within};
use super::instructions;
use crate::accounts::{
    Account, Accounts, AccountsFile, Booked, Booking, CreateError, Name, StoreError,
};
use crate::bots::{BotKind, Hard};
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::cli::{folder_jobs, output};
use crate::experiment::Experiment;
use crate::folder::Folder;
use crate::game::Game;
use crate::render::format::Format;
use crate::render::table::Align::{Left, Right};
use crate::render::table::Table;
use crate::rules::{PerPlayer, Player, Rules};
use crate::sim::Seed;

/// In three rows, so that the instructions stay in sight above it on a screen of 24 lines.
const POINTS: &str = "
Tic-tac-toe
  1) Show instructions    4) Delete account     7) Statistics
  2) Show accounts        5) 1 player (easy)    8) Quit
  3) Create account       6) 1 player (hard)    9) 2 players";

const NO_ACCOUNTS: &str = "There are no accounts yet.";

pub(crate) struct Menu<'a> {
    pub(crate) accounts: AccountsFile,
    pub(crate) instructions: Option<PathBuf>,
    pub(crate) seed: Option<Seed>,
    pub(crate) working_folder: &'a Path,
    pub(crate) games_begun: u64,
    pub(crate) signals: &'a Signals,
}

impl Menu<'_> {
    pub(crate) fn run(&mut self, console: &mut Console<'_>) -> Result<(), Halt> {
        // A damaged file is better reported now than after a game that cannot be booked.
        self.accounts.read()?;
        loop {
            console.say(POINTS)?;
            let point = console.ask_number("Your choice:", 1, 9)?;
            console.say("")?;
            let done = match point {
                1 => console.say(instructions::text(
                    self.instructions.as_deref(),
                    self.working_folder,
                )),
                2 => self.show_accounts(console).map(drop),
                3 => self.create_account(console),
                4 => self.delete_account(console),
                5 => self.play(console, Seat::Bot(BotKind::Easy)),
                6 => self.play(console, Seat::Bot(BotKind::Hard)),
                7 => self.statistics(console),
                9 => self.play(console, Seat::Human),
                // Every change is on the disk already.
                _ => return console.say("Goodbye."),
            };
            match done {
                Err(Halt::Failed(failure)) => output::error(failure),
                other => other?,
            }
        }
    }

    /// Returns the accounts as they were shown, which is what a typed number refers to.
    fn show_accounts(&self, console: &mut Console<'_>) -> Result<Vec<Account>, Halt> {
        let accounts = self.accounts.read()?.list().to_vec();
        let numbers = |number: fn(&Account) -> u64| {
            accounts
                .iter()
                .map(move |account| number(account).to_string())
        };
        let table = (Table::default())
            .column(
                "Number",
                Right,
                (1..=accounts.len()).map(|number| number.to_string()),
            )
            .column(
                "Name",
                Left,
                accounts.iter().map(|account| account.name.to_string()),
            )
            .column("Wins", Right, numbers(|account| account.wins))
            .column("Losses", Right, numbers(|account| account.losses))
            .column("Level", Right, numbers(Account::level));
        console.say(table.plain().trim_end())?;
        if accounts.is_empty() {
            console.say(NO_ACCOUNTS)?;
        }
        Ok(accounts)
    }

    fn create_account(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        if let Err(refusal) = self.accounts.read()?.check_room() {
            return console.say(refusal);
        }
        loop {
            let name = console.ask("Name:", |answer| {
                Name::new(answer).map_err(|error| error.to_string())
            })?;
            match self.change(|accounts| accounts.create(name.clone()))? {
                Ok(()) => return console.say(format!("Created the account {name}.")),
                Err(refusal @ CreateError::Full) => return console.say(refusal),
                Err(refusal @ CreateError::Duplicate) => console.say(refusal)?,
            }
        }
    }

    fn delete_account(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let accounts = self.show_accounts(console)?;
        if accounts.is_empty() {
            return Ok(());
        }
        let number = console.ask_number("Number to delete (0 for none):", 0, accounts.len())?;
        let Some(account) = numbered(&accounts, number) else {
            return Ok(());
        };
        let sure = console.ask(
            &format!("Delete {}? (y/n)", account.name),
            |answer| match &*answer.to_lowercase() {
                "y" | "yes" => Ok(true),
                "n" | "no" => Ok(false),
                _ => Err("Please type y or n.".to_owned()),
            },
        )?;
        if !sure {
            return console.say(format!("Kept {}.", account.name));
        }
        console.say(match self.change(|accounts| accounts.delete(account))? {
            Some(_) => format!("Deleted {}.", account.name),
            None => format!("{} has been deleted in another menu already.", account.name),
        })
    }

    fn play(&mut self, console: &mut Console<'_>, opponent: Seat) -> Result<(), Halt> {
        let accounts = self.show_accounts(console)?;
        let x = console.ask_number("Account of X (0 for a guest):", 0, accounts.len())?;
        let o = match opponent {
            Seat::Bot(_) | Seat::Engine(_) => 0,
            Seat::Human => console.ask("Account of O (0 for a guest):", |answer| {
                let o = number_within(answer, 0, accounts.len())?;
                if o == 0 || o != x {
                    Ok(o)
                } else {
                    Err("That account plays X already.".to_owned())
                }
            })?,
        };
        let mut contest = Match::new(
            Game::default(),
            PerPlayer {
                x: Seat::Human,
                o: opponent,
            },
            Seed::or_fresh(self.seed)?,
            self.games_begun,
            None,
        )?;
        self.games_begun += 1;
        let Some(winner) = contest.play(console)?.and_then(|outcome| outcome.winner()) else {
            return Ok(());
        };
        let bookings =
            [(Player::X, x), (Player::O, o)]
                .into_iter()
                .filter_map(|(player, number)| {
                    Some((
                        numbered(&accounts, number)?,
                        if player == winner {
                            Booking::Win
                        } else {
                            Booking::Loss
                        },
                    ))
                });
        self.book(console, &bookings.collect::<Vec<_>>())
    }

    /// Both sides are booked in one change, so that a kill cannot book half a game.
    fn book(
        &self,
        console: &mut Console<'_>,
        bookings: &[(&Account, Booking)],
    ) -> Result<(), Halt> {
        if bookings.is_empty() {
            return Ok(());
        }
        let booked: Vec<Option<Booked>> = self.change(|accounts| {
            bookings
                .iter()
                .map(|&(account, booking)| accounts.book(account, booking))
                .collect()
        })?;
        for (&(Account { name, .. }, booking), booked) in bookings.iter().zip(booked) {
            let Some(Booked { before, after }) = booked else {
                console.say(format!(
                    "{name} has been deleted in another menu, so nothing is booked."
                ))?;
                continue;
            };
            let result = if booking == Booking::Win {
                "win"
            } else {
                "loss"
            };
            console.say(format!(
                "A {result} is booked for {name}: {} won, {} lost.",
                after.wins, after.losses
            ))?;
            if after.level() != before.level() {
                let change = if after.level() > before.level() {
                    "rises"
                } else {
                    "drops"
                };
                console.say(format!("{name} {change} to level {}.", after.level()))?;
            }
        }
        Ok(())
    }

    fn statistics(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let mut experiment = Experiment::new(Rules::default(), &Hard, &Hard);
        experiment.seed = self.seed;
        let report = folder_jobs::run(
            experiment,
            Folder::new(self.working_folder),
            folder_jobs::Start::Afresh,
            Format::Table,
            self.signals,
        );
        console.say(report.text.trim_end())?;
        Ok(report.outcome?)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Accounts) -> T) -> Result<T, StoreError> {
        self.signals.guard(|| self.accounts.change(change))
    }
}

/// Numbers count from 1; 0 is nobody.
fn numbered(accounts: &[Account], number: usize) -> Option<&Account> {
    accounts.get(number.checked_sub(1)?)
}
