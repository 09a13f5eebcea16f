//! Finds the header among the lines above the first row, and lines it up with the columns.

use super::cells::{self, Separator, Splitter};
use super::names::Meaning;
use super::options::only;
use crate::text::excerpt;

/// More columns than this are counted in a message, not shown.
const MAX_SHOWN: usize = 12;

/// A name per column; empty where there is none.
#[derive(Clone)]
pub(super) struct Header {
    pub(super) names: Vec<String>,
    /// It lacked a cell, which is taken to be that of the row numbers in front, as R writes it.
    pub(super) was_short: bool,
    /// Some name has a meaning.
    pub(super) says_something: bool,
}

impl Header {
    /// For a row of `filled` cells, and of `width` with the empty ones at its end. `above` are
    /// the lines that may be a header, likeliest first.
    pub(super) fn find(above: &[&Spellings], filled: usize, width: usize) -> Self {
        let is_short = |header: &Self| header.names.len() + 1 == filled;
        let fitting = (above.iter().flat_map(|line| &line.0))
            .filter(|header| is_short(header) || (filled..=width).contains(&header.names.len()));
        match fitting.min_by_key(|header| (!header.says_something, is_short(header))) {
            Some(header) if is_short(header) => Self {
                names: [&[String::new()], &header.names[..]].concat(),
                was_short: true,
                ..*header
            },
            Some(header) => header.clone(),
            None => Self {
                names: vec![String::new(); filled],
                was_short: false,
                says_something: false,
            },
        }
    }

    /// The places of the field and the result, where the names leave no doubt.
    pub(super) fn named(&self) -> Option<[usize; 2]> {
        let place = |wanted: fn(Meaning) -> bool| {
            only((0..self.names.len()).filter(|&place| wanted(Meaning::of(&self.names[place]))))
        };
        let result =
            place(|meaning| meaning == Meaning::ResultOfX).or_else(|| place(Meaning::is_result));
        Some([place(|meaning| meaning == Meaning::Field)?, result?])
    }

    /// Whether no name speaks against these places of the field and the result.
    pub(super) fn allows(&self, [field, result]: [usize; 2]) -> bool {
        let meanings: Vec<Meaning> = self.names.iter().map(|name| Meaning::of(name)).collect();
        meanings
            .iter()
            .enumerate()
            .all(|(place, &meaning)| match meaning {
                Meaning::Opponent => place != result,
                // Alone it may be prose, as in `no draws`.
                Meaning::NoWin => place != result || meanings[field] != Meaning::Field,
                Meaning::Field => place == field || meanings.len() == 2,
                Meaning::Result | Meaning::ResultOfX => place == result || meanings.len() == 2,
                Meaning::Unknown => true,
            })
    }

    /// `2 ("field")`, or `2` without a name.
    pub(super) fn label(&self, place: usize) -> String {
        match &*self.names[place] {
            "" => (place + 1).to_string(),
            name => format!("{} ({})", place + 1, excerpt(name)),
        }
    }

    /// A line per column, with its cell of `row`.
    pub(super) fn shown(&self, row: &[&str]) -> String {
        let line = |place: usize| {
            format!(
                "\n    column {}: {}",
                self.label(place),
                excerpt(row.get(place).unwrap_or(&""))
            )
        };
        let more = (self.names.len() > MAX_SHOWN)
            .then(|| format!("\n    and {} more", self.names.len() - MAX_SHOWN));
        (0..self.names.len().min(MAX_SHOWN))
            .map(line)
            .chain(more)
            .collect()
    }
}

/// The ways to read one line as a header.
pub(super) struct Spellings(Vec<Header>);

impl Spellings {
    pub(super) fn of(line: &str) -> Self {
        let split = |separator: Separator| {
            Splitter::new(separator)
                .split(line)
                .into_iter()
                .map(String::from)
                .collect()
        };
        let words: Vec<String> = split(Separator::Blanks);
        let is_player = |word: &String| {
            ["x", "o"]
                .iter()
                .any(|player| word.eq_ignore_ascii_case(player))
        };
        // `field O won`
        let phrases = words
            .chunk_by(|word, _| is_player(word))
            .map(|phrase| phrase.join(" "))
            .collect();
        // Blanks come last, since they may be part of a name.
        let cuts = Separator::ALL[1..].iter().flat_map(|&separator| {
            // A separator at the end may or may not stand for a column without a name.
            let names: Vec<String> = split(separator);
            let mut padded = names.clone();
            padded.resize(separator.width(line, names.len()), String::new());
            [names, padded]
        });
        let cuts = cuts.chain([words, phrases]);
        let are_names = |cells: &Vec<String>| {
            cells.len() > 1
                && cells
                    .iter()
                    .filter(|cell| cells::number(cell).is_some())
                    .count()
                    < 2
        };
        let header = |names: Vec<String>| {
            let says_something = names
                .iter()
                .any(|name| Meaning::of(name) != Meaning::Unknown);
            Header {
                names,
                was_short: false,
                says_something,
            }
        };
        Self(cuts.filter(are_names).map(header).collect())
    }
}
