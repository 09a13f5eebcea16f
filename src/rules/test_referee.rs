//! The rules on a plain array, for the tests to compare with. It shares no logic with the code
//! that works on bits.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::field::Field;
use super::player::{Outcome, Player};
use super::variant::Rules;

/// The way from a field to one of its neighbours.
#[derive(Clone, Copy)]
struct Step {
    down: isize,
    right: isize,
}

impl Step {
    /// One step along each of the four kinds of lines.
    const ALONG_LINES: [Self; 4] = [
        Self { down: 0, right: 1 },
        Self { down: 1, right: 0 },
        Self { down: 1, right: 1 },
        Self { down: 1, right: -1 },
    ];

    fn reversed(self) -> Self {
        Self {
            down: -self.down,
            right: -self.right,
        }
    }
}

/// Follows one game. It names fields by their numbers.
pub(crate) struct Referee {
    rules: Rules,
    owners: Vec<Option<Player>>,
    outcome: Option<Outcome>,
}

impl Referee {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            owners: vec![None; rules.rows() * rules.columns()],
            outcome: None,
        }
    }

    /// How the game has ended; `None` while it goes on.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The free fields on which `player` would win at once.
    pub(crate) fn winning_fields(&self, player: Player) -> Vec<usize> {
        (0..self.owners.len())
            .filter(|&field| self.owners[field].is_none() && self.wins(field, player))
            .collect()
    }

    /// Lets the player whose turn it is take `field`.
    pub(crate) fn play(&mut self, field: usize) {
        assert!(self.owners[field].is_none());
        let moves_made = self.owners.iter().flatten().count();
        let player = match moves_made % 2 {
            0 => Player::X,
            _ => Player::O,
        };
        self.owners[field] = Some(player);

        if self.wins(field, player) {
            self.outcome = match player {
                Player::X => Some(Outcome::Win),
                Player::O => Some(Outcome::Loss),
            };
        } else if !self.owners.contains(&None) {
            self.outcome = Some(Outcome::Draw);
        }
    }

    /// Whether a mark of `player` on `field` is part of a winning run.
    fn wins(&self, field: usize, player: Player) -> bool {
        Step::ALONG_LINES.into_iter().any(|step| {
            let ahead = self.marks_beyond(field, step, player);
            let behind = self.marks_beyond(field, step.reversed(), player);
            let run = behind + 1 + ahead;
            if self.rules.at_least() {
                run >= self.rules.win()
            } else {
                run == self.rules.win()
            }
        })
    }

    /// Counts the marks of `player` that follow `field` without a break, going by `step`.
    fn marks_beyond(&self, field: usize, step: Step, player: Player) -> usize {
        let rows = self.rules.rows() as isize;
        let columns = self.rules.columns() as isize;
        let mut row = field as isize / columns;
        let mut column = field as isize % columns;
        let mut count = 0;
        loop {
            row += step.down;
            column += step.right;
            let is_on_board = (0..rows).contains(&row) && (0..columns).contains(&column);
            if !is_on_board || self.owners[(row * columns + column) as usize] != Some(player) {
                return count;
            }
            count += 1;
        }
    }
}

/// The board's fields in a random order that follows from `seed`.
pub(crate) fn random_fields(rules: Rules, seed: u64) -> Vec<Field> {
    let mut fields: Vec<Field> = rules.board().fields().collect();
    fields.shuffle(&mut Pcg64::seed_from_u64(seed));
    fields
}
