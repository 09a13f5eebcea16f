//! What the user should know about a file that was accepted.

use std::fmt;

use crate::rules::{Board, FieldSet, numbers_in_words};
use crate::text::grouped;

/// Something odd about a file that does not keep it from being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    /// The fields of this board were numbered from 1.
    Shifted(Board),
    /// Some fields have more games than others.
    Unequal { fewest: u64, most: u64 },
    /// These fields have no rows.
    NoGames(FieldSet),
    /// No row has the result that the user gave for a win.
    UnusedWinCode,
    /// No row has the result that the user gave for a draw.
    UnusedDrawCode,
    /// There are more different results than games can have.
    ManyResults,
    /// The first line reads as a game, but was taken for a header.
    HeaderSkipped,
    /// The rows below the title on this line were added to other rows of their fields.
    Joined(u64),
    /// The text from the line with this number on was skipped.
    Footer(u64),
    /// Options for rows were given, but the file is a summary.
    OptionsIgnored,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shifted(board) => {
                let count = board.field_count();
                let last = count - 1;
                write!(
                    formatter,
                    "the fields are numbered 1 to {count}; they are shifted down to 0 to {last}"
                )
            }
            Self::Unequal { fewest, most } => write!(
                formatter,
                "the games per field are unequal, from {} to {}\n  \
                 Rates are per field, so they still compare, unless rows were lost or draws left out.\n  \
                 The total leans to the fields with more games. Keep the rows of `run --until-decided` beside their statistics.json.",
                grouped(fewest),
                grouped(most)
            ),
            Self::NoGames(fields) => {
                let question = if fields.indices().contains(&0) {
                    "Is the file cut off, or numbered from 1?"
                } else {
                    "Is the file cut off? After `run --from` or `--fields`, plot its statistics.json."
                };
                let fields = numbers_in_words(fields);
                write!(formatter, "there are no games for {fields}\n  {question}")
            }
            Self::UnusedWinCode => formatter
                .write_str("no row has the result that was given for a win, so X won no game"),
            Self::UnusedDrawCode => {
                formatter.write_str("no row has the result that was given for a draw")
            }
            Self::ManyResults => formatter.write_str(
                "the column of results holds many different values; is each line one game?",
            ),
            Self::HeaderSkipped => formatter.write_str(
                "line 1 was skipped as the header 0,1 that pandas writes, since the games are equal without it",
            ),
            Self::Joined(line) => write!(
                formatter,
                "the title on line {line} begins another part, whose games are added to those above"
            ),
            Self::Footer(line) => write!(
                formatter,
                "the text from line {line} on is no game, and was skipped"
            ),
            Self::OptionsIgnored => {
                formatter.write_str("it is JSON, so the options for rows have no effect")
            }
        }
    }
}
