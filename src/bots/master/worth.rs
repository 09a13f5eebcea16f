//! What the master makes of a board of windows: the worth of a position, and the promise of a move.

use crate::rules::{ByLack, Field, Player, Rules, WindowBoard};

/// What a window with at least one mark is worth, by its lack. The last entry serves for all
/// higher lacks.
const WORTH_BY_LACK: [u32; 6] = [0, 90, 36, 12, 3, 1];

/// How promising it is to add a mark to a window of one's own, by one's own lack.
static BUILDING: ByLack = ByLack::new(&[0, 0, 40, 34, 10, 2, 1]);

/// How promising it is to spoil a window for the opponent, by the opponent's lack.
static SPOILING: ByLack = ByLack::new(&[0, 0, 44, 24, 6, 1, 1]);

/// The weights that make the total of a player its worth. An empty window is worth nothing.
pub(super) fn worths(rules: Rules) -> ByLack {
    let worth = |lack: usize| WORTH_BY_LACK[lack.min(WORTH_BY_LACK.len() - 1)];
    let worths: Vec<u32> = (0..rules.win()).map(worth).chain([0]).collect();
    ByLack::new(&worths)
}

/// A quick guess at how good a mark on `field` is, by what it builds for `player` and what it
/// spoils for the opponent.
pub(super) fn promise<const WORDS: usize>(
    board: &WindowBoard<'_, WORDS>,
    player: Player,
    field: Field,
) -> i32 {
    let building = board.sum_through(player, field, &BUILDING);
    let spoiling = board.sum_through(player.opponent(), field, &SPOILING);
    (building + spoiling) as i32
}
