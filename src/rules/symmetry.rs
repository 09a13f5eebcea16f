//! The eight ways to turn or flip a square onto itself. A rectangle has the first four.
//!
//! What a symmetry makes of a field or a position is called a mirror image of it, even if the
//! symmetry is a turn.

/// A way to turn or flip the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Leaves every field where it is.
    Identity,
    FlipTopToBottom,
    FlipLeftToRight,
    HalfTurn,
    /// Flips about the diagonal from the top left to the bottom right.
    FlipAboutFallingDiagonal,
    TurnClockwise,
    TurnAnticlockwise,
    /// Flips about the diagonal from the bottom left to the top right.
    FlipAboutRisingDiagonal,
}

impl Symmetry {
    pub(crate) const COUNT: usize = 8;
    pub(super) const COUNT_OF_A_RECTANGLE: usize = 4;

    /// All symmetries in the order of their declaration, so that `symmetry as usize` is an index.
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Identity,
        Self::FlipTopToBottom,
        Self::FlipLeftToRight,
        Self::HalfTurn,
        Self::FlipAboutFallingDiagonal,
        Self::TurnClockwise,
        Self::TurnAnticlockwise,
        Self::FlipAboutRisingDiagonal,
    ];

    /// The symmetry that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::TurnClockwise => Self::TurnAnticlockwise,
            Self::TurnAnticlockwise => Self::TurnClockwise,
            own_inverse => own_inverse,
        }
    }
}
