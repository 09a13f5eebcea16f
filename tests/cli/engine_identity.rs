//! The games of two builds of an engine are never added up.

use crate::engines::{FIND_A_MOVE, ScriptedEngine, with_example_engine};
use crate::sandbox::{Ran, Sandbox};

/// A folder with the example engine as the program `program`, and behind the script `script`.
fn with_engines() -> Sandbox {
    let sandbox = with_example_engine();
    sandbox.write("script", "#!/bin/sh\nexec './my bot'\n");
    sandbox
        .shell("cp 'my bot' program; cp script script.sh; chmod +x script")
        .ok();
    sandbox
}

/// Runs the engine of `command`, with the folder on the PATH.
fn run(sandbox: &Sandbox, command: &str, flags: &str) -> Ran {
    let run = format!("ttt-stats run --x 'engine:{command}' --no-chart {flags}");
    sandbox.shell(&format!("PATH=$PATH:$PWD {run}"))
}

#[test]
fn a_rebuilt_engine_does_not_go_on_with_the_games_of_the_old_one() {
    for (command, file) in [
        ("./program", "program"),
        ("program", "program"),
        ("./script", "script"),
        ("/bin/sh -e script", "script"),
        ("/usr/bin/env program", "program"),
        ("env /bin/sh script", "script"),
        (r#"sh -c "exec ./program --fast""#, "program"),
        ("sh -o errexit script.sh", "script.sh"),
    ] {
        let sandbox = with_engines();
        run(&sandbox, command, "--games 2").ok();
        sandbox.shell(&format!("touch {file}")).ok();
        run(&sandbox, command, "--resume --games 3").ok();

        sandbox.shell(&format!("echo >> {file}")).ok();
        let before = sandbox.snapshot();
        run(&sandbox, command, "--resume --games 4").fails(2, "program or script has changed");
        sandbox.assert_files_are(&before);
    }
}

#[test]
fn a_file_that_the_engine_writes_is_no_part_of_it() {
    for command in ["./script notes", "sh script notes", "program --log notes"] {
        let sandbox = with_engines();
        run(&sandbox, command, "--games 2").ok();
        sandbox.write("notes", "thinking");
        run(&sandbox, command, "--resume --games 3").ok();
    }
}

#[test]
fn shards_of_two_builds_are_not_merged() {
    let sandbox = with_engines();
    run(&sandbox, "./program", "--games 2 --seed 1 --shard 1/2").ok();
    sandbox.shell("echo >> program").ok();
    run(&sandbox, "./program", "--games 2 --seed 1 --shard 2/2").ok();
    sandbox.run("merge .").fails(1, "same build of the engine");
}

#[test]
fn an_engine_that_is_edited_while_it_plays_ends_the_run() {
    let on_move = format!("{FIND_A_MOVE}; echo $move");
    let engine = ScriptedEngine {
        on_restart: "echo >> bot; exit",
        ..ScriptedEngine::new(&on_move)
    };
    let flags = "--size 2 --games 2 --threads 1";
    run(&engine.in_sandbox(), "sh bot", flags).fails(1, "rebuilt or edited");
}

#[test]
fn a_stored_run_without_a_checksum_of_the_code_goes_on_and_gets_one() {
    let sandbox = with_engines();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/engine-run-v1");
    sandbox
        .shell(&format!("cp '{stored}'/* .; cp script engine"))
        .ok();
    run(&sandbox, "sh engine", "--resume")
        .ok()
        .says_on_stderr("going on after 4 games")
        .says("20 games per field; seed 1");

    sandbox.shell("echo >> engine").ok();
    run(&sandbox, "sh engine", "--resume --games 21").fails(2, "has changed");
}

#[test]
fn a_shard_without_a_checksum_of_the_code_merges_in_any_order() {
    let sandbox = with_engines();
    let shard = |share: &str| {
        let flags = format!("--games 2 --seed 1 --shard {share} --format json");
        run(&sandbox, "./program", &flags).json()
    };
    let mut stored = shard("1/2");
    let code = stored.as_object_mut().unwrap().remove("x_code").unwrap();
    sandbox.write("stored", stored.to_string());
    sandbox.write("new", shard("2/2").to_string());
    for files in ["stored new", "new stored"] {
        let merged = sandbox.run_json(&format!("merge {files} --no-chart"));
        assert_eq!(merged["x_code"], code);
    }
}
