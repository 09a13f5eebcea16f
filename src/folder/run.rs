//! A run into a folder, from its start or from where it stopped.

use std::path::{Path, PathBuf};

use super::error::{FolderError, ResumeCause};
use super::journal::Journal;
use super::moves::MoveSource;
use super::note::Note;
use super::options::Folder;
use super::paths;
use super::progress_file::{self, ProgressFile};
use super::recovery::{Recovered, Recovery};
use super::run_files::{GameSources, RunFiles};
use super::same_bots;
use super::settings::{self, Given};
use super::spool::{MovesSpool, Spools, WinsSpool};
use super::stored_run::{self, StoredRun};
use crate::cancellation::Cancellation;
use crate::experiment::{Experiment, Plan, Results, Stage};
use crate::sim::Matchup;
#[cfg(feature = "cli")]
use crate::sim::Shard;
use crate::storage::{self, FileError};

/// A run whose files are in place.
pub(crate) struct FinishedRun {
    pub(crate) results: Results,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the program lists them")
    )]
    pub(crate) files: Vec<PathBuf>,
}

impl Folder {
    /// Plays the experiment and writes its files. After two seconds it keeps its progress in
    /// statistics.progress, until the files are in place.
    ///
    /// # Errors
    /// See [`FolderError`]. A folder that cannot take the files is refused before the first game.
    pub fn run(&self, experiment: &Experiment<'_>) -> Result<Results, FolderError> {
        Ok(self.run_afresh(experiment)?.results)
    }

    /// Goes on with the run in this folder, or starts afresh if there is none. A finished run is
    /// taken further by more games, or until decided. The seed, the games and the metric come from
    /// the folder unless the experiment has its own, and a run that had no rows gets none.
    ///
    /// A bot of your own must be the same, which is best told by its [`identity`](crate::Bot::identity).
    ///
    /// # Errors
    /// Those of [`run`](Self::run), and [`FolderError::Resume`].
    pub fn resume(&self, experiment: &Experiment<'_>) -> Result<Results, FolderError> {
        Ok(self.run_onward(experiment)?.results)
    }

    /// Plays the experiment from its first game, whatever the folder holds.
    pub(crate) fn run_afresh(
        &self,
        experiment: &Experiment<'_>,
    ) -> Result<FinishedRun, FolderError> {
        let progress_path = self.paths.progress(experiment.wishes.goal.shard);
        self.begin(experiment, ProgressFile::unclaimed(progress_path))
    }

    /// Goes on with the run that the folder holds, or begins one if it holds none.
    pub(crate) fn run_onward(
        &self,
        experiment: &Experiment<'_>,
    ) -> Result<FinishedRun, FolderError> {
        experiment.validate()?;
        let wishes = experiment.wishes;
        // The lock comes before the reading, so that what is read stays true.
        storage::create_folder(&self.paths.folder)?;
        let progress_path = self.paths.progress(wishes.goal.shard);
        let lock = progress_file::lock(&progress_path)
            .map_err(|_| ResumeCause::InUse.at(&progress_path))?;
        let Some(mut stored) = stored_run::find(&self.paths, wishes.goal.shard)? else {
            (self.notify)(Note::NothingToResume);
            return self.begin(experiment, ProgressFile::locked(progress_path, lock, None));
        };
        let stored_seed = stored.checkpoint.plan.stage.results.setup.seed;
        let given = Given {
            setup: experiment.setup(wishes.seed.unwrap_or(stored_seed)),
            metric: wishes.metric,
            goal: wishes.goal,
            outputs: self.outputs.clone(),
        };
        let plan = settings::merge(&stored.checkpoint.plan, &given)
            .map_err(|conflict| ResumeCause::Conflict(Box::new(conflict)).at(&stored.path))?;
        let progress_file = ProgressFile::locked(progress_path, lock, stored.content.take());
        self.go_on(experiment, plan, &stored, progress_file)
    }

    /// Plays a new run, which begins with empty spools.
    fn begin(
        &self,
        experiment: &Experiment<'_>,
        progress_file: ProgressFile,
    ) -> Result<FinishedRun, FolderError> {
        let plan = self.plan_from(experiment.start()?);
        let matchup = experiment.matchup(plan.stage.results.setup)?;
        if progress_file.path().exists() {
            (self.notify)(Note::Unfinished(progress_file.path().to_owned()));
        }
        self.files(&plan).prepare()?;
        let spools = create_spools(progress_file.path(), &plan, &matchup)?;
        self.play(experiment, &plan, &matchup, progress_file, spools)
    }

    /// Takes over the games of the `stored` run, and plays the rest of `plan`.
    fn go_on(
        &self,
        experiment: &Experiment<'_>,
        plan: Plan,
        stored: &StoredRun,
        progress_file: ProgressFile,
    ) -> Result<FinishedRun, FolderError> {
        let matchup = experiment.matchup(plan.stage.results.setup)?;
        self.files(&plan).prepare()?;
        let empty_spools = create_spools(progress_file.path(), &plan, &matchup)?;
        let cancellation = &experiment.cancellation_after(&plan.stage.results);
        let recovery = Recovery {
            folder: self,
            stored,
            progress: progress_file.path(),
            cancellation,
        };
        let Recovered {
            plan,
            spools,
            known_games,
        } = recovery.recover(plan, empty_spools)?;
        if let Some(wins) = &spools.wins
            && !same_bots::play_the_stored_games(&matchup, &plan.stage.results, wins, cancellation)?
        {
            return Err(ResumeCause::OtherGames.at(&stored.path));
        }
        (self.notify)(Note::Resuming {
            games: plan.stage.results.counts.total_games() + known_games.len() as u64,
        });
        let matchup = matchup.with_known_games(known_games);
        self.play(experiment, &plan, &matchup, progress_file, spools)
    }

    /// Writes the files of games that were played elsewhere, and returns their paths.
    #[cfg(feature = "cli")]
    pub(crate) fn save(
        &self,
        results: &Results,
        cancellation: &Cancellation<'_>,
    ) -> Result<Vec<PathBuf>, FolderError> {
        let plan = self.plan_from(Stage::finished(results.clone()));
        let files = self.files(&plan);
        files.prepare()?;
        files.write(results, &GameSources::default(), cancellation)?;
        Ok(files.paths())
    }

    /// How far the run or shard in this folder has come, for a caller that takes its defaults from it.
    #[cfg(feature = "cli")]
    pub(crate) fn stored_stage(&self, shard: Option<Shard>) -> Result<Option<Stage>, FolderError> {
        let stored = stored_run::find(&self.paths, shard)?;
        Ok(stored.map(|stored| stored.checkpoint.plan.stage))
    }

    /// The shard to go on with for a user who names none, if it is a shard that is unfinished.
    #[cfg(feature = "cli")]
    pub(crate) fn implied_shard(&self) -> Result<Option<Shard>, FolderError> {
        stored_run::implied_shard(&self.paths)
    }

    fn plan_from(&self, stage: Stage) -> Plan {
        Plan {
            stage,
            outputs: self.outputs.clone(),
            continues: None,
        }
    }

    fn files<'a>(&'a self, plan: &'a Plan) -> RunFiles<'a> {
        RunFiles { folder: self, plan }
    }

    /// Plays the plan to its end with a journal, which is kept unless the files get into place.
    fn play(
        &self,
        experiment: &Experiment<'_>,
        plan: &Plan,
        matchup: &Matchup<'_>,
        progress_file: ProgressFile,
        spools: Spools,
    ) -> Result<FinishedRun, FolderError> {
        let files = self.files(plan);
        // A run until decided does not know yet how many rows it will have.
        let known_length = plan.stage.goal.fixed_games();
        files.check_room_for_rows(|_| known_length.unwrap_or(0))?;

        let mut journal = Journal::open(self, plan, progress_file, spools);
        let played = experiment.play(&plan.stage, matchup, |round, played| {
            journal.append(round, &played)
        });
        let results = match played {
            Ok(results) => results,
            Err(error) => {
                journal.suspend();
                return Err(error.into());
            }
        };

        let cancellation = experiment.cancellation_after(&results);
        if let Err(error) = write_files(&files, &results, matchup, &mut journal, &cancellation) {
            journal.suspend();
            return Err(error.with_results(results));
        }
        journal.finish();
        Ok(FinishedRun {
            results,
            files: files.paths(),
        })
    }
}

/// Empty spools for the run of `plan`, named after its `progress` file.
fn create_spools(progress: &Path, plan: &Plan, matchup: &Matchup<'_>) -> Result<Spools, FileError> {
    let mut spools = Spools::with_fresh_number();
    if plan.writes_rows() {
        let path = paths::wins_spool(progress, spools.number);
        spools.wins = Some(WinsSpool::create(&path, plan.stage.question().fields())?);
    }
    if matchup.is_slow {
        let path = paths::moves_spool(progress, spools.number);
        spools.moves = Some(MovesSpool::create(&path, &plan.stage)?);
    }
    Ok(spools)
}

/// Writes the files of a run whose games have all been played.
fn write_files(
    files: &RunFiles<'_>,
    results: &Results,
    matchup: &Matchup<'_>,
    journal: &mut Journal<'_>,
    cancellation: &Cancellation<'_>,
) -> Result<(), FolderError> {
    let spools = journal.complete()?;
    if files.plan.stage.goal.fixed_games().is_none() {
        files.check_room_for_rows(|field| results.tallies()[field].games())?;
    }
    let games = GameSources {
        wins: spools.wins.as_ref(),
        moves: Some(MoveSource {
            matchup,
            spool: spools.moves.as_ref(),
        }),
    };
    files.write(results, &games, cancellation)
}
