//! Groups of flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::values::{self, Seat, SeatParser};
use crate::analysis::Metric;
use crate::bots::{BotKind, Pairing};
use crate::chart_options::ChartFile;
use crate::chart_options::{ChartKind, ChartOptions};
use crate::diagnostic::Diagnostic;
use crate::formats::table::{ColumnChoice, ResultCode};
use crate::render::format::Format;
use crate::rules::{Board, PerPlayer, Rules};

/// The flags that choose the board and the rules.
#[derive(Args)]
pub(super) struct BoardFlags {
    /// The board: N for a square, or ROWSxCOLUMNS; each side up to 15 [default: 3]
    #[arg(long, value_name = "SIZE", value_parser = values::board)]
    pub(super) size: Option<Board>,
    /// A line of exactly W marks wins [default: 3, or the longer side if less]
    #[arg(long, value_name = "W")]
    pub(super) win: Option<usize>,
    /// Longer lines win too
    #[arg(long)]
    at_least: bool,
}

impl BoardFlags {
    /// The rules that the flags ask for. Plain tic-tac-toe fills in for flags that were left out.
    pub(super) fn rules(&self) -> Result<Rules, Diagnostic> {
        self.rules_or(Board::CLASSIC, Rules::default())
    }

    /// The rules that the flags ask for. Without `--size` the board is `default_board`, and
    /// `defaults` fills in for the other flags.
    pub(super) fn rules_or(
        &self,
        default_board: Board,
        defaults: Rules,
    ) -> Result<Rules, Diagnostic> {
        let board = self.size.unwrap_or(default_board);
        let longest = board.longer_side();
        let win = self.win.unwrap_or(defaults.win().min(longest));
        let Ok(rules) = Rules::on(board, win) else {
            let cause = format!("--win {win} does not fit the {board} board");
            let remedy = format!("Give a --win from 1 to {longest}, or another --size.");
            return Err(Diagnostic::usage(cause).remedy(remedy));
        };
        Ok(rules.with_at_least(self.at_least || defaults.at_least()))
    }
}

/// The flags that choose the two bots.
#[derive(Args)]
pub(super) struct PairingFlags {
    /// The bot that plays X [default: hard]
    #[arg(long, value_name = "BOT", value_parser = SeatParser::WithoutHuman)]
    x: Option<Seat>,
    /// The bot that plays O [default: hard]
    #[arg(long, value_name = "BOT", value_parser = SeatParser::WithoutHuman)]
    o: Option<Seat>,
}

impl PairingFlags {
    /// The seats that were given, with `None` for a flag that was left out.
    pub(super) fn given(&self) -> PerPlayer<Option<&Seat>> {
        PerPlayer {
            x: self.x.as_ref(),
            o: self.o.as_ref(),
        }
    }

    /// The built-in bots that were given. An engine is refused, for the commands that must know
    /// how a bot chooses its moves.
    pub(super) fn built_in(&self) -> Result<PerPlayer<Option<BotKind>>, Diagnostic> {
        Ok(PerPlayer {
            x: built_in_bot(self.x.as_ref())?,
            o: built_in_bot(self.o.as_ref())?,
        })
    }

    /// The built-in bots that were given, with the hard bot for a flag that was left out.
    pub(super) fn pairing(&self) -> Result<Pairing, Diagnostic> {
        let given = self.built_in()?;
        Ok(given.map(|kind| kind.unwrap_or(BotKind::Hard)))
    }
}

fn built_in_bot(seat: Option<&Seat>) -> Result<Option<BotKind>, Diagnostic> {
    match seat {
        None => Ok(None),
        Some(Seat::Bot(kind)) => Ok(Some(*kind)),
        Some(engine) => {
            let cause = format!(
                "{} is an engine, whose odds are not known and whose games cannot be repeated",
                engine.to_argument()
            );
            let remedy = "Engines play in `run`, where --moves keeps their games, and in `play`.";
            Err(Diagnostic::usage(cause).remedy(remedy))
        }
    }
}

/// The flags that choose how a result is judged and printed.
#[derive(Args)]
pub(super) struct ViewFlags {
    /// What counts: score is wins + draws/2, unbeaten is wins + draws [default: wins]
    #[arg(long)]
    pub(super) metric: Option<Metric>,
    /// How to print the result
    #[arg(long, default_value = "table")]
    pub(super) format: Format,
}

/// The flags that say how to read the rows of another program.
#[derive(Args)]
pub(super) struct InputFlags {
    /// Count this result alone as a win, in a file with more than 0 and 1
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(super) win_code: Option<ResultCode>,
    /// The result that stands for a draw, so that draws and losses can be told apart
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(super) draw_code: Option<ResultCode>,
    /// The columns of the start field and of its player's result: names, or numbers from 1
    #[arg(long, value_name = "FIELD,RESULT")]
    pub(super) columns: Option<ColumnChoice>,
}

/// The formats of a result that does not suit CSV or Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum TableOrJson {
    Table,
    Json,
}

/// The flags that choose the file of a chart and its looks.
#[derive(Args)]
#[command(next_help_heading = "Chart")]
pub(super) struct ChartFlags {
    /// Also draw a chart into this file: .png, .svg or .pdf
    #[arg(short, long, value_name = "CHART")]
    output: Option<PathBuf>,
    /// What it shows [default: bars up to 4x4, else heat-map]
    #[arg(long)]
    kind: Option<ChartKind>,
    /// The heading; an empty text leaves it out, as with every text of the chart
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The text below the heading, in place of the verdict
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The small text at the foot, in place of the settings
    #[arg(long, value_name = "TEXT")]
    footnote: Option<String>,
    /// The text below the plot
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The text to the left of the plot
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// No heading, verdict or footnote, and large text: for a figure with its own caption
    #[arg(long)]
    bare: bool,
    /// In pixels of the PNG, 600x400 to 8000x8000 [default: 2000x1320]
    #[arg(long, value_name = "WxH", value_parser = values::chart_size)]
    chart_size: Option<(u32, u32)>,
}

impl ChartFlags {
    /// The chart that the flags ask for. It has no path unless `-o` was given.
    pub(super) fn file(&self) -> Result<ChartFile, Diagnostic> {
        let file = ChartFile::new(self.output.clone(), self.options());
        file.validate()?;
        Ok(file)
    }

    /// The chart of a command that draws one only if `-o` names its file.
    pub(super) fn named_file(&self) -> Result<Option<ChartFile>, Diagnostic> {
        let file = self.file()?;
        if file.path.is_some() {
            return Ok(Some(file));
        }
        if file.options != ChartOptions::default() {
            let cause = "there are options for a chart, but no file for it";
            return Err(Diagnostic::usage(cause).remedy("Name one with -o."));
        }
        Ok(None)
    }

    fn options(&self) -> ChartOptions {
        ChartOptions {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            footnote: self.footnote.clone(),
            x_label: self.x_label.clone(),
            y_label: self.y_label.clone(),
            bare: self.bare,
            size: self.chart_size,
            kind: self.kind,
        }
    }
}
