//! examples/course.c, which logs the games of a student's own two functions.

use crate::sandbox::{Ran, Sandbox};
use crate::student_program::LINES;

const HARNESS: &str = include_str!("../../examples/course.c");
const STUDENT: &str = include_str!("student.c");

/// A folder in which the harness has been compiled with `program`, as its first lines say.
pub fn with_harness(program: &str, flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("course.c", HARNESS);
    sandbox.write("ttt.c", program);
    sandbox
        .shell(&format!(r#"cc {flags} -I. -DPROGRAM='"ttt.c"' course.c"#))
        .ok();
    sandbox
}

/// A line of a log.
struct LoggedGame {
    result: String,
    moves: Vec<usize>,
}

impl LoggedGame {
    /// The result for X after the first `count` moves, if somebody has a line by then.
    fn result_after(&self, count: usize) -> Option<&'static str> {
        let has_line = |first_move: usize| {
            let own: Vec<&usize> = self.moves[first_move..count].iter().step_by(2).collect();
            LINES
                .iter()
                .any(|line| line.iter().all(|field| own.contains(&field)))
        };
        if has_line(0) {
            Some("win")
        } else if has_line(1) {
            Some("loss")
        } else {
            None
        }
    }

    fn goes_on_after_a_win(&self) -> bool {
        self.result_after(self.moves.len() - 1).is_some()
    }
}

fn logged_games(sandbox: &Sandbox) -> Vec<LoggedGame> {
    let parse = |line: &str| {
        let (result, moves) = line.split_once(' ').unwrap();
        LoggedGame {
            result: result.to_owned(),
            moves: moves.split(' ').map(|word| word.parse().unwrap()).collect(),
        }
    };
    sandbox.text("moves.txt").lines().map(parse).collect()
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

    let games = logged_games(&sandbox);
    assert_eq!(games.len(), 900);
    for (number, game) in games.iter().enumerate() {
        assert_eq!(game.moves[0], number / 100);
        assert!(!game.goes_on_after_a_win());
        let result = game.result_after(game.moves.len());
        assert_eq!(game.result, result.unwrap_or("draw"));
        assert!(result.is_some() || game.moves.len() == 9);
    }
}

#[test]
fn the_arguments_set_the_games_and_the_seed() {
    let sandbox = with_harness(STUDENT, "");
    let log = |arguments: &str| {
        sandbox.shell(&format!("./a.out {arguments}")).ok();
        sandbox.text("moves.txt")
    };
    assert_eq!(log("20 7").lines().count(), 180);
    assert_eq!(log("20 7"), log("20 7"));
    assert_ne!(log("20 7"), log("20 8"));
    sandbox.shell("./a.out 1e3").fails(1, "usage");
}

#[test]
fn the_programs_own_win_check_ends_a_game() {
    let sandbox = with_harness(STUDENT, "-DNO_DIAGONAL");
    sandbox.shell("./a.out 100 1").ok();
    let games = logged_games(&sandbox);
    assert!(games.iter().any(LoggedGame::goes_on_after_a_win));
}

/// A program that never sees a win, and whose bot takes the first free field. It runs `slip` before
/// that when X has the fields 0 and 2, and O has field 1.
fn program_with(slip: &str) -> String {
    format!(
        "#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #define field 0
        #define board 0
        int games, log_game;
        void pause(void) {{ puts(\"Press Enter.\"); getchar(); }}
        static char check_win(const char *t) {{ return 0; }}
        static void bot_move(char t[9], char sign, int hard, long *seed) {{
            if (memcmp(t, \"xox      \", 9) == 0) {{ {slip}; }}
            *(char *)memchr(t, ' ', 9) = sign;
        }}
        void main() {{ for (;;) pause(); }}"
    )
}

#[test]
fn names_macros_and_questions_of_the_program_do_no_harm() {
    let sandbox = with_harness(&program_with("pause()"), "");
    // This input never has a key, and never ends.
    sandbox.shell("mkfifo keys && ./a.out 1 <>keys").ok();
    let log = sandbox.text("moves.txt");
    assert!(log.starts_with("draw 0 1 2 3 4 5 6 7 8\ndraw 1 0 2 3 4 5 6 7 8\n"));
}

#[track_caller]
fn assert_leaves_the_board(slip: &str, complaint: &str) -> Ran {
    let sandbox = with_harness(&program_with(slip), "");
    let ran = sandbox
        .shell("./a.out")
        .exits_with(1)
        .says_on_stderr(&format!("bot_move {complaint}"))
        .says_on_stderr("'o' to move:\n\n    x o x\n    . . .\n    . . .\n");
    assert_eq!(sandbox.text("moves.txt"), "0 1 2\n");
    ran
}

#[test]
fn a_bot_that_crashes_leaves_its_board() {
    assert_leaves_the_board("*(volatile int *)0 = 1", "crashed");
    assert_leaves_the_board("abort()", "crashed");
    assert_leaves_the_board("bot_move(t, sign, hard, seed)", "crashed");
    assert_leaves_the_board("exit(0)", "ended the program");
}

#[test]
fn a_bot_that_hangs_leaves_its_board() {
    assert_leaves_the_board("for (;;) pause()", "hangs");
}

#[test]
fn a_bot_that_does_not_set_one_mark_leaves_its_board() {
    assert_leaves_the_board("return", "set no mark");
    assert_leaves_the_board("t[-1] = sign; return", "wrote outside the board");
    assert_leaves_the_board("sign = 'x'", "set another mark");
    assert_leaves_the_board("t[8] = sign", "changed more than one field")
        .says_on_stderr("    x o x\n    o . .\n    . . o\n");
}

#[test]
fn a_mark_on_the_opponents_field_is_logged_and_the_games_go_on() {
    let sandbox = with_harness(&program_with("t[2] = sign; return"), "");
    sandbox.shell("./a.out 1").ok();
    let log = sandbox.text("moves.txt");
    assert!(log.starts_with("0 1 2 2\ndraw 1 0 2"));
    assert_eq!(log.lines().count(), 9);
}
