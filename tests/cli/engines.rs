//! Other programs as players, and the moves of a run.

use std::process::Stdio;

use crate::sandbox::{Ran, Running, Sandbox, column, wait_until};

/// An engine in sh that notes its process and a child's, and runs `on_move` whenever it is to move.
fn scripted(on_move: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"sleep 100 >/dev/null 2>&1 & echo $$ $! >> pids
        while read -r line; do echo "$line" >> heard; case $line in
            START*) echo OK;; RESTART*) echo ${{1:-OK}};; END*) exit;; TURN*|DONE*|BEGIN*) {on_move};;
        esac; done; sleep 100"#
    );
    sandbox.write("bot", script);
    sandbox
}

/// For X on 2x2, who is asked with the opening and O's reply on the board, and wins with any move.
const FIND_A_MOVE: &str =
    r#"for move in 0,0 1,0 0,1 1,1; do tail -3 heard | grep -q "^$move," || break; done"#;

#[track_caller]
fn assert_no_process_is_left(sandbox: &Sandbox) {
    let alive = || {
        sandbox
            .shell("for pid in $(cat pids); do ps -o stat= -p $pid; done | grep -v Z")
            .out
    };
    wait_until(|| alive().is_empty());
}

fn with_the_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .shell(concat!(
            "cc -O2 -o 'my bot' '",
            env!("CARGO_MANIFEST_DIR"),
            "/examples/engine.c'"
        ))
        .ok();
    sandbox
}

#[test]
fn the_example_engine_gets_the_exact_odds_of_the_hard_bot_and_is_not_pooled() {
    let sandbox = with_the_example();
    for side in ["x", "o"] {
        let summary = sandbox
            .shell(&format!(
                "ttt-stats run --{side} 'engine:./my\\ bot' --games 2000 --no-chart --format json"
            ))
            .ok()
            .json();
        assert!(
            summary[side] == "engine"
                && summary["classes"].is_null()
                && !summary.to_string().contains("bot")
        );
        for (field, rate) in column(&summary, "rate").into_iter().enumerate() {
            let exact =
                [719.0 / 2016.0, 2711.0 / 10080.0, 0.3][if field == 4 { 2 } else { field % 2 }];
            assert!(
                (rate.as_f64().unwrap() - exact).abs() < 0.055,
                "{field}: {rate}"
            );
        }
    }
    assert!(sandbox.path("statistics.json.bak").exists());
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
    sandbox
        .shell("ttt-stats play --size 6 --win 4 --x 'engine:./my\\ bot' --o easy")
        .ok()
        .says("X (engine) takes");
}

#[test]
fn every_fault_ends_the_run_and_names_the_engine_the_game_and_its_last_words() {
    let run = |on_move: &str, cause: &str| {
        let sandbox = scripted(&format!(
            "echo MESSAGE thinking; echo oh dear >&2; {on_move}"
        ));
        let ran = sandbox.shell("ttt-stats run --o 'engine:sh bot' --move-time 0.01 --threads 1");
        assert!(
            ["`sh bot` (O)", "so far: 0.", "Its last words: \""]
                .iter()
                .all(|words| ran.err.contains(words))
                && !ran.err.contains('\x1b'),
            "{ran:?}"
        );
        ran.fails(1, cause);
        assert!(!sandbox.path("statistics.json").exists());
        assert_no_process_is_left(&sandbox);
    };
    std::thread::scope(|scope| {
        for (on_move, cause) in [
            ("exit 7", "oh dear"),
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
        ] {
            scope.spawn(move || run(on_move, cause));
        }
    });
    Sandbox::new()
        .run("run --x engine:./missing")
        .fails(1, "needs ./ in front");
    Sandbox::new()
        .shell("ttt-stats run --x 'engine:sh -c \"echo ERROR only 15; sleep 9\"'")
        .fails(1, "only 15");
}

#[test]
fn the_protocol_is_spoken_with_suggestions_and_an_engine_that_cannot_restart() {
    let sandbox = scripted(&format!(
        "{FIND_A_MOVE}; printf '\\r\\nSUGGEST %s\\r' $move; read -r play; echo $move"
    ));
    sandbox.shell("ttt-stats run --size 2 --games 1 --threads 1 --move-time 0.25 --x 'engine:sh bot UNKNOWN' --seed 1").ok().says("100.0%");
    let heard = sandbox.text("heard");
    assert!(
        heard.starts_with("START 2\r\nINFO timeout_turn 250\r\n")
            && heard.contains("INFO rule 1\r\nINFO win 2\r\nBOARD\r\n0,0,1\r\n"),
        "{heard}"
    );
    assert_eq!(
        [
            heard.matches("START 2").count(),
            heard.matches("END").count()
        ],
        [4, 4]
    );
    assert_no_process_is_left(&sandbox);
}

#[test]
fn an_engine_may_call_our_own_key_unknown() {
    for complaint in ["ERROR Unknown command: 2", "UNKNOWN"] {
        let sandbox = scripted(&format!(
            "{FIND_A_MOVE}; echo $move;; 'INFO win'*) echo {complaint}"
        ));
        sandbox
            .shell("ttt-stats run --size 2 --games 2 --threads 1 --x 'engine:sh bot'")
            .ok()
            .says("100.0%");
    }
}

#[test]
fn a_signal_leaves_no_engine_behind() {
    for (command, on_move) in [
        ("run --move-time 100 --o", ":"),
        ("play --o human --x", "echo 0,0"),
    ] {
        let sandbox = scripted(&format!("{on_move}; touch asked"));
        let mut command = sandbox.command(command);
        let mut run = Running(
            command
                .arg("engine:sh bot")
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let _input = run.0.stdin.take();
        wait_until(|| sandbox.path("asked").exists());
        sandbox.shell(&format!("kill -TERM {}", run.0.id())).ok();
        wait_until(|| run.0.try_wait().unwrap().is_some());
        assert_no_process_is_left(&sandbox);
    }
}

fn assert_moves_match_the_rows(sandbox: &Sandbox) {
    let (moves, rows) = (sandbox.text("moves"), sandbox.text("statistics.txt"));
    let as_row = |line: &str| {
        format!(
            "{} {}",
            line.split(' ').nth(1).unwrap(),
            u8::from(line.starts_with("win "))
        )
    };
    assert!(moves.lines().map(as_row).eq(rows.lines()));
}

#[test]
fn the_games_before_a_fault_are_kept_with_their_moves() {
    let sandbox = with_the_example();
    sandbox.write("bot", "if [ -e mended ]; then exec './my bot'; fi; for n in $(seq 100); do read -r line; echo \"$line\"; done | './my bot'");
    let run = |flags: &str| -> Ran {
        sandbox.shell(&format!(
            "ttt-stats run --x 'engine:sh bot' --threads 1 --no-chart {flags}"
        ))
    };
    run("--games 20 --moves moves").fails(1, "run --resume, with the flags for the engine");
    sandbox.write("mended", "");
    assert!(run("--resume").ok().err.contains("going on after"));
    assert_moves_match_the_rows(&sandbox);
    assert!(
        sandbox
            .names()
            .iter()
            .all(|name| !name.contains("progress") && !name.contains("bak"))
    );
}

#[test]
fn the_moves_of_a_run_are_those_that_replay_shows() {
    for (flags, games) in [
        ("--seed 3", 100),
        ("--seed 3 --size 5 --win 4 --x master --o expert", 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!(
                "run {flags} --games {games} --moves moves --no-chart"
            ))
            .ok();
        assert_moves_match_the_rows(&sandbox);
        let replay = sandbox
            .run(&format!(
                "replay {flags} --field 7 --game {} --format json",
                games - 1
            ))
            .json();
        let expected = format!(
            "{} {}",
            replay["result"].as_str().unwrap(),
            replay["moves"]
                .to_string()
                .replace(',', " ")
                .replace(['[', ']'], "")
        );
        assert_eq!(
            sandbox.text("moves").lines().nth(8 * games - 1),
            Some(&*expected)
        );
    }
    Sandbox::new()
        .run("run --moves ./statistics.txt")
        .fails(1, "another file of the run");
}

#[test]
fn two_revisions_of_the_master_are_never_mixed() {
    let sandbox = Sandbox::new();
    for flags in ["--shard 1/2", "--shard 2/2", ""] {
        sandbox
            .run(&format!("run --seed 1 --x master --no-chart {flags}"))
            .ok();
    }
    for name in ["statistics-2-of-2.json", "statistics.json"] {
        sandbox.write(
            name,
            sandbox
                .text(name)
                .replace("\"master_revision\": ", "\"master_revision\": 99"),
        );
    }
    sandbox.run("merge .").fails(1, "revision 99");
    sandbox
        .run("run --resume --games 200")
        .fails(2, "revision 99");
}
