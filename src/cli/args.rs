//! The commands and their flags.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::failure::Failure;
use super::values::{self, Seat};
use crate::analysis::{Metric, Tolerance};
use crate::bots::{BotKind, Pairing};
use crate::folder::ChartFile;
use crate::formats::rows::{ColumnChoice, WinCode};
use crate::render::format::Format;
use crate::rules::{Board, PerPlayer, Rules};
use crate::sim::{Seed, Shard};

/// Which opening field wins most? Simulation, exact odds and charts for tic-tac-toe up to 10x10
#[derive(Parser)]
#[command(name = "ttt-stats", bin_name = "ttt-stats", version, after_help = "Example:\n  ttt-stats run")]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play bots from every start field; write statistics.txt, .json and .png
    #[command(after_help = "Example:\n  ttt-stats run --until-decided --seed 42")]
    Run(Run),
    /// Draw the chart from any statistics.txt or a JSON summary
    #[command(after_help = "Example:\n  ttt-stats plot statistics.txt -o chart.svg")]
    Plot(Plot),
    /// Compute the exact odds of every start field, up to 4x4
    #[command(after_help = "Example:\n  ttt-stats exact --x hard --o easy")]
    Exact(Exact),
    /// Test whether a file can have come from a correct program (exit status 3 if not)
    #[command(after_help = "Example:\n  ttt-stats check statistics.txt")]
    Check(Check),
    /// Show one game of a run, board by board
    #[command(after_help = "Example:\n  ttt-stats replay --seed 42 --field 4 --game 17")]
    Replay(Replay),
    /// Add up the shards of a run into statistics.json and .png
    #[command(after_help = "Example:\n  ttt-stats merge .")]
    Merge(Merge),
    /// Play tic-tac-toe from a menu, with accounts and levels
    #[command(after_help = "Example:\n  ttt-stats menu")]
    Menu(MenuFlags),
    /// Play one game on any board
    #[command(after_help = "Example:\n  ttt-stats play --size 7 --win 4")]
    Play(Play),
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
pub(super) struct Run {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// Games per start field, as in 1000, 1_000_000 or 1e6 [default: 100]
    #[arg(long, value_name = "N", value_parser = values::games)]
    pub(super) games: Option<u64>,
    /// Play until the best opening is known; --games is then the most
    #[arg(long, conflicts_with = "shard")]
    pub(super) until_decided: bool,
    /// Stop once no opening can be better by more points than this [default: 0.1]
    #[arg(long, value_name = "P", value_parser = values::tolerance, requires = "until_decided")]
    pub(super) tolerance: Option<Tolerance>,
    /// Go on with the run in --out-dir, or take a finished one further
    #[arg(long)]
    pub(super) resume: bool,
    /// The same seed gives the same games [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
    /// Threads to play on [default: one per core]
    #[arg(long, value_name = "T", value_parser = values::threads)]
    pub(super) threads: Option<usize>,
    /// The folder for the files, created if missing
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out_dir: PathBuf,
    /// Do not write statistics.txt
    #[arg(long)]
    pub(super) no_rows: bool,
    /// Do not draw statistics.png
    #[arg(long)]
    pub(super) no_chart: bool,
    /// Play share I of K, and write only statistics-I-of-K.json
    #[arg(long, value_name = "I/K", value_parser = values::shard)]
    pub(super) shard: Option<Shard>,
}

#[derive(Args)]
pub(super) struct Plot {
    #[command(flatten)]
    pub(super) input: InputFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// The chart, .png or .svg [default: FILE ending in .png]
    #[arg(short, long, value_name = "CHART", value_parser = values::chart_file())]
    pub(super) output: Option<ChartFile>,
    /// Print the numbers only
    #[arg(long, conflicts_with = "output")]
    pub(super) no_chart: bool,
    /// The board is N x N [default: as the fields suggest]
    #[arg(long, value_name = "N", value_parser = values::board)]
    pub(super) size: Option<Board>,
}

#[derive(Args)]
pub(super) struct Exact {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// Also draw a chart, .png or .svg
    #[arg(short, long, value_name = "CHART", value_parser = values::chart_file())]
    pub(super) output: Option<ChartFile>,
}

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The board is N x N [default: as the fields suggest]")))]
pub(super) struct Check {
    #[command(flatten)]
    pub(super) input: InputFlags,
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: TableOrJson,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Replay {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) pairing: PairingFlags,
    /// The seed of the run
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Seed,
    /// The start field
    #[arg(long, value_name = "F")]
    pub(super) field: usize,
    /// The game, counted from 0 within the field
    #[arg(long, value_name = "G", value_parser = values::game_number)]
    pub(super) game: u64,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: TableOrJson,
}

#[derive(Args)]
pub(super) struct Merge {
    /// The files that `run --shard` wrote, or their folder
    #[arg(required = true, value_name = "SHARDS")]
    pub(super) shards: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) view: ViewFlags,
    /// The folder for the files, created if missing
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out_dir: PathBuf,
    /// Do not draw statistics.png
    #[arg(long)]
    pub(super) no_chart: bool,
}

#[derive(Args)]
pub(super) struct MenuFlags {
    /// Where the accounts are kept [default: $TTT_STATS_DATA_DIR, else the platform's data folder]
    #[arg(long, value_name = "DIR")]
    pub(super) data_dir: Option<PathBuf>,
    /// The text of point 1 [default: Instructions.txt if there is one]
    #[arg(long, value_name = "FILE")]
    pub(super) instructions: Option<PathBuf>,
    /// Makes the bots and the statistics repeatable
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
}

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    /// Who plays X
    #[arg(long, value_name = "WHO", default_value = "human")]
    pub(super) x: Seat,
    /// Who plays O
    #[arg(long, value_name = "WHO", default_value = "hard")]
    pub(super) o: Seat,
    /// Makes the bots repeatable
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(super) seed: Option<Seed>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "win", "at_least"])]
    pub(super) resume: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct BoardFlags {
    /// The board is N x N, up to 10 [default: 3]
    #[arg(long, value_name = "N", value_parser = values::board)]
    pub(super) size: Option<Board>,
    /// A run of exactly W marks wins [default: 3, or N if less]
    #[arg(long, value_name = "W")]
    pub(super) win: Option<usize>,
    /// Longer runs win too
    #[arg(long)]
    at_least: bool,
}

impl BoardFlags {
    pub(super) fn rules(&self) -> Result<Rules, Failure> {
        self.rules_or(Board::CLASSIC, Rules::default())
    }

    /// `board`, and the line length and rule of `usual`, fill in for the flags that were not given.
    pub(super) fn rules_or(&self, board: Board, usual: Rules) -> Result<Rules, Failure> {
        let size = self.size.unwrap_or(board).size();
        let win = self.win.unwrap_or(usual.win().min(size));
        let rules = Rules::new(size, win).map_err(|_| {
            Failure::usage(format!(
                "--win {win} does not fit the {size}x{size} board\n  Give a --win from 1 to {size}, or another --size."
            ))
        })?;
        Ok(rules.with_at_least(self.at_least || usual.at_least()))
    }
}

#[derive(Args)]
pub(super) struct PairingFlags {
    /// The bot that plays X [default: hard]
    #[arg(long, value_name = "BOT")]
    x: Option<BotKind>,
    /// The bot that plays O [default: hard]
    #[arg(long, value_name = "BOT")]
    o: Option<BotKind>,
}

impl PairingFlags {
    pub(super) fn given(&self) -> PerPlayer<Option<BotKind>> {
        PerPlayer { x: self.x, o: self.o }
    }

    pub(super) fn pairing(&self) -> Pairing {
        self.or(None)
    }

    /// `usual` fills in for the flags that were not given.
    pub(super) fn or(&self, usual: Option<Pairing>) -> Pairing {
        let usual = usual.unwrap_or(Pairing::HARD);
        Pairing { x: self.x.unwrap_or(usual.x), o: self.o.unwrap_or(usual.o) }
    }
}

#[derive(Args)]
pub(super) struct ViewFlags {
    /// What counts: score is wins + draws/2, unbeaten is wins + draws [default: wins]
    #[arg(long)]
    pub(super) metric: Option<Metric>,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: Format,
}

#[derive(Args)]
pub(super) struct InputFlags {
    /// Rows of field and result, or a JSON summary; - for standard input
    pub(super) file: PathBuf,
    /// Count this result alone as a win, in a file with more than 0 and 1
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(super) win_code: Option<WinCode>,
    /// The columns of the start field and of X's result: names, or numbers from 1
    #[arg(long, value_name = "FIELD,RESULT")]
    pub(super) columns: Option<ColumnChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum TableOrJson {
    Table,
    Json,
}

/// Prints help, the version or a mistake in the arguments.
pub(super) fn explain(error: &clap::Error) -> ExitCode {
    // Nothing is left to say to a closed pipe.
    let _ = error.print();
    ExitCode::from(error.exit_code() as u8)
}
