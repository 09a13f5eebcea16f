//! A run into a folder, from its start or from where it stopped.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use super::error::{FolderError, ResumeCause};
use super::files::Folder;
use super::keeper::{Keeper, records_path, spool_path};
use super::moves;
use super::note::Note;
use super::ownership::Role;
use super::resume::Earlier;
use super::spool::Spool;
use crate::cancellation::Cancellation;
use crate::experiment::{Experiment, Results, RunProgress, Stage};
use crate::formats::progress::Checkpoint;

impl Folder {
    /// Plays the experiment and writes its files. After two seconds it keeps its progress in
    /// statistics.progress, until the files are in place.
    ///
    /// # Errors
    /// See [`FolderError`]. A folder that cannot take the files is refused before the first game.
    pub fn run(&self, experiment: &Experiment<'_>) -> Result<Results, FolderError> {
        Ok(self.go_on(experiment, None)?.0)
    }

    /// Goes on with the run in this folder, or starts afresh if there is none. A finished run is
    /// taken further by more games, or until decided. The seed, the games and the metric come from
    /// the folder unless the experiment has its own, and a run that had no rows gets none.
    ///
    /// # Errors
    /// Those of [`run`](Self::run), and [`FolderError::Resume`].
    pub fn resume(&self, experiment: &Experiment<'_>) -> Result<Results, FolderError> {
        Ok(self.go_on(experiment, self.earlier(None, false)?)?.0)
    }

    /// Also returns the files that were written.
    pub(crate) fn go_on(
        &self,
        experiment: &Experiment<'_>,
        earlier: Option<Earlier>,
    ) -> Result<(Results, Vec<PathBuf>), FolderError> {
        let mut stage = experiment.start()?;
        if let Some(earlier) = &earlier {
            let onward = experiment.onward(&stage, &earlier.checkpoint.stage);
            stage = onward.map_err(|conflict| ResumeCause::Conflict(conflict).at(&earlier.path))?;
            (self.tell)(Note::Resuming {
                games: stage.results.total_games(),
            });
        }
        let extends = earlier.is_some();
        let (folder, mut keeper) = self.set_up(experiment, &stage, earlier)?;
        let ended = experiment
            .play(&stage, |played| keeper.add(played))
            .map_err(FolderError::from)
            .and_then(|results| {
                keeper.catch_up();
                let cancellation = Cancellation::when(|| is_stopped(experiment, &results));
                let write = || {
                    if stage.goal.tolerance.is_some() && folder.rows {
                        folder.check_room(results.setup.board, results.games_per_field().1)?;
                    }
                    let moves = folder.moves.as_ref().map(|path| {
                        moves::draft(
                            path,
                            experiment,
                            &results,
                            keeper.records.as_ref(),
                            &cancellation,
                        )
                    });
                    let role = if self.moves.is_some() {
                        Role::Named
                    } else {
                        Role::Stored
                    };
                    folder.finish(
                        &results,
                        extends,
                        keeper.spool(),
                        moves.transpose()?.map(|draft| (role, draft)),
                        &cancellation,
                    )
                };
                write().map_err(|error| error.after(&results))?;
                drop(cancellation);
                Ok((results, folder.files(stage.goal.shard)))
            });
        match ended {
            Ok(_) => keeper.remove(),
            Err(_) => keeper.suspend(),
        }
        ended
    }

    /// Takes over the `stored` chart unless another was asked for, and returns what to store.
    #[cfg(feature = "chart")]
    fn settle_chart(&mut self, stored: Option<&serde_json::Value>) -> Option<serde_json::Value> {
        self.chart_file = self.chart_file.or_stored(stored);
        self.chart_file.to_stored()
    }

    #[cfg(not(feature = "chart"))]
    fn settle_chart(&mut self, stored: Option<&serde_json::Value>) -> Option<serde_json::Value> {
        stored.cloned()
    }

    /// This folder with the files that the run will have, and the keeper of its games.
    fn set_up(
        &self,
        experiment: &Experiment<'_>,
        stage: &Stage,
        earlier: Option<Earlier>,
    ) -> Result<(Self, Keeper<'_>), FolderError> {
        let (goal, board) = (stage.goal, stage.results.setup.board);
        let (path, kept) = (
            self.progress(goal.shard),
            earlier.as_ref().map(|earlier| &earlier.checkpoint),
        );
        if earlier.is_none() && path.exists() {
            (self.tell)(Note::Unfinished(path.clone()));
        }
        let chart = self.chart && kept.is_none_or(|kept| kept.chart);
        let mut folder = Self {
            chart,
            rows: false,
            ..self.clone()
        };
        let chart_options = folder.settle_chart(kept.and_then(|kept| kept.chart_options.as_ref()));
        folder.moves = folder.moves.or_else(|| Some(kept?.moves.as_ref()?.into()));
        if let Some(earlier) = earlier
            .as_ref()
            .filter(|earlier| earlier.checkpoint.records.is_none())
            && folder.moves.is_some()
            && stage.results.setup.has_engine()
        {
            return Err(ResumeCause::NoMoves.at(&earlier.path));
        }
        folder.prepare(goal.shard)?;
        // Runs into one folder must not share a spool.
        let kept_number = kept.and_then(|kept| kept.spool);
        let number = kept_number.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
        let spool = match &earlier {
            _ if !self.rows || goal.shard.is_some() => None,
            Some(earlier) => self.spool_of(
                earlier,
                &spool_path(&path, number),
                &Cancellation::when(|| is_stopped(experiment, &stage.results)),
            )?,
            None => Some(Spool::begin(&spool_path(&path, number), board)?),
        };
        folder.rows = spool.is_some();
        if folder.rows {
            folder.check_room(
                board,
                if goal.tolerance.is_some() {
                    0
                } else {
                    goal.max_games()
                },
            )?;
        }
        let is_slow = experiment
            .matchup(stage.results.setup)
            .is_ok_and(|matchup| matchup.is_slow);
        let records_number = kept
            .and_then(|kept| kept.records)
            .or(is_slow.then_some(number));
        let records = records_number
            .map(|number| records_path(&path, number))
            .map(|path| Spool::open(&path, board).or_else(|_| Spool::begin(&path, board)));
        let moves = folder.moves.as_ref().and_then(|path| {
            std::path::absolute(path)
                .ok()?
                .into_os_string()
                .into_string()
                .ok()
        });
        let checkpoint = Checkpoint {
            stage: stage.clone(),
            spool: folder.rows.then_some(number),
            records: records_number,
            moves,
            chart,
            chart_options,
        };
        let mut keeper = Keeper::new(
            path,
            checkpoint,
            spool,
            earlier.and_then(|earlier| earlier.text),
            &*self.tell,
        );
        keeper.records = records.transpose()?;
        keeper.spool_number = kept_number.or(keeper.spool_number);
        Ok((folder, keeper))
    }
}

/// Asks the experiment's callback during long work other than playing.
fn is_stopped(experiment: &Experiment<'_>, results: &Results) -> bool {
    let games = results.total_games();
    experiment
        .report(&RunProgress {
            played: games,
            planned: games,
            in_the_race: Vec::new(),
        })
        .is_err()
}
