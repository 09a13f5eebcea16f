//! The bot that knows how every game ends, by a minimax search to the last move.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use super::hard::Hard;
use crate::rules::{
    Board, Field, FieldSet, Outcome, Player, Position, PositionIndex, Rules, SmallSet,
};

/// The most fields of a board on which the bot plays.
const ROOM: usize = Board::MAX_SMALL_FIELDS;

/// Picks among those of the hard bot's candidates that have the best minimax value. It plays on
/// boards of up to 16 fields, and remembers what it has worked out, so let one
/// `Perfect::default()` play both sides.
#[derive(Default)]
pub struct Perfect {
    searches: Searches,
}

impl fmt::Debug for Perfect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Perfect").finish_non_exhaustive()
    }
}

/// A list with a search for each of the rules that the bot has met. It only grows at its end, so
/// threads can read it without a lock.
type Searches = OnceLock<Box<RulesSearch>>;

struct RulesSearch {
    rules: Rules,
    minimax: Minimax,
    later: Searches,
}

impl Perfect {
    /// The best fields, or none on a board that is too large.
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let Some(minimax) = self.minimax(position.rules()) else {
            return FieldSet::EMPTY;
        };
        // Wins and blocks need no search. All wins are equally good, a single block is forced, and
        // where several blocks are needed they all lose.
        let candidates = Hard.choose(position);
        let has_free_choice = candidates == position.free() && candidates.has_several();
        if has_free_choice {
            minimax.best_fields(position)
        } else {
            candidates
        }
    }

    /// How the game ends if the player to move takes `field` and both sides go on perfectly. It is
    /// `None` on a board that is too large.
    #[cfg(feature = "cli")]
    pub(crate) fn value_of(&self, position: &Position, field: Field) -> Option<Outcome> {
        let minimax = self.minimax(position.rules())?;
        Some(minimax.value_of_move(position, field))
    }

    /// The search for `rules`, which is set up on first use. A board that is too large has none.
    fn minimax(&self, rules: Rules) -> Option<&Minimax> {
        if !rules.board().is_small() {
            return None;
        }
        let new_search = || {
            Box::new(RulesSearch {
                rules,
                minimax: Minimax::new(rules.board()),
                later: Searches::new(),
            })
        };
        let mut search = self.searches.get_or_init(new_search);
        while search.rules != rules {
            search = search.later.get_or_init(new_search);
        }
        Some(&search.minimax)
    }
}

/// A search that remembers the *value* of each position: its outcome under perfect play.
struct Minimax {
    index: PositionIndex,
    values: OutcomeTable,
}

impl Minimax {
    fn new(board: Board) -> Self {
        let index = PositionIndex::merging_mirrors(board);
        let values = OutcomeTable::new(index.slot_count());
        Self { index, values }
    }

    /// The free fields that have the best value for the player to move.
    fn best_fields(&self, position: &Position) -> FieldSet {
        // An array and not a `match`, because the processor cannot predict the values.
        let mut fields_by_value: [SmallSet; 3] = [0; 3];
        for field in position.free().within::<ROOM>().iter() {
            let value = self.value_of_move(position, field);
            fields_by_value[value as usize] |= 1 << field.index();
        }
        let fields_by_value = fields_by_value.map(FieldSet::from_small);
        let mover = position.to_move();
        let winning = fields_by_value[mover.victory() as usize];
        let drawing = fields_by_value[Outcome::Draw as usize];
        let losing = fields_by_value[mover.opponent().victory() as usize];
        winning.or(drawing).or(losing)
    }

    /// The value of the position after the player to move takes `field`.
    #[inline(always)]
    fn value_of_move(&self, position: &Position, field: Field) -> Outcome {
        if let Some(outcome) = position.outcome_after(field) {
            return outcome;
        }
        let number = self.index.slot(position.small_after(field)).number;
        if let Some(value) = self.values.get(number) {
            return value;
        }
        let value = self.value_of_position(&position.after_within::<ROOM>(field));
        self.values.set(number, value);
        value
    }

    /// The value of the best move in an unfinished `position`.
    fn value_of_position(&self, position: &Position) -> Outcome {
        let mover = position.to_move();
        let mut best = mover.opponent().victory();
        // The hard bot's candidates are enough: no other move is better than a win, or than a block
        // when there is no win.
        for field in Hard.choose(position).within::<ROOM>().iter() {
            let value = self.value_of_move(position, field);
            best = match mover {
                Player::X => best.max(value),
                Player::O => best.min(value),
            };
            if best == mover.victory() {
                break;
            }
        }
        best
    }
}

/// An array of outcomes that are unknown at first, and that threads can fill without a lock.
///
/// An entry has two bits, so that more of the table fits in the processor's cache. They hold 0 for
/// an unknown outcome, and else 1 more than the outcome's place in [`Self::OUTCOMES`].
struct OutcomeTable {
    bytes: Vec<AtomicU8>,
}

impl OutcomeTable {
    const ENTRY_BITS: usize = 2;
    const ENTRY_MASK: u8 = 0b11;
    const ENTRIES_PER_BYTE: usize = 4;

    /// The outcomes in the order of their declaration, so that `outcome as u8` is an index.
    const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

    fn new(length: usize) -> Self {
        let byte_count = length.div_ceil(Self::ENTRIES_PER_BYTE);
        Self {
            bytes: (0..byte_count).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    #[inline(always)]
    fn get(&self, number: usize) -> Option<Outcome> {
        let byte = self.bytes[number / Self::ENTRIES_PER_BYTE].load(Ordering::Relaxed);
        let entry = (byte >> Self::first_bit(number)) & Self::ENTRY_MASK;
        let place = entry.checked_sub(1)?;
        Some(Self::OUTCOMES[usize::from(place)])
    }

    /// Stores an outcome. Threads that race for an entry do no harm, as they set the same bits.
    #[inline(always)]
    fn set(&self, number: usize, outcome: Outcome) {
        let entry = outcome as u8 + 1;
        let byte = &self.bytes[number / Self::ENTRIES_PER_BYTE];
        byte.fetch_or(entry << Self::first_bit(number), Ordering::Relaxed);
    }

    /// Where an entry starts within its byte.
    #[inline(always)]
    fn first_bit(number: usize) -> usize {
        (number % Self::ENTRIES_PER_BYTE) * Self::ENTRY_BITS
    }
}
