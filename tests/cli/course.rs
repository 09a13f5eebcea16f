//! `check` on a whole course, and on the mistakes that its programs really have.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::check::{DOES_NOT_FIT, verdict_on};
use crate::inputs::{hard_win_chance, rows_where};
use crate::sandbox::Sandbox;
use crate::student_program::Look::{self, Block, Win, WinOrBlock};
use crate::student_program::{CORRECT, Mark, Program};

pub const MISSES_THE_NINTH_MOVE: Program = Program {
    max_moves: 8,
    ..CORRECT
};
const X_MOVES_TWICE: Program = Program {
    x_moves_twice: true,
    ..CORRECT
};

/// The slips in what a bot looks for.
const FAULTY_LOOKS: [&[Look]; 4] = [&[WinOrBlock], &[Block], &[Win], &[Block, Win]];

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

/// The preferences that spoil a random move.
const FAULTY_FAVOURITES: [&[&[usize]]; 2] = [&[&[4]], &[&[4], &[0, 2, 6, 8]]];

/// The files that are checked for each faulty program, each of another seed.
const FILES_PER_PROGRAM: u64 = 40;

/// Programs whose games are set up wrongly, each with the id of its mistake.
fn wrongly_set_up() -> Vec<(&'static str, Program)> {
    let mut programs = vec![
        ("ninth-move", MISSES_THE_NINTH_MOVE),
        ("x-moves-twice", X_MOVES_TWICE),
    ];
    for games in [20, 70, 370] {
        let program = Program {
            games_per_clock_tick: Some(games),
            ..CORRECT
        };
        programs.push(("reseeded", program));
    }
    programs
}

fn with_a_slip_in_the_bot() -> Vec<Program> {
    let mut programs = Vec::new();
    for looks in FAULTY_LOOKS {
        for line_order in LINE_ORDERS {
            programs.push(Program {
                line_order,
                ..Program::looking_for(looks)
            });
        }
    }
    for favourite_fields in FAULTY_FAVOURITES {
        programs.push(Program {
            favourite_fields,
            ..CORRECT
        });
    }
    programs
}

/// How many files of this program get a verdict that passes the `test`.
fn files_where(program: &Program, games_per_field: usize, test: impl Fn(&Value) -> bool) -> u64 {
    let sandbox = Sandbox::new();
    for seed in 0..FILES_PER_PROGRAM {
        let name = format!("statistics{seed:04}.txt");
        sandbox.write(&name, program.rows(games_per_field, seed));
    }
    let report = sandbox.run_json("check .");
    let verdicts = report["files"].as_array().unwrap();
    verdicts.iter().filter(|verdict| test(verdict)).count() as u64
}

#[test]
fn a_mistake_in_the_setup_is_named_first_nine_times_in_ten() {
    for (id, program) in wrongly_set_up() {
        let named = files_where(&program, 2000, |verdict| verdict["causes"][0]["id"] == id);
        assert!(named >= FILES_PER_PROGRAM * 9 / 10, "{id}: {named}");
    }
}

#[test]
fn a_slip_in_the_bot_is_rejected_nine_times_in_ten() {
    for program in with_a_slip_in_the_bot() {
        let rejected = files_where(&program, 1000, |verdict| verdict["fits"] == false);
        assert!(
            rejected >= FILES_PER_PROGRAM * 9 / 10,
            "{:?}: {rejected}",
            program.line_order
        );
    }
}

#[test]
fn a_slip_in_the_bot_is_rarely_put_down_to_the_setup() {
    let programs = with_a_slip_in_the_bot();
    let has_a_cause = |verdict: &Value| verdict["causes"] != json!([]);
    let misjudged: u64 = programs
        .iter()
        .map(|program| files_where(program, 100, has_a_cause))
        .sum();
    let files = FILES_PER_PROGRAM * programs.len() as u64;
    assert!(10 * misjudged <= files, "{misjudged} of {files}");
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
    let rows = program.rows(2000, 1);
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
        .says("The counts do not tell why")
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
