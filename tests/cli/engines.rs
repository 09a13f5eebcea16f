//! Other programs as players: the protocol, an engine's faults, and its processes.

use std::process::Stdio;
use std::thread;

use crate::inputs::hard_win_chance;
use crate::sandbox::{PATIENCE, Running, Sandbox, column, wait_until};

/// A folder with examples/engine.c compiled to `my bot`, a name that needs quoting.
pub fn with_example_engine() -> Sandbox {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/engine.c");
    let sandbox = Sandbox::new();
    sandbox
        .shell(&format!("cc -O2 -o 'my bot' '{source}'"))
        .ok();
    sandbox
}

/// The example engine as a player, quoted for `sh`.
const EXAMPLE_ENGINE: &str = r"'engine:./my\ bot'";

/// A process that is left behind must outlast the wait for its end, or no test could notice it.
const LINGERING_SECONDS: u64 = 2 * PATIENCE.as_secs();

/// An engine that is a shell script. Each part is what it runs on a command of the protocol.
pub struct ScriptedEngine<'a> {
    pub on_move: &'a str,
    pub on_restart: &'a str,
    /// What it runs on `INFO win`, a key that ttt-stats adds to the protocol.
    pub on_info_win: &'a str,
    pub on_other_info: &'a str,
    pub on_end: &'a str,
}

impl<'a> ScriptedEngine<'a> {
    /// An engine that runs `on_move` whenever it is to move, and otherwise behaves.
    pub fn new(on_move: &'a str) -> Self {
        Self {
            on_move,
            on_restart: "echo OK",
            on_info_win: ":",
            on_other_info: ":",
            on_end: "exit",
        }
    }

    /// A folder with the script as `bot`. It notes what it is told in `heard`, and its process and
    /// a child's in `pids`. Neither ends by itself when the input does.
    pub fn in_sandbox(&self) -> Sandbox {
        let Self {
            on_move,
            on_restart,
            on_info_win,
            on_other_info,
            on_end,
        } = self;
        let script = format!(
            r#"sleep {LINGERING_SECONDS} >/dev/null 2>&1 &
            echo $$ $! >> pids
            while read -r line; do
                echo "$line" >> heard
                case $line in
                    START*) echo OK;;
                    RESTART*) {on_restart};;
                    END*) {on_end};;
                    TURN*|DONE*|BEGIN*) {on_move};;
                    'INFO win'*) {on_info_win};;
                    INFO*) {on_other_info};;
                esac
            done
            sleep {LINGERING_SECONDS}"#
        );
        let sandbox = Sandbox::new();
        sandbox.write("bot", script);
        sandbox
    }
}

/// Shell code that sets `$move` to a free field for X on 2x2. X is asked with the opening and O's
/// reply on the board, which are among the last three lines heard, and wins with any move.
pub const FIND_A_MOVE: &str =
    r#"for move in 0,0 1,0 0,1 1,1; do tail -3 heard | grep -q "^$move," || break; done"#;

/// Waits until every process that a scripted engine noted is gone or a zombie.
#[track_caller]
pub fn assert_no_process_is_left(sandbox: &Sandbox) {
    let list_living = "for pid in $(cat pids); do ps -o stat= -p $pid; done | grep -v Z";
    wait_until(|| sandbox.shell(list_living).out.is_empty());
}

#[test]
fn the_example_engine_gets_the_exact_odds_of_the_hard_bot_and_is_not_pooled() {
    // This is about five standard errors at 2000 games.
    const MAX_ERROR: f64 = 0.055;
    let sandbox = with_example_engine();
    for side in ["x", "o"] {
        let script = format!(
            "ttt-stats run --{side} {EXAMPLE_ENGINE} --games 2000 --no-chart --format json"
        );
        let summary = sandbox.shell(&script).ok().json();
        assert_eq!(summary[side], "engine");
        assert!(summary["classes"].is_null());
        // The engine's command is not stored.
        assert!(!summary.to_string().contains("bot"));

        for (field, rate) in column(&summary, "rate").into_iter().enumerate() {
            let error = rate.as_f64().unwrap() - hard_win_chance(field);
            assert!(error.abs() < MAX_ERROR, "{field}: {rate}");
        }
    }
    // No seed can bring an engine's games back, so the second run keeps the first summary.
    assert!(sandbox.path("statistics.json.bak").exists());
}

#[test]
fn commands_that_must_know_the_players_refuse_an_engine() {
    let sandbox = with_example_engine();
    sandbox
        .shell(&format!("ttt-stats run --o {EXAMPLE_ENGINE} --no-chart"))
        .ok();

    sandbox.run("check statistics.json").fails(1, "engine");
    sandbox
        .run("run --resume")
        .fails(2, "never taken from a file");
    sandbox
        .run("run --resume --o engine:other")
        .fails(2, "same engine");
    for command in [
        "exact",
        "check statistics.txt",
        "replay --seed 1 --field 0 --game 0",
    ] {
        sandbox
            .run(&format!("{command} --x engine:./bot"))
            .fails(2, "engine:./bot is an engine");
    }
}

#[test]
fn an_engine_can_play_a_console_game() {
    with_example_engine()
        .shell(&format!(
            "ttt-stats play --size 6 --win 4 --x {EXAMPLE_ENGINE} --o easy"
        ))
        .ok()
        .says("X (engine my bot) takes");
}

/// What a faulty engine runs in place of a move, each with words of the cause in the error.
const FAULTY_MOVES: [(&str, &str); 12] = [
    ("exit 7", "has ended (exit status: 7)"),
    ("kill -SEGV $$", "has ended"),
    (":", "no answer within 2.0 s"),
    ("yes DEBUG busy", "no answer within"),
    ("echo 0,0", "0,0, which is not a free field"),
    ("echo 3,1", "3,1, which is not a free field"),
    ("echo -1,1", "not a free field"),
    ("printf 'pass \\033[2J\\n'", "where a move was due"),
    ("echo ERROR no", "where a move was due"),
    ("echo UNKNOWN", "where a move was due"),
    ("echo UNKNOWN; echo UNKNOWN again", "where a move was due"),
    ("yes | tr -d '\\n'", "longer than the limit"),
];

fn assert_fault_ends_the_run(faulty_move: &str, cause: &str) {
    let on_move = format!("echo MESSAGE thinking; echo oh dear >&2; {faulty_move}");
    let sandbox = ScriptedEngine::new(&on_move).in_sandbox();
    sandbox
        .shell("ttt-stats run --o 'engine:sh bot' --move-time 0.01 --threads 1")
        .says_on_stderr("`sh bot` (O)")
        .says_on_stderr("so far: 0.")
        .says_on_stderr("standard error:\n    oh dear\n")
        .does_not_say_on_stderr("\x1b")
        .fails(1, cause);
    assert!(!sandbox.path("statistics.json").exists());
    assert_no_process_is_left(&sandbox);
}

#[test]
fn every_fault_ends_the_run_and_names_the_engine_the_game_and_its_last_words() {
    // Several cases wait for a time limit, so they run side by side.
    thread::scope(|scope| {
        for (faulty_move, cause) in FAULTY_MOVES {
            scope.spawn(move || assert_fault_ends_the_run(faulty_move, cause));
        }
    });
}

#[test]
fn an_engine_that_is_missing_or_refuses_the_board_ends_the_run() {
    Sandbox::new()
        .run("run --x engine:./missing")
        .fails(1, "needs ./ in front");
    Sandbox::new()
        .shell("ttt-stats run --x 'engine:sh -c \"echo ERROR only 15; sleep 9\"'")
        .fails(1, "only 15");
}

#[test]
fn the_protocol_is_spoken_with_suggestions_and_an_engine_that_cannot_restart() {
    // The suggestion follows a blank line, and ends in a bare carriage return.
    let on_move =
        format!(r"{FIND_A_MOVE}; printf '\r\nSUGGEST %s\r' $move; read -r play; echo $move");
    let engine = ScriptedEngine {
        // The answer is the script's argument, which shows that arguments reach an engine.
        on_restart: "echo ${1:-OK}",
        ..ScriptedEngine::new(&on_move)
    };
    let sandbox = engine.in_sandbox();
    let flags = "--size 2 --games 1 --threads 1 --move-time 0.25 --seed 1";
    sandbox
        .shell(&format!(
            "ttt-stats run {flags} --x 'engine:sh bot UNKNOWN'"
        ))
        .ok()
        .says("100.0%");

    let heard = sandbox.text("heard");
    let greeting = "START 2\nINFO timeout_turn 250\n";
    let rules_and_opening = "INFO rule 1\nINFO win 2\nBOARD\n0,0,1\n";
    assert!(heard.starts_with(greeting), "{heard}");
    assert!(heard.contains(rules_and_opening), "{heard}");

    // Each of the four games needs a new process.
    assert_eq!(heard.matches("START 2").count(), 4);
    assert_eq!(heard.matches("END").count(), 4);
    assert_no_process_is_left(&sandbox);
}

#[test]
fn an_engine_may_call_our_own_key_unknown() {
    let on_move = format!("{FIND_A_MOVE}; echo $move");
    for complaint in ["echo ERROR Unknown command: 2", "echo UNKNOWN"] {
        let engine = ScriptedEngine {
            on_info_win: complaint,
            ..ScriptedEngine::new(&on_move)
        };
        engine
            .in_sandbox()
            .shell("ttt-stats run --size 2 --games 2 --threads 1 --x 'engine:sh bot'")
            .ok()
            .says("100.0%");
    }
}

fn assert_signal_leaves_no_engine_behind(signal: &str) {
    for (arguments, on_move) in [
        // The signal comes while the run waits for the engine.
        ("run --move-time 100 --o", "touch asked"),
        // The signal comes while the game waits for the human.
        ("play --o human --x", "echo 0,0; touch asked"),
    ] {
        let sandbox = ScriptedEngine::new(on_move).in_sandbox();
        let mut command = sandbox.command(arguments);
        command.arg("engine:sh bot");
        // The input stays open, since its end would end the game before the signal does.
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        command.stderr(Stdio::null());
        let mut program = Running(command.spawn().unwrap());

        wait_until(|| sandbox.path("asked").exists());
        program.signal(signal);
        assert_eq!(program.wait_for_exit().code(), None);
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn a_signal_leaves_no_engine_behind() {
    assert_signal_leaves_no_engine_behind("TERM");
}

#[test]
fn the_quit_signal_leaves_no_engine_behind() {
    // In a background job these tests inherit the signal as ignored, and so does the program.
    let is_ignored = Sandbox::new().shell("kill -QUIT $$").status.is_some();
    if !is_ignored {
        assert_signal_leaves_no_engine_behind("QUIT");
    }
}
