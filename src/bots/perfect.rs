//! The bot that knows how every game ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use super::hard::Hard;
use crate::rules::{Board, Field, FieldSet, Outcome, Places, Position, Rules};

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
        let Some(minimax) = self.minimax(position.rules()) else {
            return FieldSet::default();
        };
        // The hard bot's wins are all best, and so are its blocks: one is forced, and several all lose.
        let candidates = Hard.choose(position);
        if candidates == position.free() && candidates.has_several() {
            minimax.best_fields(position)
        } else {
            candidates
        }
    }

    /// How the game ends if the player to move takes `field` and both sides go on perfectly.
    /// None on a board that is too large.
    pub(crate) fn value_of(&self, position: &Position, field: Field) -> Option<Outcome> {
        self.minimax(position.rules())
            .map(|minimax| minimax.search(position, field))
    }

    fn minimax(&self, rules: Rules) -> Option<&Minimax> {
        let slot =
            &self.solved.get(rules.size() - 1)?[rules.win() - 1][usize::from(rules.at_least())];
        Some(slot.get_or_init(|| {
            let places = Places::merging_mirrors(rules.board());
            Minimax {
                values: (0..places.count.div_ceil(4))
                    .map(|_| AtomicU8::new(0))
                    .collect(),
                places,
            }
        }))
    }
}

struct Minimax {
    places: Places,
    /// Two bits per position, 0 until its value is known. Threads that race store the same bits.
    values: Vec<AtomicU8>,
}

impl Minimax {
    fn best_fields(&self, position: &Position) -> FieldSet {
        let mut by_value = [FieldSet::default(); 3];
        for field in position.free().iter() {
            let value = self.search(position, field) as usize;
            by_value[value] = by_value[value] | field.into();
        }
        let [losses, draws, wins] = by_value;
        position
            .to_move()
            .choose(wins.or(draws).or(losses), losses.or(draws).or(wins))
    }

    #[inline(always)]
    fn search(&self, position: &Position, field: Field) -> Outcome {
        if let Some(outcome) = position.outcome_after(field) {
            return outcome;
        }
        let (x, taken) = position.small_after(field);
        let (place, _) = self.places.of(x, taken);
        let (cell, shift) = (&self.values[place / 4], place % 4 * 2);
        if let Some(known) = (cell.load(Ordering::Relaxed) >> shift & 3).checked_sub(1) {
            return [Outcome::Loss, Outcome::Draw, Outcome::Win][usize::from(known)];
        }
        let value = self.best_value(&position.after(field));
        cell.fetch_or((value as u8 + 1) << shift, Ordering::Relaxed);
        value
    }

    fn best_value(&self, position: &Position) -> Outcome {
        let mover = position.to_move();
        let mut best = mover.opponent().victory();
        // No other move beats a win, or a block when there is no win.
        for field in Hard.choose(position).iter() {
            let value = self.search(position, field);
            best = mover.choose(best.max(value), best.min(value));
            if best == mover.victory() {
                break;
            }
        }
        best
    }
}
