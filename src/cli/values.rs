//! Turns the text of a flag into a value that needs no further checks.
//!
//! The error of each parser tells the user what to give. Clap prints it after the flag's name.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::analysis::{Metric, Tolerance};
use crate::bots::BotKind;
use crate::chart_options::ChartKind;
use crate::engines::{Engine, split_command};
use crate::rules::{Board, NoSuchBoard, TypedField};
use crate::sim::{MAX_GAMES, MAX_THREADS, Seed, Shard};
use crate::text::{excerpt, listed, printable};

const MOVE_SECONDS: RangeInclusive<f64> = 0.001..=3600.0;
const SECONDS_TO_SOLVE: RangeInclusive<f64> = 0.001..=1e9;

/// Reads a count of games, written as `1000000`, `1_000_000` or `1e6`.
fn count(text: &str) -> Option<u64> {
    // `1.000` may mean a thousand, so a point is allowed only with an exponent.
    if text.contains('.') && !text.contains(['e', 'E']) {
        return None;
    }
    // A float holds every count up to the limit exactly.
    let number: f64 = text.replace('_', "").parse().ok()?;
    let is_whole = number.fract() == 0.0;
    let is_in_range = (0.0..=MAX_GAMES as f64).contains(&number);
    (is_whole && is_in_range).then_some(number as u64)
}

pub(super) fn games(text: &str) -> Result<u64, String> {
    match count(text) {
        Some(games) if games > 0 => Ok(games),
        _ => Err(format!(
            "give a whole number from 1 to {MAX_GAMES:e}, as in 1000, 1_000_000 or 1e6"
        )),
    }
}

pub(super) fn game_number(text: &str) -> Result<u64, String> {
    match count(text) {
        Some(game) if game < MAX_GAMES => Ok(game),
        _ => Err(format!("give a whole number from 0, below {MAX_GAMES:e}")),
    }
}

pub(super) fn tolerance(text: &str) -> Result<Tolerance, &'static str> {
    match text.parse().map(Tolerance) {
        Ok(tolerance) if tolerance.is_valid() => Ok(tolerance),
        _ => Err("give percentage points from 0 to 100, as in 0.05"),
    }
}

pub(super) fn seed(text: &str) -> Result<Seed, String> {
    text.parse()
        .map(Seed)
        .map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(threads) if (1..=MAX_THREADS).contains(&threads) => Ok(threads),
        _ => Err(format!("give a whole number from 1 to {MAX_THREADS}")),
    }
}

pub(super) fn board(text: &str) -> Result<Board, String> {
    text.parse()
        .map_err(|cause: NoSuchBoard| format!("{cause}; give a size such as 7 or 6x7"))
}

pub(super) fn field(text: &str) -> Result<TypedField, String> {
    TypedField::parse(text).ok_or_else(|| {
        let text = excerpt(text);
        format!("{text} is no field; give a number from 0, or a name such as h8")
    })
}

/// Fields in the order in which they were given.
#[derive(Clone, Debug)]
pub(super) struct FieldList(pub(super) Vec<TypedField>);

/// Reads fields with commas or blanks between them. An empty text has none, which suits scripts.
pub(super) fn field_list(text: &str) -> Result<FieldList, String> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(FieldList(Vec::new()));
    }
    // To drop an empty item would give the later moves to the other player. At the end there are none.
    let items = text.strip_suffix(',').unwrap_or(text).split(',');
    let mut fields = Vec::new();
    for item in items {
        if item.trim().is_empty() {
            return Err(format!(
                "item {} is empty; give a field before each comma, as in 4,0 or h8,i9",
                fields.len() + 1
            ));
        }
        for word in item.split_whitespace() {
            fields.push(field(word)?);
        }
    }
    Ok(FieldList(fields))
}

/// The value of `--fields`.
#[derive(Clone, Debug)]
pub(super) enum StartFields {
    /// One field of each class.
    Distinct,
    Listed(FieldList),
}

pub(super) fn start_fields(text: &str) -> Result<StartFields, String> {
    if text == "distinct" {
        return Ok(StartFields::Distinct);
    }
    field_list(text)
        .map(StartFields::Listed)
        .map_err(|complaint| format!("{complaint}, or `distinct`"))
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    let max_count = Shard::MAX_COUNT;
    number_pair(text, &['/'])
        .map(|(index, count)| Shard { index, count })
        .filter(|shard| shard.is_valid())
        .ok_or_else(|| format!("give I/K with 1 <= I <= K <= {max_count}, as in 2/8"))
}

/// Reads a width and a height. The chart's options check whether they are within its limits.
pub(super) fn chart_size(text: &str) -> Result<(u32, u32), &'static str> {
    number_pair(text, &['x', 'X']).ok_or("give width and height in pixels, as in 1600x900")
}

/// Reads two numbers that have one of the `separators` between them.
fn number_pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

pub(super) fn move_time(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if MOVE_SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds from 0.001 to 3600"),
    }
}

pub(super) fn time_to_solve(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if SECONDS_TO_SOLVE.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds from 0.001 to 1e9, as in 120"),
    }
}

/// Reads a whole number of mebibytes, and gives its bytes.
pub(super) fn memory(text: &str) -> Result<usize, &'static str> {
    let mebibytes: Option<usize> = text.parse().ok().filter(|&mebibytes| mebibytes > 0);
    mebibytes
        .and_then(|mebibytes| mebibytes.checked_mul(1 << 20))
        .ok_or("give a whole number of MiB from 1, as in 2048")
}

/// Who plays one side of the board: the value of `--x` or `--o`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Seat {
    Human,
    Bot(BotKind),
    /// Another program, given by its name and its arguments.
    Engine(Vec<String>),
}

impl Seat {
    /// The seat as it would be typed into a shell after `--x` or `--o`.
    pub(super) fn to_argument(&self) -> String {
        match self {
            Self::Human => "human".to_owned(),
            Self::Bot(kind) => kind.name().to_owned(),
            Self::Engine(words) => {
                let argument = format!("engine:{}", shell_words::join(words));
                printable(&shell_words::quote(&argument))
            }
        }
    }

    /// The engine that plays this seat, if one does. Its process starts with its first move.
    pub(super) fn engine(&self, move_time: Duration) -> Option<Engine> {
        match self {
            Self::Engine(words) => Some(Engine::new(words.clone(), move_time)),
            Self::Human | Self::Bot(_) => None,
        }
    }
}

/// Reads a [`Seat`]: the name of a bot, `engine:COMMAND`, or `human` where one may play. It is a
/// type and not a function, so that it can list the names for the help and the completions.
#[derive(Clone, Copy)]
pub(super) enum SeatParser {
    WithHuman,
    WithoutHuman,
}

impl SeatParser {
    /// The names that it takes.
    fn names(self) -> Vec<&'static str> {
        let mut names = match self {
            Self::WithHuman => vec!["human"],
            Self::WithoutHuman => Vec::new(),
        };
        names.extend(BotKind::ALL.iter().map(|kind| kind.name()));
        names
    }

    fn seat(self, text: &str) -> Result<Seat, String> {
        if let Some(command) = text.strip_prefix("engine:") {
            return engine_seat(command);
        }
        if text == "human" && matches!(self, Self::WithHuman) {
            return Ok(Seat::Human);
        }
        match BotKind::ALL.iter().find(|kind| kind.name() == text) {
            Some(&kind) => Ok(Seat::Bot(kind)),
            None => Err(format!(
                "give engine:COMMAND, or one of {}",
                listed(self.names())
            )),
        }
    }
}

fn engine_seat(command: &str) -> Result<Seat, String> {
    match split_command(command) {
        Ok(words) if !words.is_empty() => Ok(Seat::Engine(words)),
        _ => Err("give a command with matching quotes, as in 'engine:./my-bot --fast'".to_owned()),
    }
}

impl TypedValueParser for SeatParser {
    type Value = Seat;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Seat, clap::Error> {
        // Clap implements this trait for closures too. Going through one gives our error the form
        // that it has for every other flag. The closure may not borrow, so it gets a copy.
        let parser = *self;
        let closure = move |text: &str| parser.seat(text);
        TypedValueParser::parse_ref(&closure, command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names().into_iter().map(PossibleValue::new)))
    }
}

// The library must build without clap, so its enums cannot derive `ValueEnum`.

impl ValueEnum for ChartKind {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Metric {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}
