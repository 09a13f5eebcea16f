//! The files that one run writes: checking that they can be written, and writing them.
//!
//! All of them are finished and read back before any replaces an earlier file.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::backup::{FileKind, NewRun};
#[cfg(feature = "chart")]
use super::chart_file;
use super::error::{FolderError, WriteCause};
use super::moves::{self, MoveSource};
use super::named_files;
use super::note::Note;
use super::options::Folder;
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
        if let Some(moves) = &outputs.moves {
            self.check_name_is_free(moves)?;
        }
        storage::create_folder(&self.folder.paths.folder)?;
        for path in self.paths() {
            if Some(&path) != self.rows_path().as_ref() {
                Draft::begin(&path)?;
            }
        }
        Ok(())
    }

    /// Fails if the moves would go to a file that the run needs for something else.
    fn check_name_is_free(&self, moves: &Path) -> Result<(), FileError> {
        let mut own_files = self.folder.paths.reserved(self.plan.stage.goal.shard);
        own_files.extend(self.chart_path());
        let is_taken = own_files.iter().any(|own| {
            let backup = storage::place_of(own).map(|place| storage::unused_backup_path(&place));
            storage::is_same_place(moves, own) || backup == storage::place_of(moves)
        });
        if is_taken {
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
        let run = NewRun {
            paths: &self.folder.paths,
            results,
            continues: self.plan.continues,
        };
        // The summary is renamed first, so that at every moment some summary describes the rows.
        let mut files = vec![NewFile {
            draft: self.draft_summary(results)?,
            kind: FileKind::Summary(run),
        }];
        if let Some(spool) = games.wins {
            files.push(NewFile {
                draft: self.draft_rows(results, spool, cancellation)?,
                kind: FileKind::Rows(run),
            });
        }
        #[cfg(feature = "chart")]
        if let Some(path) = self.chart_path() {
            files.push(NewFile {
                draft: self.draft_chart(&path, results)?,
                kind: chart_file::kind(&self.folder.outputs.chart),
            });
        }
        if let Some(path) = &self.plan.outputs.moves
            && let Some(source) = &games.moves
        {
            files.push(NewFile {
                draft: moves::draft(path, results, source, cancellation)?,
                kind: FileKind::Moves(run),
            });
        }

        let publisher = Publisher {
            notify: &*self.folder.notify,
            cancellation,
        };
        if self.plan.stage.goal.shard.is_some() {
            return publisher.publish(files);
        }
        publisher.publish_run(&self.folder.paths, files)?;
        self.tell_of_stale_files(results);
        Ok(())
    }

    fn draft_summary(&self, results: &Results) -> Result<Draft, FolderError> {
        let json = summary::to_json(results);
        let draft = Draft::holding(&self.summary_path(), json.as_bytes())?;
        let mut file = draft.file();
        let read_back = file.rewind().and_then(|()| io::read_to_string(file));
        if !read_back.is_ok_and(|text| text == json) {
            return Err(WriteCause::ReadBack(self.summary_path()).into());
        }
        Ok(draft)
    }

    fn draft_rows(
        &self,
        results: &Results,
        spool: &WinsSpool,
        cancellation: &Cancellation<'_>,
    ) -> Result<Draft, FolderError> {
        let paths = &self.folder.paths;
        let draft = Draft::begin(&paths.rows())?;
        rows::write(&draft, results, spool, cancellation)?;
        let mut file = draft.file();
        if file.rewind().is_err() || !rows::are_as_written(file, results, cancellation)? {
            return Err(WriteCause::ReadBack(paths.rows()).into());
        }
        Ok(draft)
    }

    #[cfg(feature = "chart")]
    fn draft_chart(&self, path: &Path, results: &Results) -> Result<Draft, FolderError> {
        let subject = crate::chart::Subject::of_games(results);
        let chart = &self.plan.outputs.chart;
        chart_file::draft(path, chart, &subject, &*self.folder.notify)
    }

    /// Files that this run has not replaced could be taken for its own. They are the rows and the
    /// chart under their usual names, and the named files of the run that it takes further.
    fn tell_of_stale_files(&self, results: &Results) {
        let paths = &self.folder.paths;
        let checksum = summary::checksum(results);
        let usual = [paths.rows(), paths.usual_chart()];
        let written = self.paths();
        let mut named = match self.plan.continues {
            Some(earlier) => named_files::recall(paths, earlier),
            None => Vec::new(),
        };
        named.retain(|file| !is_among(file, &written) && !is_among(file, &usual));

        let mut stale: Vec<&PathBuf> = usual.iter().filter(|file| file.exists()).collect();
        stale.retain(|file| !is_among(file, &written));
        if self.plan.continues != Some(checksum) {
            stale.extend(&named);
        }
        for file in stale {
            (self.folder.notify)(Note::Stale(file.clone()));
        }

        named.extend(self.plan.outputs.moves.clone());
        named.extend(self.chart_path().filter(|file| !is_among(file, &usual)));
        named_files::remember(paths, checksum, &named);
    }
}

fn is_among(file: &Path, files: &[PathBuf]) -> bool {
    files
        .iter()
        .any(|other| storage::is_same_place(file, other))
}

impl Folder {
    /// Every file that a run or a shard in this folder may write.
    pub(crate) fn possible_files(&self, shard: Option<Shard>) -> Vec<PathBuf> {
        let mut files = self.paths.reserved(shard);
        files.push(self.paths.usual_chart());
        files.extend(self.outputs.chart.path.clone());
        files.extend(self.outputs.moves.clone());
        files
    }
}
