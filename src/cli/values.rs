//! Turns the text of a flag into a value that needs no further checks.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::analysis::{Metric, Tolerance};
use crate::bots::BotKind;
use crate::chart::ChartKind;
use crate::rules::Board;
use crate::sim::{MOST_GAMES, MOST_THREADS, Seed, Shard};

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

pub(super) fn tolerance(text: &str) -> Result<Tolerance, &'static str> {
    let tolerance = text.parse().ok().map(Tolerance).filter(|tolerance| tolerance.is_valid());
    tolerance.ok_or("give percentage points from 0 to 100, as in 0.05")
}

pub(super) fn seed(text: &str) -> Result<Seed, String> {
    text.parse().map(Seed).map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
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

pub(super) fn chart_size(text: &str) -> Result<(u32, u32), &'static str> {
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("give width and height in pixels, as in 1600x900")
}

/// Who sits at one side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seat {
    Human,
    Bot(BotKind),
}

impl Seat {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Bot(kind) => kind.name(),
        }
    }
}

static SEATS: LazyLock<Vec<Seat>> =
    LazyLock::new(|| [Seat::Human].into_iter().chain(BotKind::ALL.iter().copied().map(Seat::Bot)).collect());

macro_rules! chosen_by_name {
    ($($choice:ty: $all:expr),*) => {$(
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                $all
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(self.name().into())
            }
        }
    )*};
}

chosen_by_name!(BotKind: BotKind::ALL, ChartKind: ChartKind::ALL, Metric: Metric::ALL, Seat: &SEATS);
