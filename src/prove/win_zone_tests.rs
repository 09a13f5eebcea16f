//! Holds the zones of wins in the real game to a search that never passes.
//!
//! The positions that minimax can reach are too narrow for a pass, so the comparison with it does
//! not notice a zone that is too small. It does vouch for the search without passes.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::layout::BitLayout;
use super::numbers::SearchFinding;
use super::search::{Search, SearchTables};
use super::searched::Searched;
use super::tuning::Passing;
use super::work::Work;
use super::zones::{ZONE_COUNT, Zones};
use crate::rules::{FieldSet, Position, Rules};

/// A position that takes longer is left out.
const MAX_STEPS: u64 = 10_000;

fn search(layout: &BitLayout<1>, position: &Position, passes: usize) -> Searched<1> {
    let mut tables = SearchTables::default();
    let mut work = Work::new(MAX_STEPS, 1 << 20, &|| false);
    Search::new(layout, position, position.to_move(), &mut tables).go_on_after(passes, &mut work)
}

/// A few random moves on a small board, none of which leaves a threat.
fn random_position(random: &mut Pcg64) -> Position {
    let boards = [
        (4, 4, 3),
        (2, 9, 3),
        (5, 6, 4),
        (6, 6, 4),
        (7, 7, 4),
        (8, 8, 5),
    ];
    let (rows, columns, win) = boards[random.random_range(0..boards.len())];
    let rules = Rules::rectangle(rows, columns, win).unwrap();
    let mut position = Position::empty(rules.with_at_least(random.random()));
    for _ in 0..random.random_range(1..rows * columns / 3) {
        let next = position.after(position.free().iter().choose(random).unwrap());
        if next.winning_fields(position.to_move()).is_empty() {
            position = next;
        }
    }
    position
}

/// Gives the defender as many extra marks as the `zones` allow, unless they would end the game.
fn with_extra_marks(position: &Position, mut zones: Zones<1>, random: &mut Pcg64) -> Position {
    let mut position = *position;
    for _ in 0..ZONE_COUNT {
        let defenders_turn = position.after_pass();
        let wins = position.winning_fields(defenders_turn.to_move());
        let allowed: FieldSet = position.free() - zones.first().into() - wins;
        if let Some(field) = allowed.iter().choose(random) {
            position = defenders_turn.after(field);
        }
        zones = zones.after_one_mark();
    }
    position
}

/// Checks the win in the position of `seed`, if there is one. Returns how many positions with
/// extra marks were proven.
fn check_win(seed: u64) -> usize {
    let mut random = Pcg64::seed_from_u64(seed);
    let position = random_position(&mut random);
    let mut passing = BitLayout::<1>::new(position.rules());
    passing.tuning.passing = Some(Passing {
        min_moves: 0,
        min_potential: 0,
        cost: 10,
    });
    let mut plain = BitLayout::<1>::new(position.rules());
    plain.tuning.passing = None;
    // No win after a pass is then found, since the look at the threats has dealt with forks.
    plain.tuning.threats_in_a_run = 0;

    let searched = search(&passing, &position, 1 + seed as usize % ZONE_COUNT);
    if !matches!(searched.finding, SearchFinding::Succeeds(_)) {
        return 0;
    }
    let mut proven = 0;
    for _ in 0..20 {
        let harder = with_extra_marks(&position, searched.zones, &mut random);
        let finding = search(&plain, &harder, 0).finding;
        assert!(finding != SearchFinding::Fails, "seed {seed}:\n{harder}");
        if harder == position {
            break;
        }
        proven += usize::from(matches!(finding, SearchFinding::Succeeds(_)));
    }
    proven
}

#[test]
fn a_win_holds_against_extra_marks_outside_its_zones() {
    let proven: usize = (0..3_000).into_par_iter().map(check_win).sum();
    assert!(proven > 10_000, "only {proven} positions were proven");
}
