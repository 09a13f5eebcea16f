//! Why a command ends early, and with which exit status.

use std::fmt;
use std::process::ExitCode;

use super::remedies;
use crate::accounts::StoreError;
use crate::bots::BotError;
use crate::chart::{ChartError, ChartFlaw};
use crate::experiment::{NeedsDraws, RunError};
use crate::folder::{FolderError, ResumeCause, ShardsError, WriteCause};
use crate::formats::summary::OpenError;
use crate::game::{LoadError, SaveError};
use crate::sim::NoSeed;
use crate::solve::ExactError;
use crate::storage::FileError;

pub(super) const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
pub(super) const DOES_NOT_FIT: u8 = 3;

/// A cause, and on the lines after it a remedy.
#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            status: FAILED,
        }
    }

    pub(super) fn usage(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            status: WRONG_USAGE,
        }
    }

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

macro_rules! failures {
    ($($error:ident: $kind:ty => $failure:expr,)*) => {$(
        impl From<$kind> for Failure {
            fn from($error: $kind) -> Self {
                $failure
            }
        }
    )*};
}

failures! {
    error: FileError => Self::new(error),
    error: LoadError => Self::new(error),
    error: SaveError => Self::new(error),
    error: OpenError => Self::new(error),
    error: StoreError => Self::new(error).remedy("Accounts can be kept elsewhere with --data-dir."),
    error: NoSeed => Self::new(error).remedy("Pass a --seed of your own."),
    error: ShardsError => match error {
        ShardsError::Open(error) => Self::new(error),
        ShardsError::Merge(error) => Self::new(&error).remedy(remedies::for_merge(&error)),
    },
    error: NeedsDraws => Self::new(error).remedy(remedies::FOR_DRAWS),
    error: ChartError => match error.0 {
        ChartFlaw::Size => Self::usage(error).remedy("Give a --chart-size within that."),
        ChartFlaw::LongText => Self::usage(error).remedy("Shorten the --title, --x-label or --y-label."),
        ChartFlaw::Ending => Self::usage(error).remedy("Give -o such a name."),
        ChartFlaw::NeedsDraws => Self::new(error).remedy(remedies::FOR_DRAWS),
        ChartFlaw::Fault(_) => Self::new(error).remedy("This is a fault in ttt-stats; --no-chart gives the numbers without it."),
    },
    error: BotError => match error {
        BotError::TooLarge => Self::usage(error).remedy("Use the hard bot, or a smaller --size."),
        BotError::NoField(_) | BotError::NotFree(..) => Self::new(error),
    },
    error: ExactError => match error {
        ExactError::TooLarge => Self::usage("exact odds exist only up to 4x4")
            .remedy("Estimate them with `ttt-stats run --games 1e5 --no-rows` and the same board and bots."),
        ExactError::Bot(error) => error.into(),
    },
    error: RunError => match error {
        RunError::Bot(error) => error.into(),
        RunError::Engine(_) => Self::new(error).remedy("Nothing is counted for that game."),
        RunError::Threads(_) => Self::new(error).remedy("Pass a smaller --threads."),
        RunError::NoSeed(_) => Self::new(error).remedy("Pass a --seed of your own."),
        RunError::Games(_) | RunError::Tolerance(_) | RunError::Stopped => Self::new(error),
    },
    error: FolderError => match error {
        FolderError::Run(error) => error.into(),
        FolderError::Resume(error) => match error.cause {
            ResumeCause::Conflict(_) | ResumeCause::SeveralShards => Self::usage(&error),
            _ => Self::new(&error),
        }
        .remedy(remedies::for_resuming(&error.cause)),
        FolderError::Write(error) => match error.cause {
            WriteCause::Chart(error) => error.into(),
            WriteCause::NoRoom { .. } => Self::new(error).remedy("With --no-rows, only the summary and the chart are written."),
            WriteCause::File(_) | WriteCause::ReadBack(_) => Self::new(error),
        },
    },
}
