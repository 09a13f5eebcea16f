//! The files of a run: all finished and read back before any of them replaces an earlier one.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{FolderError, WriteCause};
use super::note::Note;
use super::ownership::{ROWS, Role, SUMMARY};
#[cfg(feature = "chart")]
use super::picture::ChartFile;
use super::publish::Publisher;
use super::rows;
use super::spool::Spool;
use crate::cancellation::Cancellation;
use crate::experiment::Results;
use crate::formats::{own_rows, summary};
use crate::rules::Board;
use crate::sim::Shard;
use crate::storage::{self, Draft, FileError};

const CHART: &str = "statistics.png";
const LARGE_ROWS: u64 = 1_000_000_000;

/// A folder for statistics.txt, statistics.json and, with the feature `chart`, statistics.png, as
/// `ttt-stats run` writes them.
///
/// Earlier files of ttt-stats are replaced. Those of other programs, and a summary of more than
/// ten times the games, are kept as `.bak` files.
#[derive(Clone)]
#[must_use]
pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) rows: bool,
    /// The file for the moves of every game.
    pub(crate) moves: Option<PathBuf>,
    pub(crate) chart: bool,
    #[cfg(feature = "chart")]
    pub(crate) chart_file: ChartFile,
    pub(crate) tell: Arc<dyn Fn(Note) + Send + Sync>,
}

impl Folder {
    /// The folder is created when it is needed.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().to_owned(),
            rows: true,
            moves: None,
            chart: cfg!(feature = "chart"),
            #[cfg(feature = "chart")]
            chart_file: ChartFile::default(),
            tell: Arc::new(drop),
        }
    }

    /// Whether to write statistics.txt, which takes 4 or 5 bytes a game.
    pub fn rows(self, rows: bool) -> Self {
        Self { rows, ..self }
    }

    /// Draws the chart by these options, into a .png, .svg or .pdf file in place of statistics.png.
    #[cfg(feature = "chart")]
    pub fn chart(self, path: impl AsRef<Path>, options: crate::chart::ChartOptions) -> Self {
        Self {
            chart_file: ChartFile::new(Some(path.as_ref().to_owned()), options),
            ..self
        }
    }

    /// Writes the files of games that were played elsewhere.
    pub(crate) fn save(
        &self,
        results: &Results,
        cancellation: &Cancellation<'_>,
    ) -> Result<(), FolderError> {
        self.prepare(None)?;
        self.finish(results, false, None, None, cancellation)
    }

    /// The files that a run, or one of its shards, writes.
    pub(crate) fn files(&self, shard: Option<Shard>) -> Vec<PathBuf> {
        let chart = self.file(CHART);
        #[cfg(feature = "chart")]
        let chart = self.chart_file.path.clone().unwrap_or(chart);
        let [rows, chart] = [(self.rows, self.file(ROWS)), (self.chart, chart)]
            .map(|(wanted, path)| (wanted && shard.is_none()).then_some(path));
        [rows, Some(self.summary(shard)), chart, self.moves.clone()]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(super) fn summary(&self, shard: Option<Shard>) -> PathBuf {
        self.file(&shard.map_or(SUMMARY.to_owned(), Shard::file_name))
    }

    pub(super) fn progress(&self, shard: Option<Shard>) -> PathBuf {
        self.summary(shard).with_extension("progress")
    }

    /// Without a leading `./`, since the user gets to read it.
    pub(super) fn file(&self, name: &str) -> PathBuf {
        if self.path == Path::new(".") {
            name.into()
        } else {
            self.path.join(name)
        }
    }

    /// Fails now if the folder cannot take the files, rather than after a long run.
    pub(super) fn prepare(&self, shard: Option<Shard>) -> Result<(), FolderError> {
        #[cfg(feature = "chart")]
        self.chart_file.validate().map_err(WriteCause::Chart)?;
        storage::create_folder(&self.path)?;
        let place = |path: &Path| {
            Some(
                std::path::absolute(path)
                    .ok()?
                    .parent()?
                    .canonicalize()
                    .ok()?
                    .join(path.file_name()?),
            )
        };
        let others = Self {
            moves: None,
            rows: true,
            ..self.clone()
        }
        .files(shard)
        .into_iter()
        .chain([self.progress(shard)]);
        if let Some(moves) = self.moves.as_ref().filter(|moves| {
            place(moves)
                .is_some_and(|own| { others }.any(|other| place(&other).as_ref() == Some(&own)))
        }) {
            return Err(FileError::writing(
                moves,
                io::Error::other("another file of the run has this name"),
            )
            .into());
        }
        Ok(self
            .files(shard)
            .iter()
            .try_for_each(|path| Draft::begin(path).map(drop))?)
    }

    /// Fails if there is no room for the rows of `games` per field, and announces large ones.
    pub(super) fn check_room(&self, board: Board, games: u64) -> Result<(), FolderError> {
        let (path, bytes) = (
            self.file(ROWS),
            games * board.fields().map(own_rows::row_bytes).sum::<u64>(),
        );
        // The spool takes a thirty-second more.
        let room = Draft::begin(&path)?.check_room(bytes, bytes / 32);
        room.map_err(|cause| WriteCause::NoRoom {
            bytes,
            error: FileError::writing(&path, cause),
        })?;
        (bytes >= LARGE_ROWS)
            .then_some(Note::LargeRows { bytes })
            .into_iter()
            .for_each(&*self.tell);
        Ok(())
    }

    pub(super) fn finish(
        &self,
        results: &Results,
        extends: bool,
        spool: Option<io::Result<&Spool>>,
        moves: Option<(Role, Draft)>,
        cancellation: &Cancellation<'_>,
    ) -> Result<(), FolderError> {
        let (publisher, shard) = (
            Publisher {
                tell: &*self.tell,
                cancellation,
            },
            results.share.map(|share| share.shard),
        );
        let read_back = |draft: &Draft, is_right: &dyn Fn() -> bool| -> Result<(), FolderError> {
            let right = draft.file().rewind().is_ok() && is_right();
            publisher.check()?;
            if right {
                Ok(())
            } else {
                Err(WriteCause::ReadBack(draft.path().to_owned()).into())
            }
        };
        let json = summary::to_json(results);
        let summary = Draft::holding(&self.summary(shard), json.as_bytes())?;
        read_back(&summary, &|| {
            io::read_to_string(summary.file()).is_ok_and(|text| text == json)
        })?;
        // The summary goes first, so that at every moment some summary describes the rows.
        let mut drafts = vec![(
            Role::Summary {
                games: results.total_games(),
                extends,
            },
            summary,
        )];
        if let Some(spool) = spool {
            let mut draft = Draft::begin(&self.file(ROWS))?;
            (spool.and_then(|spool| rows::write(draft.file(), results, spool, cancellation)))
                .map_err(|cause| FileError::writing(draft.path(), cause))?;
            publisher.check()?;
            draft.fill(&[])?;
            read_back(&draft, &|| {
                rows::are_ours(draft.file(), results, |_, _, _| {
                    !cancellation.is_requested()
                })
            })?;
            drafts.push((Role::Rows, draft));
        }
        #[cfg(feature = "chart")]
        if self.chart && shard.is_none() {
            drafts.push(self.chart_file.draft(
                &self.file(CHART),
                &crate::chart::Subject::of_games(results),
                publisher,
            )?);
        }
        drafts.extend(moves);
        publisher.publish(drafts)?;
        let older = [ROWS, CHART]
            .map(|name| self.file(name))
            .into_iter()
            .filter(|path| shard.is_none() && path.exists());
        older
            .filter(|path| !self.files(None).contains(path))
            .map(Note::Stale)
            .for_each(&*self.tell);
        Ok(())
    }
}

impl std::fmt::Debug for Folder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_tuple("Folder")
            .field(&self.files(None))
            .finish()
    }
}
