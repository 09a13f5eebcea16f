//! `run`: makes the experiment from the flags, and with `--resume` from the folder too.

use crate::analysis::Tolerance;
use crate::bots::{Hard, Roster};
use crate::cli::args::Run;
use crate::cli::failure::Failure;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::cli::{folder_jobs, output};
use crate::experiment::{BotName, Experiment, Goal, Setup};
use crate::folder::{Folder, Note};
use crate::rules::{Board, PerPlayer, Player};
use crate::sim::Contestant;

pub(in crate::cli) fn run(arguments: &Run, signals: &Signals) -> Result<(), Failure> {
    let mut folder = Folder::new(&arguments.out_dir).rows(!arguments.no_rows);
    (folder.chart, folder.chart_file) = (!arguments.no_chart, arguments.chart.file()?);
    folder.moves.clone_from(&arguments.moves);
    let earlier = if arguments.resume {
        folder.earlier(arguments.shard, !arguments.until_decided)?
    } else {
        None
    };
    let stage = earlier.as_ref().map(|earlier| &earlier.checkpoint.stage);
    if stage.is_none() && arguments.shard.is_some() && arguments.seed.is_none() {
        return Err(Failure::usage("the shards of a run need one seed")
            .remedy("Give each the same --seed."));
    } else if stage.is_none() && arguments.resume {
        folder_jobs::tell(Note::NothingToResume);
    }

    let kept = stage.map_or(Setup::of_board(Board::CLASSIC), |stage| stage.results.setup);
    let (rules, roster) = (
        arguments
            .board
            .rules_or(kept.board, kept.rules.unwrap_or_default())?,
        Roster::default(),
    );
    let seats = arguments.pairing.given();
    let engines = seats.map(|seat| seat?.engine(arguments.move_time));
    let player = |side: Player| match (&engines[side], seats[side], kept.bots[side]) {
        (Some(engine), ..) => Ok(Contestant::Engine(engine)),
        (_, Some(&Seat::Bot(kind)), _) | (_, _, Some(BotName::BuiltIn(kind))) => {
            Ok(Contestant::Bot(roster.get(kind)))
        }
        (_, _, Some(BotName::Engine(_))) => Err(Failure::usage(format!(
            "an engine played {side}, and a command is never taken from a file"
        ))
        .remedy(format!(
            "Give it again: --{} 'engine:COMMAND'.",
            side.choose('x', 'o')
        ))),
        _ => Ok(Contestant::Bot(&Hard)),
    };
    let mut experiment = Experiment::new(rules, &Hard, &Hard);
    experiment.players = PerPlayer {
        x: player(Player::X)?,
        o: player(Player::O)?,
    };
    let tolerance = arguments
        .tolerance
        .or(stage.and_then(|stage| stage.goal.tolerance))
        .unwrap_or(Tolerance::USUAL);
    experiment.goal = Goal {
        games: arguments.games,
        tolerance: arguments.until_decided.then_some(tolerance),
        shard: arguments.shard,
    };
    (experiment.seed, experiment.threads, experiment.metric) =
        (arguments.seed, arguments.threads, arguments.view.metric);
    let (text, ended) =
        folder_jobs::run(experiment, folder, earlier, arguments.view.format, signals);
    ended.and(output::print(&text))
}
