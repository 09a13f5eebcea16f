//! A position of the relaxed game, and what can be said of it without a search.
//!
//! The position is a list of *needs*: for each window that the maker can still fill, its free
//! fields. `relaxed.rs` explains the game and its zones.

use crate::rules::{BitSet, ByLack, Field, PerField, Player, Window, WindowBoard};

/// The weight of a need without fields. Each field halves it, so that it is the chance of filling
/// the need if every field went to a random player.
pub(super) const FULL_WEIGHT: u32 = 1 << 15;

/// The weight of a need of so many fields. It is 0 beyond the longest line.
#[inline(always)]
pub(super) const fn weight_of(fields: u16) -> u32 {
    FULL_WEIGHT.unbounded_shr(fields as u32)
}

/// The weight of a live window by its lack.
pub(super) const WEIGHTS: ByLack = {
    let mut weights = [0; 16];
    let mut lack = 0;
    while lack < weights.len() {
        weights[lack] = weight_of(lack as u16);
        lack += 1;
    }
    ByLack::new(&weights)
};

/// The free fields of a window that the maker can still fill.
#[derive(Clone, Copy)]
pub(super) struct Need<const WORDS: usize> {
    pub(super) fields: BitSet<WORDS>,
    pub(super) window: Window,
    pub(super) weight: u32,
}

/// What `maker` still needs of each of its live windows.
pub(super) fn needs_of<const WORDS: usize>(
    board: &WindowBoard<'_, WORDS>,
    maker: Player,
) -> impl Iterator<Item = Need<WORDS>> {
    let need_in = move |window: Window| Need {
        fields: board.windows().fields(window) & board.free(),
        window,
        weight: board.number_of(maker, window, &WEIGHTS),
    };
    let needs = (0..board.windows().count()).map(need_in);
    needs.filter(|need| need.weight > 0)
}

/// The needs of all positions on the way to the present one, each after those of the one before.
/// A position is named by the index of its first need.
#[derive(Default)]
pub(super) struct NeedStack<const WORDS: usize>(Vec<Need<WORDS>>);

impl<const WORDS: usize> NeedStack<WORDS> {
    /// Begins again with one position, which is then number 0.
    pub(super) fn reset(&mut self, needs: impl Iterator<Item = Need<WORDS>>) {
        self.0.clear();
        for need in needs {
            if !is_implied(need, &self.0) {
                self.0.retain(|other| !need.fields.is_subset(other.fields));
                self.0.push(need);
            }
        }
    }

    /// The needs of `position`, which must be the last.
    #[inline(always)]
    pub(super) fn of(&self, position: usize) -> &[Need<WORDS>] {
        &self.0[position..]
    }

    /// Adds the position after the maker takes `field` in the last `position`, and returns it.
    #[inline(always)]
    pub(super) fn push_after_maker(&mut self, position: usize, field: Field) -> usize {
        let next = self.0.len();
        for index in position..next {
            let need = self.0[index];
            if need.fields.contains(field) {
                self.0.push(Need {
                    fields: need.fields - BitSet::of(field),
                    weight: 2 * need.weight,
                    ..need
                });
            }
        }
        // Only a need that has just shrunk can have come to imply another.
        let shrunk = next..self.0.len();
        for index in position..next {
            let need = self.0[index];
            if !need.fields.contains(field) && !is_implied(need, &self.0[shrunk.clone()]) {
                self.0.push(need);
            }
        }
        next
    }

    /// Adds the position after the breaker takes `field` in the last `position`, and returns it.
    #[inline(always)]
    pub(super) fn push_after_breaker(&mut self, position: usize, field: Field) -> usize {
        let next = self.0.len();
        self.0.extend_from_within(position..);
        self.remove_through(next, BitSet::of(field));
        next
    }

    /// Removes the last `position`.
    #[inline(always)]
    pub(super) fn pop(&mut self, position: usize) {
        self.0.truncate(position);
    }

    /// Removes from the last `position` every need that has one of `fields`.
    #[inline(always)]
    fn remove_through(&mut self, position: usize, fields: BitSet<WORDS>) {
        // Each need is copied whether it is kept or not, which spares a branch.
        let mut kept = position;
        for index in position..self.0.len() {
            let need = self.0[index];
            self.0[kept] = need;
            kept += usize::from(!need.fields.meets(fields));
        }
        self.0.truncate(kept);
    }
}

/// Whether `need` has all fields of one of the `others`. The maker cannot fill it without filling
/// that one, so the breaker can forget it.
#[inline(always)]
fn is_implied<const WORDS: usize>(need: Need<WORDS>, others: &[Need<WORDS>]) -> bool {
    let mut is_implied = false;
    for other in others {
        is_implied |= other.fields.is_subset(need.fields);
    }
    is_implied
}

/// How the needs of one position lie on its fields.
pub(super) struct Survey<const WORDS: usize> {
    /// The fields of all needs.
    pub(super) used: BitSet<WORDS>,
    /// The weight of all needs.
    potential: u32,
    /// The weight of the needs through each field.
    weights: PerField<u32, WORDS>,
    /// For each field, the fields that all needs through it have.
    shared: PerField<BitSet<WORDS>, WORDS>,
}

impl<const WORDS: usize> Survey<WORDS> {
    pub(super) fn new() -> Self {
        Self {
            used: BitSet::EMPTY,
            potential: 0,
            weights: PerField::all(0),
            shared: PerField::all(BitSet::FULL),
        }
    }

    /// The weight of the needs through `field`.
    #[inline(always)]
    pub(super) fn weight(&self, field: Field) -> u32 {
        self.weights[field]
    }

    /// The other fields that are in every need that `field` is in. Each is at least as good a move
    /// as `field` for either player: whoever has it can play on as if the two were swapped.
    #[inline(always)]
    pub(super) fn dominators(&self, field: Field) -> BitSet<WORDS> {
        self.shared[field] - BitSet::of(field)
    }

    /// Removes the needs of twins from the last `position`, and surveys the rest. Returns the twins.
    ///
    /// *Twins* are two fields that lie in just the same needs. When the maker takes one, the breaker
    /// takes the other. That breaks all their needs, changes no other, and leaves the maker to move
    /// again.
    pub(super) fn pair_off_twins(
        &mut self,
        needs: &mut NeedStack<WORDS>,
        position: usize,
    ) -> BitSet<WORDS> {
        let mut all_twins: BitSet<WORDS> = BitSet::EMPTY;
        loop {
            self.survey(needs.of(position));
            let twins = self.twins();
            if twins.is_empty() {
                return all_twins;
            }
            needs.remove_through(position, twins);
            all_twins = all_twins | twins;
        }
    }

    /// The lowest two of each group of fields that lie in the same needs.
    #[inline(always)]
    fn twins(&self) -> BitSet<WORDS> {
        let mut twins: BitSet<WORDS> = BitSet::EMPTY;
        for field in self.used {
            let is_twin = |&other: &Field| self.shared[other].contains(field);
            if let Some(twin) = self.dominators(field).find(is_twin)
                && field < twin
            {
                twins = twins | BitSet::of(field) | BitSet::of(twin);
            }
        }
        twins
    }

    #[inline(always)]
    fn survey(&mut self, needs: &[Need<WORDS>]) {
        for field in self.used {
            self.weights[field] = 0;
            self.shared[field] = BitSet::FULL;
        }
        self.used = BitSet::EMPTY;
        self.potential = 0;
        for need in needs {
            self.used = self.used | need.fields;
            self.potential += need.weight;
            for field in need.fields {
                self.weights[field] += need.weight;
                self.shared[field] = self.shared[field] & need.fields;
            }
        }
    }

    /// The field with the most weight on it.
    pub(super) fn heaviest(&self) -> Option<Field> {
        self.used.max_by_key(|&field| self.weight(field))
    }

    /// Whether the breaker, if it is to move, holds by always taking the heaviest field.
    ///
    /// Its move takes that field's weight off the potential, and the maker's next move adds no more
    /// than that. So a potential that is below the weight of one filled need stays below it (Erdős
    /// and Selfridge, 1973).
    pub(super) fn is_light(&self) -> bool {
        self.potential < FULL_WEIGHT
    }

    /// Whether the position [is light](Self::is_light) after any move of the maker.
    pub(super) fn stays_light(&self) -> bool {
        let gain = || self.heaviest().map_or(0, |field| self.weight(field));
        self.is_light() && self.potential + gain() < FULL_WEIGHT
    }
}
