//! The library's errors as diagnostics. Its own messages name no flags, so the remedies do.

use crate::accounts::StoreError;
use crate::bots::BotError;
use crate::chart_options::{ChartError, ChartFlaw};
use crate::diagnostic::Diagnostic;
use crate::experiment::{BotName, HOW_TO_GET_DRAWS, RunError, Setting};
use crate::folder::{Conflict, FolderError, ResumeCause, ResumeError, WriteCause, WriteError};
use crate::game::{LoadError, SaveError};
use crate::odds::ExactError;
use crate::sim::NoSeed;

const FOR_SEED: &str = "Pass a --seed of your own.";
const FOR_LARGE_BOARDS: &str = "Estimate them with `ttt-stats run --games 1e5 --no-rows` and the same board and bots. For perfect play, take `ttt-stats solve`.";

impl From<LoadError> for Diagnostic {
    fn from(error: LoadError) -> Self {
        Self::new(error)
    }
}

impl From<SaveError> for Diagnostic {
    fn from(error: SaveError) -> Self {
        Self::new(error)
    }
}

impl From<StoreError> for Diagnostic {
    fn from(error: StoreError) -> Self {
        error
            .diagnostic()
            .remedy("Accounts can be kept elsewhere with --data-dir.")
    }
}

impl From<NoSeed> for Diagnostic {
    fn from(error: NoSeed) -> Self {
        Self::new(error).remedy(FOR_SEED)
    }
}

impl From<ChartError> for Diagnostic {
    fn from(error: ChartError) -> Self {
        match error.0 {
            ChartFlaw::Size => Self::usage(error).remedy("Give a --chart-size within that."),
            ChartFlaw::LongText => Self::usage(error)
                .remedy("Shorten the --title, --subtitle, --footnote, --x-label or --y-label."),
            ChartFlaw::Ending => Self::usage(error).remedy("Give -o such a name."),
            ChartFlaw::NeedsDraws => Self::new(error).remedy(HOW_TO_GET_DRAWS),
            ChartFlaw::NeedsRates => Self::usage(error).remedy("Leave out --kind."),
            ChartFlaw::Fault(_) => Self::new(error)
                .remedy("This is a fault in ttt-stats; --no-chart gives the numbers without it."),
        }
    }
}

impl From<BotError> for Diagnostic {
    fn from(error: BotError) -> Self {
        match error {
            BotError::TooLarge => {
                Self::usage(error).remedy("Use the hard bot, or a smaller --size.")
            }
            BotError::NoField(_) | BotError::NotFree(..) => Self::new(error),
        }
    }
}

impl From<ExactError> for Diagnostic {
    fn from(error: ExactError) -> Self {
        match error {
            ExactError::TooLarge => Self::usage("exact odds exist only up to 16 fields, as on 4x4")
                .remedy(FOR_LARGE_BOARDS),
            ExactError::Bot(error) => error.into(),
        }
    }
}

impl From<RunError> for Diagnostic {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Bot(error) => error.into(),
            RunError::Engine(_) => Self::new(error).remedy("Nothing is counted for that game."),
            RunError::Threads(_) => Self::new(error).remedy("Pass a smaller --threads."),
            RunError::NoSeed(_) => Self::new(error).remedy(FOR_SEED),
            RunError::Games(_) | RunError::Tolerance(_) | RunError::Stopped => Self::new(error),
        }
    }
}

impl From<FolderError> for Diagnostic {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Run(error) => error.into(),
            FolderError::Resume(error) => error.into(),
            FolderError::Write(error) => error.into(),
        }
    }
}

impl From<ResumeError> for Diagnostic {
    fn from(error: ResumeError) -> Self {
        let failure = match error.cause {
            ResumeCause::Conflict(_) | ResumeCause::SeveralShards => Self::usage(&error),
            _ => Self::new(&error),
        };
        failure.remedy(for_resuming(&error.cause))
    }
}

impl From<WriteError> for Diagnostic {
    fn from(error: WriteError) -> Self {
        match error.cause {
            WriteCause::Chart(error) => error.into(),
            WriteCause::NoRoom { .. } => Self::new(error)
                .remedy("With --no-rows, only the summary and the chart are written."),
            WriteCause::LostMoves(_) => {
                Self::new(error).remedy("Go on with --resume, which plays those games again.")
            }
            WriteCause::ContinuedElsewhere(_) => {
                Self::new(error).remedy("Let that run end, or go on with it by --resume.")
            }
            WriteCause::ReadBack(_) => {
                Self::new(error).remedy("Check the disk, or choose another.")
            }
            WriteCause::File(error) => error.into(),
        }
    }
}

fn for_resuming(cause: &ResumeCause) -> String {
    let remedy = match cause {
        ResumeCause::Conflict(conflict) => return for_conflict(conflict),
        ResumeCause::NoMoves => {
            "Leave out --moves; an earlier moves file then lacks the new games. Or start a new run."
        }
        ResumeCause::Spool(_) => "Restore that file, or go on without rows: --resume --no-rows.",
        ResumeCause::SeveralShards => "Say which to go on with: --shard I/K.",
        ResumeCause::InUse => "Wait for that run to end, or stop it first.",
        ResumeCause::Unreadable(_) | ResumeCause::OtherGames => {
            "It was left as it is. To start afresh, move it away or leave out --resume."
        }
    };
    remedy.to_owned()
}

fn for_conflict(conflict: &Conflict) -> String {
    match conflict.stored {
        Setting::Revision(_) => "Go on with the version of ttt-stats that began it.".to_owned(),
        Setting::Bot(_, BotName::Engine(_)) => {
            "Give the same engine and --move-time as before.".to_owned()
        }
        Setting::Code(..) => {
            "Its program or script has changed. Put the earlier one back, or leave out --resume to start afresh."
                .to_owned()
        }
        Setting::Bot(_, BotName::Custom(_)) => {
            "Go on with the program that began it, or choose another --out-dir.".to_owned()
        }
        Setting::Games(games) => format!(
            "Leave out --games or give {games} to go on with it, or choose another --out-dir."
        ),
        _ => format!(
            "Leave out {} to go on with it, or choose another --out-dir.",
            conflict.given.flag()
        ),
    }
}
