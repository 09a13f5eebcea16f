//! Holds the zones of the relaxed game to a plain search.
//!
//! A zone that is too small rarely changes a value in a position that minimax can reach, so the
//! comparison of values alone would not notice it.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::layout::BitLayout;
use super::mirrors::Symmetries;
use super::needs::{Need, weight_of};
use super::relaxed::{Defence, Effort, RelaxedSearch, RelaxedTable, RelaxedTurn};
use super::work::Work;
use crate::rules::{BitSet, FieldSet, Position, Rules};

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
fn random_needs(rules: Rules, count: usize, random: &mut Pcg64) -> Vec<FieldSet> {
    let random_need = |_| {
        let length = [2, 3, 3, 3, 3, 4][random.random_range(0..6)];
        let fields = rules.board().fields().take(11).sample(random, length);
        fields.into_iter().collect()
    };
    (0..count).map(random_need).collect()
}

#[test]
fn the_breaker_holds_within_its_zone_even_if_the_maker_has_all_other_fields() {
    let rules = Rules::new(5, 3).unwrap();
    check_defences(rules, Symmetries::NONE, |random| {
        let count = random.random_range(5..=14);
        random_needs(rules, count, random)
    });
}

#[test]
fn the_zone_of_a_symmetric_position_holds_too() {
    let rules = Rules::rectangle(3, 4, 2).unwrap();
    let board = rules.board();
    check_defences(rules, Symmetries::of(&Position::empty(rules)), |random| {
        let count = random.random_range(2..=4);
        let images = |need: FieldSet| {
            let symmetries = board.symmetries().iter();
            symmetries.map(move |&symmetry| board.image_of_set(need, symmetry))
        };
        let needs = random_needs(rules, count, random);
        needs.into_iter().flat_map(images).collect()
    });
}

/// Checks the defences in many positions, which `new_needs` gives and which have the `symmetries`.
fn check_defences(
    rules: Rules,
    symmetries: Symmetries,
    new_needs: impl Fn(&mut Pcg64) -> Vec<FieldSet>,
) {
    let layout = BitLayout::<1>::new(rules);
    let mut random = Pcg64::seed_from_u64(1);
    let mut defences = 0;
    for case in 0..6_000 {
        let needs = new_needs(&mut random);
        let turn = [RelaxedTurn::Maker, RelaxedTurn::Breaker][case % 2];
        let numbered = (0..).zip(&needs).map(|(window, &fields)| Need {
            fields: BitSet::from(fields),
            window,
            weight: weight_of(fields.len() as u16),
        });
        let mut table = RelaxedTable::default();
        let mut search = RelaxedSearch::new(&layout, &Effort::THOROUGH, &mut table);
        let mut work = Work::new(u64::MAX / 2, 1 << 16, &|| false);
        let defence = search.defend(numbered, turn, symmetries, &mut work);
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
