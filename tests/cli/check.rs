//! `check` on one file: its verdict, its diagnosis, and what a pass leaves open.

use serde_json::{Value, json};

use crate::course::MISSES_THE_NINTH_MOVE;
use crate::inputs::{row, rows_where};
use crate::sandbox::Sandbox;
use crate::student_program::Look::{Block, Win, WinOrBlock};
use crate::student_program::Mark::{O, X};
use crate::student_program::{CORRECT, LINES, Program};

/// The exit status of `check` for a file that does not fit.
pub const DOES_NOT_FIT: i32 = 3;

const RESEEDS_WITH_ONE_TIME: Program = Program {
    games_per_clock_tick: Some(usize::MAX),
    ..CORRECT
};
const BOTH_ARE_EASY: Program = Program::looking_for(&[]);
const O_IS_EASY: Program = Program {
    o_looks: &[],
    ..CORRECT
};
const NEVER_BLOCKS: Program = Program::looking_for(&[Win]);
const NEVER_TAKES_A_WIN: Program = Program::looking_for(&[Block]);
const BLOCKS_FIRST: Program = Program::looking_for(&[Block, Win]);
const ONE_PASS: Program = Program {
    line_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    ..Program::looking_for(&[WinOrBlock])
};
const COUNTS_DRAWS_AS_WINS: Program = Program {
    result: |winner| Some(winner != Some(O)),
    ..CORRECT
};
const COUNTS_WINS_OF_O: Program = Program {
    result: |winner| Some(winner == Some(O)),
    ..CORRECT
};
const COUNTS_DECIDED_GAMES: Program = Program {
    result: |winner| Some(winner.is_some()),
    ..CORRECT
};
const LEAVES_DRAWS_OUT: Program = Program {
    result: |winner| winner.map(|mark| mark == X),
    ..CORRECT
};
const SWAPS_0_AND_1: Program = Program {
    result: |winner| Some(winner != Some(X)),
    ..CORRECT
};
const STEPS_ON: Program = Program {
    steps_to_next_free: true,
    ..CORRECT
};
const LACKS_ONE_DIAGONAL: Program = Program {
    lines: LINES.split_at(7).0,
    ..CORRECT
};
const LACKS_BOTH_DIAGONALS: Program = Program {
    lines: LINES.split_at(6).0,
    ..CORRECT
};
const LACKS_TWO_ROWS: Program = Program {
    lines: LINES.split_at(2).1,
    ..CORRECT
};
const LACKS_THE_TOP_ROW: Program = Program {
    lines: LINES.split_at(1).1,
    ..CORRECT
};

/// Each faulty program, with words that its diagnosis must have.
const DIAGNOSES: [(Program, &str); 8] = [
    (RESEEDS_WITH_ONE_TIME, "without fresh random numbers"),
    (BOTH_ARE_EASY, "--x easy --o easy"),
    (O_IS_EASY, "--x hard --o easy"),
    (COUNTS_DRAWS_AS_WINS, "Draws were counted as wins"),
    (COUNTS_WINS_OF_O, "O's wins were counted"),
    (COUNTS_DECIDED_GAMES, "Every decided game"),
    (LEAVES_DRAWS_OUT, "Drawn games were left out"),
    (SWAPS_0_AND_1, "0 and 1 are swapped"),
];

/// The JSON that `check` prints for these rows.
pub fn verdict_on(rows: String) -> Value {
    Sandbox::new().feed("check - --format json", rows).json()
}

#[test]
fn each_faulty_program_is_rejected_and_its_mistake_named() {
    let sandbox = Sandbox::new();
    for (program, mistake) in DIAGNOSES {
        let ran = sandbox.feed("check - --format json", program.rows(10_000, 1));
        let verdict = ran.json();
        assert_eq!(ran.status, Some(DOES_NOT_FIT), "{mistake}");
        assert_eq!(verdict["fits"], false, "{mistake}");

        let diagnosis: Vec<String> = serde_json::from_value(verdict["diagnosis"].clone()).unwrap();
        assert_eq!(diagnosis.len(), 1, "{mistake}: {diagnosis:?}");
        assert!(diagnosis[0].contains(mistake), "{mistake}: {diagnosis:?}");
    }
}

#[test]
fn a_slip_in_a_function_is_rejected_without_a_guess() {
    for program in [
        NEVER_BLOCKS,
        NEVER_TAKES_A_WIN,
        BLOCKS_FIRST,
        STEPS_ON,
        LACKS_ONE_DIAGONAL,
        LACKS_BOTH_DIAGONALS,
        LACKS_TWO_ROWS,
        LACKS_THE_TOP_ROW,
    ] {
        let verdict = verdict_on(program.rows(10_000, 1));
        assert_eq!(verdict["fits"], false);
        assert_eq!(verdict["causes"], json!([]));
    }
}

#[test]
fn draws_that_are_played_again_are_told_from_those_left_out() {
    let decided = LEAVES_DRAWS_OUT.rows(1000, 1);
    let first_hundred = |field: usize| {
        let rows = decided.split_inclusive('\n');
        rows.filter(move |row| row.starts_with(&field.to_string()))
            .take(100)
    };
    let verdict = verdict_on((0..9).flat_map(first_hundred).collect());
    assert_eq!(verdict["causes"][0]["id"], "draws-replayed");
}

#[test]
fn a_short_pass_names_what_it_cannot_rule_out() {
    Sandbox::new()
        .feed("check -", CORRECT.rows(100, 1))
        .ok()
        .says("The file fits")
        .says("in one pass")
        .says("biased choice");
}

#[test]
fn a_long_pass_rules_out_the_usual_mistakes_but_no_slip_in_a_bot() {
    Sandbox::new()
        .feed("check -", CORRECT.rows(20_000, 1))
        .ok()
        .says("rules out the usual mistakes")
        .says("cannot show a slip in a bot");
}

#[test]
fn an_unknown_mistake_gets_no_diagnosis() {
    let every_other_game_won: String = (0..90_000)
        .map(|number| row(number % 9, number % 2 == 1))
        .collect();
    let verdict = verdict_on(every_other_game_won);
    assert_eq!(verdict["fits"], false);
    assert_eq!(verdict["diagnosis"], json!([]));
}

#[test]
fn a_file_of_one_result_is_named_as_such() {
    let no_wins = rows_where(100, |_, _| false);
    Sandbox::new()
        .feed("check -", no_wins)
        .says("- No row is a win");
}

#[test]
fn a_file_of_one_rate_is_put_down_to_random_openings() {
    // Dealing the results out to the fields in turn gives each field the mean rate.
    let rows: String = CORRECT
        .games(5000, 1)
        .iter()
        .enumerate()
        .map(|(number, game)| row(number % 9, game.winner == Some(X)))
        .collect();
    Sandbox::new().feed("check -", rows).says("opens at random");
}

#[test]
fn one_impossible_win_is_enough() {
    let one_win = rows_where(1, |field, _| field == 4);
    Sandbox::new()
        .feed("check - --o perfect", one_win)
        .exits_with(DOES_NOT_FIT);
}

/// A folder with a run on 5x5, where `check` has no exact odds.
fn with_run_on_a_large_board() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --size 5 --win 4 --x easy --games 500 --seed 1 --no-chart")
        .ok();
    sandbox
}

#[test]
fn a_large_board_is_tested_against_a_simulation() {
    let sandbox = with_run_on_a_large_board();
    sandbox
        .run("check statistics.txt --win 4 --x easy")
        .ok()
        .says("as two samples");
    sandbox
        .run("check statistics.txt --x hard")
        .exits_with(DOES_NOT_FIT)
        .says("--x easy --o hard");
}

#[test]
fn a_summary_brings_the_settings_that_rows_need_flags_for() {
    let sandbox = with_run_on_a_large_board();
    sandbox
        .feed("check -", sandbox.read("statistics.txt"))
        .says_on_stderr("pass --win");
    sandbox
        .run("check statistics.json")
        .ok()
        .says("exactly 4 in a line; easy (X)");
}

#[test]
fn a_summary_without_a_seed_keeps_its_rules_and_bots() {
    let sandbox = Sandbox::new();
    let mut summary = sandbox.run_json("run --win 2 --x easy --no-chart --seed 1");
    summary["seed"] = Value::Null;
    sandbox
        .feed("check -", summary.to_string())
        .ok()
        .says("exactly 2 in a line; easy (X)");
}

/// The games per field that a passing verdict asks for, to show the mistake with these words.
fn games_needed(verdict: &Value, words: &str) -> usize {
    let open_mistakes = verdict["not_ruled_out"].as_array().unwrap();
    let entry = open_mistakes
        .iter()
        .find(|entry| entry["mistake"].as_str().unwrap().contains(words))
        .expect(words);
    entry["games_needed"].as_u64().unwrap() as usize
}

#[test]
fn the_games_that_a_pass_asks_for_do_show_the_mistake() {
    // One game per field rules out next to nothing.
    let verdict = verdict_on(CORRECT.rows(1, 1));
    let sandbox = Sandbox::new();
    for (program, mistake) in [
        (ONE_PASS, "in one pass"),
        (MISSES_THE_NINTH_MOVE, "last free field"),
        (COUNTS_WINS_OF_O, "O's wins"),
        (COUNTS_DECIDED_GAMES, "every decided game"),
    ] {
        let games = games_needed(&verdict, mistake);
        let rejected = (0..30)
            .map(|seed| sandbox.feed("check -", program.rows(games, seed)))
            .filter(|ran| ran.status == Some(DOES_NOT_FIT))
            .count();
        // docs/usage.md promises a rejection about nine times in ten.
        assert!(
            rejected >= 26,
            "{mistake} at {games} games: {rejected} of 30"
        );
    }
}

#[test]
fn a_pass_on_a_large_board_admits_what_it_cannot_see() {
    let sandbox = Sandbox::new();
    sandbox.run("run --size 7 --win 4 --seed 3 --no-chart").ok();
    let verdict = sandbox
        .run("check statistics.json --format json")
        .ok()
        .says("last free field")
        .says("biased choice")
        .json();

    let games_in_file = 100;
    for entry in verdict["not_ruled_out"].as_array().unwrap() {
        if let Some(games_needed) = entry["games_needed"].as_u64() {
            assert!(games_needed > games_in_file, "{entry}");
        }
    }
}
