//! The game on a plain array, which shares no logic with the library.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use ttt_stats::{Question, Rules};

pub const FREE: u8 = 0;

/// A game that is not over. The players are 1 and 2.
#[derive(Clone)]
pub struct Naive {
    pub rules: Rules,
    pub owners: Vec<u8>,
    pub moves: Vec<usize>,
}

impl Naive {
    pub fn empty(rules: Rules) -> Self {
        Self {
            rules,
            owners: vec![FREE; rules.rows() * rules.columns()],
            moves: Vec::new(),
        }
    }

    /// Plays random moves that do not end the game, until about `free` fields are left.
    pub fn random(rules: Rules, free: usize, seed: u64) -> Self {
        let mut game = Self::empty(rules);
        let mut random = Pcg64::seed_from_u64(seed);
        // Most games avoid threats too, or few positions would need any thought.
        let allows_threats = random.random_ratio(1, 4);
        while game.free().len() > free.max(1) {
            let mut fields = game.free();
            fields.shuffle(&mut random);
            // A few fields are choice enough, and looking at all would be slow on a large board.
            fields.retain(|&field| !game.wins(field, game.mover()));
            fields.truncate(5);
            let is_quiet = |&&field: &&usize| game.after(field).winning(game.mover()).is_empty();
            let quiet = fields.iter().find(is_quiet).filter(|_| !allows_threats);
            match quiet.or(fields.first()) {
                Some(&field) => game = game.after(field),
                None => break,
            }
        }
        game
    }

    pub fn question(&self) -> Question {
        Question::after(self.rules, &self.moves).unwrap()
    }

    pub fn mover(&self) -> u8 {
        1 + (self.moves.len() % 2) as u8
    }

    pub fn free(&self) -> Vec<usize> {
        let fields = 0..self.owners.len();
        fields.filter(|&field| self.owners[field] == FREE).collect()
    }

    pub fn after(&self, field: usize) -> Self {
        let mut next = self.clone();
        next.owners[field] = self.mover();
        next.moves.push(field);
        next
    }

    /// The free fields on which `player` would win at once.
    pub fn winning(&self, player: u8) -> Vec<usize> {
        let mut fields = self.free();
        fields.retain(|&field| self.wins(field, player));
        fields
    }

    /// Whether a mark of `player` on `field` would make a winning run.
    pub fn wins(&self, field: usize, player: u8) -> bool {
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .any(|(down, right)| {
                let ahead = self.marks_beyond(field, down, right, player);
                let behind = self.marks_beyond(field, -down, -right, player);
                let run = behind + 1 + ahead;
                run == self.rules.win() || (run > self.rules.win() && self.rules.at_least())
            })
    }

    fn marks_beyond(&self, field: usize, down: isize, right: isize, player: u8) -> usize {
        let rows = self.rules.rows() as isize;
        let columns = self.rules.columns() as isize;
        let has_mark = |&steps: &isize| {
            let row = field as isize / columns + steps * down;
            let column = field as isize % columns + steps * right;
            let is_on_board = (0..rows).contains(&row) && (0..columns).contains(&column);
            is_on_board && self.owners[(row * columns + column) as usize] == player
        };
        (1..).take_while(has_mark).count()
    }
}

/// Rules of any shape with up to `max_fields` fields, and lines of up to 5.
pub fn random_rules(max_fields: usize, seed: u64) -> Rules {
    let mut random = Pcg64::seed_from_u64(!seed);
    loop {
        let rows = random.random_range(1..=15);
        let columns = random.random_range(1..=15);
        let win = [1, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5][random.random_range(0..11)];
        if rows * columns <= max_fields
            && let Ok(rules) = Rules::rectangle(rows, columns, win)
        {
            return rules.with_at_least(random.random());
        }
    }
}
