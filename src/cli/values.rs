//! Turns the text of a flag into a value that needs no further checks.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use rand::TryRng;
use rand::rngs::SysRng;

use super::args::Seat;
use super::failure::Failure;
use crate::bot::BotKind;
use crate::chart::ImageFormat;
use crate::rules::Board;
use crate::sim::{MOST_GAMES, MOST_THREADS, Shard};
use crate::stats::Metric;
use crate::stream::Seed;

/// `1000000`, `1_000_000` or `1e6`. A float holds every count within the limit exactly.
fn count(text: &str) -> Option<u64> {
    let number: f64 = text.replace('_', "").parse().ok()?;
    // `1.000` may mean a thousand, so a point is allowed only with an exponent.
    let unambiguous = !text.contains('.') || text.contains(['e', 'E']);
    (unambiguous && number.fract() == 0.0 && (0.0..=MOST_GAMES as f64).contains(&number))
        .then_some(number as u64)
}

pub(super) fn games(text: &str) -> Result<u64, String> {
    let remedy = || format!("give a whole number from 1 to {MOST_GAMES:e}, as in 1000, 1_000_000 or 1e6");
    count(text).filter(|&games| games > 0).ok_or_else(remedy)
}

pub(super) fn game_number(text: &str) -> Result<u64, String> {
    count(text)
        .filter(|&game| game < MOST_GAMES)
        .ok_or_else(|| format!("give a whole number from 0, below {MOST_GAMES:e}"))
}

pub(super) fn seed(text: &str) -> Result<Seed, String> {
    text.parse().map(Seed).map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
}

pub(super) fn seed_or_fresh(given: Option<Seed>) -> Result<Seed, Failure> {
    given.map_or_else(|| SysRng.try_next_u64().map(Seed), Ok).map_err(|error| {
        Failure::new(format!(
            "the system has no random numbers to give: {error}\n  Pass a --seed of your own."
        ))
    })
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| format!("give a whole number from 1 to {MOST_THREADS}"))
}

pub(super) fn board(text: &str) -> Result<Board, String> {
    text.parse()
        .ok()
        .and_then(Board::new)
        .ok_or_else(|| format!("give a whole number from 1 to {}", Board::LARGEST.size()))
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    (text.split_once('/'))
        .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }))
        .filter(|shard| shard.is_valid())
        .ok_or_else(|| format!("give I/K with 1 <= I <= K <= {}, as in 2/8", Shard::MOST))
}

#[derive(Clone, Debug)]
pub(super) struct ChartFile {
    pub(super) path: PathBuf,
    pub(super) format: ImageFormat,
    /// Whether the user chose the name, and so means to replace whatever has it.
    pub(super) named: bool,
}

pub(super) fn chart_file() -> impl TypedValueParser<Value = ChartFile> {
    PathBufValueParser::new().try_map(|path| {
        ImageFormat::of(&path)
            .map(|format| ChartFile { path, format, named: true })
            .ok_or("give a name that ends in .png or .svg")
    })
}

impl ValueEnum for BotKind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Metric {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Seat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Human, Self::Bot(BotKind::Easy), Self::Bot(BotKind::Hard), Self::Bot(BotKind::Perfect)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}
