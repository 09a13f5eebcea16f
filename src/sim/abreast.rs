//! Plays a block of games between any two bots, a move of each game in turn. The games do not wait
//! for each other, so the processor works on several at once.

use std::ops::Range;

use super::stream::{BLOCK_GAMES, BlockDice, choose_below};
use super::tally::Block;
use crate::rules::{FieldSet, Position};

const LANES: usize = BLOCK_GAMES as usize;

/// The results of these `games` of one block, which start from `opened`. None if the `candidates`
/// of a position are not some of its free fields.
pub(super) fn play(
    candidates: impl Fn(&Position) -> FieldSet,
    opened: Position,
    dice: &BlockDice,
    games: Range<u64>,
) -> Option<Block> {
    let (mut positions, mut fractions) = ([opened; LANES], [0; LANES]);
    let lanes = games.map(|game| game % BLOCK_GAMES);
    let mut running: u64 = lanes.clone().filter(|_| opened.outcome().is_none()).map(|lane| 1 << lane).sum();
    for free in (1..=opened.free().len()).rev() {
        if let Some(fresh) = dice.fresh_at(free) {
            fractions = *fresh;
        }
        let mut waiting = running;
        while waiting != 0 {
            let lane = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let (position, fraction) = (&mut positions[lane], &mut fractions[lane]);
            let candidates = candidates(position);
            if candidates.is_empty() || !(candidates - position.free()).is_empty() {
                return None;
            }
            position.take(candidates.pick(|count| choose_below(fraction, count)));
            // No branch, since nobody can predict which games end.
            running ^= u64::from(position.outcome().is_some()) << lane;
        }
    }
    let mut block = Block::default();
    for lane in lanes {
        block.note(lane, positions[lane as usize].outcome().expect("every game has ended"));
    }
    Some(block)
}
