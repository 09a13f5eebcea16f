//! The files that one run writes: checking that they can be written, and writing them.
//!
//! All of them are finished and read back before any replaces an earlier file.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::backup::{MayReplace, NewSummary};
#[cfg(feature = "chart")]
use super::chart_file;
use super::error::{FolderError, WriteCause};
use super::moves::{self, MoveSource};
use super::note::Note;
use super::options::Folder;
use super::paths;
use super::publish::{NewFile, Publisher};
use super::rows;
use super::spool::WinsSpool;
use crate::cancellation::Cancellation;
use crate::experiment::{Plan, Results};
use crate::formats::{own_rows, summary};
use crate::sim::Shard;
use crate::storage::{self, Draft, FileError};

/// Rows of this many bytes are announced, since the user may not want them.
const LARGE_ROWS: u64 = 1_000_000_000;

/// A row has at least 32 bits, and its game takes one bit in the spool.
const ROW_BYTES_PER_SPOOL_BYTE: u64 = 32;

/// The files that a plan puts into a folder.
pub(super) struct RunFiles<'a> {
    pub(super) folder: &'a Folder,
    pub(super) plan: &'a Plan,
}

/// Where the files that list single games come from. Merged shards have neither.
#[derive(Default)]
pub(super) struct Games<'a> {
    pub(super) wins: Option<&'a WinsSpool>,
    pub(super) moves: Option<MoveSource<'a>>,
}

impl RunFiles<'_> {
    /// All the files, in the order in which the user is told of them.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let summary = Some(self.summary_path());
        let moves = self.plan.outputs.moves.clone();
        [self.rows_path(), summary, self.chart_path(), moves]
            .into_iter()
            .flatten()
            .collect()
    }

    fn summary_path(&self) -> PathBuf {
        self.folder.paths.summary(self.plan.stage.goal.shard)
    }

    fn rows_path(&self) -> Option<PathBuf> {
        self.plan.writes_rows().then(|| self.folder.paths.rows())
    }

    fn chart_path(&self) -> Option<PathBuf> {
        if !self.plan.draws_chart() {
            return None;
        }
        let named = self.plan.outputs.chart.path.clone();
        Some(named.unwrap_or_else(|| self.folder.paths.usual_chart()))
    }

    /// Creates the folder, and fails now if it cannot take the files, rather than after a long run.
    /// The rows are left to [`Self::check_room_for_rows`].
    pub(super) fn prepare(&self) -> Result<(), FolderError> {
        let outputs = &self.plan.outputs;
        outputs.chart.validate().map_err(WriteCause::Chart)?;
        storage::create_folder(&self.folder.paths.folder)?;
        if let Some(moves) = &outputs.moves {
            self.check_name_is_free(moves)?;
        }
        for path in self.paths() {
            if Some(&path) != self.rows_path().as_ref() {
                Draft::begin(&path)?;
            }
        }
        Ok(())
    }

    /// Fails if the moves would go to a file that the run needs for something else.
    fn check_name_is_free(&self, moves: &Path) -> Result<(), FileError> {
        let Some(place) = place_of(moves) else {
            return Ok(());
        };
        let progress = self.folder.paths.progress(self.plan.stage.goal.shard);
        let mut own_files = vec![
            self.folder.paths.rows(),
            self.summary_path(),
            paths::lock(&progress),
            progress,
        ];
        own_files.extend(self.chart_path());
        let mut own_places = own_files.iter().filter_map(|path| place_of(path));
        if own_places.any(|own| place == own || place == storage::unused_backup_path(&own)) {
            let cause = io::Error::other("another file of the run has this name");
            return Err(FileError::writing(moves, cause));
        }
        Ok(())
    }

    /// Fails if the run has rows and there is no room for `games` of them per field. Large rows
    /// are announced.
    pub(super) fn check_room_for_rows(&self, games: u64) -> Result<(), FolderError> {
        let Some(path) = self.rows_path() else {
            return Ok(());
        };
        let fields = self.plan.stage.question().fields();
        let bytes = games * fields.iter().map(own_rows::row_bytes).sum::<u64>();
        let draft = Draft::begin(&path)?;
        if let Err(cause) = draft.check_room(bytes, bytes / ROW_BYTES_PER_SPOOL_BYTE) {
            let error = FileError::writing(&path, cause);
            return Err(WriteCause::NoRoom { bytes, error }.into());
        }
        if bytes >= LARGE_ROWS {
            (self.folder.notify)(Note::LargeRows { bytes });
        }
        Ok(())
    }

    /// Writes all the files of `results`, or none.
    pub(super) fn write(
        &self,
        results: &Results,
        games: &Games<'_>,
        cancellation: &Cancellation<'_>,
    ) -> Result<(), FolderError> {
        // The summary is renamed first, so that at every moment some summary describes the rows.
        let mut files = vec![self.draft_summary(results)?];
        if let Some(spool) = games.wins {
            files.push(self.draft_rows(results, spool, cancellation)?);
        }
        #[cfg(feature = "chart")]
        if let Some(path) = self.chart_path() {
            files.push(self.draft_chart(&path, results)?);
        }
        if let Some(path) = &self.plan.outputs.moves
            && let Some(source) = &games.moves
        {
            files.push(self.draft_moves(path, results, source, cancellation)?);
        }

        let publisher = Publisher {
            notify: &*self.folder.notify,
            cancellation,
        };
        if self.plan.stage.goal.shard.is_some() {
            return publisher.publish(files);
        }
        publisher.publish_run(&self.folder.paths, files)?;
        self.tell_of_stale_files();
        Ok(())
    }

    fn draft_summary(&self, results: &Results) -> Result<NewFile<'_>, FolderError> {
        let json = summary::to_json(results);
        let draft = Draft::holding(&self.summary_path(), json.as_bytes())?;
        let mut file = draft.file();
        let read_back = file.rewind().and_then(|()| io::read_to_string(file));
        if !read_back.is_ok_and(|text| text == json) {
            return Err(WriteCause::ReadBack(self.summary_path()).into());
        }
        let may_replace = MayReplace::LesserSummary(NewSummary {
            games: results.total_games(),
            continues: self.plan.continues,
        });
        Ok(NewFile { draft, may_replace })
    }

    fn draft_rows(
        &self,
        results: &Results,
        spool: &WinsSpool,
        cancellation: &Cancellation<'_>,
    ) -> Result<NewFile<'_>, FolderError> {
        let paths = &self.folder.paths;
        let draft = Draft::begin(&paths.rows())?;
        rows::write(&draft, results, spool, cancellation)?;
        let mut file = draft.file();
        if file.rewind().is_err() || !rows::are_as_written(file, results, cancellation)? {
            return Err(WriteCause::ReadBack(paths.rows()).into());
        }
        let may_replace = MayReplace::OwnRows(paths);
        Ok(NewFile { draft, may_replace })
    }

    #[cfg(feature = "chart")]
    fn draft_chart(&self, path: &Path, results: &Results) -> Result<NewFile<'_>, FolderError> {
        let subject = crate::chart::Subject::of_games(results);
        let chart = &self.plan.outputs.chart;
        Ok(NewFile {
            draft: chart_file::draft(path, chart, &subject, &*self.folder.notify)?,
            may_replace: chart_file::may_replace(&self.folder.outputs.chart),
        })
    }

    fn draft_moves(
        &self,
        path: &Path,
        results: &Results,
        source: &MoveSource<'_>,
        cancellation: &Cancellation<'_>,
    ) -> Result<NewFile<'_>, FolderError> {
        let draft = moves::draft(path, results, source, cancellation)?;
        let may_replace = match self.folder.outputs.moves {
            Some(_) => MayReplace::Anything,
            None => MayReplace::Nothing,
        };
        Ok(NewFile { draft, may_replace })
    }

    /// Rows or a chart that this run has not replaced could be taken for its own.
    fn tell_of_stale_files(&self) {
        let written = self.paths();
        for path in [self.folder.paths.rows(), self.folder.paths.usual_chart()] {
            if path.exists() && !written.contains(&path) {
                (self.folder.notify)(Note::Stale(path));
            }
        }
    }
}

impl Folder {
    /// Whether a run into this folder, which must exist, may keep one of its files at `path`.
    pub(crate) fn needs_name(&self, path: &Path, shard: Option<Shard>) -> bool {
        let mut files = vec![
            self.paths.rows(),
            self.paths.summary(shard),
            self.paths.progress(shard),
            self.paths.usual_chart(),
        ];
        files.extend(self.outputs.chart.path.clone());
        files.extend(self.outputs.moves.clone());
        let place = place_of(path);
        place.is_some() && files.iter().any(|file| place_of(file) == place)
    }
}

/// The one spelling of the path at which a file would be written. Its folder must exist.
fn place_of(path: &Path) -> Option<PathBuf> {
    let target = std::path::absolute(storage::follow_links(path).ok()?).ok()?;
    let folder = target.parent()?.canonicalize().ok()?;
    Some(folder.join(target.file_name()?))
}
