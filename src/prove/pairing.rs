//! Looks for a pairing that holds a position of the relaxed game.
//!
//! A *pairing* is pairs of fields, no two of which share a field, such that every need has both
//! fields of some pair. Whenever the maker takes a field of a pair, the breaker takes the other. The
//! maker then never has a whole pair, and so fills no need (Hales and Jewett, 1963).
//!
//! The search is greedy, with a few second choices. It may miss a pairing, but what it finds is one.

use std::ops::Range;

use super::needs::Need;
use crate::rules::{BitSet, Field, PerField};

/// What it counts for a pair that it serves a need, against 1 for each need that loses a field to it.
const WORTH_OF_SERVING: i32 = 9;

/// The fields of a need without a pair that are in no pair yet.
#[derive(Clone, Copy)]
struct Unserved<const WORDS: usize> {
    fields: BitSet<WORDS>,
    /// Their number, which is slow to count.
    count: u32,
}

/// The working space of the search.
pub(super) struct Pairer<const WORDS: usize> {
    /// The needs without a pair. Each pair that is chosen adds a new such list to the end.
    unserved: Vec<Unserved<WORDS>>,
    /// For each field, the number of needs without a pair that it is in.
    needs_through: PerField<i32, WORDS>,
    /// The needs that have two fields in common with the one that is being served.
    neighbours: Vec<BitSet<WORDS>>,
    second_choices_left: u32,
}

impl<const WORDS: usize> Pairer<WORDS> {
    pub(super) fn new() -> Self {
        Self {
            unserved: Vec::new(),
            needs_through: PerField::all(0),
            neighbours: Vec::new(),
            second_choices_left: 0,
        }
    }

    /// The fields of a pairing for `needs`. It may go back on a pair `second_choices` times.
    pub(super) fn find(
        &mut self,
        needs: &[Need<WORDS>],
        second_choices: u32,
    ) -> Option<BitSet<WORDS>> {
        self.second_choices_left = second_choices;
        self.unserved.clear();
        self.needs_through = PerField::all(0);
        for need in needs {
            self.unserved.push(Unserved {
                fields: need.fields,
                count: need.fields.len() as u32,
            });
            for field in need.fields {
                self.needs_through[field] += 1;
            }
        }
        self.serve(0)
    }

    /// Finds pairs for the last list of needs, which begins at `first`.
    fn serve(&mut self, first: usize) -> Option<BitSet<WORDS>> {
        let list = first..self.unserved.len();
        // The need with the fewest fields left has the least choice, so it chooses first.
        let needs = self.unserved[first..].iter();
        let Some(tightest) = needs.min_by_key(|need| need.count) else {
            return Some(BitSet::EMPTY);
        };
        let [best, second] = self.best_pairs_in(tightest.fields, first);
        let best = best?;
        if let Some(paired) = self.serve_with(best, list.clone()) {
            return Some(paired);
        }
        if self.second_choices_left == 0 {
            return None;
        }
        let second = second?;
        self.second_choices_left -= 1;
        self.serve_with(second, list)
    }

    /// Finds pairs for the needs of `list` that `pair` does not serve.
    #[inline(always)]
    fn serve_with(&mut self, pair: BitSet<WORDS>, list: Range<usize>) -> Option<BitSet<WORDS>> {
        let mut can_go_on = true;
        for index in list.clone() {
            let need = self.unserved[index];
            if pair.is_subset(need.fields) {
                self.count_need(need.fields, -1);
                continue;
            }
            let count = need.count - u32::from(need.fields.meets(pair));
            can_go_on &= count >= 2;
            self.unserved.push(Unserved {
                fields: need.fields - pair,
                count,
            });
        }
        if can_go_on && let Some(others) = self.serve(list.end) {
            return Some(others | pair);
        }
        self.unserved.truncate(list.end);
        // The counts are of no more use once the search is over.
        if self.second_choices_left > 0 {
            for index in list {
                let fields = self.unserved[index].fields;
                self.count_need(fields.only_if(pair.is_subset(fields)), 1);
            }
        }
        None
    }

    #[inline(always)]
    fn count_need(&mut self, fields: BitSet<WORDS>, change: i32) {
        for field in fields {
            self.needs_through[field] += change;
        }
    }

    /// The two pairs among `fields` that serve the most needs from `first` on, and get in the way
    /// of the fewest.
    fn best_pairs_in(&mut self, fields: BitSet<WORDS>, first: usize) -> [Option<BitSet<WORDS>>; 2] {
        let others = self.unserved[first..].iter().map(|need| need.fields);
        let is_neighbour = |&other: &BitSet<WORDS>| (other & fields).has_several();
        self.neighbours.clear();
        self.neighbours.extend(others.filter(is_neighbour));

        let worth_of = |one: Field, other: Field| {
            let pair = BitSet::of(one) | BitSet::of(other);
            let served = self.neighbours.iter().filter(|&&need| pair.is_subset(need));
            let in_the_way = self.needs_through[one] + self.needs_through[other];
            WORTH_OF_SERVING * served.count() as i32 - in_the_way
        };
        let mut pairs: [Option<BitSet<WORDS>>; 2] = [None; 2];
        let mut worths = [i32::MIN; 2];
        let mut higher = fields;
        while let Some(one) = higher.next() {
            for other in higher {
                let worth = worth_of(one, other);
                let pair = Some(BitSet::of(one) | BitSet::of(other));
                if worth > worths[0] {
                    pairs = [pair, pairs[0]];
                    worths = [worth, worths[0]];
                } else if worth > worths[1] {
                    pairs[1] = pair;
                    worths[1] = worth;
                }
            }
        }
        pairs
    }
}
