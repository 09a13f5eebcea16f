//! `check` on a whole course, and on the mistakes that its programs really have.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::check::{DOES_NOT_FIT, verdict_on};
use crate::inputs::{hard_win_chance, rows_where};
use crate::sandbox::{Ran, Sandbox};
use crate::student_program::Look::{self, Block, Win, WinOrBlock};
use crate::student_program::{CORRECT, Mark, Program};

const MISSES_THE_NINTH_MOVE: Program = Program {
    max_moves: 8,
    ..CORRECT
};
const X_MOVES_TWICE: Program = Program {
    x_moves_twice: true,
    ..CORRECT
};

/// The mistakes in what a bot looks for, each with the id that `check` has for it.
const FAULTY_LOOKS: [(&str, &[Look]); 4] = [
    ("one-pass", &[WinOrBlock]),
    ("never-wins", &[Block]),
    ("never-blocks", &[Win]),
    ("blocks-first", &[Block, Win]),
];

/// The orders in which a bot may go through the lines.
const LINE_ORDERS: [&[usize]; 5] = [
    // Field by field.
    &[],
    // Rows, columns, diagonals.
    &[0, 1, 2, 3, 4, 5, 6, 7],
    // Columns, rows, diagonals.
    &[3, 4, 5, 0, 1, 2, 6, 7],
    // Diagonals, then rows and columns in turn.
    &[6, 7, 0, 3, 1, 4, 2, 5],
    // Diagonals, columns, rows, each backwards.
    &[7, 6, 5, 4, 3, 2, 1, 0],
];

/// The preferences that spoil a random move, each with the id that `check` has for it.
const FAULTY_FAVOURITES: [(&str, &[&[usize]]); 4] = [
    (
        "no-random-move",
        &[&[0], &[1], &[2], &[3], &[4], &[5], &[6], &[7]],
    ),
    (
        "no-random-move",
        &[&[4], &[0], &[2], &[6], &[8], &[1], &[3], &[5]],
    ),
    ("centre-first", &[&[4]]),
    ("centre-first", &[&[4], &[0, 2, 6, 8]]),
];

/// The files that are checked for each faulty program, each of another seed.
const FILES_PER_PROGRAM: u64 = 40;

/// Every faulty program, with the id of its mistake.
fn faulty_programs() -> Vec<(&'static str, Program)> {
    let mut programs = vec![
        ("ninth-move", MISSES_THE_NINTH_MOVE),
        ("x-moves-twice", X_MOVES_TWICE),
    ];
    for (id, looks) in FAULTY_LOOKS {
        for line_order in LINE_ORDERS {
            let program = Program {
                line_order,
                ..Program::looking_for(looks)
            };
            programs.push((id, program));
        }
    }
    for (id, favourite_fields) in FAULTY_FAVOURITES {
        let program = Program {
            favourite_fields,
            ..CORRECT
        };
        programs.push((id, program));
    }
    for games in [20, 70, 370] {
        let program = Program {
            games_per_clock_tick: Some(games),
            ..CORRECT
        };
        programs.push(("reseeded", program));
    }
    programs
}

/// Checks a folder of files that this program wrote.
fn check_files_of(program: &Program, games_per_field: usize, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    for seed in 0..FILES_PER_PROGRAM {
        let name = format!("statistics{seed:04}.txt");
        sandbox.write(&name, program.rows(games_per_field, seed));
    }
    sandbox.run(&format!("check . {flags}"))
}

/// Whether the mistake is among the first `places` causes in the verdict on a file.
fn is_ranked_within(verdict: &Value, id: &str, places: usize) -> bool {
    (0..places).any(|place| verdict["causes"][place]["id"] == id)
}

#[test]
fn each_mistake_is_rejected_and_ranked_first_nine_times_in_ten() {
    for (id, program) in faulty_programs() {
        // With the diagonals first, never winning and blocking first have nearly the same odds.
        let has_diagonals_first = matches!(program.line_order, [6 | 7, ..]);
        let places = if has_diagonals_first { 2 } else { 1 };

        let report = check_files_of(&program, 1000, "--format json").json();
        let verdicts = report["files"].as_array().unwrap();
        let named = verdicts
            .iter()
            .filter(|verdict| is_ranked_within(verdict, id, places))
            .count();
        assert!(
            named as u64 >= FILES_PER_PROGRAM * 9 / 10,
            "{id}, {:?}: {named} of {FILES_PER_PROGRAM}",
            program.line_order
        );
    }
}

/// The mistake that a line of the CSV names, if it names exactly one.
fn likely_mistake(line: &str) -> Option<&str> {
    const CAUSE_COLUMN: usize = 3;
    let cause = line.split(',').nth(CAUSE_COLUMN).unwrap();
    let is_one_id = !cause.is_empty() && cause != "unknown" && !cause.contains(' ');
    is_one_id.then_some(cause)
}

#[test]
fn the_likely_mistake_of_a_short_file_is_rarely_wrong() {
    let mut named = 0;
    let mut wrong = 0;
    for (id, program) in faulty_programs() {
        let table = check_files_of(&program, 100, "--format csv").out;
        for mistake in table.lines().skip(1).filter_map(likely_mistake) {
            named += 1;
            if mistake != id {
                wrong += 1;
            }
        }
    }
    println!("{wrong} wrong of {named}");
    // Never naming a mistake must not pass.
    assert!(named > 300);
    // A likely mistake has 95% of the likelihood, so one in twenty may be wrong.
    assert!(20 * wrong <= named);
}

#[track_caller]
fn assert_rejected_as(id: &str, rows: &str, flags: &str) {
    let verdict = Sandbox::new()
        .feed(&format!("check - --format json {flags}"), rows)
        .exits_with(DOES_NOT_FIT)
        .json();
    assert_eq!(verdict["causes"][0]["id"], id);
}

#[test]
fn a_file_that_is_cut_off_does_not_fit() {
    const ROW_BYTES: usize = "0 1\n".len();
    let honest = CORRECT.rows(100, 1);
    let first_five_fields = &honest[..500 * ROW_BYTES];
    let without_first_row = &honest[ROW_BYTES..];
    assert_rejected_as("incomplete", first_five_fields, "");
    assert_rejected_as("incomplete", "0 1\n", "");
    assert_rejected_as("incomplete", without_first_row, "--games 100");
}

#[test]
fn a_file_that_is_made_up_from_the_true_odds_does_not_fit() {
    for games in [100, 1000] {
        let expected_wins = |field| (games as f64 * hard_win_chance(field)).round() as usize;
        let rows = rows_where(games, |field, game| game < expected_wins(field));
        assert_rejected_as("too-regular", &rows, "");
    }
}

#[test]
fn a_complete_and_honest_file_passes_without_a_p_value() {
    Sandbox::new()
        .feed("check - --games 100", CORRECT.rows(100, 1))
        .ok()
        .does_not_say("p =");
}

/// A program's rows in sorted order. They have long runs of one result, as those of a program
/// that is seeded from the clock have.
fn sorted_rows(program: &Program) -> String {
    let rows = program.rows(1000, 1);
    let mut lines: Vec<&str> = rows.split_inclusive('\n').collect();
    lines.sort();
    lines.concat()
}

#[test]
fn sorted_rows_are_not_rejected() {
    let verdict = verdict_on(sorted_rows(&CORRECT));
    assert_eq!(verdict["fits"], true);
}

#[test]
fn sorted_rows_are_not_blamed_on_the_clock() {
    let verdict = verdict_on(sorted_rows(&MISSES_THE_NINTH_MOVE));
    assert_eq!(verdict["causes"][0]["id"], "ninth-move");
}

/// The rows of a correct program that writes 1 for a win, and these codes for the other results.
fn rows_with_codes(draw_code: u8, loss_code: u8) -> String {
    let mut rows = String::new();
    for game in CORRECT.games(200, 1) {
        let code = match game.winner {
            Some(Mark::X) => 1,
            Some(Mark::O) => loss_code,
            None => draw_code,
        };
        rows += &format!("{} {code}\n", game.opening);
    }
    rows
}

#[test]
fn draws_are_tested_where_the_file_tells_them() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("check - --draw-code 2", rows_with_codes(2, 0))
        .ok()
        .says("wins, draws and losses");

    let draws_and_losses_swapped = rows_with_codes(0, 2);
    sandbox
        .feed("check - --draw-code 2", draws_and_losses_swapped)
        .exits_with(DOES_NOT_FIT)
        .says("No mistake that ttt-stats knows")
        .does_not_say("--x");
}

/// What three students hand in. `=1+1.txt` is honest, and has a name that a spreadsheet would take
/// for a formula. Bob has the same rows in another spelling, and Cy's program is faulty.
fn course_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    let honest = CORRECT.rows(100, 1);
    sandbox.write("=1+1.txt", &honest);

    let respelled = honest.replace(' ', ";").replace('\n', "\r\n");
    fs::create_dir(sandbox.path("bob")).unwrap();
    sandbox.write("bob/Statistics.CSV", format!("field;won\r\n{respelled}"));
    sandbox.write("bob/statistics.png", "not rows");

    sandbox.write("statistics_cy.txt", X_MOVES_TWICE.rows(100, 1));
    sandbox
}

#[test]
fn a_folder_gets_a_line_per_file_and_a_word_on_equal_rows() {
    course_folder()
        .run("check . =1+1.txt")
        .exits_with(DOES_NOT_FIT)
        .says("x-moves-twice")
        .says("2 fit, 1 do not fit")
        .says("no proof of copying");
}

#[test]
fn the_csv_of_a_course_has_no_name_that_is_a_formula() {
    course_folder()
        .run("check bob =1+1.txt --format csv")
        .ok()
        .says("\n'=1+1.txt,900,fits,,1");
}

#[test]
fn the_json_of_a_course_has_each_verdict_and_lists_equal_rows_together() {
    let sandbox = course_folder();
    let report = sandbox
        .run("check missing.txt bob =1+1.txt --format json")
        .exits_with(1)
        .json();
    let file_of_bob = Path::new("bob").join("Statistics.CSV");
    assert_eq!(report["same_rows"], json!([[file_of_bob, "=1+1.txt"]]));

    let files = &report["files"];
    let checked_alone = sandbox.run_json("check =1+1.txt");
    assert_eq!(files[0]["status"], "unreadable");
    assert_eq!(files[1]["status"], "fits");
    assert_eq!(files[2]["fields"], checked_alone["fields"]);
}

#[test]
fn the_markdown_of_a_course_escapes_names_and_tells_what_cannot_be_read() {
    course_folder()
        .run("check missing.txt statistics_cy.txt --format markdown")
        .says("cannot read missing.txt")
        .says("| statistics\\_cy.txt");
}

#[test]
fn files_that_a_folder_leaves_out_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart --out-dir course").ok();
    sandbox
        .run("check course")
        .ok()
        .does_not_say_on_stderr("left out");

    // A folder stands only for the files that have "statistics" in their name.
    sandbox.write("course/alice.txt", sandbox.text("course/statistics.txt"));
    sandbox
        .run("check course")
        .ok()
        .says_on_stderr("1 of its .txt and .csv files")
        .says("Of 1 file");
}
