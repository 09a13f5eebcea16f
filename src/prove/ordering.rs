//! Guesses which moves of the real game to try first. A poor guess costs time, and nothing else.

use super::board::{ByLack, ProofBoard};
use crate::rules::{Field, Player};

/// What a move gains for each live window through its field, by the window's lack.
pub(super) struct Preferences {
    for_own_windows: ByLack,
    for_opponents_windows: ByLack,
}

/// The attacker cares far more about its own lines than about the defender's. All these numbers are
/// tuned on boards from 4x7 to 10x10 with four in a line.
pub(super) const OF_ATTACKER: Preferences = Preferences {
    for_own_windows: falling(20_000, 2_200, 22),
    for_opponents_windows: falling(3_000, 1_000, 33),
};

pub(super) const OF_DEFENDER: Preferences = Preferences {
    for_own_windows: falling(60_000, 10_000, 50),
    for_opponents_windows: falling(10_000, 5_000, 50),
};

/// Numbers for the lacks 2 and 3, and so many `percent` of the last for each further one. Every
/// live window gets at least 1, and a spoilt one 0.
const fn falling(lacking_two: u32, lacking_three: u32, percent: u32) -> ByLack {
    let mut numbers: ByLack = [0; _];
    // A lack of 1 leaves no choice of moves.
    numbers[1] = lacking_two;
    numbers[2] = lacking_two;
    numbers[3] = lacking_three;
    let mut lack = 4;
    while lack < numbers.len() - 1 {
        numbers[lack] = numbers[lack - 1] * percent / 100 + 1;
        lack += 1;
    }
    numbers
}

impl Preferences {
    /// How good `field` looks for `mover`. It is 0 exactly if the field is in no live window.
    #[inline(always)]
    pub(super) fn score<const WORDS: usize>(
        &self,
        board: &ProofBoard<'_, WORDS>,
        mover: Player,
        field: Field,
    ) -> u32 {
        board.sum_through(mover, field, &self.for_own_windows)
            + board.sum_through(mover.opponent(), field, &self.for_opponents_windows)
    }
}
