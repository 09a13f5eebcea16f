//! `menu` and `play`: connects the console game to the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::accounts::AccountsFile;
use crate::cli::args;
use crate::cli::console::{Console, Halt, Match, Menu};
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::game::Game;
use crate::rules::PerPlayer;
use crate::sim::Seed;

pub(in crate::cli) fn menu(arguments: args::MenuFlags, signals: &Signals) -> Result<(), Failure> {
    let mut menu = Menu {
        accounts: AccountsFile::in_folder(&arguments.data_dir.map_or_else(default_data_folder, Ok)?),
        instructions: arguments.instructions,
        seed: arguments.seed,
        working_folder: Path::new("."),
        games_begun: 0,
        signals,
    };
    on_terminal(|console| menu.run(console))
}

fn default_data_folder() -> Result<PathBuf, Failure> {
    if let Some(folder) = std::env::var_os("TTT_STATS_DATA_DIR").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|error| {
        Failure::new(format!("{error}\n  Say where to keep the accounts with --data-dir."))
    })?;
    Ok(platform.data_dir().join("ttt-stats"))
}

pub(in crate::cli) fn play(arguments: &args::Play, signals: &Signals) -> Result<(), Failure> {
    let mut game = Game::from(arguments.board.rules()?);
    if let Some(path) = &arguments.resume {
        game.load(path)?;
    }
    let (seats, seed) = (PerPlayer { x: arguments.x, o: arguments.o }, Seed::or_fresh(arguments.seed)?);
    let rules = game.position().rules();
    let mut contest = Match::new(game, seats, seed, 0)?.with_helps(signals);
    on_terminal(|console| {
        let seed =
            if [seats.x, seats.o] == [Seat::Human; 2] { String::new() } else { format!("; seed {}", seed.0) };
        console.say(format!("{rules}{seed}"))?;
        contest.play(console).map(drop)
    })
}

fn on_terminal(dialogue: impl FnOnce(&mut Console<'_>) -> Result<(), Halt>) -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), anstream::stdout());
    let echoed = input.is_terminal();
    match dialogue(&mut Console::new(&mut input, &mut output, echoed)) {
        Ok(()) | Err(Halt::Ended) => Ok(()),
        Err(Halt::Broken(failure) | Halt::Failed(failure)) => Err(failure),
    }
}
