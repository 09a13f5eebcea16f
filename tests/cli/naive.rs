//! Tic-tac-toe as a student writes it, with switches for the usual mistakes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// `b'X'`, `b'O'`, or 0 for a free field.
pub type Cells = [u8; 9];

#[derive(Clone, Copy)]
pub enum Look {
    Win,
    Block,
}

#[derive(Clone, Copy)]
pub struct Program {
    pub lines: &'static [[usize; 3]],
    /// What X and O look for, in this order, before they move at random.
    pub looks: [&'static [Look]; 2],
    pub reseeds: bool,
    pub steps_on: bool,
    /// The result to write for a winner, where 0 is a draw; None leaves the row out.
    pub result: fn(u8) -> Option<bool>,
}

pub const CORRECT: Program = Program {
    lines: &LINES,
    looks: [&[Look::Win, Look::Block]; 2],
    reseeds: false,
    steps_on: false,
    result: |winner| Some(winner == b'X'),
};

impl Program {
    pub fn wins(&self, cells: &Cells, field: usize, mark: u8) -> bool {
        let completed = |line: &[usize; 3]| line.iter().all(|&other| other == field || cells[other] == mark);
        cells[field] == 0 && self.lines.iter().any(|line| line.contains(&field) && completed(line))
    }

    /// The fields that the mover must choose from, if it is not free to choose.
    pub fn urgent(&self, cells: &Cells, ply: usize) -> Option<Vec<usize>> {
        self.looks[ply % 2].iter().find_map(|look| {
            let mark = b"XO"[(ply + *look as usize) % 2];
            Some((0..9).filter(|&field| self.wins(cells, field, mark)).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
        })
    }

    pub fn rows(&self, games: usize, seed: u64) -> String {
        let mut random = Pcg64::seed_from_u64(seed);
        let row = |game: usize| {
            if self.reseeds {
                random = Pcg64::seed_from_u64(seed);
            }
            let result = (self.result)(self.play(game / games, &mut random))?;
            Some(format!("{} {}\n", game / games, u8::from(result)))
        };
        (0..9 * games).filter_map(row).collect()
    }

    fn play(&self, opening: usize, random: &mut Pcg64) -> u8 {
        let mut cells: Cells = [0; 9];
        cells[opening] = b'X';
        for ply in 1..9 {
            let mut field =
                self.urgent(&cells, ply).map_or_else(|| random.random_range(0..9), |fields| fields[0]);
            while cells[field] != 0 {
                field = if self.steps_on { (field + 1) % 9 } else { random.random_range(0..9) };
            }
            if self.wins(&cells, field, b"XO"[ply % 2]) {
                return b"XO"[ply % 2];
            }
            cells[field] = b"XO"[ply % 2];
        }
        0
    }
}
