//! Setting up an experiment, and playing its games.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use super::counts::{CountedGames, Judging};
use super::plan::{Goal, Stage};
use super::results::{Results, Share};
use super::round::{Round, warm_up_games};
use super::setup::{BotName, Setup};
use crate::analysis::{Metric, Race, Stop, Tolerance};
use crate::bots::{Bot, BotError};
use crate::cancellation::{Cancellation, Cancelled};
use crate::rules::{FieldSet, PerPlayer, Question, Rules};
use crate::sim::{Contestant, MAX_GAMES, Matchup, PlayError, Played, Seed, Tally, Workers};

type Observer<'a> = Box<dyn FnMut(&RunProgress) -> ControlFlow<()> + Send + 'a>;

/// Two bots that play each other from every start field. The first move takes that field, and the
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
    pub(crate) question: Question,
    pub(crate) players: PerPlayer<Contestant<'a>>,
    pub(crate) wishes: Wishes,
    observer: Mutex<Observer<'a>>,
}

/// The settings that an experiment may leave open. A resumed run then has those of its folder, and
/// any other the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wishes {
    pub(crate) goal: Goal,
    pub(crate) seed: Option<Seed>,
    pub(crate) threads: Option<usize>,
    pub(crate) metric: Option<Metric>,
}

impl fmt::Debug for Experiment<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Experiment")
            .field("question", &self.question)
            .field("players", &self.players.map(BotName::of))
            .field("wishes", &self.wishes)
            .finish_non_exhaustive()
    }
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
            PlayError::Engine(failure) => Self::Engine(failure.to_string()),
            PlayError::Cancelled => Self::Stopped,
        }
    }
}

impl From<Cancelled> for RunError {
    fn from(_: Cancelled) -> Self {
        Self::Stopped
    }
}

impl<'a> Experiment<'a> {
    /// 100 games from each field of the empty board with a fresh seed, on all cores, judged by X's
    /// wins.
    pub fn new(rules: Rules, x: &'a dyn Bot, o: &'a dyn Bot) -> Self {
        Self::of(rules.into(), x, o)
    }

    /// The same for any position and start fields, judged by the wins of the player to move.
    pub fn of(question: Question, x: &'a dyn Bot, o: &'a dyn Bot) -> Self {
        let players = PerPlayer { x, o }.map(Contestant::Bot);
        Self::between(question, players, Wishes::default())
    }

    pub(crate) fn between(
        question: Question,
        players: PerPlayer<Contestant<'a>>,
        wishes: Wishes,
    ) -> Self {
        Self {
            question,
            players,
            wishes,
            observer: Mutex::new(Box::new(|_| ControlFlow::Continue(()))),
        }
    }

    /// Games per opening field.
    pub fn games(mut self, games: u64) -> Self {
        self.wishes.goal.games = Some(games);
        self
    }

    /// Plays on until one class of mirror fields is ahead of all others, or until none can be
    /// better than the leader by more than `tolerance` percentage points. That claim is wrong in at
    /// most 5% of runs. [`games`](Self::games), if given, is then the most to play.
    ///
    /// A class that is ruled out plays no more, so fields may end with unequal games. Each first gets
    /// at least 4,096, except with the master bot beyond 16 fields. With a bot of your own, each
    /// field races by itself.
    pub fn until_decided(mut self, tolerance: f64) -> Self {
        self.wishes.goal.tolerance = Some(Tolerance(tolerance));
        self
    }

    /// A seed gives the same games on every machine, at any thread count, and in `ttt-stats run`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.wishes.seed = Some(Seed(seed));
        self
    }

    /// Threads to play on; a number outside 1 to 1,024 counts as the nearest within.
    pub fn threads(mut self, threads: usize) -> Self {
        self.wishes.threads = Some(threads);
        self
    }

    /// What makes an opening good.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.wishes.metric = Some(metric);
        self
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
        let start = self.start()?;
        let matchup = self.matchup(start.results.setup)?;
        self.play(&start, &matchup, |_, _| {})
    }

    /// The stage before the first game, with a fresh seed unless one was given.
    pub(crate) fn start(&self) -> Result<Stage, RunError> {
        self.validate()?;
        let seed = Seed::or_fresh(self.wishes.seed);
        let setup = self.setup(seed.map_err(|error| RunError::NoSeed(error.to_string()))?);
        let metric = self.wishes.metric.unwrap_or_default();
        let no_games = CountedGames::none(setup.board());
        Ok(Stage::unfinished(setup, metric, self.wishes.goal, no_games))
    }

    /// Refuses a bot that cannot play on the board, and a goal that is out of range.
    pub(crate) fn validate(&self) -> Result<(), RunError> {
        for player in [self.players.x, self.players.o] {
            if let Some(kind) = player.kind() {
                kind.check_board(self.question.rules().board())?;
            }
        }
        if let Some(games) = self.wishes.goal.games
            && !(1..=MAX_GAMES).contains(&games)
        {
            return Err(RunError::Games(games));
        }
        if let Some(tolerance) = self.wishes.goal.tolerance
            && !tolerance.is_valid()
        {
            return Err(RunError::Tolerance(tolerance.0));
        }
        Ok(())
    }

    /// What decides the games of this experiment with this `seed`.
    pub(crate) fn setup(&self, seed: Seed) -> Setup {
        Setup::new(self.question, self.players.map(BotName::of), seed)
    }

    /// The players at their board, with the seed of `setup`.
    pub(crate) fn matchup(&self, setup: Setup) -> Result<Matchup<'a>, RunError> {
        Ok(Matchup::new(self.question, self.players, setup.seed)?)
    }

    /// Plays from a stage to its goal. `receive` gets the games as they are finished, each with its
    /// round. Within a round they come in any order.
    pub(crate) fn play(
        &self,
        stage: &Stage,
        matchup: &Matchup<'_>,
        receive: impl FnMut(Round, Played) + Send,
    ) -> Result<Results, RunError> {
        let results = self.play_rounds(stage, matchup, warm_up_games(matchup), receive);
        matchup.dismiss(results.is_err());
        results
    }

    pub(super) fn play_rounds(
        &self,
        stage: &Stage,
        matchup: &Matchup<'_>,
        warm_up_games: u64,
        mut receive: impl FnMut(Round, Played) + Send,
    ) -> Result<Results, RunError> {
        let goal = stage.goal;
        let workers = self.workers()?;
        let mut counted = stage.results.counts.games().clone();
        let mut in_the_race: Vec<FieldSet> = Vec::new();
        let mut round = stage.first_round();
        loop {
            let round_end = round.games.min(goal.max_games());
            let share = goal.share_of(stage.results.setup.openings(), round_end);
            let mut unplayed: Vec<Range<u64>> = vec![0..0; share.len()];
            for field in round.fields {
                let games = &share[field.index()];
                unplayed[field.index()] = games.start + counted.tallies[field].games()..games.end;
            }

            let played: u64 = counted.tallies.iter().map(|tally| tally.games()).sum();
            let to_play: u64 = unplayed.iter().map(|games| games.end - games.start).sum();
            let progress = Mutex::new(RunProgress {
                played,
                planned: played + to_play,
                in_the_race,
            });
            let latest_progress = || progress.lock().unwrap_or_else(PoisonError::into_inner);
            let cancellation = Cancellation::when(|| self.report(&latest_progress()).is_break());
            workers.play(matchup, &unplayed, &cancellation, |played| {
                counted.tallies[played.opening] += played.tally;
                counted.different[played.opening] += &stage.different_games_in(&played);
                latest_progress().played += played.tally.games();
                receive(round, played);
            })?;

            let results = results_of_round(stage, counted.clone(), round_end);
            let is_undecided = results.stop() == Some(Stop::Limit);
            if round_end == goal.max_games() || !is_undecided {
                return Ok(results);
            }
            in_the_race = results.counts.analysis().in_the_race.clone();
            round = round.next(&results.counts, warm_up_games);
        }
    }

    fn workers(&self) -> Result<Workers, RunError> {
        match self.wishes.threads {
            Some(threads) => {
                Workers::new(threads).map_err(|error| RunError::Threads(error.to_string()))
            }
            None => Ok(Workers::per_core()),
        }
    }

    /// Lets the observer stop long work other than playing, such as writing the rows of `results`.
    pub(crate) fn cancellation_after(&self, results: &Results) -> Cancellation<'_> {
        let progress = RunProgress {
            played: results.counts.total_games(),
            planned: results.counts.total_games(),
            in_the_race: Vec::new(),
        };
        Cancellation::when(move || self.report(&progress).is_break())
    }

    fn report(&self, progress: &RunProgress) -> ControlFlow<()> {
        match self.observer.lock() {
            Ok(mut observer) => observer(progress),
            // The observer has panicked before.
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// The results of the run of `stage`, once it has played its share of `games` per field.
fn results_of_round(stage: &Stage, counted: CountedGames, games: u64) -> Results {
    let share = stage.goal.shard.map(|shard| Share { shard, games });
    let judging = Judging {
        metric: stage.results.counts.metric(),
        race: stage.goal.tolerance.map(|tolerance| Race {
            tolerance,
            by_this_metric: true,
        }),
    };
    Results::new(stage.results.setup, share, counted, judging)
}

/// The [tallies](Results::tallies) of an [`Experiment`] with these `games` per field and this `seed`.
///
/// # Errors
/// If a bot offers no field or one that is not free.
///
/// # Panics
/// If there are more than 10^15 games.
pub fn simulate(
    rules: Rules,
    x: &dyn Bot,
    o: &dyn Bot,
    games: u64,
    seed: u64,
) -> Result<Vec<Tally>, BotError> {
    match Experiment::new(rules, x, o).games(games).seed(seed).run() {
        Ok(results) => Ok(results.tallies().to_vec()),
        Err(RunError::Bot(error)) => Err(error),
        Err(RunError::Games(0)) => Ok(CountedGames::none(rules.board()).tallies),
        Err(error) => panic!("{error}"),
    }
}
