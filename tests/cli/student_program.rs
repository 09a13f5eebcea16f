//! Tic-tac-toe as a student writes it, with switches for the usual mistakes. It shares no code with
//! the program under test.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::inputs::row;

type Line = [usize; 3];

/// The three rows, the three columns and the two diagonals.
pub const LINES: [Line; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

/// The mark on each field.
pub type Board = [Option<Mark>; 9];

/// What a bot looks for in one pass over the board.
#[derive(Clone, Copy)]
pub enum Look {
    Win,
    Block,
    WinOrBlock,
}

impl Look {
    /// Whether this pass stops at a field on which `mark` would win.
    fn looks_for_line_of(self, mark: Mark, mover: Mark) -> bool {
        match self {
            Self::Win => mark == mover,
            Self::Block => mark != mover,
            Self::WinOrBlock => true,
        }
    }
}

/// A game that has been played.
pub struct Game {
    pub opening: usize,
    /// `None` is a draw.
    pub winner: Option<Mark>,
}

/// A student's program. A faulty one is written as its differences from [`CORRECT`].
#[derive(Clone, Copy)]
pub struct Program {
    /// The lines that it knows.
    pub lines: &'static [Line],
    /// What X looks for, in this order, before it moves at random.
    pub x_looks: &'static [Look],
    /// The same for O.
    pub o_looks: &'static [Look],
    /// The order in which a look goes through `lines`. If it is empty, a look goes through the
    /// fields.
    pub line_order: &'static [usize],
    /// A random move is taken from the first of these groups that has a free field.
    pub favourite_fields: &'static [&'static [usize]],
    /// If this is set, every game is seeded anew from a clock that ticks after so many games.
    pub games_per_clock_tick: Option<usize>,
    /// If a random field is taken, it steps to the next free one in place of drawing again.
    pub steps_to_next_free: bool,
    /// A game is a draw after this many moves, the opening included.
    pub max_moves: usize,
    /// X moves again after the opening.
    pub x_moves_twice: bool,
    /// Whether a game with this winner is written as a win. `None` leaves its row out.
    pub result: fn(Option<Mark>) -> Option<bool>,
}

/// Two hard bots, and no mistake.
pub const CORRECT: Program = Program {
    lines: &LINES,
    x_looks: &[Look::Win, Look::Block],
    o_looks: &[Look::Win, Look::Block],
    line_order: &[],
    favourite_fields: &[],
    games_per_clock_tick: None,
    steps_to_next_free: false,
    max_moves: 9,
    x_moves_twice: false,
    result: |winner| Some(winner == Some(Mark::X)),
};

impl Program {
    /// A program that is correct except for what both of its bots look for.
    pub const fn looking_for(looks: &'static [Look]) -> Self {
        Self {
            x_looks: looks,
            o_looks: looks,
            ..CORRECT
        }
    }

    /// The statistics.txt that the program writes.
    pub fn rows(&self, games_per_field: usize, seed: u64) -> String {
        let mut rows = String::new();
        for game in self.games(games_per_field, seed) {
            if let Some(won) = (self.result)(game.winner) {
                rows += &row(game.opening, won);
            }
        }
        rows
    }

    /// Plays the games of each opening in turn.
    pub fn games(&self, games_per_field: usize, seed: u64) -> Vec<Game> {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut games = Vec::new();
        for number in 0..9 * games_per_field {
            if let Some(games_per_tick) = self.games_per_clock_tick {
                let time = (number / games_per_tick) as u64;
                random = Pcg64::seed_from_u64(seed << 32 | time);
            }
            let opening = number / games_per_field;
            let winner = self.play(opening, &mut random);
            games.push(Game { opening, winner });
        }
        games
    }

    /// Whether the program sees that `mark` wins on `field`.
    pub fn wins(&self, board: &Board, field: usize, mark: Mark) -> bool {
        self.lines
            .iter()
            .any(|line| last_gap(line, board, mark) == Some(field))
    }

    /// The fields that the mover must choose from, or `None` if it is free to choose.
    pub fn urgent_fields(&self, board: &Board, mover: Mark) -> Option<Vec<usize>> {
        let looks = match mover {
            Mark::X => self.x_looks,
            Mark::O => self.o_looks,
        };
        looks
            .iter()
            .map(|&look| self.fields_found_by(look, board, mover))
            .find(|fields| !fields.is_empty())
    }

    /// The fields that one pass finds, in the order in which it comes to them.
    fn fields_found_by(&self, look: Look, board: &Board, mover: Mark) -> Vec<usize> {
        let found_in = |line: &Line| {
            let mut marks = [Mark::X, Mark::O].into_iter();
            marks.find_map(|mark| {
                last_gap(line, board, mark).filter(|_| look.looks_for_line_of(mark, mover))
            })
        };
        if !self.line_order.is_empty() {
            let lines = self.line_order.iter().map(|&index| &self.lines[index]);
            return lines.filter_map(found_in).collect();
        }
        // Without an order of lines, the bot goes through the fields instead.
        let mut found: Vec<usize> = self.lines.iter().filter_map(found_in).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Plays one game, and returns its winner.
    fn play(&self, opening: usize, random: &mut Pcg64) -> Option<Mark> {
        let mut board: Board = [None; 9];
        board[opening] = Some(Mark::X);
        let mut mover = if self.x_moves_twice { Mark::X } else { Mark::O };
        for _ in 1..self.max_moves {
            let field = match self.urgent_fields(&board, mover) {
                Some(fields) => fields[0],
                None => self.random_field(&board, random),
            };
            if self.wins(&board, field, mover) {
                return Some(mover);
            }
            board[field] = Some(mover);
            mover = mover.opponent();
        }
        None
    }

    fn random_field(&self, board: &Board, random: &mut Pcg64) -> usize {
        let is_free = |field: usize| board[field].is_none();
        let favourites = self
            .favourite_fields
            .iter()
            .find(|group| group.iter().any(|&field| is_free(field)));
        let is_wanted = |field: usize| favourites.is_none_or(|group| group.contains(&field));

        let mut field = random.random_range(0..9);
        while !(is_free(field) && is_wanted(field)) {
            field = if self.steps_to_next_free {
                (field + 1) % 9
            } else {
                random.random_range(0..9)
            };
        }
        field
    }
}

/// The free field of `line`, if it is all that `mark` lacks there.
fn last_gap(line: &Line, board: &Board, mark: Mark) -> Option<usize> {
    let own = line.iter().filter(|&&field| board[field] == Some(mark));
    if own.count() != 2 {
        return None;
    }
    line.iter().copied().find(|&field| board[field].is_none())
}
