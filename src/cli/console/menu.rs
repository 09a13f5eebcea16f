//! The numbered menu: shows its items, and carries out the one that is chosen.

use std::path::{Path, PathBuf};

use super::account_dialogues::AccountDialogues;
use super::dialogue::{Console, Halt};
use super::instructions;
use super::session::{GameSession, Mode};
use crate::accounts::AccountsFile;
use crate::bots::{BotKind, Hard};
use crate::cli::folder_jobs::RunStart;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::cli::{folder_jobs, output};
use crate::experiment::Experiment;
use crate::folder::Folder;
use crate::game::Game;
use crate::render::format::Format;
use crate::rules::{PerPlayer, Player, Rules};
use crate::sim::Seed;

/// The menu as it is shown. It has three rows of items, so that the instructions stay in sight
/// above it on a screen of 24 lines.
const MENU: &str = "
Tic-tac-toe
  1) Show instructions    4) Delete account     7) Statistics
  2) Show accounts        5) 1 player (easy)    8) Quit
  3) Create account       6) 1 player (hard)    9) 2 players";

/// The items in the order of their numbers in `MENU`.
const ITEMS: [MenuItem; 9] = [
    MenuItem::ShowInstructions,
    MenuItem::ShowAccounts,
    MenuItem::CreateAccount,
    MenuItem::DeleteAccount,
    MenuItem::OnePlayer(BotKind::Easy),
    MenuItem::OnePlayer(BotKind::Hard),
    MenuItem::Statistics,
    MenuItem::Quit,
    MenuItem::TwoPlayers,
];

#[derive(Clone, Copy)]
enum MenuItem {
    ShowInstructions,
    ShowAccounts,
    CreateAccount,
    DeleteAccount,
    OnePlayer(BotKind),
    TwoPlayers,
    Statistics,
    Quit,
}

pub(crate) struct Menu<'a> {
    pub(crate) accounts: AccountsFile,
    /// The file that `--instructions` names.
    pub(crate) instructions: Option<PathBuf>,
    /// The seed of all games and statistics. Without one, each takes a fresh seed.
    pub(crate) seed: Option<Seed>,
    /// Where Instructions.txt is looked for, and where the statistics are written.
    pub(crate) working_folder: &'a Path,
    /// Numbers the games, so that they differ even with one seed.
    pub(crate) games_begun: u64,
    pub(crate) signals: &'a Signals,
}

impl Menu<'_> {
    /// Shows the menu again and again, until the player quits.
    pub(crate) fn run(&mut self, console: &mut Console<'_>) -> Result<(), Halt> {
        // A damaged file is better reported at the start than after a game that it cannot record.
        self.accounts.read()?;
        loop {
            let result = match ask_for_item(console)? {
                MenuItem::ShowInstructions => self.show_instructions(console),
                MenuItem::ShowAccounts => self.account_dialogues().show(console),
                MenuItem::CreateAccount => self.account_dialogues().create(console),
                MenuItem::DeleteAccount => self.account_dialogues().delete(console),
                MenuItem::OnePlayer(bot) => self.play_against(console, Seat::Bot(bot)),
                MenuItem::TwoPlayers => self.play_against(console, Seat::Human),
                MenuItem::Statistics => self.run_statistics(console),
                // There is nothing to save, since every change is on the disk already.
                MenuItem::Quit => return console.say("Goodbye."),
            };
            match result {
                Ok(()) => {}
                Err(Halt::Failed(failure)) => output::error(failure),
                Err(halt) => return Err(halt),
            }
        }
    }

    fn show_instructions(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let text = instructions::load(self.instructions.as_deref(), self.working_folder);
        console.say(text)
    }

    fn account_dialogues(&self) -> AccountDialogues<'_> {
        AccountDialogues {
            file: &self.accounts,
            signals: self.signals,
        }
    }

    /// Plays one game with a human as X and `opponent` as O, and records its result.
    fn play_against(&mut self, console: &mut Console<'_>, opponent: Seat) -> Result<(), Halt> {
        let humans: &[Player] = match opponent {
            Seat::Human => &[Player::X, Player::O],
            Seat::Bot(_) | Seat::Engine(_) => &[Player::X],
        };
        let accounts = self.account_dialogues().choose(console, humans)?;

        let seats = PerPlayer {
            x: Seat::Human,
            o: opponent,
        };
        let seed = Seed::or_fresh(self.seed)?;
        let mut session = GameSession::new(Game::default(), seats, seed, Mode::Menu)?
            .with_game_number(self.games_begun);
        self.games_begun += 1;

        if let Some(outcome) = session.play(console)?
            && let Some(winner) = outcome.winner()
        {
            self.account_dialogues()
                .record_game(console, &accounts, winner)?;
        }
        Ok(())
    }

    /// Does what `ttt-stats run` does without flags.
    fn run_statistics(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let mut experiment = Experiment::new(Rules::default(), &Hard, &Hard);
        experiment.wishes.seed = self.seed;
        let folder = Folder::new(self.working_folder);
        let report = folder_jobs::run(
            experiment,
            folder,
            RunStart::Afresh,
            Format::Table,
            self.signals,
        );
        // The table is shown even if the files could not be written.
        console.say(report.text.trim_end())?;
        report.outcome.map_err(Halt::Failed)
    }
}

fn ask_for_item(console: &mut Console<'_>) -> Result<MenuItem, Halt> {
    console.say(MENU)?;
    let number = console.ask_number("Your choice:", 1..=ITEMS.len())?;
    console.say("")?;
    Ok(ITEMS[number - 1])
}
