//! The rows on how long whole commands take: writing and reading rows, judging moves, drawing, and
//! exact odds.

use crate::scratch::{PLAY_ONLY, ScratchFolder};
use crate::timing::{Medians, alternate};

/// Prints the rows that show whether ten times the rows take ten times as long.
pub fn rows(folder: &ScratchFolder) {
    compare_row_counts(folder, "write and read back", |games| {
        format!("ttt-stats run --seed 1 --no-chart --games {games} --out-dir {games}")
    });
    // This reads the files that were written above.
    compare_row_counts(folder, "read", |games| {
        format!("ttt-stats plot --no-chart {games}/statistics.txt")
    });
}

/// Prints a row that compares 90 million rows with 9 million. `command` makes the command for a
/// number of games per field.
fn compare_row_counts(folder: &ScratchFolder, work: &str, command: impl Fn(&str) -> String) {
    let large = command("1e7");
    let small = command("1e6");
    let seconds = alternate(|| folder.time(&large), || folder.time(&small));
    let memory = memory_note(folder, &large);
    let ratio = seconds.ours / seconds.other;
    println!(
        "| {work} 90 M rows | {:.3} s{memory} | 9 M rows: {:.3} s | {ratio:.1} |",
        seconds.ours, seconds.other
    );
}

/// Prints the row that shows whether a log of ten times the games takes ten times as long to judge.
pub fn moves(folder: &ScratchFolder) {
    for games in ["111112", "11112"] {
        let is_written =
            folder.try_run(&format!("{PLAY_ONLY} --games {games} --moves {games}.txt"));
        assert!(is_written, "the log to judge could not be written");
    }
    let large = "ttt-stats check --moves 111112.txt";
    let small = "ttt-stats check --moves 11112.txt";
    let seconds = alternate(|| folder.time(large), || folder.time(small));
    let large_memory = memory_note(folder, large);
    let small_memory = memory_note(folder, small);
    let ratio = seconds.ours / seconds.other;
    println!(
        "| `check --moves`, 1 M games | {:.3} s{large_memory} | 0.1 M games: {:.3} s{small_memory} | {ratio:.1} |",
        seconds.ours, seconds.other
    );
}

/// Prints the rows that compare our commands with Python scripts that do the same.
pub fn against_python(folder: &ScratchFolder) {
    if !folder.try_run("python3 -c __import__('polars'),__import__('matplotlib')") {
        eprintln!("skipped: python3 lacks polars or matplotlib");
        return;
    }
    let is_written = folder.try_run("ttt-stats run --games 1e6 --out-dir large");
    assert!(is_written, "the rows to read could not be written");

    // This script reports its own time, which leaves out the start of Python.
    let seconds = alternate(
        || folder.time("ttt-stats plot --no-chart large/statistics.txt"),
        || folder.printed_number("python3 @polars_count.py large/statistics.txt"),
    );
    print_milliseconds("`plot --no-chart`, 9 M rows", "polars", seconds);

    let seconds = alternate(
        || folder.time("ttt-stats run"),
        || folder.time("python3 @matplotlib_plot.py statistics.txt"),
    );
    print_milliseconds("`run`, chart included", "numpy and matplotlib", seconds);
}

fn print_milliseconds(work: &str, other_name: &str, seconds: Medians) {
    let ours = 1e3 * seconds.ours;
    let other = 1e3 * seconds.other;
    let ratio = seconds.other / seconds.ours;
    println!("| {work} | {ours:.1} ms | {other_name}: {other:.0} ms | {ratio:.1} |");
}

/// Prints the row on the exact odds of the largest board that has them.
pub fn exact(folder: &ScratchFolder) {
    let hard = "ttt-stats exact --size 4 --win 4 --x hard --o hard";
    let easy = "ttt-stats exact --size 4 --win 4 --x easy --o easy";
    let seconds = alternate(|| folder.time(hard), || folder.time(easy));
    let hard_memory = memory_note(folder, hard);
    let easy_memory = memory_note(folder, easy);
    println!(
        "| `exact`, 4x4, W = 4 | {:.2} s{hard_memory} | easy bots: {:.2} s{easy_memory} | |",
        seconds.ours, seconds.other
    );
}

/// Measures a command's peak memory, as text to put after its time. The text is empty where memory
/// cannot be measured.
fn memory_note(folder: &ScratchFolder, command: &str) -> String {
    match folder.peak_mebibytes(command) {
        Some(peak) => format!(", {peak:.0} MiB"),
        None => String::new(),
    }
}
