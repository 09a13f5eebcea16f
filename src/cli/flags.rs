//! Groups of flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::failure::Failure;
use super::values::{self, Seat, Seats};
use crate::analysis::Metric;
use crate::bots::{BotKind, Pairing};
use crate::chart::{ChartKind, ChartOptions};
use crate::folder::ChartFile;
use crate::formats::rows::{ColumnChoice, ResultCode};
use crate::render::format::Format;
use crate::rules::{Board, PerPlayer, Rules};

#[derive(Args)]
pub(super) struct BoardFlags {
    /// The board is N x N, up to 10 [default: 3]
    #[arg(long, value_name = "N", value_parser = values::board)]
    pub(super) size: Option<Board>,
    /// A line of exactly W marks wins [default: 3, or N if less]
    #[arg(long, value_name = "W")]
    pub(super) win: Option<usize>,
    /// Longer lines win too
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
    #[arg(long, value_name = "BOT", value_parser = Seats { human: false })]
    x: Option<Seat>,
    /// The bot that plays O [default: hard]
    #[arg(long, value_name = "BOT", value_parser = Seats { human: false })]
    o: Option<Seat>,
}

impl PairingFlags {
    pub(super) fn given(&self) -> PerPlayer<Option<&Seat>> {
        PerPlayer {
            x: self.x.as_ref(),
            o: self.o.as_ref(),
        }
    }

    /// For the commands that must know how a bot chooses.
    pub(super) fn built_in(&self) -> Result<PerPlayer<Option<BotKind>>, Failure> {
        let kinds = self.given().map(|seat| match seat {
            None => Ok(None),
            Some(Seat::Bot(kind)) => Ok(Some(*kind)),
            Some(other) => Err(Failure::usage(format!(
                "{} is an engine, whose odds are not known and whose games cannot be repeated",
                other.flag()
            ))
            .remedy("Engines play in `run`, where --moves keeps their games, and in `play`.")),
        });
        Ok(PerPlayer {
            x: kinds.x?,
            o: kinds.o?,
        })
    }

    pub(super) fn pairing(&self) -> Result<Pairing, Failure> {
        Ok(self.built_in()?.map(|kind| kind.unwrap_or(BotKind::Hard)))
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
    /// Count this result alone as a win, in a file with more than 0 and 1
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(super) win_code: Option<ResultCode>,
    /// The result that stands for a draw, so that draws and losses can be told apart
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(super) draw_code: Option<ResultCode>,
    /// The columns of the start field and of X's result: names, or numbers from 1
    #[arg(long, value_name = "FIELD,RESULT")]
    pub(super) columns: Option<ColumnChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum TableOrJson {
    Table,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Chart")]
pub(super) struct ChartFlags {
    /// Also draw a chart into this file: .png, .svg or .pdf
    #[arg(short, long, value_name = "CHART")]
    output: Option<PathBuf>,
    /// What it shows [default: bars up to 4x4, else heat-map]
    #[arg(long)]
    kind: Option<ChartKind>,
    /// The heading; an empty text leaves it out, as with the labels
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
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
    pub(super) fn file(&self) -> Result<ChartFile, Failure> {
        let (title, x_label, y_label) = (
            self.title.clone(),
            self.x_label.clone(),
            self.y_label.clone(),
        );
        let options = ChartOptions {
            subtitle: None,
            footnote: None,
            title,
            x_label,
            y_label,
            bare: self.bare,
            size: self.chart_size,
            kind: self.kind,
        };
        let file = ChartFile::new(self.output.clone(), options);
        file.validate()?;
        Ok(file)
    }

    /// For a command that draws only when it is given a file.
    pub(super) fn named_file(&self) -> Result<Option<ChartFile>, Failure> {
        match self.file()? {
            file if file.path.is_some() => Ok(Some(file)),
            file if file == ChartFile::default() => Ok(None),
            _ => Err(
                Failure::usage("there are options for a chart, but no file for it")
                    .remedy("Name one with -o."),
            ),
        }
    }
}
