//! The two kinds of file that `check` takes.

/// The kind of file that is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    Rows,
    Moves,
}

impl Sought {
    /// The word that such a file has in its name.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Rows => "statistics",
            Self::Moves => "moves",
        }
    }

    /// What such a file holds, to follow "reads as".
    pub(super) fn content(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Moves => "a log of moves",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Rows => Self::Moves,
            Self::Moves => Self::Rows,
        }
    }
}
