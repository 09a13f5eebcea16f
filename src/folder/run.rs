//! The files of a run: all finished and read back before any of them replaces an earlier one.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::error::{FolderError, WriteCause};
use super::ownership::{ROWS, Role, SUMMARY};
use super::publish::{Note, Publisher};
use crate::experiment::{Experiment, Results, RunProgress};
use crate::formats::own_rows::{self, RowWriter};
use crate::formats::summary;
use crate::sim::Shard;
use crate::storage::{self, Draft, FileError};

const CHART: &str = "statistics.png";
const LARGE_ROWS: u64 = 1_000_000_000;

/// A folder for statistics.txt, statistics.json and, with the feature `chart`, statistics.png, as
/// `ttt-stats run` writes them.
///
/// Earlier files of ttt-stats are replaced. Those of other programs, and a summary of more than
/// ten times the games, are kept as `.bak` files.
#[derive(Debug)]
#[must_use]
pub struct Folder {
    path: PathBuf,
    rows: bool,
    pub(crate) chart: bool,
    pub(crate) tell: fn(Note),
}

impl Folder {
    /// The folder is created when it is needed.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), rows: true, chart: cfg!(feature = "chart"), tell: drop }
    }

    /// Whether to write statistics.txt, which takes 4 or 5 bytes a game.
    pub fn rows(self, rows: bool) -> Self {
        Self { rows, ..self }
    }

    /// Plays the experiment and writes its files.
    ///
    /// # Errors
    /// See [`FolderError`]. A folder that cannot take the files is refused before the first game.
    pub fn run(&self, experiment: &Experiment<'_>) -> Result<Results, FolderError> {
        experiment.validate()?;
        self.prepare(experiment.shard)?;
        let rows =
            (self.rows && experiment.shard.is_none()).then(|| Draft::begin(&self.file(ROWS))).transpose()?;
        let bytes =
            experiment.games * experiment.rules.board().fields().map(own_rows::row_bytes).sum::<u64>();
        if let Some(rows) = &rows {
            rows.check_room(bytes).map_err(|cause| WriteCause::NoRoom {
                bytes,
                error: FileError::writing(rows.path(), cause),
            })?;
            if bytes >= LARGE_ROWS {
                (self.tell)(Note::LargeRows { bytes });
            }
        }
        let mut writer = rows.as_ref().map(|draft| RowWriter::new(draft.file()));
        let mut written = Ok(());
        let results = experiment.play(|played| {
            // The games go on without the rows, so that their result is not lost.
            if let (Some(writer), Ok(())) = (&mut writer, &written) {
                written = writer.write(
                    played.opening,
                    played.tally.games(),
                    played.blocks.iter().map(|block| block.wins),
                );
            }
            Ok::<(), FolderError>(())
        })?;
        (written.and(writer.map_or(Ok(()), RowWriter::finish))).map_err(|cause| {
            FolderError::from(FileError::writing(&self.file(ROWS), cause)).after(&results)
        })?;
        let done = RunProgress { played: results.total_games(), planned: results.total_games() };
        self.finish(&results, rows, &|| experiment.report(&done).is_err())
            .map_err(|error| error.after(&results))?;
        Ok(results)
    }

    /// Writes the files of games that were played elsewhere.
    pub(crate) fn save(&self, results: &Results, stop: &dyn Fn() -> bool) -> Result<(), FolderError> {
        self.prepare(None)?;
        self.finish(results, None, stop)
    }

    /// The files that a run, or one of its shards, writes.
    pub(crate) fn files(&self, shard: Option<Shard>) -> Vec<PathBuf> {
        let names = [self.rows.then_some(ROWS), Some(SUMMARY), self.chart.then_some(CHART)];
        match shard {
            Some(shard) => vec![self.file(&shard.file_name())],
            None => names.into_iter().flatten().map(|name| self.file(name)).collect(),
        }
    }

    /// Without a leading `./`, since the user gets to read it.
    fn file(&self, name: &str) -> PathBuf {
        if self.path == Path::new(".") { name.into() } else { self.path.join(name) }
    }

    /// Fails now if the folder cannot take the files, rather than after a long run.
    fn prepare(&self, shard: Option<Shard>) -> Result<(), FileError> {
        storage::create_folder(&self.path)?;
        self.files(shard).iter().try_for_each(|path| Draft::begin(path).map(drop))
    }

    fn finish(
        &self,
        results: &Results,
        rows: Option<Draft>,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), FolderError> {
        let (publisher, shard) =
            (Publisher { tell: self.tell, stop }, results.share.map(|share| share.shard));
        let read_back =
            |draft: &Draft, is_right: &dyn Fn(&mut dyn Read) -> bool| -> Result<(), FolderError> {
                let right = draft.file().rewind().is_ok() && is_right(&mut draft.file());
                publisher.check()?;
                if right { Ok(()) } else { Err(WriteCause::ReadBack(draft.path().to_owned()).into()) }
            };
        let json = summary::to_json(results);
        let summary =
            Draft::holding(&self.file(&shard.map_or(SUMMARY.to_owned(), Shard::file_name)), json.as_bytes())?;
        read_back(&summary, &|file| std::io::read_to_string(file).is_ok_and(|text| text == json))?;
        // The summary goes first, so that at every moment some summary describes the rows.
        let mut drafts = vec![(Role::Summary { games: results.total_games() }, summary)];
        if let Some(mut rows) = rows {
            rows.fill(&[])?;
            read_back(&rows, &|file| own_rows::are_own_rows(file, results.tallies(), stop))?;
            drafts.push((Role::Rows, rows));
        }
        #[cfg(feature = "chart")]
        if self.chart && shard.is_none() {
            let file = super::picture::ChartFile::png(self.file(CHART));
            drafts.push(file.draft(results.analysis(), &crate::render::caption::of_games(results))?);
        }
        publisher.publish(drafts)?;
        let older = [ROWS, CHART]
            .map(|name| self.file(name))
            .into_iter()
            .filter(|path| shard.is_none() && path.exists());
        older.filter(|path| !self.files(None).contains(path)).map(Note::Stale).for_each(self.tell);
        Ok(())
    }
}
