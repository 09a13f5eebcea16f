//! A plain program for 3x3 that logs its moves, and into which a test can put a slip.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::student_program::LINES;

/// The moves of a game so far. X has made those at the even places.
pub struct Moves(pub Vec<usize>);

impl Moves {
    pub fn free(&self) -> Vec<usize> {
        (0..9).filter(|field| !self.0.contains(field)).collect()
    }

    /// The marks of X for the side 0, and of O for the side 1.
    fn marks(&self, side: usize) -> Vec<usize> {
        self.0.iter().copied().skip(side).step_by(2).collect()
    }

    pub fn opponents_marks(&self) -> Vec<usize> {
        self.marks(1 - self.0.len() % 2)
    }

    /// The free fields on which the player to move wins, in ascending order.
    pub fn wins(&self) -> Vec<usize> {
        self.completing(&self.marks(self.0.len() % 2))
    }

    pub fn blocks(&self) -> Vec<usize> {
        self.completing(&self.opponents_marks())
    }

    fn completing(&self, marks: &[usize]) -> Vec<usize> {
        let completes = |&field: &usize| has_line(&[marks, &[field]].concat());
        self.free().into_iter().filter(completes).collect()
    }

    /// X's result, if the game is over.
    pub fn result(&self) -> Option<&'static str> {
        if has_line(&self.marks(0)) {
            Some("win")
        } else if has_line(&self.marks(1)) {
            Some("loss")
        } else {
            self.free().is_empty().then_some("draw")
        }
    }

    /// The first win, or else the first block.
    pub fn urgent(&self) -> Option<usize> {
        self.wins().first().or(self.blocks().first()).copied()
    }

    pub fn any_free(&self, random: &mut Pcg64) -> usize {
        *self.free().choose(random).unwrap()
    }
}

fn has_line(marks: &[usize]) -> bool {
    LINES
        .iter()
        .any(|line| line.iter().all(|field| marks.contains(field)))
}

/// A correct bot, which always takes the first win or block.
pub fn correct(moves: &Moves, random: &mut Pcg64) -> usize {
    moves.urgent().unwrap_or_else(|| moves.any_free(random))
}

/// A bot that does not look at the board in one move of ten.
pub fn absent_minded(moves: &Moves, random: &mut Pcg64) -> usize {
    if random.random_bool(0.1) {
        return moves.any_free(random);
    }
    correct(moves, random)
}

/// The seed of a test whose result does not depend on it.
pub const ANY_SEED: u64 = 1;

/// The log of 100 games per field in which `bot` plays both sides. A taken field ends a game.
pub fn log_of(seed: u64, bot: impl Fn(&Moves, &mut Pcg64) -> usize) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut log = String::new();
    for game in 0..900 {
        let mut moves = Moves(vec![game / 100]);
        let mut is_legal = true;
        while is_legal && moves.result().is_none() {
            let field = bot(&moves, &mut random);
            is_legal = moves.free().contains(&field);
            moves.0.push(field);
        }
        let fields: Vec<String> = moves.0.iter().map(usize::to_string).collect();
        let result = moves.result().filter(|_| is_legal).unwrap_or_default();
        log += &format!("{result} {}\n", fields.join(" "));
    }
    log
}

/// The JSON of `check --moves` with these `flags` on a log. The exit status must agree with it.
#[track_caller]
pub fn json_report(log: &str, flags: &str) -> Value {
    let ran = Sandbox::new().feed(&format!("check --moves - --format json {flags}"), log);
    let report = ran.json();
    ran.exits_with(if report["fits"] == true { 0 } else { 3 });
    report
}

pub fn fault_ids(report: &Value) -> Vec<&str> {
    let faults = report["faults"].as_array().unwrap();
    let ids = faults.iter().map(|fault| fault["id"].as_str().unwrap());
    ids.collect()
}

/// Asserts that the report has the fault `id`, and that its text contains `pattern`.
#[track_caller]
pub fn assert_has_pattern(report: &Value, id: &str, pattern: &str) {
    let index = fault_ids(report).iter().position(|&found| found == id);
    let index = index.unwrap_or_else(|| panic!("no {id} in {report:#}"));
    let text = report["faults"][index]["text"].as_str().unwrap();
    assert!(text.contains(pattern), "no {pattern:?} in {text:?}");
}
