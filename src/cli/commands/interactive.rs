//! `menu` and `play`: connects the console game to the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use etcetera::BaseStrategy;

use crate::accounts::AccountsFile;
use crate::cli::args;
use crate::cli::console::{Console, Extras, Halt, Match, Menu};
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::engines::Engine;
use crate::game::Game;
use crate::rules::PerPlayer;
use crate::sim::Seed;

pub(in crate::cli) fn menu(arguments: args::MenuFlags, signals: &Signals) -> Result<(), Failure> {
    let mut menu = Menu {
        accounts: AccountsFile::in_folder(
            &arguments.data_dir.map_or_else(default_data_folder, Ok)?,
        ),
        instructions: arguments.instructions,
        seed: arguments.seed,
        working_folder: Path::new("."),
        games_begun: 0,
        signals,
    };
    on_terminal(|console| menu.run(console))
}

fn default_data_folder() -> Result<PathBuf, Failure> {
    if let Some(folder) = std::env::var_os("TTT_STATS_DATA_DIR").filter(|folder| !folder.is_empty())
    {
        return Ok(folder.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|error| {
        Failure::new(format!(
            "{error}\n  Say where to keep the accounts with --data-dir."
        ))
    })?;
    Ok(platform.data_dir().join("ttt-stats"))
}

pub(in crate::cli) fn play(arguments: &args::Play, signals: &Signals) -> Result<(), Failure> {
    let mut game = Game::from(arguments.board.rules()?);
    if let Some(path) = &arguments.resume {
        game.load(path)?;
    }
    let (seats, seed) = (
        PerPlayer {
            x: &arguments.x,
            o: &arguments.o,
        },
        Seed::or_fresh(arguments.seed)?,
    );
    let (rules, engines) = (
        game.position().rules(),
        Mutex::new(seats.map(|seat| seat.engine(arguments.move_time))),
    );
    let mut contest = Match::new(
        game,
        seats.map(Seat::clone),
        seed,
        0,
        Some(Extras {
            signals,
            engines: &engines,
        }),
    )?;
    let dismiss = |engines: &PerPlayer<Option<Engine>>, at_once: bool| {
        [&engines.x, &engines.o]
            .into_iter()
            .flatten()
            .for_each(|engine| engine.dismiss(at_once))
    };
    let mut play = || {
        let ended = on_terminal(|console| {
            let has_bot = [seats.x, seats.o]
                .iter()
                .any(|seat| matches!(seat, Seat::Bot(_)));
            console.say(format!(
                "{rules}{}",
                if has_bot {
                    format!("; seed {}", seed.0)
                } else {
                    String::new()
                }
            ))?;
            contest.play(console).map(drop)
        });
        engines
            .lock()
            .iter()
            .for_each(|engines| dismiss(engines, false));
        ended
    };
    if ![seats.x, seats.o]
        .iter()
        .any(|seat| matches!(seat, Seat::Engine(_)))
    {
        return play();
    }
    // The lock is kept to the end, so that no process starts again.
    signals.after_cleaning_up(
        || std::mem::forget(engines.lock().inspect(|engines| dismiss(engines, true))),
        play,
    )
}

fn on_terminal(dialogue: impl FnOnce(&mut Console<'_>) -> Result<(), Halt>) -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), anstream::stdout());
    let echoed = input.is_terminal();
    match dialogue(&mut Console::new(&mut input, &mut output, echoed)) {
        Ok(()) | Err(Halt::Ended) => Ok(()),
        Err(Halt::Broken(failure) | Halt::Failed(failure)) => Err(failure),
    }
}
