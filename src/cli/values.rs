//! Turns the text of a flag into a value that needs no further checks.

use std::ffi::OsStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::analysis::{Metric, Tolerance};
use crate::bots::BotKind;
use crate::chart::ChartKind;
use crate::engines::Engine;
use crate::rules::Board;
use crate::sim::{MAX_GAMES, MAX_THREADS, Seed, Shard};
use crate::text::{listed, printable};

/// `1000000`, `1_000_000` or `1e6`. A float holds every count within the limit exactly.
fn count(text: &str) -> Option<u64> {
    let number: f64 = text.replace('_', "").parse().ok()?;
    // `1.000` may mean a thousand, so a point is allowed only with an exponent.
    let unambiguous = !text.contains('.') || text.contains(['e', 'E']);
    (unambiguous && number.fract() == 0.0 && (0.0..=MAX_GAMES as f64).contains(&number))
        .then_some(number as u64)
}

pub(super) fn games(text: &str) -> Result<u64, String> {
    let remedy =
        || format!("give a whole number from 1 to {MAX_GAMES:e}, as in 1000, 1_000_000 or 1e6");
    count(text).filter(|&games| games > 0).ok_or_else(remedy)
}

pub(super) fn game_number(text: &str) -> Result<u64, String> {
    count(text)
        .filter(|&game| game < MAX_GAMES)
        .ok_or_else(|| format!("give a whole number from 0, below {MAX_GAMES:e}"))
}

pub(super) fn tolerance(text: &str) -> Result<Tolerance, &'static str> {
    let tolerance = text
        .parse()
        .ok()
        .map(Tolerance)
        .filter(|tolerance| tolerance.is_valid());
    tolerance.ok_or("give percentage points from 0 to 100, as in 0.05")
}

pub(super) fn seed(text: &str) -> Result<Seed, String> {
    text.parse()
        .map(Seed)
        .map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    let threads = text
        .parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

pub(super) fn board(text: &str) -> Result<Board, String> {
    text.parse()
        .ok()
        .and_then(Board::new)
        .ok_or_else(|| format!("give a whole number from 1 to {}", Board::LARGEST.size()))
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    (text.split_once('/'))
        .and_then(|(index, count)| {
            Some(Shard {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        })
        .filter(|shard| shard.is_valid())
        .ok_or_else(|| {
            format!(
                "give I/K with 1 <= I <= K <= {}, as in 2/8",
                Shard::MAX_COUNT
            )
        })
}

pub(super) fn chart_size(text: &str) -> Result<(u32, u32), &'static str> {
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("give width and height in pixels, as in 1600x900")
}

pub(super) fn move_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give seconds from 0.001 to 3600")
}

/// Who sits at one side of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Seat {
    Human,
    Bot(BotKind),
    /// The words of its command.
    Engine(Vec<String>),
}

impl Seat {
    /// As it would be typed.
    pub(super) fn flag(&self) -> String {
        match self {
            Self::Human => "human".to_owned(),
            Self::Bot(kind) => kind.name().to_owned(),
            Self::Engine(words) => printable(&shell_words::quote(&format!(
                "engine:{}",
                shell_words::join(words)
            ))),
        }
    }

    pub(super) fn engine(&self, move_time: Duration) -> Option<Engine> {
        if let Self::Engine(words) = self {
            Some(Engine::new(words.clone(), move_time))
        } else {
            None
        }
    }
}

/// Takes the name of a bot, `engine:COMMAND`, and `human` if one may play.
#[derive(Clone)]
pub(super) struct Seats {
    pub(super) human: bool,
}

impl Seats {
    fn named(&self) -> impl Iterator<Item = Seat> + use<> {
        self.human
            .then_some(Seat::Human)
            .into_iter()
            .chain(BotKind::ALL.iter().copied().map(Seat::Bot))
    }
}

impl TypedValueParser for Seats {
    type Value = Seat;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Seat, clap::Error> {
        let seats = self.clone();
        let parse = move |text: &str| match text.strip_prefix("engine:").map(shell_words::split) {
            Some(Ok(words)) if !words.is_empty() => Ok(Seat::Engine(words)),
            Some(_) => Err(
                "give a command with matching quotes, as in 'engine:./my-bot --fast'".to_owned(),
            ),
            None => (seats.named().find(|seat| seat.flag() == text)).ok_or_else(|| {
                format!(
                    "give engine:COMMAND, or one of {}",
                    listed(seats.named().map(|seat| seat.flag()))
                )
            }),
        };
        parse.parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.human
                .then_some("human")
                .into_iter()
                .chain(BotKind::ALL.iter().map(|kind| kind.name()))
                .map(PossibleValue::new),
        ))
    }
}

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

chosen_by_name!(ChartKind: ChartKind::ALL, Metric: Metric::ALL);
