//! Setting up an experiment, and playing its games.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::goal::{Conflict, Goal, Stage};
use super::results::{Race, Results, Share};
use super::setup::{BotName, Setting, Setup};
use crate::analysis::{Metric, Stop, Tolerance, next_look};
use crate::bots::{Bot, BotError, Master};
use crate::cancellation::Cancellation;
use crate::rules::{FieldSet, PerPlayer, Rules};
use crate::sim::{Contestant, MAX_GAMES, Matchup, PlayError, Played, Seed, Tally, Workers};

type Observer<'a> = Box<dyn FnMut(&RunProgress) -> ControlFlow<()> + Send + 'a>;

/// Two bots that play each other from every opening field. X's first move is the opening, and the
/// bots make all others.
///
/// ```
/// use ttt_stats::{Easy, Experiment, Hard, Rules};
///
/// let results = Experiment::new(Rules::default(), &Hard, &Easy).games(100_000).seed(42).run()?;
/// let best: Vec<usize> = results.best().iter().map(|field| field.index()).collect();
/// assert_eq!(best, [4]);
/// # Ok::<(), ttt_stats::RunError>(())
/// ```
#[must_use]
pub struct Experiment<'a> {
    pub(crate) rules: Rules,
    pub(crate) players: PerPlayer<Contestant<'a>>,
    pub(crate) goal: Goal,
    pub(crate) seed: Option<Seed>,
    pub(crate) threads: Option<usize>,
    pub(crate) metric: Option<Metric>,
    observer: Mutex<Observer<'a>>,
}

/// How far a run has come, in games over all fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunProgress {
    /// The games that are finished.
    pub played: u64,
    /// The games that it has set out to play so far.
    pub planned: u64,
    /// In a run until decided, the fields of each class that the last look did not rule out.
    pub in_the_race: Vec<FieldSet>,
}

/// Why a run has no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A bot cannot play.
    #[error(transparent)]
    Bot(#[from] BotError),
    /// The games per field are not from 1 to 10^15.
    #[error("{0} games per field are not from 1 to {MAX_GAMES:e}")]
    Games(u64),
    /// The tolerance is not from 0 to 100.
    #[error("the tolerance {0} is not from 0 to 100 percentage points")]
    Tolerance(f64),
    /// The system refused the threads that were asked for.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// No seed was given, and the system has no random numbers.
    #[error("{0}")]
    NoSeed(String),
    /// The callback for progress asked for it.
    #[error("the run was stopped")]
    Stopped,
    /// Only the command line has engines.
    #[doc(hidden)]
    #[error("{0}")]
    Engine(String),
}

impl From<PlayError> for RunError {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Bot(error) => Self::Bot(error),
            PlayError::Engine(message) => Self::Engine(message),
            PlayError::Stopped => Self::Stopped,
        }
    }
}

impl<'a> Experiment<'a> {
    /// 100 games per field with a fresh seed, on all cores, judged by X's wins.
    pub fn new(rules: Rules, x: &'a dyn Bot, o: &'a dyn Bot) -> Self {
        Self {
            rules,
            players: PerPlayer { x, o }.map(Contestant::Bot),
            goal: Goal::default(),
            seed: None,
            threads: None,
            metric: None,
            observer: Mutex::new(Box::new(|_| ControlFlow::Continue(()))),
        }
    }

    /// Games per opening field.
    pub fn games(self, games: u64) -> Self {
        Self {
            goal: Goal {
                games: Some(games),
                ..self.goal
            },
            ..self
        }
    }

    /// Plays on until one class of mirror fields is ahead of all others, or until none can be
    /// better than the leader by more than `tolerance` percentage points. That claim is wrong in at
    /// most 5% of runs. [`games`](Self::games), if given, is then the most to play.
    ///
    /// With a bot of your own, each field races by itself.
    pub fn until_decided(self, tolerance: f64) -> Self {
        Self {
            goal: Goal {
                tolerance: Some(Tolerance(tolerance)),
                ..self.goal
            },
            ..self
        }
    }

    /// A seed gives the same games on every machine, at any thread count, and in `ttt-stats run`.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(Seed(seed)),
            ..self
        }
    }

    /// Threads to play on; a number outside 1 to 1,024 counts as the nearest within.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// What makes an opening good.
    pub fn metric(self, metric: Metric) -> Self {
        Self {
            metric: Some(metric),
            ..self
        }
    }

    /// Is called often while the run lasts, from any of its threads. `Break` stops the run.
    pub fn on_progress(
        self,
        observer: impl FnMut(&RunProgress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        Self {
            observer: Mutex::new(Box::new(observer)),
            ..self
        }
    }

    /// Plays the games. [`Folder::run`](crate::Folder::run) also writes the files.
    ///
    /// # Errors
    /// See [`RunError`].
    pub fn run(&self) -> Result<Results, RunError> {
        self.play(&self.start()?, |_| {})
    }

    /// The stage before the first game. Refuses what is known not to work.
    pub(crate) fn start(&self) -> Result<Stage, RunError> {
        let seed =
            Seed::or_fresh(self.seed).map_err(|error| RunError::NoSeed(error.to_string()))?;
        Matchup::new(self.rules, self.players, seed)?;
        let (board, bots) = (
            self.rules.board(),
            self.players.map(|player| Some(BotName::of(player))),
        );
        let mut setup = Setup {
            board,
            rules: Some(self.rules),
            bots,
            seed: Some(seed),
            revision: None,
        };
        setup.revision = setup.has_master().then_some(Master::REVISION);
        let results = Results::new(
            setup,
            vec![Tally::default(); board.field_count()],
            self.metric.unwrap_or_default(),
        );
        match self.goal {
            Goal {
                games: Some(games), ..
            } if !(1..=MAX_GAMES).contains(&games) => Err(RunError::Games(games)),
            Goal {
                tolerance: Some(tolerance),
                ..
            } if !tolerance.is_valid() => Err(RunError::Tolerance(tolerance.0)),
            goal => Ok(Stage {
                results,
                goal,
                is_finished: false,
            }),
        }
    }

    /// The stage from which this experiment goes on with an `earlier` one, which fills in what was
    /// not given. `start` is what [`Self::start`] gave.
    pub(crate) fn onward(&self, start: &Stage, earlier: &Stage) -> Result<Stage, Conflict> {
        let kept = &earlier.results;
        let own = Setup {
            seed: self.seed.or(kept.setup.seed),
            ..start.results.setup
        };
        let metrics = [kept.metric(), self.metric.unwrap_or(kept.metric())].map(Setting::Metric);
        let mut pairs = kept
            .setup
            .settings()
            .zip(own.settings())
            .chain([metrics.into()]);
        match pairs.find(|(kept, given)| kept != given) {
            Some((kept, given)) => Err(Conflict { kept, given }),
            None => Ok(Stage {
                results: kept.clone(),
                goal: earlier.onward(self.goal)?,
                is_finished: false,
            }),
        }
    }

    /// Plays from a stage to its goal. `receive` gets each field's games in their order.
    pub(crate) fn play(
        &self,
        stage: &Stage,
        receive: impl FnMut(&Played) + Send,
    ) -> Result<Results, RunError> {
        let matchup = self.matchup(stage.results.setup)?;
        let results = self.play_rounds(stage, &matchup, receive);
        matchup.dismiss(results.is_err());
        results
    }

    pub(crate) fn matchup(&self, setup: Setup) -> Result<Matchup<'a>, BotError> {
        Matchup::new(
            self.rules,
            self.players,
            setup.seed.expect("a stage has its seed"),
        )
    }

    fn play_rounds(
        &self,
        stage: &Stage,
        matchup: &Matchup<'_>,
        mut receive: impl FnMut(&Played) + Send,
    ) -> Result<Results, RunError> {
        let (goal, setup) = (stage.goal, stage.results.setup);
        let workers = self
            .threads
            .map_or_else(|| Ok(Workers::per_core()), Workers::new);
        let workers = workers.map_err(|error| RunError::Threads(error.to_string()))?;
        let mut tallies = stage.results.tallies().to_vec();
        let mut progress = RunProgress {
            played: stage.results.total_games(),
            planned: 0,
            in_the_race: Vec::new(),
        };
        let mut look = match (goal.tolerance, stage.results.games_per_field()) {
            (None, _) => goal.max_games(),
            (Some(_), (fewest @ 1.., most)) if fewest == most => most,
            (Some(_), (_, most)) => next_look(most).min(goal.max_games()),
        };
        loop {
            let mut games: Vec<Range<u64>> = goal.share_of(setup.board, look);
            progress.planned = games.iter().map(|games| games.end - games.start).sum();
            games
                .iter_mut()
                .zip(&tallies)
                .for_each(|(games, tally)| games.start += tally.games());
            let (latest, is_stopped) = (Mutex::new(&mut progress), AtomicBool::new(false));
            let stop = || {
                latest.lock().is_ok_and(|progress| {
                    is_stopped.load(Relaxed)
                        || self
                            .report(&progress)
                            .inspect_err(|_| is_stopped.store(true, Relaxed))
                            .is_err()
                })
            };
            workers.play(matchup, &games, &Cancellation::when(stop), |played| {
                tallies[played.opening.index()] += played.tally;
                latest
                    .lock()
                    .into_iter()
                    .for_each(|mut progress| progress.played += played.tally.games());
                receive(&played);
            })?;
            let mut results = Results::new(setup, tallies.clone(), stage.results.metric());
            results.share = goal.shard.map(|shard| Share { shard, games: look });
            results.race = goal.tolerance.map(|tolerance| Race {
                tolerance,
                by_this_metric: true,
            });
            if look == goal.max_games() || results.stop() != Some(Stop::Limit) {
                return Ok(results);
            }
            progress
                .in_the_race
                .clone_from(&results.analysis().in_the_race);
            look = next_look(look + 1).min(goal.max_games());
        }
    }

    pub(crate) fn report(&self, progress: &RunProgress) -> Result<(), RunError> {
        match self.observer.lock().map(|mut observer| observer(progress)) {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(())) | Err(_) => Err(RunError::Stopped),
        }
    }
}
