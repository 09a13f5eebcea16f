//! Reads the JSON that `exact --format json` writes, and refuses one that contradicts itself.

use std::io::Read;
use std::path::{Path, PathBuf};

use num_rational::Ratio;
use serde::Deserialize;

use super::question::{self, NEWEST_VERSION, QuestionFlaw, QuestionKeys};
use super::summary::short_complaint;
use crate::analysis::Metric;
use crate::bots::{BotKind, Pairing};
use crate::odds::{Odds, Solution};
use crate::rules::{Board, Openings, Outcome, Question};
use crate::storage::{self, FileError};
use crate::text::{excerpt, printable_path};

const MAX_BYTES: usize = 1024 * 1024;

/// Two chances that differ by no more than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

/// What a file of exact odds holds.
pub(crate) struct StoredOdds {
    pub(crate) solution: Solution,
    /// The metric by which `exact` judged the odds.
    pub(crate) metric: Metric,
}

/// Why a file of exact odds cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OddsError {
    #[error(transparent)]
    File(FileError),
    #[error(
        "{}: its format version is {version}, and this ttt-stats knows versions up to {NEWEST_VERSION}\n  \
         Read it with a newer ttt-stats.",
        printable_path(.path)
    )]
    Version { path: PathBuf, version: u64 },
    #[error(
        "{}: its exact odds are damaged: {damage}\n  \
         Write them again with `ttt-stats exact --format json`.",
        printable_path(.path)
    )]
    Damaged { path: PathBuf, damage: Damage },
}

/// What is wrong with the content of a file of exact odds.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("{}", short_complaint(.0))]
    Json(serde_json::Error),
    #[error(transparent)]
    Question(#[from] QuestionFlaw),
    #[error("`win` is missing")]
    NoRules,
    #[error("there are none for the {0} board")]
    LargeBoard(Board),
    #[error("{} is not {expected}", excerpt(.found))]
    UnknownValue {
        found: String,
        expected: &'static str,
    },
    #[error("the chances of field {0} are not shares that add up to 1")]
    Chances(usize),
    #[error("the fractions of field {0} are missing, or are not its chances")]
    Fractions(usize),
    #[error("fields {0} and {1} mirror each other, but differ in their chances")]
    Mirrors(usize, usize),
}

/// The one key that every version of the format has.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// The keys that are read. `best` follows from them, and is computed afresh.
#[derive(Deserialize)]
struct Document {
    version: u64,
    #[serde(flatten)]
    question: QuestionKeys,
    x: String,
    o: String,
    metric: String,
    fields: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    field: usize,
    p_win: f64,
    p_draw: f64,
    p_loss: f64,
    perfect_play: String,
    fractions: Option<Fractions>,
}

#[derive(Deserialize)]
struct Fractions {
    win: String,
    draw: String,
    loss: String,
}

/// Whether JSON that begins with `head` is meant as exact odds, even if it is damaged.
pub(super) fn looks_like_odds(head: &[u8]) -> bool {
    // No other JSON of ours has both of these keys.
    let head = String::from_utf8_lossy(head);
    head.contains("\"p_win\"") && head.contains("\"p_draw\"")
}

/// Reads exact odds from JSON in UTF-8. `name` stands for the file in an error.
pub(super) fn read(text: impl Read, name: &Path) -> Result<StoredOdds, OddsError> {
    let json = storage::read_within(text, MAX_BYTES)
        .map_err(|cause| OddsError::File(FileError::reading(name, cause)))?;
    let damaged = |damage| OddsError::Damaged {
        path: name.to_owned(),
        damage,
    };
    // The version comes first, because another version may have other keys.
    let Versioned { version } = serde_json::from_slice(&json)
        .map_err(Damage::Json)
        .map_err(damaged)?;
    if !question::is_known(version) {
        let path = name.to_owned();
        return Err(OddsError::Version { path, version });
    }
    parse(&json).map_err(damaged)
}

fn parse(json: &[u8]) -> Result<StoredOdds, Damage> {
    let mut document: Document = serde_json::from_slice(json).map_err(Damage::Json)?;
    document.fields.sort_by_key(|entry| entry.field);
    Ok(StoredOdds {
        solution: document.solution()?,
        metric: by_name(&document.metric, Metric::ALL, Metric::name, "a metric")?,
    })
}

impl Document {
    /// The solution that the document holds. Its `fields` must have been sorted.
    fn solution(&self) -> Result<Solution, Damage> {
        let question = self.question()?;
        let odds = self.per_field(Entry::odds)?;
        check_mirrors_agree(question.openings(), &odds)?;
        let has_fractions = self.fields.iter().any(|entry| entry.fractions.is_some());
        let fractions = if has_fractions {
            Some(self.per_field(Entry::fractions)?)
        } else {
            None
        };
        Ok(Solution {
            question,
            pairing: self.pairing()?,
            odds,
            fractions,
            perfect_play: self.per_field(Entry::perfect_play)?,
        })
    }

    fn question(&self) -> Result<Question, Damage> {
        let rules = self.question.rules()?.ok_or(Damage::NoRules)?;
        if !rules.board().is_small() {
            return Err(Damage::LargeBoard(rules.board()));
        }
        let fields: Vec<usize> = self.fields.iter().map(|entry| entry.field).collect();
        let openings = self.question.openings(self.version, &fields)?;
        Ok(Question::new(rules, openings).map_err(QuestionFlaw::From)?)
    }

    fn pairing(&self) -> Result<Pairing, Damage> {
        let expected = "a bot that this version knows";
        Ok(Pairing {
            x: by_name(&self.x, BotKind::ALL, BotKind::name, expected)?,
            o: by_name(&self.o, BotKind::ALL, BotKind::name, expected)?,
        })
    }

    fn per_field<T>(&self, read: fn(&Entry) -> Result<T, Damage>) -> Result<Vec<T>, Damage> {
        self.fields.iter().map(read).collect()
    }
}

impl Entry {
    fn odds(&self) -> Result<Odds, Damage> {
        let chances = [self.p_win, self.p_draw, self.p_loss];
        let has_negative = chances.iter().any(|&chance| chance < 0.0);
        if has_negative || !is_close(chances.iter().sum(), 1.0) {
            return Err(Damage::Chances(self.field));
        }
        Ok(Odds {
            win: self.p_win,
            draw: self.p_draw,
            loss: self.p_loss,
        })
    }

    /// The chances of a win, a draw and a loss as fractions.
    fn fractions(&self) -> Result<[Ratio<u64>; 3], Damage> {
        let Some(texts) = &self.fractions else {
            return Err(Damage::Fractions(self.field));
        };
        Ok([
            self.fraction(&texts.win, self.p_win)?,
            self.fraction(&texts.draw, self.p_draw)?,
            self.fraction(&texts.loss, self.p_loss)?,
        ])
    }

    /// Reads a fraction such as `3/10`, which must have the value `chance`.
    fn fraction(&self, text: &str, chance: f64) -> Result<Ratio<u64>, Damage> {
        let fraction: Ratio<u64> = text.parse().map_err(|_| Damage::Fractions(self.field))?;
        let value = *fraction.numer() as f64 / *fraction.denom() as f64;
        if !is_close(value, chance) {
            return Err(Damage::Fractions(self.field));
        }
        Ok(fraction)
    }

    fn perfect_play(&self) -> Result<Outcome, Damage> {
        let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
        by_name(
            &self.perfect_play,
            &outcomes,
            Outcome::name,
            "win, draw or loss",
        )
    }
}

/// Refuses odds that differ between mirror images. The verdict and the chart take one field's
/// odds for those of its whole class, and would then contradict the table.
fn check_mirrors_agree(openings: &Openings, odds: &[Odds]) -> Result<(), Damage> {
    let per_field = || openings.fields().iter().zip(odds);
    for (field, own) in per_field() {
        let images = openings.mirror_images(field);
        for (image, other) in per_field().filter(|&(other, _)| images.contains(other)) {
            if !is_close(own.win, other.win) || !is_close(own.draw, other.draw) {
                return Err(Damage::Mirrors(field.index(), image.index()));
            }
        }
    }
    Ok(())
}

fn is_close(one: f64, other: f64) -> bool {
    (one - other).abs() <= ROUNDING
}

/// The one of `choices` whose name is `text`. `expected` says in the error what it should be.
fn by_name<T: Copy>(
    text: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
    expected: &'static str,
) -> Result<T, Damage> {
    let choice = choices.iter().copied().find(|&choice| name(choice) == text);
    choice.ok_or_else(|| Damage::UnknownValue {
        found: text.to_owned(),
        expected,
    })
}
