//! The verdict on one file, be it of rows or of moves.

use serde::Serialize;

use super::diagnosis::Cause;
use super::fit::{Fit, FitDocument};
use super::moves::{Audit, AuditDocument};
use super::sought::Sought;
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
    /// The file is of another board than that of its course, so its games were not judged.
    OtherBoard {
        cause: Cause,
        games: u64,
    },
}

impl Judgement {
    pub(crate) fn of_other_board(found: Board, wanted: Board, games: u64) -> Self {
        let description = format!("the games are on a board of {found}");
        let cause = Cause::new(
            "other-board",
            &description,
            &format!("play them on {wanted}"),
        );
        Self::OtherBoard { cause, games }
    }

    pub(crate) fn fits(&self) -> bool {
        match self {
            Self::Rows { fit, .. } => fit.fits(),
            Self::Moves(audit) => audit.fits(),
            Self::OtherBoard { .. } => false,
        }
    }

    /// The games of all fields together.
    pub(crate) fn games(&self) -> u64 {
        match self {
            Self::Rows { fit, .. } => fit.counts.total_games(),
            Self::Moves(audit) => audit.games(),
            Self::OtherBoard { games, .. } => *games,
        }
    }

    /// The board on which the games were judged, if they were.
    pub(crate) fn board(&self) -> Option<Board> {
        match self {
            Self::Rows { fit, .. } => Some(fit.rules.board()),
            Self::Moves(audit) => Some(audit.rules.board()),
            Self::OtherBoard { .. } => None,
        }
    }

    /// The fields on which X has won the highest share of the file's games. With no win there are none.
    pub(crate) fn best_fields(&self) -> Vec<usize> {
        let tallies = match self {
            Self::Rows { fit, .. } => fit.counts.tallies(),
            Self::Moves(audit) => &audit.tallies,
            Self::OtherBoard { .. } => return Vec::new(),
        };
        let with_wins = || (0..tallies.len()).filter(|&field| tallies[field].wins > 0);
        let highest = with_wins()
            .map(|field| tallies[field].win_rate())
            .fold(0.0, f64::max);
        with_wins()
            .filter(|&field| tallies[field].win_rate() == highest)
            .collect()
    }

    /// A hash that is equal for files with the same games in the same order.
    pub(super) fn fingerprint(&self) -> Option<u64> {
        match self {
            Self::Rows { fingerprint, .. } => *fingerprint,
            Self::Moves(audit) => (audit.games() > 0).then_some(audit.fingerprint),
            Self::OtherBoard { .. } => None,
        }
    }

    /// Whether the file can be taken for a student's games although its name does not say so.
    pub(super) fn speaks_for_itself(&self) -> bool {
        match self {
            // A summary has no rows.
            Self::Rows {
                fingerprint: None, ..
            } => false,
            Self::Moves(audit) if !audit.tried.is_empty() => true,
            _ => self.games() >= MIN_GAMES_WITHOUT_A_NAME,
        }
    }

    pub(super) fn document(&self, sought: Sought) -> JudgementDocument {
        match self {
            Self::Rows { fit, .. } => JudgementDocument::Rows(fit.document()),
            Self::Moves(audit) => JudgementDocument::Moves(audit.document()),
            Self::OtherBoard { cause, .. } => JudgementDocument::unjudged(sought, Some(cause)),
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

impl JudgementDocument {
    /// The JSON of a file whose games were not judged. With a `cause` it does not fit.
    pub(super) fn unjudged(sought: Sought, cause: Option<&Cause>) -> Self {
        match sought {
            Sought::Rows => Self::Rows(cause.map(FitDocument::of_cause).unwrap_or_default()),
            Sought::Moves => Self::Moves(AuditDocument::unjudged(cause)),
        }
    }
}
