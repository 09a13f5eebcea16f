//! The oracle of the tests: the rules on a plain array, sharing no logic with the bit board.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::field::Field;
use super::player::{Outcome, Player};
use super::variant::Rules;

pub(crate) struct Referee {
    rules: Rules,
    cells: Vec<Option<Player>>,
}

impl Referee {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            cells: vec![None; rules.size() * rules.size()],
        }
    }

    pub(crate) fn winning_fields(&self, player: Player) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&at| self.cells[at].is_none() && self.wins(at, player))
            .collect()
    }

    pub(crate) fn play(&mut self, at: usize) -> Option<Outcome> {
        assert!(self.cells[at].is_none());
        let taken = self.cells.iter().flatten().count();
        let (player, victory) = [(Player::X, Outcome::Win), (Player::O, Outcome::Loss)][taken % 2];
        self.cells[at] = Some(player);
        let full = taken + 1 == self.cells.len();
        self.wins(at, player)
            .then_some(victory)
            .or(full.then_some(Outcome::Draw))
    }

    fn wins(&self, at: usize, player: Player) -> bool {
        let size = self.rules.size() as isize;
        let marks_towards = |down: isize, right: isize| {
            (1..)
                .map(|far| {
                    (
                        at as isize / size + far * down,
                        at as isize % size + far * right,
                    )
                })
                .take_while(|(row, column)| (0..size).contains(row) && (0..size).contains(column))
                .take_while(|(row, column)| {
                    self.cells[(row * size + column) as usize] == Some(player)
                })
                .count()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .any(|(down, right)| {
                let run = 1 + marks_towards(down, right) + marks_towards(-down, -right);
                if self.rules.at_least() {
                    run >= self.rules.win()
                } else {
                    run == self.rules.win()
                }
            })
    }
}

/// The board's fields in a seeded random order.
pub(crate) fn random_fields(rules: Rules, seed: u64) -> Vec<Field> {
    let mut fields: Vec<Field> = rules.board().fields().collect();
    fields.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(seed));
    fields
}
