//! The bot that knows how every game ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use super::hard::Hard;
use crate::rules::{Board, Field, FieldSet, Images, Numbering, Outcome, Position, Rules};

const SIZES: usize = Board::LARGEST_SOLVED.size();

/// Picks among those of the hard bot's candidates that have the best minimax value. It plays up
/// to 4x4, and remembers what it has worked out, so let one `Perfect::default()` play both sides.
#[derive(Default)]
pub struct Perfect {
    /// By size, line length and rule.
    solved: [[[OnceLock<Minimax>; 2]; SIZES]; SIZES],
}

impl Perfect {
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let Some(minimax) = self.minimax(position.rules()) else { return FieldSet::default() };
        let images = minimax.numbering.of(position);
        let best = minimax.best_value(position, images);
        Hard.choose(position)
            .iter()
            .filter(|&field| minimax.search(position, images, field) == best)
            .collect()
    }

    /// How the game ends if the player to move takes `field` and both sides go on perfectly.
    /// None on a board that is too large.
    pub(crate) fn value_of(&self, position: &Position, field: Field) -> Option<Outcome> {
        self.minimax(position.rules())
            .map(|minimax| minimax.search(position, minimax.numbering.of(position), field))
    }

    fn minimax(&self, rules: Rules) -> Option<&Minimax> {
        let slot = &self.solved.get(rules.size() - 1)?[rules.win() - 1][usize::from(rules.at_least())];
        Some(slot.get_or_init(|| {
            let numbering = Numbering::merging_mirrors(rules.board());
            let values = (0..numbering.key_count().div_ceil(4)).map(|_| AtomicU8::new(0)).collect();
            Minimax { numbering, values }
        }))
    }
}

struct Minimax {
    numbering: Numbering,
    /// Two bits per position, 0 until its value is known. Threads that race store the same bits.
    values: Vec<AtomicU8>,
}

impl Minimax {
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
        for field in Hard.choose(position).iter() {
            let value = self.search(position, images, field);
            best = mover.choose(best.max(value), best.min(value));
            if best == mover.victory() {
                break;
            }
        }
        best
    }
}
