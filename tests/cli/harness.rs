//! course.c, which tries a student's own functions: the programs that it takes, and what it logs.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::logging_program::{Moves, json_report};
use crate::sandbox::{Sandbox, column};

pub const STUDENT: &str = include_str!("student.c");

const BUILD: &str = r#"-I. -DPROGRAM='"ttt.c"' course.c"#;

/// The student's program with each of these texts replaced.
pub fn edited(edits: &[(&str, &str)]) -> String {
    let mut program = STUDENT.to_owned();
    for (old, new) in edits {
        assert!(program.contains(old), "{old}");
        program = program.replace(old, new);
    }
    program
}

fn with_files(program: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("harness").ok();
    sandbox.write("ttt.c", program);
    sandbox
}

/// A folder in which the harness has been compiled with `program`, as its first lines say.
pub fn with_harness(program: &str, flags: &str) -> Sandbox {
    let sandbox = with_files(program);
    sandbox.shell(&format!("cc {flags} {BUILD}")).ok();
    sandbox
}

/// Runs the harness that has been built, and checks its log.
#[track_caller]
pub fn report_in(sandbox: &Sandbox) -> Value {
    sandbox.shell("./a.out 100 1").ok();
    json_report(&sandbox.text("moves.txt"), "")
}

/// The verdicts on `check_win`, `policy`, `random_v`, the hard bot and the easy one.
pub fn grades(report: &Value) -> [&str; 5] {
    [
        "check_win",
        "policy",
        "random_v",
        "bot_move_hard",
        "bot_move_easy",
    ]
    .map(|function| report["functions"][function].as_str().unwrap())
}

#[track_caller]
fn assert_all_is_right(sandbox: &Sandbox) {
    let report = report_in(sandbox);
    assert_eq!(report["faults"], json!([]));
    assert_eq!(grades(&report), ["right"; 5]);
}

#[test]
fn a_correct_program_gives_a_hundred_whole_games_per_field() {
    let sandbox = with_harness(STUDENT, "-std=c99 -pedantic -Wall -Wextra -Werror");
    sandbox
        .shell("./a.out")
        .ok()
        .does_not_say("The bot takes")
        .says_on_stderr("check --moves moves.txt");
    // The program's own main would have written statistics.txt.
    assert_eq!(sandbox.names(), ["a.out", "course.c", "moves.txt", "ttt.c"]);

    let log = sandbox.text("moves.txt");
    let games: Vec<&str> = log.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(games.len(), 900);
    for (number, game) in games.iter().enumerate() {
        let (result, moves) = game.split_once(' ').unwrap();
        let moves = Moves(moves.split(' ').map(|word| word.parse().unwrap()).collect());
        assert_eq!(moves.0[0], number / 100);
        assert_eq!(moves.result(), Some(result));
    }
    let plotted = sandbox.run_json("plot --moves moves.txt --no-chart");
    assert_eq!(column(&plotted, "games"), vec![json!(100); 9]);
    sandbox.run("check moves.txt").fails(1, "Pass --moves");
    for flags in ["--size 4", "--win 2", "--x easy"] {
        sandbox
            .run(&format!("check --moves moves.txt {flags}"))
            .fails(1, "hard bots play on 3x3");
    }
}

/// The published counts are 5,478 boards, of which 958 are over.
#[test]
fn each_function_gets_every_board() {
    let sandbox = with_harness(STUDENT, "");
    sandbox.shell("./a.out").ok();
    let log = sandbox.text("moves.txt");
    for (start, boards) in [
        ("# check_win ", 5478),
        ("# policy o ", 4520),
        ("# bot_move_easy ", 4520),
    ] {
        let asked = log.lines().filter_map(|line| line.strip_prefix(start));
        let different: HashSet<&str> = asked.map(|rest| &rest[..9]).collect();
        assert_eq!(different.len(), boards);
    }
}

#[test]
fn the_arguments_set_the_games_and_the_seed() {
    let sandbox = with_harness(STUDENT, "");
    let log = |arguments: &str| {
        sandbox.shell(&format!("./a.out {arguments}")).ok();
        sandbox.text("moves.txt")
    };
    assert_eq!(json_report(&log("20 7"), "")["games"], 180);
    assert_eq!(log("20 7"), log("20 7"));
    assert_ne!(log("20 7"), log("20 8"));
    sandbox.shell("./a.out 1e3").fails(1, "usage");
    sandbox.shell("./a.out marks=XX-").fails(1, "usage");
}

#[test]
fn the_usual_marks_are_found_and_others_can_be_named() {
    let with_marks = |x, o, empty| {
        let edits = [("'x'", x), ("'o'", o), ("' '", empty)];
        with_harness(&edited(&edits), "")
    };
    assert_all_is_right(&with_marks("'X'", "'O'", "' '"));
    assert_all_is_right(&with_marks("'x'", "'o'", "'-'"));
    assert_all_is_right(&with_marks("'X'", "'O'", "0"));
    assert_all_is_right(&with_marks("1", "2", "0"));
    // A zero may be the program's mark, or a slip for an O.
    let with_zero = with_marks("'X'", "'0'", "' '");
    with_zero.shell("./a.out").fails(1, "marks=X0 ");
    assert_eq!(with_zero.names(), ["a.out", "course.c", "ttt.c"]);
    with_marks("'A'", "'B'", "'~'")
        .shell("./a.out 100 1 'marks=AB~' && ttt-stats check --moves moves.txt")
        .ok();
}

#[test]
fn empty_fields_that_may_be_numbered_are_asked_about() {
    let program = edited(&[
        ("sign != ' ' && ", ""),
        ("game_table[i] != ' '", "strchr(\"xo\", game_table[i])"),
        (
            "game_table[field] != ' '",
            "strchr(\"xo\", game_table[field])",
        ),
        (
            "game_table[i] = sign;",
            "char before = game_table[i]; game_table[i] = sign;",
        ),
        ("game_table[i] = ' ';", "game_table[i] = before;"),
    ]);
    let sandbox = with_harness(&program, "");
    sandbox.shell("./a.out").fails(1, "marks=xo123456789");
    let check = "ttt-stats check --moves moves.txt";
    sandbox
        .shell(&format!("./a.out 100 1 marks=xo123456789 && {check}"))
        .ok();
    sandbox
        .shell(&format!("./a.out 100 1 'marks=xo ' && {check}"))
        .says("missed-winner");
}

#[test]
fn names_macros_and_pauses_of_the_program_do_no_harm() {
    let before = r#"#include <stdlib.h>
        #define board 0
        #define job 0
        int alarm, signal, kill, games;
        int fork(char *table) { return table[0]; }
        void pufferleeren(void) { while (getchar() != '\n') {} }
        void pause(void) { clock_t end = clock() + CLOCKS_PER_SEC; while (clock() < end) {} }
        static const int LINES"#;
    let program = edited(&[
        ("static const int LINES", before),
        (
            "    game_table[field] = sign;",
            r#"system("cls"); pufferleeren(); pause(); game_table[field] = sign;"#,
        ),
        ("int policy(", "static int policy("),
        ("int main(void)", "void main()"),
        ("return 1;", "return;"),
        ("return fclose(file);", ""),
    ]);
    let sandbox = with_harness(&program, "-w");
    assert_all_is_right(&sandbox);
    // This input never has a key, and never ends.
    sandbox.shell("mkfifo keys && ./a.out 1 <>keys").ok();

    let sleeping = edited(&[
        (
            "#include <time.h>",
            "#include <time.h>\n#include <unistd.h>",
        ),
        (
            "    game_table[field] = sign;",
            "sleep(1); usleep(500000); game_table[field] = sign;",
        ),
    ]);
    assert_all_is_right(&with_harness(&sleeping, ""));

    let without_headers = edited(&[
        (
            "#include <string.h>",
            "int random, index, div, time, select;",
        ),
        ("#include <time.h>", ""),
        ("time(NULL)", "1"),
        ("memset(", "__builtin_memset("),
    ]);
    assert_all_is_right(&with_harness(&without_headers, "-w"));
}

#[test]
fn a_program_may_be_in_cpp() {
    let sandbox = with_files(&edited(&[
        (
            "#include <time.h>",
            "#include <time.h>\n#include <iostream>\nusing namespace std;",
        ),
        (
            "    game_table[field] = sign;",
            "cin.get(); game_table[field] = sign;",
        ),
    ]));
    let build = BUILD.replace("ttt.c", "ttt.cpp");
    sandbox
        .shell(&format!("mv ttt.c ttt.cpp && cc {build}"))
        .fails(1, "write c++ in place of cc");
    sandbox.shell(&format!("c++ {build}")).ok();
    assert_all_is_right(&sandbox);
}

#[test]
fn the_functions_may_be_in_other_files() {
    let sandbox = with_files("int main(void) { return 0; }");
    sandbox
        .shell(&format!("cc {BUILD} && ./a.out"))
        .fails(1, "has no bot_move. If that is in another file");
    sandbox.write("bot.c", edited(&[("int main(", "int statistics(")]));
    sandbox.shell(&format!("cc {BUILD} bot.c")).ok();
    assert_all_is_right(&sandbox);
}

#[test]
fn a_function_that_is_lacking_or_has_another_signature_is_not_tried() {
    let program = edited(&[
        ("policy(", "find_win("),
        (
            "int random_v(long int *start_value)",
            "int random_v(long int *start_value, int fields)",
        ),
        ("random_v(start_value)", "random_v(start_value, 9)"),
    ]);
    let report = report_in(&with_harness(&program, ""));
    assert_eq!(report["fits"], true);
    assert_eq!(
        grades(&report),
        ["right", "not-tried", "not-tried", "right", "right"]
    );
}

#[test]
fn another_course_c_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("course.c", "mine");
    sandbox.run("harness").ok().says_on_stderr("course.c.bak");
    sandbox.run("harness").ok().has_empty_stderr();
    assert_eq!(sandbox.names(), ["course.c", "course.c.bak"]);
    assert_eq!(sandbox.text("course.c.bak"), "mine");
}

#[test]
fn the_log_of_another_program_is_kept() {
    let sandbox = with_harness(STUDENT, "");
    for (games, backup) in [("0 4 8\n", "moves.txt.bak"), ("4 0\n", "moves.txt.2.bak")] {
        sandbox.write("moves.txt", games);
        sandbox.shell("./a.out 1").ok().says_on_stderr(backup);
        assert_eq!(sandbox.text(backup), games);
    }
    sandbox
        .shell("./a.out 1")
        .ok()
        .does_not_say_on_stderr(".bak");
}
