//! The calls that course.c has made of a student's functions, with their answers.

use crate::rules::{Field, Player};

/// What is tried of a student's program. Each may call those before it, but none behind it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Function {
    CheckWin,
    Policy,
    RandomV,
    HardBot,
    EasyBot,
}

impl Function {
    pub(crate) const ALL: [Self; 5] = [
        Self::CheckWin,
        Self::Policy,
        Self::RandomV,
        Self::HardBot,
        Self::EasyBot,
    ];

    /// The name in the log, in the JSON and in the CSV.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::CheckWin => "check_win",
            Self::Policy => "policy",
            Self::RandomV => "random_v",
            Self::HardBot => "bot_move_hard",
            Self::EasyBot => "bot_move_easy",
        }
    }

    /// How the course declares it.
    pub(crate) fn signature(self) -> &'static str {
        match self {
            Self::CheckWin => "char check_win(char game_table[9])",
            Self::Policy => "int policy(char game_table[9], char sign)",
            Self::RandomV => "int random_v(long int *start_value)",
            Self::HardBot | Self::EasyBot => {
                "void bot_move(char game_table[9], char sign, int hard, long int *start_value)"
            }
        }
    }

    /// The name in a sentence or a table.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::HardBot => "bot_move (hard)",
            Self::EasyBot => "bot_move (easy)",
            _ => self.id(),
        }
    }
}

/// A line of the log: one question, which may have been put several times.
pub(crate) struct Call {
    pub(crate) line: u64,
    pub(crate) function: Function,
    /// Moves that lead to the board that the function was given. `random_v` gets none.
    pub(crate) moves: Vec<Field>,
    /// The sign that `policy` was given.
    pub(crate) sign: Option<Player>,
    /// What it has returned. For `check_win` that is the code of a character, and for `bot_move`
    /// the field that it has marked.
    pub(crate) numbers: Vec<i64>,
    /// The first thing that has happened in place of such an answer.
    pub(crate) mishap: Option<Mishap>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Mishap {
    /// The program has no such function with the course's signature.
    Absent,
    Crashes,
    Exits,
    Hangs,
    WritesOutside,
    /// It has left this board: nine of `x`, `o`, `.` and, for any other mark, `?`.
    Leaves(String),
}

impl Mishap {
    /// Whether the function is asked no further questions after it.
    pub(super) fn is_final(&self) -> bool {
        !matches!(self, Self::WritesOutside | Self::Leaves(_))
    }
}
