//! `run`: makes the experiment from the flags, and with `--resume` from the folder too.

use crate::analysis::Tolerance;
use crate::bots::{Hard, Roster};
use crate::cli::apart::{self, Role};
use crate::cli::args::RunArguments;
use crate::cli::engine_flags::SeatedEngines;
use crate::cli::engine_log::LoggedGames;
use crate::cli::folder_jobs::{self, RunStart};
use crate::cli::output;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::diagnostic::Diagnostic;
use crate::engines::Engine;
use crate::experiment::{BotName, Experiment, Goal, Outputs, Stage, Wishes};
use crate::folder::Folder;
use crate::rules::{PerPlayer, Player, Rules};
use crate::sim::Contestant;

/// Plays the experiment that the flags describe, writes its files and prints the result.
pub(in crate::cli) fn run(arguments: &RunArguments, signals: &Signals) -> Result<(), Diagnostic> {
    let folder = folder(arguments)?;
    let stored = stored_stage(arguments, &folder)?;
    if arguments.shard.is_some() && arguments.seed.is_none() && stored.is_none() {
        return Err(Diagnostic::usage("the shards of a run need one seed")
            .remedy("Give each the same --seed."));
    }

    // A flag that is not given takes its value from the stored run, if there is one.
    let stored_setup = stored.as_ref().map(|stage| stage.results.setup);
    let question = arguments
        .question
        .question_or(stored_setup.map(|setup| setup.question))?;
    let goal = goal(arguments, stored.as_ref());
    let engines = seat_engines(arguments, question.rules(), &folder, goal)?;
    let players = Players {
        seats: arguments.pairing.given(),
        engines: &engines.by_side,
        stored: stored_setup.map(|setup| setup.bots),
        roster: Roster::default(),
    };

    let contestants = PerPlayer {
        x: players.contestant(Player::X)?,
        o: players.contestant(Player::O)?,
    };
    let wishes = Wishes {
        goal,
        seed: arguments.seed,
        threads: arguments.threads,
        metric: arguments.view.metric,
    };
    let experiment = Experiment::between(question, contestants, wishes);

    let start = if arguments.resume {
        RunStart::Resume
    } else {
        RunStart::Afresh
    };
    let report = folder_jobs::run(experiment, folder, start, arguments.view.format, signals);
    engines.warn_of_broken_log();
    let printed = output::print(&report.text);
    report.outcome.and(printed)
}

fn folder(arguments: &RunArguments) -> Result<Folder, Diagnostic> {
    let mut folder = Folder::new(&arguments.out_dir);
    folder.outputs = Outputs {
        has_rows: !arguments.no_rows,
        has_chart: !arguments.no_chart,
        chart: arguments.chart.file()?,
        moves: arguments.moves.clone(),
    };
    Ok(folder)
}

fn seat_engines(
    arguments: &RunArguments,
    rules: Rules,
    folder: &Folder,
    goal: Goal,
) -> Result<SeatedEngines, Diagnostic> {
    let flags = &arguments.engines;
    let outputs = folder.possible_files(goal.shard);
    apart::check(flags.engine_log.as_slice(), &outputs, Role::OfTheRun)?;
    let games = if arguments.resume {
        LoggedGames::Resumed
    } else {
        LoggedGames::New
    };
    let seats = arguments.pairing.given();
    let engines = flags.seat_engines(seats, rules, games, Some(&arguments.out_dir))?;
    engines.check_apart(&outputs)?;
    Ok(engines)
}

/// How far the run has come that `--resume` goes on with.
fn stored_stage(arguments: &RunArguments, folder: &Folder) -> Result<Option<Stage>, Diagnostic> {
    if !arguments.resume {
        return Ok(None);
    }
    // A run until decided has no shards, so with its flags none can be meant.
    let shard = match arguments.shard {
        None if !asks_for_race(arguments) => folder.implied_shard()?,
        given => given,
    };
    Ok(folder.stored_stage(shard)?)
}

/// Whether the run is to play until decided. Beside `--resume`, `--tolerance` alone asks for that.
fn asks_for_race(arguments: &RunArguments) -> bool {
    arguments.until_decided || arguments.tolerance.is_some()
}

fn goal(arguments: &RunArguments, stored: Option<&Stage>) -> Goal {
    let stored = stored.map(|stage| stage.goal).unwrap_or_default();
    let tolerance = arguments.tolerance.or(stored.tolerance);
    let tolerance = tolerance.unwrap_or(Tolerance::USUAL);
    Goal {
        games: arguments.games,
        tolerance: asks_for_race(arguments).then_some(tolerance),
        shard: arguments.shard.or(stored.shard),
    }
}

/// All that decides who plays, and the bots and engines that the experiment borrows.
struct Players<'a> {
    /// What `--x` and `--o` name.
    seats: PerPlayer<Option<&'a Seat>>,
    engines: &'a PerPlayer<Option<Engine>>,
    /// Who played in the stored run.
    stored: Option<PerPlayer<BotName>>,
    roster: Roster,
}

impl Players<'_> {
    /// Who plays `side`: the one that its flag names, else the stored one, else the hard bot.
    fn contestant(&self, side: Player) -> Result<Contestant<'_>, Diagnostic> {
        if let Some(engine) = &self.engines[side] {
            return Ok(Contestant::Engine(engine));
        }
        if let Some(&Seat::Bot(kind)) = self.seats[side] {
            return Ok(Contestant::Bot(self.roster.get(kind)));
        }
        match self.stored.map(|bots| bots[side]) {
            Some(BotName::BuiltIn(kind)) => Ok(Contestant::Bot(self.roster.get(kind))),
            Some(BotName::Engine(_)) => Err(engine_not_given(side)),
            // For a stored custom bot this is only a stand-in: the folder sees that the bots
            // differ, and refuses to resume.
            Some(BotName::Custom(_)) | None => Ok(Contestant::Bot(&Hard)),
        }
    }
}

fn engine_not_given(side: Player) -> Diagnostic {
    let flag = side.choose("--x", "--o");
    Diagnostic::usage(format!(
        "an engine played {side}, and a command is never taken from a file"
    ))
    .remedy(format!("Give it again: {flag} 'engine:COMMAND'."))
}
