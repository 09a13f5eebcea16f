//! The commands and their flags. Clap shows the doc comments of variants and fields as the help.
//!
//! Flags that several commands share are in `flags`. Where such a flag has another default or
//! meaning in one command, `mut_arg` replaces its help.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use super::engine_flags::EngineFlags;
use super::flags::{BoardFlags, ChartFlags, InputFlags, PairingFlags, TableOrJson, ViewFlags};
use super::question_flags::{PositionFlag, QuestionFlags};
use super::values::{self, Seat, SeatParser};
use crate::analysis::Tolerance;
use crate::render::format::Format;
use crate::rules::{Board, TypedField};
use crate::sim::{Seed, Shard};
use crate::text::{is_control, printable};

const HELP_CHART_IN_OUT_DIR: &str =
    "The chart's file: .png, .svg or .pdf [default: statistics.png in --out-dir]";
const HELP_METRIC_OF_THE_FILE: &str = "What counts: score is wins + draws/2, unbeaten is wins + draws \
    [default: a file's own, else wins]";
const HELP_CHART_OF_PLOT: &str = "The chart's file: .png, .svg or .pdf \
    [default: FILE with .png; comparison.png for several]";
const HELP_SIZE_OF_THE_FILE: &str = "The board: N for a square, or ROWSxCOLUMNS [default: that of its run, else the square that the fields suggest]";
const HELP_SIZE_OF_EXACT: &str =
    "The board: N for a square, or ROWSxCOLUMNS; up to 16 fields [default: 3]";
const HELP_X_OR_ENGINE: &str =
    "The bot that plays X; 'engine:COMMAND' for any Gomocup program [default: hard]";

/// Which opening field wins most? Simulation, exact odds, proofs and charts for tic-tac-toe up to 15x15
#[derive(Parser)]
#[command(
    name = "ttt-stats",
    bin_name = "ttt-stats",
    version,
    after_help = "Example:\n  ttt-stats run"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play bots from every start field; write statistics.txt, .json and .png
    #[command(after_help = "Example:\n  ttt-stats run --until-decided --seed 42")]
    Run(RunArguments),
    /// Draw the chart from any statistics.txt or any answer in JSON, or compare several
    #[command(after_help = "Example:\n  ttt-stats plot statistics.txt -o chart.svg")]
    Plot(PlotArguments),
    /// Compute the exact odds of every start field, on boards of up to 16 fields
    #[command(after_help = "Example:\n  ttt-stats exact --x hard --o easy")]
    Exact(ExactArguments),
    /// Prove who wins under perfect play, and whether each start field wins, draws or loses
    #[command(after_help = "Example:\n  ttt-stats solve --size 7 --win 4")]
    Solve(SolveArguments),
    /// Test whether files can have come from a correct program (exit status 3 if not, 1 if one is unreadable)
    #[command(after_help = "Example:\n  ttt-stats check submissions/ --games 100")]
    Check(CheckArguments),
    /// Write course.c, which tries the functions of your own C program for `check --moves`
    #[command(after_help = "Example:\n  ttt-stats harness")]
    Harness,
    /// Show one game of a run, board by board
    #[command(after_help = "Example:\n  ttt-stats replay --seed 42 --field 4 --game 17")]
    Replay(ReplayArguments),
    /// Add up the shards of a run into statistics.json and .png
    #[command(after_help = "Example:\n  ttt-stats merge .")]
    Merge(MergeArguments),
    /// Play tic-tac-toe from a menu, with accounts and levels
    #[command(after_help = "Example:\n  ttt-stats menu")]
    Menu(MenuFlags),
    /// Play one game on any board
    #[command(after_help = "Example:\n  ttt-stats play --size 7 --win 4")]
    Play(PlayArguments),
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(ttt-stats completions bash)")]
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  ttt-stats man | man -l -")]
    Man,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(mut_arg("x", |x| x.help(HELP_X_OR_ENGINE)))]
#[command(mut_arg("output", |output| output.help(HELP_CHART_IN_OUT_DIR)))]
#[command(group = clap::ArgGroup::new("may_race").multiple(true))]
pub(super) struct RunArguments {
    #[command(flatten)]
    pub(super) question: QuestionFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// Games per start field, as in 1000, 1_000_000 or 1e6 [default: 100]
    #[arg(long, value_name = "N", value_parser = values::games)]
    pub(super) games: Option<u64>,
    /// Play until the best opening is known, dropping those that have lost; --games, if given, is the limit
    #[arg(long, conflicts_with = "shard", group = "may_race")]
    pub(super) until_decided: bool,
    /// Stop once no opening can be better by more points than this [default: 0.1]
    #[arg(long, value_name = "P", value_parser = values::tolerance, requires = "may_race", conflicts_with = "shard")]
    pub(super) tolerance: Option<Tolerance>,
    /// Go on with the run in --out-dir, or take a finished one further
    #[arg(long, group = "may_race")]
    pub(super) resume: bool,
    /// The same seed gives the same games, except with an engine [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
    /// Threads to play on [default: one per core]
    #[arg(long, value_name = "T", value_parser = values::threads)]
    pub(super) threads: Option<usize>,
    /// The folder for the files, created if missing
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out_dir: PathBuf,
    /// Do not write statistics.txt; an earlier one stays
    #[arg(long)]
    pub(super) no_rows: bool,
    /// Do not draw the chart
    #[arg(long, conflicts_with = "output")]
    pub(super) no_chart: bool,
    #[command(flatten)]
    pub(super) engines: EngineFlags,
    /// Also write every game as a line: its result, then its fields
    #[arg(long, value_name = "FILE")]
    pub(super) moves: Option<PathBuf>,
    /// Play share I of K, and write only statistics-I-of-K.json
    #[arg(long, value_name = "I/K", value_parser = values::shard)]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

#[derive(Args)]
#[command(mut_arg("metric", |metric| metric.help(HELP_METRIC_OF_THE_FILE)))]
#[command(mut_arg("output", |output| output.help(HELP_CHART_OF_PLOT)))]
#[command(mut_arg("size", |size| size.help(HELP_SIZE_OF_THE_FILE)))]
#[command(mut_arg("win", |win| win.requires("moves").help("With --moves, a line of exactly W marks wins [default: that of its run, else 3]")))]
#[command(mut_arg("from", |from| from.help("For rows and logs, the moves before the start field [default: those of its run]")))]
#[command(mut_arg("at_least", |at_least| at_least.requires("moves")))]
pub(super) struct PlotArguments {
    /// Rows of field and result, or the JSON of `run`, `exact` or `solve`; - for standard input. Several are
    /// compared, up to six in a chart
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The files are logs with the moves of a game on each line, as `run --moves` writes them
    #[arg(long, conflicts_with = "columns")]
    pub(super) moves: bool,
    #[command(flatten)]
    pub(super) input: InputFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// The name of a file in the legend; once per file [default: what tells them apart]
    #[arg(long, value_name = "TEXT")]
    pub(super) label: Vec<String>,
    /// Print the numbers only
    #[arg(long, conflicts_with = "output")]
    pub(super) no_chart: bool,
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) position: PositionFlag,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

#[derive(Args)]
#[command(mut_arg("size", |size| size.help(HELP_SIZE_OF_EXACT)))]
pub(super) struct ExactArguments {
    #[command(flatten)]
    pub(super) question: QuestionFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(mut_arg("kind", |kind| kind.hide(true)))]
pub(super) struct SolveArguments {
    #[command(flatten)]
    pub(super) question: QuestionFlags,
    /// Prove only who wins, with one best field and one game, and end as soon as those are known
    #[arg(long)]
    pub(super) best: bool,
    /// Take the question and all that is proven from this JSON of `solve`, and work on the rest; an open field begins afresh
    #[arg(long, value_name = "FILE")]
    pub(super) resume: Option<PathBuf>,
    /// The time for all fields together; what is not proven by then is open
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::time_to_solve)]
    pub(super) time: Duration,
    /// The most memory, in MiB, but for a small fixed part; with less, a proof takes longer
    #[arg(long, value_name = "MIB", default_value = "512", value_parser = values::memory)]
    pub(super) memory: usize,
    /// Threads to work on [default: one per core]
    #[arg(long, value_name = "T", value_parser = values::threads)]
    pub(super) threads: Option<usize>,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

#[derive(Args)]
#[command(mut_arg("size", |size| size.help(HELP_SIZE_OF_THE_FILE)))]
#[command(mut_arg("win", |win| win.help("A line of exactly W marks wins [default: that of its run, else 3]")))]
#[command(mut_arg("x", |x| x.help("The bot that plays X [default: that of its run, else hard]")))]
#[command(mut_arg("o", |o| o.help("The bot that plays O [default: that of its run, else hard]")))]
pub(super) struct CheckArguments {
    /// Rows, a JSON summary, or a folder for all its *statistics*.txt and .csv; - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The files are logs with the moves of a game on each line; show the board of each fault
    #[arg(long, conflicts_with_all = ["columns", "output"])]
    pub(super) moves: bool,
    /// FILE is a download from Moodle, Canvas or ILIAS, or a folder or zip with an entry per student; each gets one line
    #[arg(long, conflicts_with = "output")]
    pub(super) course: bool,
    /// A file that the course has handed out; like one that most students have, it is nobody's work
    #[arg(long, value_name = "FILE", requires = "course")]
    pub(super) handout: Vec<PathBuf>,
    /// The games that each field must have
    #[arg(long, value_name = "N", value_parser = values::games)]
    pub(super) games: Option<u64>,
    #[command(flatten)]
    pub(super) input: InputFlags,
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

impl CheckArguments {
    /// The board that every file must be of. A course has one even if no flag names it.
    pub(super) fn stated_board(&self) -> Option<Board> {
        self.board.size.or(self.course.then_some(Board::CLASSIC))
    }
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct ReplayArguments {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) position: PositionFlag,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    /// The seed of the run
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Seed,
    /// The start field: its number, or a name such as h8 (a1 is at the bottom left)
    #[arg(long, value_name = "F", value_parser = values::field)]
    pub(super) field: TypedField,
    /// The game, counted from 0 within the field
    #[arg(long, value_name = "G", value_parser = values::game_number)]
    pub(super) game: u64,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: TableOrJson,
}

#[derive(Args)]
#[command(mut_arg("metric", |metric| metric.help(HELP_METRIC_OF_THE_FILE)))]
#[command(mut_arg("output", |output| output.help(HELP_CHART_IN_OUT_DIR)))]
pub(super) struct MergeArguments {
    /// The files that `run --shard` wrote, or their folder
    #[arg(required = true, value_name = "SHARDS")]
    pub(super) shards: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// The folder for the files, created if missing
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out_dir: PathBuf,
    /// Do not draw the chart
    #[arg(long, conflicts_with = "output")]
    pub(super) no_chart: bool,
    #[command(flatten)]
    pub(super) chart: ChartFlags,
}

#[derive(Args)]
pub(super) struct MenuFlags {
    /// Where the accounts are kept [default: $TTT_STATS_DATA_DIR, else the platform's data folder]
    #[arg(long, value_name = "DIR")]
    pub(super) data_dir: Option<PathBuf>,
    /// The text that the menu shows as instructions [default: Instructions.txt if there is one]
    #[arg(long, value_name = "FILE")]
    pub(super) instructions: Option<PathBuf>,
    /// Makes the bots and the statistics repeatable
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
}

#[derive(Args)]
#[command(mut_arg("from", |from| from.help("Begin after these moves, X first, as in 4,0 or h8,i9 (a1 is at the bottom left)")))]
pub(super) struct PlayArguments {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) position: PositionFlag,
    /// Who plays X; 'engine:COMMAND' for any Gomocup program
    #[arg(long, value_name = "WHO", default_value = "human", value_parser = SeatParser::WithHuman)]
    pub(super) x: Seat,
    /// Who plays O
    #[arg(long, value_name = "WHO", default_value = "hard", value_parser = SeatParser::WithHuman)]
    pub(super) o: Seat,
    #[command(flatten)]
    pub(super) engines: EngineFlags,
    /// Makes the bots repeatable
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "win", "at_least", "from"])]
    pub(super) resume: Option<PathBuf>,
}

/// Prints the help, the version or a mistake in the arguments, all of which clap reports as an
/// error. Returns the exit status that goes with it.
pub(super) fn explain(mut error: clap::Error) -> ExitCode {
    escape_quoted_arguments(&mut error);
    // If the output is closed, there is nowhere to report that.
    let _ = error.print();
    ExitCode::from(error.exit_code() as u8)
}

/// Clap quotes what the user has typed as it is, control characters and all.
fn escape_quoted_arguments(error: &mut clap::Error) {
    let mut escaped: Vec<(ContextKind, String)> = Vec::new();
    for (kind, value) in error.context() {
        if let ContextValue::String(text) = value
            && text.contains(is_control)
        {
            escaped.push((kind, printable(text)));
        }
    }
    for (kind, text) in escaped {
        error.insert(kind, ContextValue::String(text));
        // The tips quote the argument again, mixed with clap's own colours.
        error.remove(ContextKind::Suggested);
    }
}
