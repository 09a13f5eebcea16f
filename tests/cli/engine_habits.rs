//! The habits of public engines, which must not keep them from playing, and the words for their
//! faults.

use std::process::Stdio;
use std::time::Duration;

use crate::engines::{FIND_A_MOVE, ScriptedEngine, assert_no_process_is_left, with_example_engine};
use crate::sandbox::{Ran, Running, Sandbox, wait_until};

/// Eight games on 2x2, in which X is the scripted engine and wins with any move.
const EIGHT_GAMES: &str =
    "ttt-stats run --size 2 --games 2 --threads 1 --no-chart --x 'engine:sh bot'";

fn sound_move() -> String {
    format!("{FIND_A_MOVE}; echo $move")
}

/// The error of a run whose engine runs `on_move` in place of its first move.
fn failure_of(on_move: &str) -> Ran {
    let sandbox = ScriptedEngine::new(on_move).in_sandbox();
    sandbox.shell(EIGHT_GAMES).exits_with(1)
}

#[test]
fn an_engine_may_answer_our_own_key_with_a_bare_error() {
    let on_move = sound_move();
    let engine = ScriptedEngine {
        on_info_win: "echo ERROR",
        ..ScriptedEngine::new(&on_move)
    };
    engine.in_sandbox().shell(EIGHT_GAMES).ok().says("100.0%");
}

#[test]
fn an_engine_may_complain_of_every_key() {
    let on_move = sound_move();
    let engine = ScriptedEngine {
        on_info_win: "echo UNKNOWN command",
        on_other_info: "echo ERROR: no such key",
        ..ScriptedEngine::new(&on_move)
    };
    engine.in_sandbox().shell(EIGHT_GAMES).ok().says("100.0%");
}

#[test]
fn an_engine_that_complains_and_then_is_slow_is_offered_more_time() {
    let engine = ScriptedEngine {
        on_info_win: "echo UNKNOWN key",
        ..ScriptedEngine::new(":")
    };
    engine
        .in_sandbox()
        .shell(&format!("{EIGHT_GAMES} --move-time 0.01"))
        .fails(1, "more --move-time");
}

#[test]
fn an_engine_may_compare_whole_lines() {
    let on_move = format!(r#"[ "$line" = DONE ] || exit; {}"#, sound_move());
    let sandbox = ScriptedEngine::new(&on_move).in_sandbox();
    sandbox.shell(EIGHT_GAMES).ok().says("100.0%");
}

#[track_caller]
fn assert_is_asked_to_restart_only_once(on_restart: &str) {
    let on_move = sound_move();
    let engine = ScriptedEngine {
        on_restart,
        ..ScriptedEngine::new(&on_move)
    };
    let sandbox = engine.in_sandbox();
    sandbox.shell(EIGHT_GAMES).ok().says("100.0%");

    let heard = sandbox.text("heard");
    assert_eq!(heard.matches("RESTART").count(), 1, "{heard}");
    assert_eq!(heard.matches("START 2").count(), 8, "{heard}");
    assert_no_process_is_left(&sandbox);
}

#[test]
fn an_engine_that_quits_at_restart_is_started_again() {
    assert_is_asked_to_restart_only_once("exit 84");
}

#[test]
fn an_engine_that_ignores_restart_is_started_again() {
    assert_is_asked_to_restart_only_once(":");
}

#[test]
fn an_engine_that_refuses_restart_is_not_asked_twice() {
    assert_is_asked_to_restart_only_once("echo UNKNOWN");
}

#[test]
fn an_engine_that_does_not_end_is_waited_for_only_once_between_games() {
    let on_move = sound_move();
    let engine = ScriptedEngine {
        on_restart: "echo UNKNOWN",
        on_end: "sleep 0.5; echo $$ >> waited_for",
        ..ScriptedEngine::new(&on_move)
    };
    let sandbox = engine.in_sandbox();
    sandbox.shell(EIGHT_GAMES).ok();
    // Of eight processes, only the first and the last are given time to end.
    sandbox.shell("touch waited_for").ok();
    assert!(sandbox.text("waited_for").lines().count() <= 2);
    assert_no_process_is_left(&sandbox);
}

#[test]
fn five_in_a_line_is_played_within_the_protocol_and_any_other_line_gets_a_note() {
    let sandbox = with_example_engine();
    sandbox.write("bot", "tee -a heard | './my bot'");
    let players = "--size 5 --o 'engine:sh bot' --x easy";
    for command in ["run --games 1 --threads 1 --no-chart", "play"] {
        sandbox
            .shell(&format!(
                "rm -f heard; ttt-stats {command} {players} --win 5"
            ))
            .ok()
            .does_not_say_on_stderr("INFO win");
        assert!(!sandbox.text("heard").contains("INFO win"));

        sandbox
            .shell(&format!("ttt-stats {command} {players} --win 4"))
            .ok()
            .says_on_stderr("note: to play 4 in a line, an engine must know `INFO win`");
        assert!(sandbox.text("heard").contains("INFO win 4\n"));
    }
}

#[test]
fn the_reason_for_a_crash_is_shown_wherever_it_stands_in_the_trace() {
    let chatter = "seq 100";
    let frames = r"for n in $(seq 1024); do printf '\tat Bot.search(Bot.java:%s)\n' $n; done";
    let java = format!("echo 'Exception in thread \"main\" the reason'; {frames}");
    let node = format!(
        r"printf 'bot.js:3\n  throw e\n  ^\n\nError: the reason\n'; {frames}; printf '\nNode.js v20\n'"
    );
    let python = format!("echo Traceback; {frames}; echo ValueError: the reason");
    for trace in [java, node, python] {
        let failure = failure_of(&format!("({chatter}; {trace}) >&2; exit 1"))
            .says_on_stderr("the reason")
            .says_on_stderr("Bot.java:1)");
        assert!(failure.err.lines().count() < 50, "{failure:?}");
    }
}

#[test]
fn a_crash_whose_child_keeps_the_pipe_open_is_not_called_slow() {
    for status in [0, 7] {
        failure_of(&format!("sleep 100 & exit {status}"))
            .does_not_say_on_stderr("--move-time")
            .fails(1, &format!("has ended (exit status: {status})"));
    }
}

#[test]
fn an_engine_that_quits_at_info_is_told_to_pass_over_it() {
    let engine = ScriptedEngine {
        on_other_info: "exit",
        ..ScriptedEngine::new(":")
    };
    engine
        .in_sandbox()
        .shell(EIGHT_GAMES)
        .says_on_stderr("> INFO timeout_turn 1000")
        .fails(1, "passes over INFO");
}

#[test]
fn an_engine_that_refuses_the_board_gets_the_remedy_of_another_size() {
    let sandbox = Sandbox::new();
    sandbox.write("bot", "read -r line; echo ERROR only 20; read -r line");
    sandbox
        .shell(EIGHT_GAMES)
        .does_not_say_on_stderr("Mend")
        .says_on_stderr("Give a --size")
        .fails(1, "refuses the 2x2 board with \"ERROR only 20\"");
}

#[test]
fn a_path_with_a_space_gets_the_remedy_of_inner_quotes_which_works() {
    let sandbox = with_example_engine();
    sandbox.write("my script", "exec './my bot'");
    for (wrong, right) in [
        ("./my bot fast", r#""engine:'./my bot' fast""#),
        ("sh my script", r#""engine:sh 'my script'""#),
    ] {
        let run = "ttt-stats run --games 1 --no-chart --x";
        sandbox
            .shell(&format!("{run} 'engine:{wrong}'"))
            .fails(1, right);
        sandbox.shell(&format!("{run} {right}")).ok();
    }
}

#[test]
fn a_script_that_is_not_executable_gets_the_remedy_of_its_interpreter() {
    let sandbox = ScriptedEngine::new(":").in_sandbox();
    sandbox
        .run("run --x engine:./bot")
        .fails(1, "name its interpreter");
}

#[test]
fn time_during_which_we_were_stopped_is_not_the_engines() {
    let on_move = format!(
        "touch asked; until [ -e go ]; do sleep 0.02; done; {}",
        sound_move()
    );
    let sandbox = ScriptedEngine::new(&on_move).in_sandbox();
    let mut command = sandbox.command("run --size 2 --games 1 --threads 1 --no-chart --x");
    command.arg("engine:sh bot");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = Running(command.spawn().unwrap());

    wait_until(|| sandbox.path("asked").exists());
    // Ctrl-Z sends TSTP, which stops nothing where the tests run without a terminal's shell.
    run.signal("STOP");
    // The engine has three seconds for its move.
    std::thread::sleep(Duration::from_secs(4));
    run.signal("CONT");
    sandbox.write("go", "");
    assert!(run.wait_for_exit().success());
}

#[test]
fn the_log_has_the_dialogue_and_the_standard_error_of_a_run() {
    let on_move = format!(
        r"printf 'deep\033[2J\n' >&2; echo DEBUG hm; {}",
        sound_move()
    );
    let sandbox = ScriptedEngine::new(&on_move).in_sandbox();
    let run = format!("{EIGHT_GAMES} --out-dir new --engine-log new/log");
    sandbox.shell(&run).ok();

    let log = sandbox.text("new/log");
    let said: Vec<&str> = log
        .lines()
        .filter_map(|line| Some(line.split_once(" X1 > ")?.1))
        .collect();
    assert_eq!(said, sandbox.text("heard").lines().collect::<Vec<&str>>());
    for line in ["X1 < OK\n", "X1 < DEBUG hm\n", "X1 ! deep\\u{1b}[2J\n"] {
        assert_eq!(log.matches(line).count(), 8, "{line} in {log}");
    }

    sandbox
        .shell(&format!("{run} --resume").replace("--games 2", "--games 3"))
        .ok();
    let continued = sandbox.text("new/log");
    assert!(continued.starts_with(&log) && continued.len() > log.len());
    sandbox.shell(&run).ok();
    assert_eq!(sandbox.text("new/log").matches("> START").count(), 1);
}

#[test]
fn the_log_of_a_game_has_both_sides_and_the_whole_of_a_crash() {
    let sandbox = with_example_engine();
    sandbox.write("bot", "seq 1000 >&2; exit 3");
    sandbox
        .shell(r"ttt-stats play --x 'engine:./my\ bot' --o 'engine:sh bot' --engine-log log")
        .exits_with(1);
    let log = sandbox.text("log");
    assert!(log.contains("X1 > BEGIN\n"), "{log}");
    assert!(log.contains("O2 # has ended (exit status: 3)\n"), "{log}");
    assert_eq!(log.matches("O2 ! ").count(), 1000);
}

#[test]
fn a_log_that_cannot_be_kept_is_refused_before_the_games() {
    let sandbox = ScriptedEngine::new(":").in_sandbox();
    sandbox.write("statistics.txt", "0 1\n");
    for (flags, status, cause) in [
        ("--engine-log missing/log", 1, "cannot write missing/log"),
        (
            "--engine-log ./statistics.txt",
            2,
            "another file of the run",
        ),
        (
            "--engine-log both --moves both",
            2,
            "another file of the run",
        ),
    ] {
        sandbox
            .shell(&format!("{EIGHT_GAMES} {flags}"))
            .fails(status, cause);
    }
    assert_eq!(sandbox.names(), ["bot", "statistics.txt"]);
    assert_eq!(sandbox.text("statistics.txt"), "0 1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_on_a_full_disk_costs_no_games() {
    ScriptedEngine::new(&sound_move())
        .in_sandbox()
        .shell(&format!("{EIGHT_GAMES} --engine-log /dev/full"))
        .ok()
        .says("100.0%")
        .says_on_stderr("the log in /dev/full is cut off");
}

const EXAMPLE_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/engine.c");

#[test]
fn the_example_engine_is_plain_c99() {
    let flags = "-std=c99 -pedantic -Wall -Wextra -Werror";
    Sandbox::new()
        .shell(&format!("cc {flags} -o bot '{EXAMPLE_SOURCE}'"))
        .ok();
}

#[test]
fn the_example_engine_calls_a_command_unknown_but_no_key() {
    let commands = r"START 3\r\nINFO colour red\r\n\r\nTAKEBACK 1,1\r\nEND\r\n";
    let answers = with_example_engine()
        .shell(&format!("printf '{commands}' | './my bot'"))
        .ok();
    assert_eq!(answers.out, "OK\nUNKNOWN TAKEBACK\n");
}
