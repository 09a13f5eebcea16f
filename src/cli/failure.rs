//! Why a command ends early, and with which exit status.

use std::fmt;
use std::process::ExitCode;

use super::remedies;
use crate::accounts::StoreError;
use crate::bots::BotError;
use crate::chart_options::{ChartError, ChartFlaw};
use crate::experiment::{NeedsDraws, RunError};
use crate::folder::{FolderError, ResumeCause, ResumeError, ShardsError, WriteCause, WriteError};
use crate::formats::summary::OpenError;
use crate::game::{LoadError, SaveError};
use crate::odds::ExactError;
use crate::sim::NoSeed;
use crate::storage::FileError;

pub(super) const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
pub(super) const DOES_NOT_FIT: u8 = 3;

/// An error as the user gets to read it: the cause, and on the lines after it a remedy.
#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// The command was right, but could not be carried out.
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            status: FAILED,
        }
    }

    /// The command itself is wrong.
    pub(super) fn usage(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            status: WRONG_USAGE,
        }
    }

    /// Adds a line that says what to do.
    pub(super) fn remedy(self, remedy: impl fmt::Display) -> Self {
        Self {
            message: format!("{}\n  {remedy}", self.message),
            ..self
        }
    }

    pub(super) fn status(&self) -> ExitCode {
        self.status.into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::new(error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::new(error)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::new(error)
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        Self::new(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::new(error).remedy("Accounts can be kept elsewhere with --data-dir.")
    }
}

impl From<NoSeed> for Failure {
    fn from(error: NoSeed) -> Self {
        Self::new(error).remedy(remedies::FOR_SEED)
    }
}

impl From<ShardsError> for Failure {
    fn from(error: ShardsError) -> Self {
        match error {
            ShardsError::Open(error) => Self::new(error),
            ShardsError::Merge(error) => Self::new(&error).remedy(remedies::for_merge(&error)),
        }
    }
}

impl From<NeedsDraws> for Failure {
    fn from(error: NeedsDraws) -> Self {
        Self::new(error).remedy(remedies::FOR_DRAWS)
    }
}

impl From<ChartError> for Failure {
    fn from(error: ChartError) -> Self {
        match error.0 {
            ChartFlaw::Size => Self::usage(error).remedy("Give a --chart-size within that."),
            ChartFlaw::LongText => Self::usage(error)
                .remedy("Shorten the --title, --subtitle, --footnote, --x-label or --y-label."),
            ChartFlaw::Ending => Self::usage(error).remedy("Give -o such a name."),
            ChartFlaw::NeedsDraws => Self::new(error).remedy(remedies::FOR_DRAWS),
            ChartFlaw::Fault(_) => Self::new(error)
                .remedy("This is a fault in ttt-stats; --no-chart gives the numbers without it."),
        }
    }
}

impl From<BotError> for Failure {
    fn from(error: BotError) -> Self {
        match error {
            BotError::TooLarge => {
                Self::usage(error).remedy("Use the hard bot, or a smaller --size.")
            }
            BotError::NoField(_) | BotError::NotFree(..) => Self::new(error),
        }
    }
}

impl From<ExactError> for Failure {
    fn from(error: ExactError) -> Self {
        match error {
            ExactError::TooLarge => Self::usage("exact odds exist only up to 16 fields, as on 4x4")
                .remedy(remedies::FOR_LARGE_BOARDS),
            ExactError::Bot(error) => error.into(),
        }
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Bot(error) => error.into(),
            RunError::Engine(_) => Self::new(error).remedy("Nothing is counted for that game."),
            RunError::Threads(_) => Self::new(error).remedy("Pass a smaller --threads."),
            RunError::NoSeed(_) => Self::new(error).remedy(remedies::FOR_SEED),
            RunError::Games(_) | RunError::Tolerance(_) | RunError::Stopped => Self::new(error),
        }
    }
}

impl From<FolderError> for Failure {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Run(error) => error.into(),
            FolderError::Resume(error) => error.into(),
            FolderError::Write(error) => error.into(),
        }
    }
}

impl From<ResumeError> for Failure {
    fn from(error: ResumeError) -> Self {
        let failure = match error.cause {
            ResumeCause::Conflict(_) | ResumeCause::SeveralShards => Self::usage(&error),
            _ => Self::new(&error),
        };
        failure.remedy(remedies::for_resuming(&error.cause))
    }
}

impl From<WriteError> for Failure {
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
            WriteCause::File(_) | WriteCause::ReadBack(_) => Self::new(error),
        }
    }
}
