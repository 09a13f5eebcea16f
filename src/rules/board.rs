//! The geometry of a board: coordinates and mirror images.

use std::fmt;
use std::str::FromStr;

use super::field::{Field, FieldSet, SmallSet};
use super::symmetry::Symmetry;

/// A rectangle of fields, with 1 to 15 on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    rows: u8,
    columns: u8,
}

impl Board {
    pub(crate) const MAX_SIDE: usize = 15;
    /// The most fields of a [small](Self::is_small) board.
    pub(crate) const MAX_SMALL_FIELDS: usize = SmallSet::BITS as usize;

    /// The board of tic-tac-toe itself.
    pub(crate) const CLASSIC: Self = Self::square(3).unwrap();
    pub(crate) const LARGEST: Self = Self::square(Self::MAX_SIDE).unwrap();

    /// The board with these sides, if each is 1 to 15.
    pub(crate) const fn new(rows: usize, columns: usize) -> Option<Self> {
        if rows == 0 || columns == 0 || rows > Self::MAX_SIDE || columns > Self::MAX_SIDE {
            return None;
        }
        Some(Self {
            rows: rows as u8,
            columns: columns as u8,
        })
    }

    /// The board with `size` rows and columns, if that is 1 to 15.
    pub(crate) const fn square(size: usize) -> Option<Self> {
        Self::new(size, size)
    }

    pub(crate) const fn rows(self) -> usize {
        self.rows as usize
    }

    pub(crate) const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of rows and of columns, if the board is a square.
    #[inline]
    pub(crate) fn size(self) -> Option<usize> {
        (self.rows == self.columns).then_some(self.rows())
    }

    /// The length of the longest line.
    pub(crate) fn longer_side(self) -> usize {
        self.rows().max(self.columns())
    }

    pub(crate) const fn field_count(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether the board has at most 16 fields. All its positions can then be visited, and a table
    /// or a chart has room for each field.
    pub(crate) fn is_small(self) -> bool {
        self.field_count() <= Self::MAX_SMALL_FIELDS
    }

    /// Whether the board has no more fields than 3x3. Visiting all its positions then takes no
    /// noticeable time.
    pub(crate) fn is_tiny(self) -> bool {
        self.field_count() <= Self::CLASSIC.field_count()
    }

    /// The set of all fields.
    #[inline]
    pub(crate) const fn all(self) -> FieldSet {
        FieldSet::below(self.field_count())
    }

    /// All fields in ascending order.
    pub(crate) fn fields(self) -> impl Iterator<Item = Field> {
        (0..self.field_count() as u8).map(Field)
    }

    /// The field with this number, if the board has it.
    pub(crate) fn field(self, index: usize) -> Option<Field> {
        let is_on_board = index < self.field_count();
        is_on_board.then_some(Field(index as u8))
    }

    /// The field in this row and column, both counted from 0, if the board has it.
    pub(crate) fn field_at(self, row: usize, column: usize) -> Option<Field> {
        if row >= self.rows() || column >= self.columns() {
            return None;
        }
        self.field(row * self.columns() + column)
    }

    /// The row and the column of `field`, both counted from 0.
    pub(crate) fn row_and_column(self, field: Field) -> (usize, usize) {
        (
            field.index() / self.columns(),
            field.index() % self.columns(),
        )
    }

    /// Adds `steps` to the number of each of `fields`, going on from the last field with the first.
    #[cfg(feature = "cli")]
    pub(crate) fn rotated(self, fields: FieldSet, steps: usize) -> FieldSet {
        (fields.shifted_up(steps) | fields.shifted_down(self.field_count() - steps)) & self.all()
    }

    /// The one of `fields` that is nearest to the middle of the board. The lowest wins a tie.
    pub(crate) fn most_central(self, fields: FieldSet) -> Option<Field> {
        fields
            .iter()
            .min_by_key(|&field| self.squared_distance_from_middle(field))
    }

    /// Measures in half fields, because the middle of an even board lies between fields.
    pub(crate) fn squared_distance_from_middle(self, field: Field) -> usize {
        let (row, column) = self.row_and_column(field);
        let vertical = (2 * row + 1).abs_diff(self.rows());
        let horizontal = (2 * column + 1).abs_diff(self.columns());
        vertical.pow(2) + horizontal.pow(2)
    }

    /// The ways to turn or flip the board onto itself: eight for a square, and else four.
    pub(crate) fn symmetries(self) -> &'static [Symmetry] {
        if self.rows == self.columns {
            &Symmetry::ALL
        } else {
            &Symmetry::ALL[..Symmetry::COUNT_OF_A_RECTANGLE]
        }
    }

    /// The field to which `symmetry`, which must be one of the board's, takes `field`.
    pub(crate) fn image(self, field: Field, symmetry: Symmetry) -> Field {
        let (from_top, from_left) = self.row_and_column(field);
        let from_bottom = self.rows() - 1 - from_top;
        let from_right = self.columns() - 1 - from_left;
        let (row, column) = match symmetry {
            Symmetry::Identity => (from_top, from_left),
            Symmetry::FlipTopToBottom => (from_bottom, from_left),
            Symmetry::FlipLeftToRight => (from_top, from_right),
            Symmetry::HalfTurn => (from_bottom, from_right),
            Symmetry::FlipAboutFallingDiagonal => (from_left, from_top),
            Symmetry::TurnClockwise => (from_left, from_bottom),
            Symmetry::TurnAnticlockwise => (from_right, from_top),
            Symmetry::FlipAboutRisingDiagonal => (from_right, from_bottom),
        };
        Field((row * self.columns() + column) as u8)
    }

    /// The fields to which `symmetry` takes `fields`.
    pub(crate) fn image_of_set(self, fields: FieldSet, symmetry: Symmetry) -> FieldSet {
        fields
            .iter()
            .map(|field| self.image(field, symmetry))
            .collect()
    }

    /// The set of `field` and its mirror images.
    pub(crate) fn mirror_images(self, field: Field) -> FieldSet {
        self.symmetries()
            .iter()
            .map(|&symmetry| self.image(field, symmetry))
            .collect()
    }
}

/// Writes the rows and then the columns, as in `6x7`.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

/// Why a text names no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoSuchBoard {
    #[error("it is neither a number nor ROWSxCOLUMNS")]
    Form,
    #[error("a side is 1 to {} fields long, not {}", Board::MAX_SIDE, .0)]
    Side(usize),
}

/// Reads `6x7`, or `7` for a square.
impl FromStr for Board {
    type Err = NoSuchBoard;

    fn from_str(text: &str) -> Result<Self, NoSuchBoard> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self {
            rows: parse_side(rows)?,
            columns: parse_side(columns)?,
        })
    }
}

fn parse_side(text: &str) -> Result<u8, NoSuchBoard> {
    let side: usize = text.trim().parse().map_err(|_| NoSuchBoard::Form)?;
    if !(1..=Board::MAX_SIDE).contains(&side) {
        return Err(NoSuchBoard::Side(side));
    }
    Ok(side as u8)
}
