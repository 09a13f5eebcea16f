//! The main job, shared by `run` and the menu: play, write, read back, draw.

use std::num::NonZero;
use std::path::Path;

use super::args::Format;
use super::failure::Failure;
use super::progress::Progress;
use super::publish::{Drafts, Wanted, path_in};
use super::signals::Signals;
use super::{output, present};
use crate::bot::Pairing;
use crate::records::{self, RowWriter};
use crate::report::{Report, Sample, Settings, Share};
use crate::rules::Rules;
use crate::sim::{self, Engine, MOST_THREADS, Plan, RunError, Shard, Workers};
use crate::stats::Metric;
use crate::storage::{self, Draft, FileError};
use crate::stream::Seed;
use crate::text::{counted, printable_path};

pub(super) const USUAL_GAMES: u64 = 100;
const GIGABYTE: f64 = 1e9;

pub(super) struct Job<'a> {
    pub(super) settings: Settings,
    pub(super) games: u64,
    pub(super) metric: Metric,
    pub(super) format: Format,
    pub(super) threads: Option<usize>,
    pub(super) folder: &'a Path,
    pub(super) wanted: Wanted,
}

impl<'a> Job<'a> {
    /// What `run` does without flags.
    pub(super) fn classic(seed: Seed, folder: &'a Path) -> Self {
        Self {
            settings: Settings { rules: Rules::default(), pairing: Pairing::HARD, seed },
            games: USUAL_GAMES,
            metric: Metric::Wins,
            format: Format::Table,
            threads: None,
            folder,
            wanted: Wanted { rows: true, chart: true },
        }
    }

    /// Returns the text to print.
    pub(super) fn run(&self, signals: &Signals) -> Result<String, Failure> {
        let engine = Engine::new(self.settings.rules, self.settings.pairing)?;
        signals.guard(|| {
            let drafts = Drafts::begin(self.folder, self.wanted)?;
            self.announce_large_rows();
            let report = self.play(&engine, Shard::WHOLE, drafts.rows.as_ref(), signals)?;
            let files = drafts.publish(&report, signals)?;
            Ok(present::sampled(&report, &files, self.format))
        })
    }

    /// Returns the text to print. A share has no verdict, since it lacks whole fields.
    pub(super) fn run_shard(&self, shard: Shard, signals: &Signals) -> Result<String, Failure> {
        let engine = Engine::new(self.settings.rules, self.settings.pairing)?;
        signals.guard(|| {
            storage::create_folder(self.folder)?;
            let mut draft = Draft::begin(&path_in(self.folder, &shard.file_name()))?;
            let report = self.play(&engine, shard, None, signals)?;
            let json = report.to_json(Some(Share { shard, games: self.games }));
            draft.fill(json.as_bytes())?;
            let name = printable_path(draft.path());
            draft.publish()?;
            let games = counted(report.sample.pooled(report.sample.board.all()).games, "game");
            Ok(match self.format {
                Format::Json => json,
                Format::Csv => records::to_csv(&report.csv_rows()),
                Format::Table | Format::Markdown => {
                    format!("Shard {shard} of seed {}: {games}. Wrote {name}.\n", self.settings.seed.0)
                }
            })
        })
    }

    fn announce_large_rows(&self) {
        let bytes_per_round: u64 = self.settings.rules.board().fields().map(records::row_bytes).sum();
        let gigabytes = bytes_per_round as f64 * self.games as f64 / GIGABYTE;
        if self.wanted.rows && gigabytes >= 1.0 {
            output::note(format!(
                "the rows will take {gigabytes:.1} GB; pass --no-rows to keep only the summary and chart"
            ));
        }
    }

    fn play(
        &self,
        engine: &Engine<'_>,
        shard: Shard,
        rows: Option<&Draft>,
        signals: &Signals,
    ) -> Result<Report, Failure> {
        let (board, plan) =
            (self.settings.rules.board(), Plan { seed: self.settings.seed, games: self.games, shard });
        let mut progress = Progress::new(board.fields().map(|field| plan.share(board, field)).sum());
        let mut rows = rows.map(|draft| (RowWriter::new(draft.file()), draft.path()));
        let tallies = sim::run(engine, plan, &self.workers()?, |played| {
            if let Some((writer, path)) = &mut rows {
                let wins = played.blocks.iter().map(|block| block.wins);
                writer
                    .write(played.opening, played.tally.games(), wins)
                    .map_err(|cause| FileError::writing(path, cause))?;
            }
            progress.advance(played.tally.games());
            signals.check()
        });
        let tallies = tallies.map_err(|error| match error {
            RunError::Bot(error) => error.into(),
            RunError::Receiver(failure) => failure,
        })?;
        if let Some((writer, path)) = rows {
            writer.finish().map_err(|cause| FileError::writing(path, cause))?;
        }
        Ok(Report::new(Sample::of_run(self.settings, &tallies), self.metric)?)
    }

    fn workers(&self) -> Result<Workers, Failure> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        Workers::new(self.threads.unwrap_or_else(cores)).map_err(|error| {
            Failure::new(format!("cannot start the threads: {error}\n  Pass a smaller --threads."))
        })
    }
}
