//! The one rule by which an earlier file is replaced or kept.
//!
//! It is replaced only if it is ours and can be made again, or is an earlier state of the same run
//! or game. Anything else is kept as a backup.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use super::named_files::NamedFiles;
use super::paths::Paths;
use super::rows;
use crate::bots::{BotKind, Master};
use crate::cancellation::{Cancellation, Cancelled};
use crate::experiment::{BotName, Results};
use crate::formats::{document, summary};
use crate::rules::Player;
use crate::storage::Draft;

/// A summary with more than this many times the games of the new one is worth keeping.
const FAR_MORE: u64 = 10;

/// What a new file is. That decides how an earlier file of its name is known as ours.
#[derive(Clone, Copy)]
pub(super) enum FileKind<'a> {
    Summary(NewRun<'a>),
    Rows(NewRun<'a>),
    Moves(&'a NamedFiles),
    #[cfg(feature = "chart")]
    Chart,
    /// A chart whose name the user has just chosen. Only a picture can have such a name, so the
    /// user means to replace it.
    #[cfg(feature = "chart")]
    NamedChart,
}

/// The run whose files are about to be published.
#[derive(Clone, Copy)]
pub(super) struct NewRun<'a> {
    pub(super) paths: &'a Paths,
    pub(super) results: &'a Results,
    /// The checksum of the finished run that it takes further.
    pub(super) continues: Option<u64>,
}

/// Why an earlier file is kept as a backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BackupReason {
    /// It is not known to be ours.
    Foreign,
    /// It is ours, but its games cannot be played again.
    Unrepeatable,
    /// It is our summary of this many games, far more than the new one has.
    Larger(u64),
    /// It is our summary of games that were slow to play.
    Costly,
    /// It is the progress of another run.
    Unfinished,
    /// It is another saved game.
    #[cfg(feature = "cli")]
    OtherGame,
}

/// Why the file that `draft` is to replace must be kept, if it must.
pub(super) fn reason_for_backup(
    draft: &Draft,
    kind: FileKind<'_>,
    cancellation: &Cancellation<'_>,
) -> Result<Option<BackupReason>, Cancelled> {
    let path = draft.path();
    let reason = match kind {
        FileKind::Summary(new) => new.reason_to_keep_summary(document::run_in(path)),
        FileKind::Rows(new) => {
            let summaries = new.paths.summaries_of_rows();
            let writer = run_that_wrote(path, &summaries, cancellation)?;
            new.reason_to_keep_games(writer.as_ref())
        }
        FileKind::Moves(named) => (!named.can_make_again(path)).then_some(BackupReason::Foreign),
        #[cfg(feature = "chart")]
        FileKind::Chart => {
            let is_ours = File::open(path).is_ok_and(crate::chart::is_own_png);
            (!is_ours).then_some(BackupReason::Foreign)
        }
        #[cfg(feature = "chart")]
        FileKind::NamedChart => None,
    };
    Ok(reason.filter(|_| !has_same_bytes(draft).unwrap_or(false)))
}

impl NewRun<'_> {
    /// Why a file with the games of the `earlier` run must be kept. It has none if it is not ours.
    fn reason_to_keep_games(self, earlier: Option<&Results>) -> Option<BackupReason> {
        let Some(earlier) = earlier else {
            return Some(BackupReason::Foreign);
        };
        let is_safe = self.takes_further(earlier) || self.can_play_again(earlier);
        (!is_safe).then_some(BackupReason::Unrepeatable)
    }

    /// The other files of a run can be made again from its summary, so that is also kept where
    /// the games took long.
    fn reason_to_keep_summary(self, earlier: Option<Results>) -> Option<BackupReason> {
        if let Some(reason) = self.reason_to_keep_games(earlier.as_ref()) {
            return Some(reason);
        }
        let earlier = earlier.filter(|earlier| !self.takes_further(earlier))?;
        if earlier.counts.total_games() > FAR_MORE * self.results.counts.total_games() {
            return Some(BackupReason::Larger(earlier.counts.total_games()));
        }
        earlier
            .setup
            .has(BotName::BuiltIn(BotKind::Master))
            .then_some(BackupReason::Costly)
    }

    fn takes_further(self, earlier: &Results) -> bool {
        self.continues == Some(summary::checksum(earlier))
    }

    /// Whether the players of the `earlier` run are at hand, and would play the same games again.
    fn can_play_again(self, earlier: &Results) -> bool {
        let setup = earlier.setup;
        let is_at_hand = |side: Player| match setup.bots[side] {
            BotName::BuiltIn(_) => true,
            BotName::Custom(_) => setup.bots[side] == self.results.setup.bots[side],
            BotName::Engine(_) => false,
        };
        let has_our_master = setup
            .revision
            .is_none_or(|revision| revision == Master::REVISION);
        is_at_hand(Player::X) && is_at_hand(Player::O) && has_our_master
    }
}

/// The results in the first of the `summaries` whose rows are in the file at `path`.
pub(super) fn run_that_wrote(
    path: &Path,
    summaries: &[PathBuf],
    cancellation: &Cancellation<'_>,
) -> Result<Option<Results>, Cancelled> {
    for summary in summaries {
        if let Some(results) = document::run_in(summary)
            && let Ok(file) = File::open(path)
            && rows::are_as_written(&file, &results, cancellation)?
        {
            return Ok(Some(results));
        }
    }
    Ok(None)
}

/// Whether the earlier file has the very bytes of `draft`, so that replacing it loses nothing.
fn has_same_bytes(draft: &Draft) -> io::Result<bool> {
    let mut earlier = File::open(draft.path())?;
    if earlier.metadata()?.len() != draft.file().metadata()?.len() {
        return Ok(false);
    }
    let mut new = BufReader::new(draft.file());
    new.rewind()?;
    loop {
        let piece = new.fill_buf()?;
        if piece.is_empty() {
            return Ok(true);
        }
        let mut earlier_piece = vec![0; piece.len()];
        earlier.read_exact(&mut earlier_piece)?;
        if piece != earlier_piece {
            return Ok(false);
        }
        new.consume(earlier_piece.len());
    }
}
