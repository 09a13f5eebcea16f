//! The columns beside the moves of a log. Games differ in length, so those columns are counted from
//! the front and from the back.

use crate::formats::table::{MovesName, values};

/// No game is shorter than this where lines have three marks.
pub(super) const SHORTEST_GAME: usize = 5;

/// A column beside the moves, counted from 0 at its end of the record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SideColumn {
    Front(usize),
    Back(usize),
}

impl SideColumn {
    pub(super) fn cell<'a>(self, cells: &[&'a str]) -> Option<&'a str> {
        match self {
            Self::Front(index) => cells.get(index).copied(),
            Self::Back(index) => cells.iter().rev().nth(index).copied(),
        }
    }
}

/// How many columns stand before the moves, and how many behind them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveMargins {
    pub(super) front: usize,
    pub(super) back: usize,
}

impl MoveMargins {
    pub(super) fn sides(self) -> impl Iterator<Item = SideColumn> {
        (0..self.front)
            .map(SideColumn::Front)
            .chain((0..self.back).map(SideColumn::Back))
    }

    /// The columns that touch the moves.
    pub(super) fn innermost(self) -> impl Iterator<Item = SideColumn> {
        let front = self.front.checked_sub(1).map(SideColumn::Front);
        front
            .into_iter()
            .chain(self.back.checked_sub(1).map(SideColumn::Back))
    }

    /// The margins around the longest stretch of cells that hold only numbers.
    pub(super) fn around_numbers(cells: &[&str]) -> Self {
        let is_text = |cell: &&str| {
            let is_value = |word: &str| values::number(word).is_some() || values::is_missing(word);
            !values::words(cell).all(is_value)
        };
        let mut longest = (0, Self::default());
        let mut front = 0;
        for stretch in cells.split(is_text) {
            let numbers = stretch.iter().map(|cell| numbers_in(cell).count()).sum();
            if numbers > longest.0 {
                let back = cells.len() - front - stretch.len();
                let empty = stretch.iter().take_while(|cell| cell.is_empty()).count();
                longest = (
                    numbers,
                    Self {
                        front: front + empty,
                        back,
                    },
                );
            }
            front += stretch.len() + 1;
        }
        longest.1
    }

    /// The margins around the `names` for moves, if those stand side by side.
    pub(super) fn around_names(names: &[String]) -> Option<Self> {
        let columns_of = |kind: MovesName| -> Vec<usize> {
            let is_of_kind = |&column: &usize| MovesName::of(&names[column]) == Some(kind);
            (0..names.len()).filter(is_of_kind).collect()
        };
        // Beside other names for moves, a column `moves` counts them.
        let numbered = columns_of(MovesName::Numbered);
        let (first, last) = match (&numbered[..], &columns_of(MovesName::All)[..]) {
            (&[first, .., last], _) if numbered.len() >= SHORTEST_GAME => (first, last),
            (_, &[only]) => (only, only),
            _ => return None,
        };
        let are_side_by_side = first == last || last + 1 - first == numbered.len();
        are_side_by_side.then_some(Self {
            front: first,
            back: names.len() - 1 - last,
        })
    }
}

pub(super) fn numbers_in(text: &str) -> impl Iterator<Item = i64> {
    values::words(text).filter_map(values::whole_number)
}
