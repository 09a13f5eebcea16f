//! Tells which moves are alike because the position is symmetric.

use crate::rules::{BitSet, Board, Field, Position, Symmetry};

/// The ways to turn or flip the board that leave a position as it is, but for doing nothing. Bit N
/// stands for `Symmetry::ALL[N]`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Symmetries(u8);

impl Symmetries {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn of(position: &Position) -> Self {
        let board = position.rules().board();
        let marks = position.all_marks();
        Self::with(board, |symmetry| {
            marks.map(|fields| board.image_of_set(fields, symmetry)) == marks
        })
    }

    /// Those symmetries of `board` that are wanted.
    fn with(board: Board, is_wanted: impl Fn(Symmetry) -> bool) -> Self {
        let mut bits: u8 = 0;
        for &symmetry in board.symmetries() {
            if symmetry != Symmetry::Identity && is_wanted(symmetry) {
                bits |= 1 << symmetry as u8;
            }
        }
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Symmetry> {
        let is_there = move |&symmetry: &Symmetry| (self.0 >> symmetry as u8) & 1 == 1;
        Symmetry::ALL.into_iter().filter(is_there)
    }
}

/// What each symmetry of a board does to each field.
pub(super) struct MirrorTable {
    /// Has the images of all fields for each symmetry.
    images: Vec<Vec<Field>>,
    /// For each field, the symmetries that leave it where it is.
    keeping: Vec<Symmetries>,
}

impl MirrorTable {
    pub(super) fn new(board: Board) -> Self {
        let images_by = |&symmetry: &Symmetry| {
            let images = board.fields().map(|field| board.image(field, symmetry));
            images.collect()
        };
        let keeping = |field: Field| {
            Symmetries::with(board, |symmetry| board.image(field, symmetry) == field)
        };
        Self {
            images: board.symmetries().iter().map(images_by).collect(),
            keeping: board.fields().map(keeping).collect(),
        }
    }

    /// Those `symmetries` of a position that it still has after a move on `field`.
    #[inline(always)]
    pub(super) fn after(&self, symmetries: Symmetries, field: Field) -> Symmetries {
        Symmetries(symmetries.0 & self.keeping[field].0)
    }

    pub(super) fn image<const WORDS: usize>(
        &self,
        fields: BitSet<WORDS>,
        symmetry: Symmetry,
    ) -> BitSet<WORDS> {
        let images = &self.images[symmetry as usize];
        fields.map(|field| images[field]).collect()
    }

    /// Leaves out each of `moves` that has a lower mirror image among them.
    #[inline(always)]
    pub(super) fn distinct<const WORDS: usize>(
        &self,
        moves: BitSet<WORDS>,
        symmetries: Symmetries,
    ) -> BitSet<WORDS> {
        if symmetries == Symmetries::NONE {
            return moves;
        }
        let is_lowest = |&field: &Field| {
            let mut images = symmetries
                .iter()
                .map(|symmetry| self.images[symmetry as usize][field]);
            images.all(|image| image >= field || !moves.contains(image))
        };
        moves.filter(is_lowest).collect()
    }
}
