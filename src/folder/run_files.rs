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
use super::named_files::{self, NamedFiles};
use super::note::Note;
use super::options::Folder;
use super::publish::{NewFile, Publisher};
use super::rows;
use super::spool::WinsSpool;
use crate::cancellation::Cancellation;
use crate::experiment::{Plan, Results};
use crate::formats::{own_rows, summary};
use crate::rules::Field;
#[cfg(feature = "cli")]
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
pub(super) struct GameSources<'a> {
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
        let folder = &self.folder.paths.folder;
        let mut files = self.paths();
        files.retain(|path| Some(path) != self.rows_path().as_ref());
        if !folder.exists() {
            // A run that is refused leaves no empty folder.
            for path in &files {
                storage::check_writable(path, Some(folder))?;
            }
        }
        storage::create_folder(folder)?;
        for path in &files {
            storage::check_writable(path, None)?;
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

    /// Fails if the run has rows and there is no room for the `games` of each field. Large rows
    /// are announced.
    pub(super) fn check_room_for_rows(
        &self,
        games: impl Fn(Field) -> u64,
    ) -> Result<(), FolderError> {
        let Some(path) = self.rows_path() else {
            return Ok(());
        };
        let fields = self.plan.stage.question().fields();
        let bytes_of = |field: Field| games(field) * own_rows::row_bytes(field);
        let bytes: u64 = fields.iter().map(bytes_of).sum();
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
        games: &GameSources<'_>,
        cancellation: &Cancellation<'_>,
    ) -> Result<(), FolderError> {
        let run = NewRun {
            paths: &self.folder.paths,
            results,
            continues: self.plan.continues,
        };
        let shard = self.plan.stage.goal.shard;
        let named = NamedFiles::open(self.folder.paths.named_files(shard));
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
        let mut moves_checksum = None;
        if let Some(path) = &self.plan.outputs.moves
            && let Some(source) = &games.moves
        {
            let draft = moves::draft(path, results, source, cancellation)?;
            if !results.setup.has_engine() && draft.file().rewind().is_ok() {
                moves_checksum = named_files::content_checksum(draft.file());
            }
            let kind = FileKind::Moves(&named);
            files.push(NewFile { draft, kind });
        }

        let publisher = Publisher {
            notify: &*self.folder.notify,
            cancellation,
        };
        match shard {
            Some(_) => publisher.publish(files)?,
            None => publisher.publish_run(&self.folder.paths, files)?,
        }
        let outdated = self.renew_list(named, summary::checksum(results), moves_checksum);
        if shard.is_none() {
            self.tell_of_stale_files(outdated);
        }
        Ok(())
    }

    fn draft_summary(&self, results: &Results) -> Result<Draft, FolderError> {
        let json = results.to_json();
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
        let answer = crate::answer::Answer::new(results.counts.clone());
        let subject = crate::chart::Subject::of(&answer);
        let chart = &self.plan.outputs.chart;
        chart_file::draft(path, chart, &subject, &*self.folder.notify)
    }

    /// Enters the named files of the `run` with this checksum. Returns those of the run that it has
    /// added games to.
    fn renew_list(&self, mut named: NamedFiles, run: u64, moves: Option<u64>) -> Vec<PathBuf> {
        let outputs = &self.plan.outputs;
        let mut earlier_files = named.go_on(self.plan.continues, run);
        if self.plan.continues == Some(run) {
            earlier_files.clear();
        }
        if let Some(path) = &outputs.moves {
            named.add(path, run, moves);
        }
        let usual = [self.folder.paths.usual_chart()];
        if let Some(path) = self.chart_path().filter(|path| !is_among(path, &usual)) {
            named.add(&path, run, None);
        }
        named.save();
        earlier_files
    }

    /// Files that this run has not replaced could be taken for its own. They are the rows and the
    /// chart under their usual names, and the `outdated` ones that the user has named.
    fn tell_of_stale_files(&self, outdated: Vec<PathBuf>) {
        let usual = [self.folder.paths.rows(), self.folder.paths.usual_chart()];
        let written = self.paths();
        for file in usual.into_iter().chain(outdated) {
            if file.exists() && !is_among(&file, &written) {
                (self.folder.notify)(Note::Stale(file));
            }
        }
    }
}

fn is_among(file: &Path, files: &[PathBuf]) -> bool {
    files
        .iter()
        .any(|other| storage::is_same_place(file, other))
}

impl Folder {
    /// Every file that a run or a shard in this folder may write.
    #[cfg(feature = "cli")]
    pub(crate) fn possible_files(&self, shard: Option<Shard>) -> Vec<PathBuf> {
        let mut files = self.paths.reserved(shard);
        files.push(self.paths.usual_chart());
        files.extend(self.outputs.chart.path.clone());
        files.extend(self.outputs.moves.clone());
        files
    }
}
