//! Holds the zones of the relaxed game to a plain search.
//!
//! A zone that is too small rarely changes a value in a position that minimax can reach, so the
//! comparison of values alone would not notice it.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::layout::BitLayout;
use super::needs::{Need, weight_of};
use super::relaxed::{Defence, RelaxedSearch, RelaxedTurn};
use super::set::Set;
use super::work::Work;
use crate::rules::{FieldSet, Rules};

/// Tries every move of both sides.
struct PlainSearch {
    needs: Vec<FieldSet>,
    /// Whether the breaker holds, by the free fields and the breaker's.
    known: HashMap<(FieldSet, FieldSet), bool>,
}

impl PlainSearch {
    /// The maker has all fields that are neither `free` nor the `breakers`.
    fn breaker_holds(&mut self, free: FieldSet, breakers: FieldSet, turn: RelaxedTurn) -> bool {
        let is_filled = |&need: &FieldSet| (need & (free | breakers)).is_empty();
        if self.needs.iter().any(is_filled) {
            return false;
        }
        if self.needs.iter().all(|&need| !(need & breakers).is_empty()) {
            return true;
        }
        if let Some(&holds) = self.known.get(&(free, breakers)) {
            return holds;
        }
        let mut moves = free.iter().map(FieldSet::from);
        let holds = match turn {
            RelaxedTurn::Maker => {
                moves.all(|mark| self.breaker_holds(free - mark, breakers, RelaxedTurn::Breaker))
            }
            RelaxedTurn::Breaker => moves
                .any(|mark| self.breaker_holds(free - mark, breakers | mark, RelaxedTurn::Maker)),
        };
        self.known.insert((free, breakers), holds);
        holds
    }
}

/// Needs of two to four among eleven fields. They lie on no lines, which the search does not assume.
fn random_needs(rules: Rules, random: &mut Pcg64) -> Vec<FieldSet> {
    let need_count = random.random_range(5..=14);
    let random_need = |_| {
        let length = [2, 3, 3, 3, 3, 4][random.random_range(0..6)];
        let fields = rules.board().fields().take(11).sample(random, length);
        fields.into_iter().collect()
    };
    (0..need_count).map(random_need).collect()
}

#[test]
fn the_breaker_holds_within_its_zone_even_if_the_maker_has_all_other_fields() {
    let rules = Rules::new(5, 3).unwrap();
    let layout = BitLayout::<1>::new(rules);
    let mut random = Pcg64::seed_from_u64(1);
    let mut defences = 0;
    for case in 0..6_000 {
        let needs = random_needs(rules, &mut random);
        let turn = [RelaxedTurn::Maker, RelaxedTurn::Breaker][case % 2];
        let numbered = (0..).zip(&needs).map(|(window, &fields)| Need {
            fields: Set::from(fields),
            window,
            weight: weight_of(fields.len() as u16),
        });
        let mut search = RelaxedSearch::new(&layout, 4);
        search.allow(1 << 16);
        let defence = search.defend(numbered, turn, &mut Work::new(u64::MAX, &|| false));
        if let Defence::Holds { zone, .. } = defence {
            let mut plain = PlainSearch {
                needs,
                known: HashMap::new(),
            };
            let holds = plain.breaker_holds(zone.collect(), FieldSet::default(), turn);
            assert!(holds, "case {case}: {:?}", plain.needs);
            defences += 1;
        }
    }
    assert!(defences > 1_000, "only {defences} defences were found");
}
