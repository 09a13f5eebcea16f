//! `menu` and `play`: connects the console game to the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::accounts::AccountsFile;
use crate::cli::apart::{self, Role};
use crate::cli::args;
use crate::cli::console::{Console, Echo, Engines, GameSession, Halt, Menu, Mode};
use crate::cli::engine_log::LoggedGames;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::rules::PerPlayer;
use crate::sim::Seed;

pub(in crate::cli) fn menu(
    arguments: args::MenuFlags,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let data_folder = match arguments.data_dir {
        Some(folder) => folder,
        None => default_data_folder()?,
    };
    let mut menu = Menu {
        accounts: AccountsFile::in_folder(&data_folder),
        instructions: arguments.instructions,
        seed: arguments.seed,
        working_folder: Path::new("."),
        games_begun: 0,
        signals,
    };
    on_terminal(|console| menu.run(console))
}

/// Where the accounts are kept without `--data-dir`.
fn default_data_folder() -> Result<PathBuf, Diagnostic> {
    if let Some(folder) = std::env::var_os("TTT_STATS_DATA_DIR")
        && !folder.is_empty()
    {
        return Ok(folder.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|error| {
        Diagnostic::new(error).remedy("Say where to keep the accounts with --data-dir.")
    })?;
    Ok(platform.data_dir().join("ttt-stats"))
}

/// Plays one game on the terminal, from a position or from a saved game.
pub(in crate::cli) fn play(
    arguments: &args::PlayArguments,
    signals: &Signals,
) -> Result<(), Diagnostic> {
    let question = arguments.position.question(arguments.board.rules()?)?;
    let mut game = Game::from(question);
    if let Some(path) = &arguments.resume {
        game.load(path)?;
    }
    let log = arguments.engines.engine_log.as_slice();
    apart::check(log, arguments.resume.as_slice(), Role::Input)?;
    let seed = Seed::or_fresh(arguments.seed)?;
    let seats = PerPlayer {
        x: arguments.x.clone(),
        o: arguments.o.clone(),
    };
    let heading = heading(&game, &seats, seed);
    let games = match arguments.resume {
        Some(_) => LoggedGames::Resumed,
        None => LoggedGames::New,
    };
    let chosen_seats = PerPlayer {
        x: Some(&seats.x),
        o: Some(&seats.o),
    };
    let rules = game.position().rules();
    let seated_engines = arguments
        .engines
        .seat_engines(chosen_seats, rules, games, None)?;
    let engines = Engines::new(&seated_engines.by_side, signals);
    let mode = Mode::Play {
        engines: &engines,
        signals,
    };
    let mut session = GameSession::new(game, seats, seed, mode)?.keeping(question.moves().len());

    let mut play_to_the_end = || {
        let result = on_terminal(|console| {
            console.say(&heading)?;
            session.play(console)?;
            Ok(())
        });
        engines.dismiss();
        seated_engines.warn_of_broken_log();
        result
    };
    if seated_engines.has_engine() {
        // Ctrl-C must kill the engines before it ends the program.
        signals.with_clean_up(|| engines.kill_before_exit(), play_to_the_end)
    } else {
        play_to_the_end()
    }
}

/// The first line of a game: its rules, and its seed if a bot makes use of that.
fn heading(game: &Game, seats: &PerPlayer<Seat>, seed: Seed) -> String {
    let rules = game.position().rules();
    if matches!(seats.x, Seat::Bot(_)) || matches!(seats.o, Seat::Bot(_)) {
        format!("{rules}; seed {}", seed.0)
    } else {
        rules.to_string()
    }
}

/// Holds a dialogue on standard input and output. The end of the input is no failure.
fn on_terminal(
    dialogue: impl FnOnce(&mut Console<'_>) -> Result<(), Halt>,
) -> Result<(), Diagnostic> {
    let mut input = io::stdin().lock();
    let mut output = anstream::stdout();
    let echo = if input.is_terminal() {
        Echo::On
    } else {
        Echo::Off
    };
    let mut console = Console::new(&mut input, &mut output, echo);
    match dialogue(&mut console) {
        Ok(()) | Err(Halt::Closed) => Ok(()),
        Err(Halt::Broken(failure) | Halt::Failed(failure)) => Err(failure),
    }
}
