//! What can be wrong with a table, and what the user can do about it.

use std::fmt;

use super::preview::ColumnPreview;
use super::values::MAX_FIELD;
use crate::rules::{Board, Rules};
use crate::text::excerpt;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The limit of a line, and of all lines of a record together.
pub(super) const MAX_RECORD_BYTES: usize = MIB;
pub(in crate::formats) const MAX_TITLE_BYTES: usize = 4 * KIB;

/// The most lines of text that may follow each other. Comments and blank lines do not count.
pub(in crate::formats) const MAX_TITLES: usize = 100;

const ROW_SHAPE: &str = "Write one game a line: the start field, a space, and 1 if X won, else 0.";
const LOG_SHAPE: &str =
    "Write one game a line: win, draw or loss for X if you like, then the fields as played.";
const AS_TABLE: &str =
    "Write the games as a table of plain text with one game a line, such as CSV.";
const MEND_LINE: &str = "Correct or delete the line. If it is a remark, put # in front of it.";
const NAME_COLUMNS: &str = "Name the columns in a first line, separated as the games are: game,result,moves. Or leave all others out.";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Problem {
    // The file is no table.
    #[error("the file is an office document, not text")]
    OfficeDocument,
    #[error("the file is a {0} archive, not text")]
    Archive(&'static str),
    #[error("the file has the format {}, and is no plain text", .0.to_uppercase())]
    OtherFormat(&'static str),
    #[error("the file seems to be UTF-16 without a byte order mark")]
    UnmarkedUtf16,
    #[error("the file is binary, not text, and seems to hold raw numbers")]
    RawNumbers,
    #[error("the file is binary, not text")]
    Binary,
    #[error("the file is JSON Lines: it holds several JSON objects, one after the other")]
    JsonLines,
    #[error("the file is a JSON list of objects")]
    JsonList,

    // Its text cannot be split.
    #[error("the line has zero bytes, which no text has")]
    Zeros,
    #[error("the line is not UTF-8 text")]
    Undecodable,
    #[error("the line is longer than the limit of {} MiB", MAX_RECORD_BYTES / MIB)]
    LongLine,
    #[error("a quote opens here, and is never closed at the end of its cell")]
    OpenQuote,
    #[error("the title is longer than the limit of {} KiB", MAX_TITLE_BYTES / KIB)]
    LongTitle,
    #[error("there are no games in the first {MAX_TITLES} lines of text")]
    ManyTitles,
    #[error("lines that begin with #, % or // are comments, but this one may be meant as a game")]
    GameInComment,

    // A game is damaged.
    #[error("{0} is missing")]
    Missing(GamePart),
    #[error("the result {} is not 0 or 1", excerpt(.0))]
    NotAResult(String),
    #[error("the result is {}, but only 0 and 1 are expected", excerpt(.0))]
    TextResult(String),
    #[error("the result is {}, but only 0 and 1 are expected", short_number(*.0))]
    OtherResult(f64),
    #[error("the fields seem to be written as pairs of row and column")]
    Pairs,
    #[error("field {field} is not on the {board} board")]
    OffTheBoard { field: i64, board: Board },

    // Rows.
    #[error("there are no rows")]
    NoRows,
    #[error("there is only one column")]
    OneColumn,
    #[error("it is not certain which column is the start field and which X's result{0}")]
    WhichColumns(ColumnPreview),
    #[error("the columns that were asked for do not hold a start field and a result{0}")]
    NoSuchColumns(ColumnPreview),
    #[error("no field has a result twice, so column {0} seems to count the games of each row")]
    Counted(String),
    #[error("column {0} seems to count the games of each row")]
    MaybeCounted(String),
    #[error("this header names other columns than the one above")]
    OtherHeader,
    #[error("the values stand in braces")]
    Braces,
    #[error("all {0} numbers are on one line")]
    OneLine(usize),
    #[error("the line has {0} values, so the file seems to be transposed")]
    Transposed(usize),
    #[error("this is not a field followed by a result")]
    NotARow,
    #[error("there are {found} values, where the other rows have {expected}")]
    ExtraValues { found: usize, expected: usize },
    #[error("the field {} is not a whole number from 0 to {MAX_FIELD}", excerpt(.0))]
    NotAField(String),
    #[error("the column of results holds many different values, where only 0 and 1 are expected")]
    ManyResults,
    #[error("no other row has this result, so it may be a garbled win")]
    OddResult,
    #[error("no row has the result that was given for a win, though there are several others")]
    UnusedWinCode,
    #[error("the columns seem to be swapped: the first looks like results, the second like fields")]
    Swapped,
    #[error(
        "field {field} is not on the 3x3 board, and the fields up to {highest} do not fill a larger one"
    )]
    UnknownBoard { field: usize, highest: usize },

    // Logs.
    #[error("there are no games")]
    NoGames,
    #[error("these are rows of a start field and a result, not the moves of games")]
    RowsAsLog,
    #[error("this is JSON, not the moves of games")]
    JsonAsLog,
    #[error("the lines seem to hold the marks on a board, not the moves of games")]
    BoardsAsLog,
    #[error("{} is neither a field nor a result", excerpt(.0))]
    NotAMove(String),
    #[error("it is not certain whether {} belongs to the moves", excerpt(.0))]
    DoubtfulCell(String),
    #[error("it is not certain which columns hold the moves and which X's result")]
    WhichMoves,
    #[error("the games seem to end in padding: {0} fills them up to one length")]
    Padded(i64),
    #[error("the {0} number of each line seems to be no move, but a game's number or its result")]
    NumberAside(&'static str),
    #[error("the moves seem to lack the opening, which stands in another column")]
    OpeningAside,
    #[error("the moves of X seem to stand apart from those of O")]
    SidesApart,
    #[error("the log does not tell its board, and suits {0}")]
    OtherBoard(Rules),
    #[error("it is not certain what the results mean, since many are not what the moves lead to")]
    WhichResults,
    #[error("no game has the result that was given for a win or a draw")]
    UnusedCodes,
    #[error("the game has no opening among the start fields")]
    NoOpening,
    #[error("the game does not begin with the moves that were given")]
    OtherPosition,
    #[error("the line does not tell how the game has ended, nor do its moves by the rules of {0}")]
    NoResult(Rules),

    // The log of course.c.
    #[error("this is the log of course.c, not rows of a start field and a result")]
    HarnessAsRows,
    #[error("the log is of another version of course.c")]
    OtherHarness,
    #[error("course.c writes no such line")]
    NotOfHarness,
    #[error("the log lacks some of the lines that course.c writes")]
    UnfinishedHarness,
    #[error("course.c lets hard bots play on 3x3, with three in a line")]
    RulesOfHarness,
}

impl Problem {
    pub(super) fn remedy(&self) -> String {
        let remedy = match self {
            Self::OfficeDocument => "Export a spreadsheet as CSV, or save a text as plain text.",
            Self::Archive("zip") => {
                "Unpack it, or give a course's zips to `ttt-stats check --course`."
            }
            Self::Archive(_) => "Unpack it.",
            Self::OtherFormat(_) | Self::Binary | Self::JsonLines | Self::JsonList => AS_TABLE,
            Self::LongLine | Self::ManyTitles => AS_TABLE,
            Self::UnmarkedUtf16 | Self::Undecodable => "Save the file as UTF-8.",
            Self::RawNumbers => "Write the numbers as text: with fprintf, not with fwrite.",
            Self::Zeros => {
                "The file is damaged, as by a crash. Write it again, or delete the line."
            }
            Self::OpenQuote => "Close the quote, or delete it. Within quotes, write a quote twice.",
            Self::LongTitle => "Shorten it, or put # in front of it.",
            Self::GameInComment => {
                "If it is a game, remove that sign or put the cell in quotes. Else delete the line."
            }

            Self::Missing(_) => {
                "The line is cut off or has an empty cell. Complete it or delete it."
            }
            Self::NotAField(_) | Self::NotAResult(_) | Self::OddResult => MEND_LINE,
            Self::TextResult(_) => {
                "If results are text, pass the one for a win of X as --win-code, and for a draw as --draw-code. Else correct the line."
            }
            Self::OtherResult(_) => {
                "If it stands for a draw or a loss, pass --win-code 1 to count only 1 as a win; --draw-code names the draws."
            }
            Self::Pairs => "Write each field as one number from 0: row * columns + column.",
            Self::OffTheBoard { .. } | Self::NoOpening => {
                "Correct the line, or pass the right --size."
            }

            Self::NoRows | Self::OneColumn | Self::NotARow => ROW_SHAPE,
            Self::WhichColumns(_) => {
                "Say which they are with --columns FIELD,RESULT, by name or by number. For the moves of games, pass --moves."
            }
            Self::NoSuchColumns(_) => "Give --columns FIELD,RESULT two of these names or numbers.",
            Self::Counted(_) => {
                "Write one game a line, without counting them first. If each row is one game, leave that column out."
            }
            Self::MaybeCounted(_) => {
                "Write one game a line, without counting them first. If each row is one game, say so with --columns FIELD,RESULT."
            }
            Self::OtherHeader => {
                "Give all parts the same columns, or plot them as files of their own."
            }
            Self::Braces => "Write the start field and the result without the braces, or in [ ].",
            Self::OneLine(_) => {
                "End every game with a newline: the start field, a space, the result, \\n."
            }
            Self::Transposed(_) => {
                "Write one game a line, in two columns; in Octave, MATLAB or numpy, transpose first."
            }
            Self::ExtraValues { .. } => {
                "Remove the extra values. If the line is a remark, put # in front of it."
            }
            Self::ManyResults => {
                "Write one game a line, not totals per field. With fprintf in Octave or MATLAB, pass A', not A."
            }
            Self::UnusedWinCode => {
                "Spell --win-code as the file does. If X really won no game, name the draws with --draw-code."
            }
            Self::Swapped => {
                "Write the start field first and the result second, or pass --columns 2,1."
            }
            Self::UnknownBoard { .. } => {
                "Correct the line, or give the board with --size N or --size ROWSxCOLUMNS."
            }

            Self::NoGames | Self::BoardsAsLog => LOG_SHAPE,
            Self::RowsAsLog | Self::JsonAsLog => {
                "Leave out --moves, or give a file with the moves of each game."
            }
            Self::NotAMove(_) => {
                "If it is a result, name those with --win-code and --draw-code. Else correct the line, or put # in front of a remark."
            }
            Self::DoubtfulCell(_) | Self::WhichMoves => NAME_COLUMNS,
            Self::NumberAside(_) => {
                "Name the columns in a first line, as in game,result,moves, or pass --win-code. A first line `moves` says that all numbers are moves."
            }
            Self::Padded(_) => "Leave the cells after a game's end empty, or write -1 into them.",
            Self::OpeningAside | Self::SidesApart => {
                "Write all moves of a game together, in the order of play."
            }
            Self::OtherBoard(rules) => {
                return format!("Say which board is meant, as with {}.", rules.as_flags());
            }
            Self::WhichResults => "Pass the result that stands for a win of X as --win-code.",
            Self::UnusedCodes => {
                "Spell --win-code and --draw-code as the file does, and name its columns in a first line, as in result,moves."
            }
            Self::OtherPosition => "Correct the line, or pass the right --from.",
            Self::NoResult(_) => {
                "Pass the right --size and --win, or see what is wrong with `ttt-stats check --moves`."
            }

            Self::HarnessAsRows => "Pass --moves.",
            Self::OtherHarness => {
                "Write the log again, with the course.c that `ttt-stats harness` gives you."
            }
            Self::NotOfHarness | Self::UnfinishedHarness => {
                "Run the program from course.c again, to its end, and leave moves.txt as it is written."
            }
            Self::RulesOfHarness => "Leave out --size, --win, --x and --o.",
        };
        remedy.to_owned()
    }
}

/// Writes a number, with an exponent if it would be long without one.
fn short_number(value: f64) -> String {
    if value.abs() < 1e9 {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// What a line needs to be a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GamePart {
    Field,
    Result,
    Move,
}

impl fmt::Display for GamePart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Field => "the field",
            Self::Result => "the result",
            Self::Move => "a move",
        })
    }
}
