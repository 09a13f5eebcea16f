//! Setting up an experiment, and playing its games.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::results::{Results, Share};
use super::setup::{BotName, Setup};
use crate::analysis::Metric;
use crate::bots::{Bot, BotError};
use crate::rules::{PerPlayer, Rules};
use crate::sim::{MOST_GAMES, Matchup, Played, Seed, Shard, Tally, Workers};

pub(crate) const USUAL_GAMES: u64 = 100;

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
    bots: PerPlayer<&'a dyn Bot>,
    pub(crate) games: u64,
    pub(crate) seed: Option<Seed>,
    pub(crate) threads: Option<usize>,
    metric: Metric,
    pub(crate) shard: Option<Shard>,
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
}

/// Why a run has no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A bot cannot play.
    #[error(transparent)]
    Bot(#[from] BotError),
    /// The games per field are not from 1 to 10^15.
    #[error("{0} games per field are not from 1 to {MOST_GAMES:e}")]
    Games(u64),
    /// The system refused the threads that were asked for.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// No seed was given, and the system has no random numbers.
    #[error("{0}")]
    NoSeed(String),
    /// The callback for progress asked for it.
    #[error("the run was stopped")]
    Stopped,
}

impl<'a> Experiment<'a> {
    /// 100 games per field with a fresh seed, on all cores, judged by X's wins.
    pub fn new(rules: Rules, x: &'a dyn Bot, o: &'a dyn Bot) -> Self {
        Self {
            rules,
            bots: PerPlayer { x, o },
            games: USUAL_GAMES,
            seed: None,
            threads: None,
            metric: Metric::default(),
            shard: None,
            observer: Mutex::new(Box::new(|_| ControlFlow::Continue(()))),
        }
    }

    /// Games per opening field.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// A seed gives the same games on every machine, at any thread count, and in `ttt-stats run`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(Seed(seed)), ..self }
    }

    /// Threads to play on; a number outside 1 to 1,024 counts as the nearest within.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// What makes an opening good.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Is called often while the run lasts, from any of its threads. `Break` stops the run.
    pub fn on_progress(self, observer: impl FnMut(&RunProgress) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { observer: Mutex::new(Box::new(observer)), ..self }
    }

    /// Plays the games. [`Folder::run`](crate::Folder::run) also writes the files.
    ///
    /// # Errors
    /// See [`RunError`].
    pub fn run(&self) -> Result<Results, RunError> {
        self.play(|_| Ok(()))
    }

    /// Refuses what is known not to work before anything is played or written.
    pub(crate) fn validate(&self) -> Result<(), RunError> {
        Matchup::new(self.rules, self.bots, Seed(0))?;
        if (1..=MOST_GAMES).contains(&self.games) { Ok(()) } else { Err(RunError::Games(self.games)) }
    }

    /// Plays the games, and shows them to `receive` in the order of the rows.
    pub(crate) fn play<E: From<RunError> + From<BotError> + Send>(
        &self,
        mut receive: impl FnMut(&Played) -> Result<(), E> + Send,
    ) -> Result<Results, E> {
        self.validate()?;
        let seed = Seed::or_fresh(self.seed).map_err(|error| RunError::NoSeed(error.to_string()))?;
        let workers = self.threads.map_or_else(|| Ok(Workers::per_core()), Workers::new);
        let workers = workers.map_err(|error| RunError::Threads(error.to_string()))?;
        let board = self.rules.board();
        let games: Vec<Range<u64>> = self.shard.unwrap_or(Shard::WHOLE).games(board, self.games);
        let mut tallies = vec![Tally::default(); board.field_count()];
        let mut progress =
            RunProgress { played: 0, planned: games.iter().map(|games| games.end - games.start).sum() };
        workers.play(&Matchup::new(self.rules, self.bots, seed)?, &games, |played| -> Result<(), E> {
            tallies[played.opening.index()] += played.tally;
            progress.played += played.tally.games();
            receive(&played)?;
            Ok(self.report(&progress)?)
        })?;
        let bots = self.bots.map(|bot| Some(BotName::of(bot)));
        let mut results = Results::new(
            Setup { board, rules: Some(self.rules), bots, seed: Some(seed) },
            tallies,
            self.metric,
        );
        results.share = self.shard.map(|shard| Share { shard, games: self.games });
        Ok(results)
    }

    pub(crate) fn report(&self, progress: &RunProgress) -> Result<(), RunError> {
        match self.observer.lock().map(|mut observer| observer(progress)) {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(())) | Err(_) => Err(RunError::Stopped),
        }
    }
}
