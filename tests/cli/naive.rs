//! Tic-tac-toe as a student writes it, with switches for the usual mistakes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// `b'X'`, `b'O'`, or 0 for a free field.
pub type Cells = [u8; 9];

#[derive(Clone, Copy)]
pub enum Look {
    Win,
    Block,
    Either,
}

#[derive(Clone, Copy)]
pub struct Program {
    pub lines: &'static [[usize; 3]],
    /// What X and O look for, in this order, before they move at random.
    pub looks: [&'static [Look]; 2],
    /// The order in which it goes through `lines` for that; if empty, it goes through the fields.
    pub scan: &'static [usize],
    /// Without a find it picks from the first of these that has a free field.
    pub favourites: &'static [&'static [usize]],
    /// It seeds anew for every game, from a clock that ticks after this many.
    pub clock: Option<usize>,
    pub steps_on: bool,
    pub moves: usize,
    pub x_moves_twice: bool,
    /// The result to write for a winner, where 0 is a draw; None leaves the row out.
    pub result: fn(u8) -> Option<bool>,
}

pub const CORRECT: Program = Program {
    lines: &LINES,
    looks: [&[Look::Win, Look::Block]; 2],
    scan: &[],
    favourites: &[],
    clock: None,
    steps_on: false,
    moves: 9,
    x_moves_twice: false,
    result: |winner| Some(winner == b'X'),
};

fn completes(line: &[usize; 3], cells: &Cells, field: usize, mark: u8) -> bool {
    cells[field] == 0
        && line.contains(&field)
        && line
            .iter()
            .all(|&other| other == field || cells[other] == mark)
}

impl Program {
    pub fn wins(&self, cells: &Cells, field: usize, mark: u8) -> bool {
        self.lines
            .iter()
            .any(|line| completes(line, cells, field, mark))
    }

    /// The fields that the mover must choose from, if it is not free to choose.
    pub fn urgent(&self, cells: &Cells, ply: usize) -> Option<Vec<usize>> {
        self.looks[ply % 2].iter().find_map(|look| {
            let marks = match look {
                Look::Win => &b"XO"[ply % 2..][..1],
                Look::Block => &b"OX"[ply % 2..][..1],
                Look::Either => b"XO",
            };
            let by_field =
                (0..9).filter(|&field| marks.iter().any(|&mark| self.wins(cells, field, mark)));
            let by_line = self
                .scan
                .iter()
                .map(|&line| &self.lines[line])
                .flat_map(|line| {
                    line.iter().copied().filter(|&field| {
                        marks
                            .iter()
                            .any(|&mark| completes(line, cells, field, mark))
                    })
                });
            let found: Vec<usize> = if self.scan.is_empty() {
                by_field.collect()
            } else {
                by_line.collect()
            };
            Some(found).filter(|found| !found.is_empty())
        })
    }

    /// Each game's field and winner.
    pub fn games(&self, games: usize, seed: u64) -> impl Iterator<Item = (usize, u8)> {
        let mut random = Pcg64::seed_from_u64(seed);
        (0..9 * games).map(move |game| {
            if let Some(tick) = self.clock {
                random = Pcg64::seed_from_u64(seed << 32 | (game / tick) as u64);
            }
            (game / games, self.play(game / games, &mut random))
        })
    }

    pub fn rows(&self, games: usize, seed: u64) -> String {
        self.games(games, seed)
            .filter_map(|(field, winner)| {
                Some(format!("{field} {}\n", u8::from((self.result)(winner)?)))
            })
            .collect()
    }

    fn play(&self, opening: usize, random: &mut Pcg64) -> u8 {
        let mut cells: Cells = [0; 9];
        cells[opening] = b'X';
        for ply in (1..self.moves).map(|ply| ply + usize::from(self.x_moves_twice)) {
            let liked = self
                .favourites
                .iter()
                .find(|fields| fields.iter().any(|&field| cells[field] == 0));
            let mut draw = || random.random_range(0..9);
            let mut field = self.urgent(&cells, ply).map_or(9, |fields| fields[0]);
            if field == 9 {
                field = draw();
                while cells[field] != 0 || liked.is_some_and(|liked| !liked.contains(&field)) {
                    field = if self.steps_on {
                        (field + 1) % 9
                    } else {
                        draw()
                    };
                }
            }
            if self.wins(&cells, field, b"XO"[ply % 2]) {
                return b"XO"[ply % 2];
            }
            cells[field] = b"XO"[ply % 2];
        }
        0
    }
}
