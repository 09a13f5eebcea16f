//! The files of a run or a merge: all finished before any of them replaces an earlier one.

use std::io::Seek;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::ownership::{self, Provenance};
use super::signals::Signals;
use super::{input, output};
use crate::chart::{self, ImageFormat};
use crate::records::{ReadOptions, Source};
use crate::report::{Report, Sample};
use crate::stats::Metric;
use crate::storage::{self, Draft, FileError, Lock};
use crate::text::printable_path;

const ROWS: &str = "statistics.txt";
const SUMMARY: &str = "statistics.json";
const CHART: &str = "statistics.png";

/// Which files are wanted beside the summary.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) rows: bool,
    pub(super) chart: bool,
}

pub(super) struct Drafts<'a> {
    folder: &'a Path,
    pub(super) rows: Option<Draft>,
    summary: Draft,
    chart: Option<Draft>,
}

/// Without a leading `./`, since the user gets to read it.
pub(super) fn path_in(folder: &Path, name: &str) -> PathBuf {
    if folder == Path::new(".") { name.into() } else { folder.join(name) }
}

impl<'a> Drafts<'a> {
    /// Fails now if the folder cannot take the files, rather than after a long run.
    pub(super) fn begin(folder: &'a Path, wanted: Wanted) -> Result<Self, FileError> {
        storage::create_folder(folder)?;
        let begin = |name: &str| Draft::begin(&path_in(folder, name));
        Ok(Self {
            folder,
            rows: wanted.rows.then(|| begin(ROWS)).transpose()?,
            summary: begin(SUMMARY)?,
            chart: wanted.chart.then(|| begin(CHART)).transpose()?,
        })
    }

    /// Completes the files and puts them in place. Returns their printable names.
    pub(super) fn publish(mut self, report: &Report, signals: &Signals) -> Result<Vec<String>, Failure> {
        if let Some(rows) = &mut self.rows {
            rows.fill(&[])?;
        }
        self.summary.fill(report.to_json(None).as_bytes())?;
        let from_disk = Report::new(self.read_back(report, signals)?, report.standing.metric)?;
        if let Some(draft) = &mut self.chart {
            draft.fill(&chart::draw(&from_disk.standing, None, ImageFormat::Png)?)?;
        }

        // Keeps the files of two runs into one folder from mixing.
        let _lock = Lock::on_folder(self.folder, || signals.check().is_err());
        self.make_room(signals)?;
        let names = [self.rows.as_ref(), Some(&self.summary), self.chart.as_ref()].into_iter().flatten();
        let names: Vec<String> = names.map(|draft| printable_path(draft.path())).collect();
        // The summary goes first, so that at every moment some summary describes the rows.
        self.summary.publish()?;
        if let Some(rows) = self.rows {
            rows.publish()?;
            ownership::forget(&path_in(self.folder, ROWS));
        }
        self.chart.map(Draft::publish).transpose()?;
        Ok(names)
    }

    /// The sample as the disk has it: from the rows, unless they are absent or lack the draws.
    fn read_back(&self, report: &Report, signals: &Signals) -> Result<Sample, Failure> {
        if let Some(draft) = &self.rows {
            let options = ReadOptions { board: Some(report.sample.board), win_code: None };
            let rows = input::rows(reread(draft, signals)?, draft.path(), &options)?;
            let mut pairs = rows.counts.iter().zip(&report.sample.counts);
            if pairs.any(|(read, played)| (read.games, read.wins) != (played.games, played.wins)) {
                let name = printable_path(draft.path());
                return Err(Failure::new(format!(
                    "{name} reads back differently\n  Check the disk, or choose another."
                )));
            }
            if report.standing.metric == Metric::Wins {
                return Ok(Sample::of_rows(rows, report.sample.settings));
            }
        }
        Ok(input::summary(reread(&self.summary, signals)?, self.summary.path())?.sample)
    }

    /// Moves the files of other programs out of the way, and points out ours that will be stale.
    fn make_room(&self, signals: &Signals) -> Result<(), Failure> {
        let (rows, summary) = (path_in(self.folder, ROWS), self.summary.path());
        let provenance = Provenance { rows: &rows, summary };
        let foreign = [
            self.rows.as_ref().filter(|_| !provenance.claim_rows(signals)),
            input::load_summary(summary).is_err().then_some(&self.summary),
            self.chart.as_ref().filter(|chart| !ownership::is_our_chart(chart.path())),
        ];
        signals.check()?;
        foreign.into_iter().flatten().try_for_each(ownership::keep_foreign)?;
        if self.rows.is_none() && rows.exists() {
            provenance.vouch();
        }
        for (path, draft) in [(rows, &self.rows), (path_in(self.folder, CHART), &self.chart)] {
            if draft.is_none() && path.exists() {
                output::note(format!(
                    "{} is older than the new {SUMMARY}, and was left as it is",
                    printable_path(&path)
                ));
            }
        }
        Ok(())
    }
}

fn reread<'a>(draft: &'a Draft, signals: &'a Signals) -> Result<Source<'a>, FileError> {
    draft.file().rewind().map_err(|cause| FileError::reading(draft.path(), cause))?;
    input::decoded(signals.watch(draft.file()), draft.path())
}
