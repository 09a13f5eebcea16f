//! The command line. Only this layer prints, reads the environment or handles signals.

mod apart;
mod args;
mod commands;
pub(crate) mod console;
mod engine_flags;
mod engine_log;
mod exit_status;
mod flags;
mod folder_jobs;
mod notes;
mod output;
mod progress_display;
mod question_flags;
mod remedies;
mod shell;
pub(crate) mod signals;
mod values;

use std::process::ExitCode;

use clap::Parser;

use self::args::{Arguments, Command};
use self::signals::Signals;
use crate::diagnostic::Diagnostic;

/// The whole `ttt-stats` program. It is public for `main.rs` alone, and no part of the interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return args::explain(error),
    };
    match execute(arguments.command) {
        Ok(status) => status,
        Err(failure) => {
            output::error(&failure);
            exit_status::of(&failure)
        }
    }
}

fn execute(command: Command) -> Result<ExitCode, Diagnostic> {
    let signals = &Signals::install()?;
    match command {
        // `check` alone can do its work and still end with another status than 0.
        Command::Check(arguments) => return commands::check(&arguments, signals),
        Command::Run(arguments) => commands::run(&arguments, signals)?,
        Command::Plot(arguments) => commands::plot(&arguments, signals)?,
        Command::Exact(arguments) => commands::exact(&arguments, signals)?,
        Command::Solve(arguments) => commands::solve(&arguments, signals)?,
        Command::Harness => commands::harness()?,
        Command::Replay(arguments) => commands::replay(&arguments)?,
        Command::Merge(arguments) => commands::merge(&arguments, signals)?,
        Command::Menu(arguments) => commands::menu(arguments, signals)?,
        Command::Play(arguments) => commands::play(&arguments, signals)?,
        Command::Completions { shell } => commands::completions(shell)?,
        Command::Man => commands::man()?,
    }
    Ok(ExitCode::SUCCESS)
}
