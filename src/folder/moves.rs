//! The file of every game's moves.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::error::FolderError;
use super::spool::Spool;
use crate::cancellation::Cancellation;
use crate::experiment::{Experiment, Results, RunError};
use crate::sim::{Record, Shard};
use crate::storage::{Draft, FileError};

/// The games that are played again between two looks at `stop`.
const PIECE: u64 = 1024;

/// A line a game, in the order of the rows: the outcome, then the fields. Games that are not in
/// `records` are played again.
pub(super) fn draft(
    path: &Path,
    experiment: &Experiment<'_>,
    results: &Results,
    records: Option<&Spool>,
    cancellation: &Cancellation<'_>,
) -> Result<Draft, FolderError> {
    let (board, mut draft) = (results.setup.board, Draft::begin(path)?);
    let matchup = experiment.matchup(results.setup).map_err(RunError::Bot)?;
    let games = results.share.map_or(
        Shard::WHOLE.games(board, results.games_per_field().1),
        |share| share.shard.games(board, share.games),
    );
    let (mut lines, mut written) = (BufWriter::new(draft.file()), Ok(()));
    let words: Vec<String> = board.fields().map(|field| format!(" {field}")).collect();
    for (opening, games) in board.fields().zip(games) {
        let piece = if matchup.is_slow { 1 } else { PIECE };
        for first in games.clone().step_by(piece as usize) {
            let mut text = String::new();
            let mut spell = |record: &Record| {
                text.extend(
                    [record.outcome.name()]
                        .into_iter()
                        .chain(record.moves.iter().map(|field| &*words[field.index()]))
                        .chain(["\n"]),
                )
            };
            match records.and_then(|records| records.read_record(opening, first - games.start)) {
                _ if cancellation.is_requested() => return Err(RunError::Stopped.into()),
                Some(record) => spell(&record),
                None if results.setup.has_engine() => {
                    written = Err(std::io::Error::other(
                        "the moves of the engine's earlier games were not kept",
                    ))
                }
                None => matchup
                    .replay(
                        opening,
                        first..games.end.min(first + piece),
                        cancellation,
                        |_, record| spell(record),
                    )
                    .map_err(RunError::from)?,
            }
            written = written.and_then(|()| lines.write_all(text.as_bytes()));
            if let Err(cause) = written {
                return Err(FileError::writing(path, cause).into());
            }
        }
    }
    lines
        .flush()
        .map_err(|cause| FileError::writing(path, cause))?;
    drop(lines);
    draft.fill(&[])?;
    Ok(draft)
}
