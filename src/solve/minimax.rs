//! Perfect play.

use std::sync::atomic::{AtomicU8, Ordering};

use super::key::{Images, Numbering};
use super::{TooLarge, check_size};
use crate::bot::{Bot, Hard};
use crate::rules::{Field, FieldSet, Outcome, Position, Rules};

/// Picks among those of the hard bot's candidates that have the best minimax value.
pub(crate) struct Perfect {
    numbering: Numbering,
    /// Two bits per position, 0 until its value is known. Threads that race store the same bits.
    values: Vec<AtomicU8>,
}

impl Perfect {
    pub(crate) fn new(rules: Rules) -> Result<Self, TooLarge> {
        check_size(rules)?;
        let numbering = Numbering::merging_mirrors(rules.board());
        let values = (0..numbering.key_count().div_ceil(4)).map(|_| AtomicU8::new(0)).collect();
        Ok(Self { numbering, values })
    }

    /// How the game ends if the player to move takes `field` and both sides go on perfectly.
    pub(crate) fn value_of(&self, position: &Position, field: Field) -> Outcome {
        self.search(position, self.numbering.of(position), field)
    }

    fn search(&self, position: &Position, images: Images, field: Field) -> Outcome {
        if let Some(outcome) = position.outcome_after(field) {
            return outcome;
        }
        let images = self.numbering.with(images, position.to_move(), field);
        let key = images.key() as usize;
        let (cell, shift) = (&self.values[key / 4], key % 4 * 2);
        if let Some(known) = (cell.load(Ordering::Relaxed) >> shift & 3).checked_sub(1) {
            return [Outcome::Loss, Outcome::Draw, Outcome::Win][usize::from(known)];
        }
        let value = self.best_value(&position.after(field), images);
        cell.fetch_or((value as u8 + 1) << shift, Ordering::Relaxed);
        value
    }

    fn best_value(&self, position: &Position, images: Images) -> Outcome {
        let mover = position.to_move();
        let mut best = mover.opponent().victory();
        // No other move beats a win, or a block when there is no win.
        for field in Hard.candidates(position).iter() {
            let value = self.search(position, images, field);
            best = mover.choose(best.max(value), best.min(value));
            if best == mover.victory() {
                break;
            }
        }
        best
    }
}

impl Bot for Perfect {
    fn candidates(&self, position: &Position) -> FieldSet {
        let images = self.numbering.of(position);
        let best = self.best_value(position, images);
        Hard.candidates(position)
            .iter()
            .filter(|&field| self.search(position, images, field) == best)
            .collect()
    }
}
