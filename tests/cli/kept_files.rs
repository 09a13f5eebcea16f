//! No file is lost, whichever flag names it.

use crate::engines::with_example_engine;
use crate::sandbox::{Sandbox, Snapshot};

const SOURCE: &str = "int main(void) { return 0; }\n";

/// A short run of the script `bot`, which starts the example engine.
const RUN_ENGINE: &str = "ttt-stats run --x 'engine:sh bot' --games 20 --no-chart";

fn with_engine() -> Sandbox {
    let sandbox = with_example_engine();
    sandbox.write("bot", "exec './my bot'\n");
    sandbox
}

fn backups(sandbox: &Sandbox) -> Vec<String> {
    let mut names = sandbox.names();
    names.retain(|name| name.ends_with(".bak"));
    names
}

#[test]
fn moves_keep_a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("ttt.c", SOURCE);
    let ran = sandbox.run("run --moves ttt.c --no-chart").ok();
    ran.says_on_stderr("kept as ttt.c.bak");
    assert_eq!(sandbox.text("ttt.c.bak"), SOURCE);
    assert_eq!(sandbox.text("ttt.c").lines().count(), 900);
}

#[test]
fn moves_replace_only_the_very_log_of_the_earlier_run() {
    let sandbox = Sandbox::new();
    let run = || {
        sandbox
            .run("run --size 4 --from 5 --moves log --no-chart")
            .ok()
    };
    sandbox.write("log", "");
    run().has_empty_stderr();
    run().has_empty_stderr();

    let edits: [fn(&str) -> String; 4] = [
        |log| log.replacen("win", "loss", 1),
        |log| log.replacen('\n', " # a fine game\n", 1),
        |log| log.split_inclusive('\n').skip(1).collect(),
        |log| format!("{log}Thanks\n"),
    ];
    for edit in edits {
        sandbox.write("log", edit(&sandbox.text("log")));
        run().says_on_stderr("kept as");
    }
}

/// The sorted lines of the file `log` and of its backups.
fn all_logged_games(sandbox: &Sandbox) -> Vec<String> {
    let mut games = Vec::new();
    for name in sandbox.names() {
        if name.starts_with("log") {
            games.extend(sandbox.text(&name).lines().map(String::from));
        }
    }
    games.sort();
    games
}

#[test]
fn shards_with_one_moves_file_lose_no_game_in_turn_or_at_once() {
    let whole = Sandbox::new();
    whole.run("run --seed 1 --moves log --no-chart").ok();
    for separator in [";", "&"] {
        let sandbox = Sandbox::new();
        let shard = "ttt-stats run --seed 1 --moves log --shard $i/8";
        let script = format!("for i in 1 2 3 4 5 6 7 8; do {shard} {separator} done; wait");
        sandbox
            .shell(&script)
            .ok()
            .says_on_stderr("kept as log.bak");
        assert!(all_logged_games(&sandbox) == all_logged_games(&whole));
    }
}

#[test]
fn the_rows_and_moves_of_an_engine_are_kept() {
    let sandbox = with_engine();
    sandbox.shell(&format!("{RUN_ENGINE} --moves log")).ok();
    let names = ["log", "statistics.json", "statistics.txt"];
    let contents = names.map(|name| sandbox.text(name));

    let ran = sandbox.run("run --moves log --no-chart").ok();
    for (name, content) in names.into_iter().zip(contents) {
        assert!(sandbox.text(&format!("{name}.bak")) == content, "{name}");
    }
    ran.says_on_stderr("statistics.txt holds games that cannot be played again");
}

#[test]
fn the_moves_of_an_engine_are_kept_where_a_run_of_bots_has_the_same_counts() {
    let sandbox = with_engine();
    // X wins every game on 2x2.
    let bots = "run --size 2 --games 20 --moves log --out-dir bots --no-chart";
    sandbox.run(bots).ok();
    let engine = format!("{RUN_ENGINE} --size 2 --moves log");
    sandbox.shell(&engine).ok();
    let log = sandbox.text("log");
    sandbox.run(bots).ok();
    assert!(sandbox.text("log.2.bak") == log);
}

#[test]
fn the_rows_of_an_engine_are_kept_after_they_have_outlived_their_summary() {
    let sandbox = with_engine();
    sandbox.shell(RUN_ENGINE).ok();
    let rows = sandbox.text("statistics.txt");
    sandbox.run("run --no-rows --no-chart").ok();
    sandbox.run("run --no-chart").ok();
    assert!(sandbox.text("statistics.txt.bak") == rows);
}

#[test]
fn a_run_of_an_engine_replaces_its_own_earlier_state() {
    let sandbox = with_engine();
    let run = format!("{RUN_ENGINE} --engine-log log");
    sandbox.shell(&run).ok();
    let further = run.replace("--games 20", "--games 30 --resume");
    sandbox.shell(&further).ok();
    assert_eq!(backups(&sandbox), [""; 0]);
}

#[test]
fn a_summary_of_somebody_s_rows_is_kept() {
    let sandbox = Sandbox::new();
    let plot = sandbox.feed("plot - --no-chart --format json", "0 1\n8 0\n");
    sandbox.write("statistics.json", &plot.out);
    sandbox.run("run --no-chart").ok();
    assert_eq!(sandbox.text("statistics.json.bak"), plot.out);
}

#[test]
fn an_engine_log_keeps_another_file_and_the_log_of_other_games() {
    let play = "ttt-stats play --x hard --o 'engine:sh bot'";
    for command in [RUN_ENGINE, &format!("{RUN_ENGINE} --resume"), play] {
        let sandbox = with_engine();
        sandbox.write("ttt.c", SOURCE);
        let ran = sandbox.shell(&format!("{command} --engine-log ttt.c")).ok();
        ran.says_on_stderr("kept as ttt.c.bak");
        assert_eq!(sandbox.text("ttt.c.bak"), SOURCE);

        let log = sandbox.text("ttt.c");
        sandbox.shell(&format!("{play} --engine-log ttt.c")).ok();
        assert!(sandbox.text("ttt.c.2.bak") == log);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_log_on_standard_error_adds_to_what_is_there() {
    let sandbox = with_engine();
    sandbox.write("errors", "earlier\n");
    let script = format!("{RUN_ENGINE} --engine-log /dev/stderr 2>> errors");
    sandbox.shell(&script).ok();
    let errors = sandbox.text("errors");
    assert!(errors.starts_with("earlier\n") && errors.contains("> START"));
    assert_eq!(backups(&sandbox), [""; 0]);
}

#[track_caller]
fn assert_refused_untouched(sandbox: &Sandbox, before: &Snapshot, script: &str, cause: &str) {
    let ran = sandbox.shell(script);
    sandbox.assert_files_are(before);
    assert_ne!(ran.status, Some(0), "{script}");
    ran.says_on_stderr(cause);
}

#[test]
fn a_file_of_an_engine_is_refused_as_an_output() {
    let sandbox = with_engine();
    sandbox.write("book", "4");
    sandbox.shell("ln -s bot link; cp 'my bot' tool").ok();
    let before = sandbox.snapshot();
    for script in [
        "ttt-stats run --x 'engine:sh bot' --engine-log bot",
        "ttt-stats run --o 'engine:sh bot' --moves ./link",
        r#"ttt-stats run --x "engine:sh -c './tool -v'" --engine-log tool"#,
        "ttt-stats run --x engine:./tool --moves tool",
        "ttt-stats run --x 'engine:sh bot --book=book' --moves book",
        "PATH=$PWD:$PATH; cd /; ttt-stats play --x hard --o engine:tool --engine-log $OLDPWD/tool",
    ] {
        assert_refused_untouched(&sandbox, &before, script, "a file of the engine");
    }
}

#[test]
fn an_input_is_refused_as_an_output() {
    let sandbox = with_engine();
    sandbox.feed("play --o human", "4\nsave game\n").ok();
    sandbox.run("run --seed 1 --shard 1/1").ok();
    sandbox
        .shell("mv statistics-1-of-1.json statistics.json")
        .ok();
    let before = sandbox.snapshot();
    for script in [
        "ttt-stats play --resume game --o 'engine:sh bot' --engine-log game",
        "ttt-stats merge statistics.json",
    ] {
        assert_refused_untouched(&sandbox, &before, script, "would replace the input");
    }
}

#[test]
fn a_command_that_is_refused_leaves_the_engine_log_alone() {
    let sandbox = with_engine();
    sandbox.write("notes", "mine");
    let before = sandbox.snapshot();
    for (arguments, cause) in [
        (
            "run --x 'engine:sh bot' --o perfect --size 5 --out-dir new",
            "16 fields",
        ),
        (
            "run --x 'engine:sh bot' --moves missing/log --out-dir new",
            "missing/log",
        ),
        ("run --x engine:./missing", "cannot be started"),
        ("play --x 'engine:sh bot' --o perfect --size 5", "16 fields"),
    ] {
        let script = format!("ttt-stats {arguments} --engine-log notes");
        assert_refused_untouched(&sandbox, &before, &script, cause);
    }
}

#[test]
fn save_keeps_another_game() {
    let sandbox = Sandbox::new();
    let play = |flags: &str, typed: &str| sandbox.feed(&format!("play --o human {flags}"), typed);
    play("", "4\n0\nsave game\n").ok();
    let first = sandbox.text("game");
    play("", "0\nsave game\n").says_on_stderr("game holds another game");
    assert_eq!(sandbox.text("game.bak"), first);

    play("--size 4", "0\nsave game\n").says_on_stderr("kept as game.2.bak");
    let won_and_again = "0\n3\n1\n4\nsave next\n2\nagain\n8\nsave next\n";
    play("", won_and_again).says_on_stderr("kept as next.bak");
}

#[test]
fn save_replaces_an_earlier_state_of_its_game() {
    let sandbox = Sandbox::new();
    let typed = "4\nsave game\n0\nsave game\nundo\n8\nsave game\n";
    sandbox.feed("play --o human", typed).ok();
    let resumed = sandbox.feed("play --o human --resume game", "undo\n2\nsave game\n");
    resumed.ok().has_empty_stderr();
    assert_eq!(sandbox.names(), ["game"]);
    assert!(sandbox.text("game").contains("moves 4 2\n"));
}

#[test]
fn a_resumed_run_points_out_the_named_files_that_it_leaves_behind() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("run --out-dir out {flags}")).ok();
    run("--moves log -o out/chart.svg");
    run("--resume").does_not_say_on_stderr("is older");
    run("--resume --games 200")
        .says_on_stderr("note: log is older")
        .says_on_stderr("note: out/chart.svg is older");
    run("--resume --games 300 -o out/chart.svg")
        .says_on_stderr("note: log is older")
        .does_not_say_on_stderr("chart.svg is older");

    run("--resume --games 400 --moves log").does_not_say_on_stderr("kept as");

    let list = sandbox.text("out/.ttt-stats-named.json");
    assert!(!list.contains(sandbox.path("").to_str().unwrap()), "{list}");
    run("").has_empty_stderr();
    std::fs::remove_file(sandbox.path("log")).unwrap();
    run("");
    assert!(!sandbox.path("out/.ttt-stats-named.json").exists());
}
