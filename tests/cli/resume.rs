//! Runs that are interrupted, extended and resumed.

use std::fs;
use std::io;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::sandbox::{Running, Sandbox, wait_until};

/// An unfinished run without rows: the seed 7, and 100 of 1,000 games per field.
const PROGRESS_V1: &str = include_str!("../fixtures/progress-v1.txt");
const SUMMARY_V1: &str = include_str!("../fixtures/summary-v1.json");

fn signal(sandbox: &Sandbox, run: &Running, name: &str) {
    sandbox.shell(&format!("kill -{name} {}", run.0.id())).ok();
}

/// The content of the progress file of a run or a shard.
fn progress(sandbox: &Sandbox) -> Option<Vec<u8>> {
    let names = sandbox.names();
    let name = names.iter().find(|name| name.ends_with(".progress"))?;
    fs::read(sandbox.path(name)).ok()
}

/// Starts a run and ends it with the signal `ending` once it has saved its progress. Returns what
/// it wrote to standard error.
fn interrupt(sandbox: &Sandbox, arguments: &str, ending: &str) -> String {
    let before = progress(sandbox);
    let mut command = sandbox.command(arguments);
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    let mut run = Running(command.spawn().unwrap());
    // The run is paused most of the time, so that its seconds pass with little work done.
    let pause = format!("kill -STOP {0}; sleep 0.5; kill -CONT {0}", run.0.id());
    wait_until(|| {
        sandbox.shell(&pause).ok();
        thread::sleep(Duration::from_millis(10));
        signal(sandbox, &run, "STOP");
        let has_ended = run.0.try_wait().unwrap().is_some();
        assert!(!has_ended, "the run was too short to be interrupted");
        let now = progress(sandbox);
        now.is_some() && now != before
    });
    signal(sandbox, &run, ending);
    sandbox.shell(&format!("kill -CONT {}", run.0.id()));
    wait_until(|| run.0.try_wait().unwrap().is_some());
    io::read_to_string(run.0.stderr.take().unwrap()).unwrap()
}

/// Asserts that a run which is stopped, killed and resumed leaves the files of an unbroken one.
fn assert_interruptions_change_nothing(flags: &str) {
    let run = format!("run --size 10 --seed 2 {flags}");
    let unbroken = Sandbox::new();
    unbroken.run(&run).ok();

    let broken = Sandbox::new();
    let said = interrupt(&broken, &format!("{run} --threads 1"), "TERM");
    assert!(said.contains("To go on: ttt-stats run --resume"), "{said}");
    interrupt(&broken, "run --resume --threads 3", "KILL");
    let resumed = broken.run("run --resume").ok();
    assert!(resumed.err.contains("going on after"));
    let is_same = broken.snapshot() == unbroken.snapshot();
    assert!(is_same, "{flags}: {:?}", broken.names());
}

#[test]
fn an_interrupted_run_ends_with_the_bytes_of_an_unbroken_one() {
    thread::scope(|scope| {
        for flags in [
            "--win 5 --games 60_001 --title Mine --kind outcomes",
            "--win 5 --games 2e5 --shard 2/3",
            "--win 6 --until-decided --tolerance 0 --games 6e4 --no-rows --no-chart",
        ] {
            scope.spawn(move || assert_interruptions_change_nothing(flags));
        }
    });
}

#[test]
fn a_finished_run_is_extended_by_more_games_or_until_decided() {
    const FLAGS: &str = "--size 4 --x easy --seed 3 --metric score";
    let extended = Sandbox::new();
    let first = extended.run(&format!("run --resume {FLAGS}")).ok();
    assert!(first.err.contains("starts afresh"));

    let unbroken = Sandbox::new();
    for games in [100, 130, 1000] {
        extended.run(&format!("run --resume --games {games}")).ok();
        unbroken.run(&format!("run {FLAGS} --games {games}")).ok();
        assert!(extended.snapshot() == unbroken.snapshot());
    }

    let decided = extended
        .run("run --resume --until-decided --format json")
        .json();
    assert_eq!(decided["stop"], "decided");
    assert!(decided["fields"][0]["games"].as_u64() >= Some(1000));
    assert_eq!(extended.run("run --resume --format json").json(), decided);
}

#[test]
fn the_games_of_a_summary_of_version_1_are_not_played_again() {
    let sandbox = Sandbox::new();
    let wins_of_field_0 = |arguments: &str| {
        let summary = sandbox.run(&format!("{arguments} --format json")).json();
        summary["fields"][0]["wins"].as_u64().unwrap()
    };
    let true_wins = wins_of_field_0("run --seed 7 --games 200 --no-rows");

    // Counts that no run gives show that the stored games are taken as they are.
    let with_draws_as_wins = SUMMARY_V1
        .replacen("\"wins\": 41", "\"wins\": 88", 1)
        .replacen("\"draws\": 47", "\"draws\": 0", 1);
    sandbox.write("statistics.json", with_draws_as_wins);
    assert_eq!(wins_of_field_0("run --resume --games 200"), true_wins + 47);
    assert!(!sandbox.path("statistics.txt").exists());
}

#[test]
fn progress_of_version_1_is_gone_on_with() {
    let sandbox = Sandbox::new();
    let unbroken = sandbox.run("run --seed 7 --games 1000 --no-rows --format json");
    sandbox.write("statistics.progress", PROGRESS_V1);
    let resumed = sandbox.run("run --resume --format json").ok();
    assert_eq!(resumed.out, unbroken.out);
    assert!(!sandbox.path("statistics.progress").exists());
}

#[test]
fn a_setting_that_differs_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("statistics.progress", PROGRESS_V1);
    let before = sandbox.snapshot();
    for (flag, value) in [
        ("--size", "4"),
        ("--win", "2"),
        ("--at-least", ""),
        ("--x", "easy"),
        ("--o", "easy"),
        ("--seed", "8"),
        ("--games", "999"),
        ("--metric", "score"),
    ] {
        let refused = sandbox.run(&format!("run --resume {flag} {value}"));
        refused.fails(2, &format!("Leave out {flag}"));
    }
    assert!(sandbox.snapshot() == before);

    sandbox.run("run --seed 1 --shard 1/2").ok();
    let longer_shard = sandbox.run("run --shard 1/2 --resume --games 200");
    longer_shard.fails(2, "Leave out --games");
}

#[test]
fn a_conflict_names_the_rule_that_the_run_has() {
    let sandbox = Sandbox::new();
    sandbox.run("run --at-least --no-chart").ok();
    let refused = sandbox.run("run --resume --win 2");
    refused.fails(2, "it has at least 3 in a line, not at least 2 in a line");
}

#[test]
fn a_damaged_progress_file_is_reported_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    let changed = PROGRESS_V1.replace("1000", "2000");
    let cut_off = PROGRESS_V1[..300].to_owned();
    let newer = PROGRESS_V1.replace("progress 1", "progress 3");
    for (text, cause) in [
        (changed, "damaged"),
        (cut_off, "damaged"),
        (newer, "format version"),
    ] {
        sandbox.write("statistics.progress", &text);
        sandbox.run("run --resume").fails(1, cause);
        let short_run = sandbox.run("run").ok();
        assert!(short_run.err.contains("--resume would go on"));
        assert_eq!(sandbox.text("statistics.progress"), text);
    }
}

#[test]
fn a_long_run_keeps_the_progress_of_another_as_a_backup() {
    let sandbox = Sandbox::new();
    sandbox.write("statistics.progress", PROGRESS_V1);
    let said = interrupt(&sandbox, "run --size 10 --win 5 --games 1e5", "TERM");
    assert!(said.contains("kept as statistics.progress.bak"), "{said}");
    assert_eq!(sandbox.text("statistics.progress.bak"), PROGRESS_V1);

    sandbox
        .shell("for spool in *.wins; do : > $spool; done")
        .ok();
    sandbox.run("run --resume").fails(1, "--no-rows");
}

#[test]
fn a_resumed_run_keeps_the_summary_of_the_master_as_an_unbroken_one_does() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --size 4 --x master --seed 1 --no-chart")
        .ok();
    let of_master = sandbox.text("statistics.json");
    sandbox.write("statistics.progress", PROGRESS_V1);
    let resumed = sandbox.run("run --resume --no-chart").ok();
    assert!(
        resumed.err.contains("kept as statistics.json.bak"),
        "{resumed:?}"
    );
    assert_eq!(sandbox.text("statistics.json.bak"), of_master);
}

#[test]
fn a_summary_that_is_cut_off_is_not_taken_for_no_run() {
    let sandbox = Sandbox::new();
    for length in [0, 1, SUMMARY_V1.len() / 2] {
        sandbox.write("statistics.json", &SUMMARY_V1[..length]);
        let refused = sandbox.run("run --resume");
        refused.fails(1, "statistics.json: it is cut off or damaged");
        assert_eq!(sandbox.names(), ["statistics.json"]);
    }
}

#[test]
fn a_damaged_summary_is_refused_and_that_of_another_program_is_backed_up() {
    let sandbox = Sandbox::new();
    let damaged = SUMMARY_V1.replacen("\"wins\": 41", "\"wins\": \"x\"", 1);
    sandbox.write("statistics.json", damaged);
    sandbox.run("run --resume").fails(1, "cut off or damaged");

    sandbox.write("statistics.json", "{\"wins\": 3}");
    sandbox.run("run --resume --no-chart").ok();
    assert_eq!(sandbox.text("statistics.json.bak"), "{\"wins\": 3}");
}

#[test]
fn a_finished_run_keeps_its_rows_however_they_were_saved_again() {
    let unbroken = Sandbox::new();
    unbroken.run("run --seed 1 --games 200 --no-chart").ok();
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |rows| rows.replace('\n', "\r\n").into(),
        |rows| rows.trim_end().into(),
        |rows| format!("\u{feff}{}", rows.replace(' ', "\t")).into(),
        |rows| utf16(&format!("\u{feff}{rows}")),
    ];
    for save_again in savings {
        let sandbox = Sandbox::new();
        sandbox.run("run --seed 1 --no-chart").ok();
        sandbox.write(
            "statistics.txt",
            save_again(&sandbox.text("statistics.txt")),
        );
        sandbox.run("run --resume --games 200 --no-chart").ok();
        assert!(sandbox.read("statistics.txt") == unbroken.read("statistics.txt"));
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn the_rows_of_another_run_are_not_taken_further() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart").ok();
    let other_rows = sandbox.text("statistics.txt");
    sandbox.run("run --seed 2 --no-chart --no-rows").ok();
    let resumed = sandbox.run("run --resume --games 200 --no-chart").ok();
    assert!(resumed.err.contains("goes on without rows"));
    assert_eq!(sandbox.text("statistics.txt"), other_rows);
}

#[test]
fn the_rows_of_another_run_are_known_even_if_they_have_the_same_counts() {
    // These seeds give each field the same wins, in different games.
    let sandbox = Sandbox::new();
    sandbox.run("run --games 2 --seed 63 --no-chart").ok();
    sandbox
        .run("run --games 2 --seed 93 --no-chart --no-rows")
        .ok();
    let resumed = sandbox.run("run --resume --games 4 --no-chart").ok();
    resumed.says_on_stderr("goes on without rows");
}
