//! Looks for a pairing that holds a position of the relaxed game.
//!
//! A *pairing* is pairs of fields, no two of which share a field, such that every need has both
//! fields of some pair. Whenever the maker takes a field of a pair, the breaker takes the other. The
//! maker then never has a whole pair, and so fills no need (Hales and Jewett, 1963).
//!
//! The search is greedy. It may miss a pairing, but what it finds is one.

use super::needs::Need;
use super::set::{PerField, Set};
use crate::rules::Field;

/// What it counts for a pair that it serves a need, against 1 for each need that loses a field to it.
const WORTH_OF_SERVING: i32 = 5;

/// The working space of the search.
#[derive(Default)]
pub(super) struct Pairer<const WORDS: usize> {
    /// For each need without a pair, its fields that are in no pair yet.
    unserved: Vec<Set<WORDS>>,
    /// Those of them that have two fields in common with the one that is being served.
    neighbours: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Pairer<WORDS> {
    /// The fields of a pairing for `needs`, which lie on the fields `used`.
    pub(super) fn find(&mut self, needs: &[Need<WORDS>], used: Set<WORDS>) -> Option<Set<WORDS>> {
        // Without a few more fields than needs, the search hardly ever succeeds.
        if 10 * used.len() < 11 * needs.len() {
            return None;
        }
        self.unserved.clear();
        let mut needs_through: PerField<i32, WORDS> = PerField::all(0);
        for need in needs {
            self.unserved.push(need.fields);
            for field in need.fields {
                needs_through[field] += 1;
            }
        }

        let mut paired: Set<WORDS> = Set::EMPTY;
        // The need with the fewest fields left has the least choice, so it chooses first.
        while let Some(&tightest) = self.unserved.iter().min_by_key(|fields| fields.len()) {
            let pair = self.best_pair_in(tightest, &needs_through)?;
            paired = paired | pair;
            self.unserved.retain_mut(|fields| {
                let is_served = pair.is_subset(*fields);
                for field in fields.only_if(is_served) {
                    needs_through[field] -= 1;
                }
                *fields = *fields - pair;
                !is_served
            });
        }
        Some(paired)
    }

    /// The two of `fields` that serve the most needs and get in the way of the fewest.
    fn best_pair_in(
        &mut self,
        fields: Set<WORDS>,
        needs_through: &PerField<i32, WORDS>,
    ) -> Option<Set<WORDS>> {
        let is_neighbour = |other: &&Set<WORDS>| (**other & fields).has_several();
        self.neighbours.clear();
        self.neighbours
            .extend(self.unserved.iter().filter(is_neighbour));

        let worth_of = |one: Field, other: Field| {
            let pair = Set::of(one) | Set::of(other);
            let served = self.neighbours.iter().filter(|&&need| pair.is_subset(need));
            WORTH_OF_SERVING * served.count() as i32 - needs_through[one] - needs_through[other]
        };
        let mut best: Option<Set<WORDS>> = None;
        let mut best_worth = i32::MIN;
        let mut higher = fields;
        while let Some(one) = higher.next() {
            for other in higher {
                let worth = worth_of(one, other);
                if worth > best_worth {
                    best_worth = worth;
                    best = Some(Set::of(one) | Set::of(other));
                }
            }
        }
        best
    }
}
