//! The verdict on one file, be it of rows or of moves.

use serde::Serialize;

use super::fit::{Fit, FitDocument};
use super::moves::{Audit, AuditDocument};
use crate::rules::Board;

/// A few lines of numbers occur in many files. It takes this many games to make one a find.
const MIN_GAMES_WITHOUT_A_NAME: u64 = Board::CLASSIC.field_count() as u64;

/// A file that was read and checked, and what the user should know about how it was read.
pub(crate) struct Examined {
    pub(crate) judgement: Judgement,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) enum Judgement {
    Rows {
        fit: Box<Fit>,
        /// A JSON summary has no rows, and so no fingerprint.
        fingerprint: Option<u64>,
    },
    Moves(Audit),
}

impl Judgement {
    pub(crate) fn fits(&self) -> bool {
        match self {
            Self::Rows { fit, .. } => fit.fits(),
            Self::Moves(audit) => audit.fits(),
        }
    }

    /// The games of all fields together.
    pub(crate) fn games(&self) -> u64 {
        match self {
            Self::Rows { fit, .. } => fit.counts.total_games(),
            Self::Moves(audit) => audit.games,
        }
    }

    /// A hash that is equal for files with the same games in the same order.
    pub(super) fn fingerprint(&self) -> Option<u64> {
        match self {
            Self::Rows { fingerprint, .. } => *fingerprint,
            Self::Moves(audit) => Some(audit.fingerprint),
        }
    }

    /// Whether the file can be taken for a student's games although its name does not say so.
    pub(super) fn speaks_for_itself(&self) -> bool {
        self.fingerprint().is_some() && self.games() >= MIN_GAMES_WITHOUT_A_NAME
    }

    pub(super) fn document(&self) -> JudgementDocument {
        match self {
            Self::Rows { fit, .. } => JudgementDocument::Rows(fit.document()),
            Self::Moves(audit) => JudgementDocument::Moves(audit.document()),
        }
    }
}

/// The JSON of a [`Judgement`].
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum JudgementDocument {
    Rows(FitDocument),
    Moves(AuditDocument),
}
