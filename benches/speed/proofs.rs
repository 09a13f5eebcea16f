//! The rows on how fast values are proven.

use std::time::Instant;

use crate::scratch::ScratchFolder;
use crate::timing::alternate;

const BUILD_PROVE_CPP: &str = "c++ -O2 -march=native -std=c++17 -o prove @prove.cpp";
const BUILD_ZONES_CPP: &str = "c++ -O2 -march=native -std=c++17 -o zones @zones.cpp";

const PUZZLES: &str = include_str!("../../tests/reference/puzzles.tsv");
const SECONDS_PER_PUZZLE: u32 = 3;

/// Prints a row for each board that both `solve` and prove.cpp settle, on one core.
pub fn against_baseline(folder: &ScratchFolder) {
    let is_built = folder.try_run(BUILD_PROVE_CPP);
    assert!(is_built, "the baseline needs a C++ compiler named c++");
    for (rows, columns, win) in [(7, 7, 4), (6, 7, 5), (4, 7, 4)] {
        let ours = format!("ttt-stats solve --size {rows}x{columns} --win {win} --threads 1");
        let baseline = format!("./prove {rows} {columns} {win} 0 60");
        let seconds = alternate(|| folder.time(&ours), || folder.time(&baseline));
        let ratio = seconds.other / seconds.ours;
        println!(
            "| `solve`, {rows}x{columns}, W = {win} | {:.3} s | prove.cpp: {:.2} s | {ratio:.1} |",
            seconds.ours, seconds.other
        );
    }
}

/// The puzzles that a program has decided, and the time that those took.
#[derive(Default)]
struct Decided {
    count: usize,
    seconds: f64,
}

impl Decided {
    /// Runs a command, and counts it unless it prints the words for an `open` position.
    fn try_puzzle(&mut self, folder: &ScratchFolder, line: &str, open: &str) {
        let start = Instant::now();
        let printed = folder.printed(line);
        assert!(!printed.is_empty(), "`{line}` failed");
        if !printed.contains(open) {
            self.count += 1;
            self.seconds += start.elapsed().as_secs_f64();
        }
    }
}

/// Prints how many positions of gomoku `solve --best` and zones.cpp decide, on one core.
pub fn puzzles(folder: &ScratchFolder) {
    let is_built = folder.try_run(BUILD_ZONES_CPP);
    assert!(is_built, "the baseline needs a C++ compiler named c++");
    let mut ours = Decided::default();
    let mut baseline = Decided::default();
    let puzzles: Vec<&str> = PUZZLES.lines().skip(1).collect();
    for puzzle in &puzzles {
        let (moves, _) = puzzle.split_once('\t').expect("a puzzle has a value");
        let solve = format!(
            "ttt-stats solve --size 15 --win 5 --at-least --from {moves} --best --threads 1 \
             --time {SECONDS_PER_PUZZLE} --format json"
        );
        ours.try_puzzle(folder, &solve, r#""best": null"#);
        let moves = moves.replace(',', " ");
        let zones = format!("./zones 15 15 5 {SECONDS_PER_PUZZLE} {moves}");
        baseline.try_puzzle(folder, &zones, "open");
    }
    println!(
        "| `solve --best`, {} gomoku puzzles, {SECONDS_PER_PUZZLE} s each | {} decided, in {:.2} s | zones.cpp: {}, in {:.2} s | |",
        puzzles.len(),
        ours.count,
        ours.seconds,
        baseline.count,
        baseline.seconds
    );
}
