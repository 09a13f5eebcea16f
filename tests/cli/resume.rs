//! Runs that are interrupted, extended and resumed.

use std::process::Stdio;

use crate::sandbox::{Running, Sandbox, wait_until};

const PROGRESS_V1: &str = include_str!("../fixtures/progress-v1.txt");

fn signal(sandbox: &Sandbox, run: &Running, name: &str) {
    sandbox.shell(&format!("kill -{name} {}", run.0.id())).ok();
}

/// Starts the run, pauses it so that its seconds pass with little work done, and ends it with
/// `ending` once it has kept its progress. Returns what it said.
fn interrupt(sandbox: &Sandbox, arguments: &str, ending: &str) -> String {
    let progress = || {
        std::fs::read(
            sandbox.path(
                sandbox
                    .names()
                    .iter()
                    .find(|name| name.ends_with(".progress"))?,
            ),
        )
        .ok()
    };
    let (before, mut command) = (progress(), sandbox.command(arguments));
    let mut run = Running(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    wait_until(|| {
        sandbox
            .shell(&format!(
                "kill -STOP {0}; sleep 0.5; kill -CONT {0}",
                run.0.id()
            ))
            .ok();
        std::thread::sleep(std::time::Duration::from_millis(10));
        signal(sandbox, &run, "STOP");
        assert!(
            run.0.try_wait().unwrap().is_none(),
            "the run was too short to be interrupted"
        );
        progress().is_some_and(|now| Some(now) != before)
    });
    signal(sandbox, &run, ending);
    sandbox.shell(&format!("kill -CONT {}", run.0.id()));
    wait_until(|| run.0.try_wait().unwrap().is_some());
    std::io::read_to_string(run.0.stderr.take().unwrap()).unwrap()
}

#[test]
fn an_interrupted_run_ends_with_the_bytes_of_an_unbroken_one() {
    let run = |flags: &str| {
        let (broken, unbroken) = (Sandbox::new(), Sandbox::new());
        let flags = format!("run --size 10 --seed 2 {flags}");
        unbroken.run(&flags).ok();
        assert!(
            interrupt(&broken, &format!("{flags} --threads 1"), "TERM")
                .contains("To go on: ttt-stats run --resume")
        );
        interrupt(&broken, "run --resume --threads 3", "KILL");
        assert!(
            broken
                .run("run --resume")
                .ok()
                .err
                .contains("going on after")
        );
        assert!(
            broken.snapshot() == unbroken.snapshot(),
            "{flags}: {:?}",
            broken.names()
        );
    };
    std::thread::scope(|scope| {
        for flags in [
            "--win 5 --games 60_001 --title Mine --kind outcomes",
            "--win 5 --games 2e5 --shard 2/3",
            "--win 6 --until-decided --tolerance 0 --games 6e4 --no-rows --no-chart",
        ] {
            scope.spawn(move || run(flags));
        }
    });
}

#[test]
fn a_finished_run_is_extended_by_more_games_or_until_decided() {
    let (extended, plain) = (Sandbox::new(), Sandbox::new());
    assert!(
        extended
            .run("run --resume --size 4 --x easy --seed 3 --metric score")
            .ok()
            .err
            .contains("starts afresh")
    );
    for games in [100, 130, 1000] {
        extended.run(&format!("run --resume --games {games}")).ok();
        plain
            .run(&format!(
                "run --size 4 --x easy --seed 3 --metric score --games {games}"
            ))
            .ok();
        assert!(extended.snapshot() == plain.snapshot());
    }
    let decided = extended
        .run("run --resume --until-decided --format json")
        .json();
    assert!(decided["stop"] == "decided" && decided["fields"][0]["games"].as_u64() >= Some(1000));
    assert_eq!(extended.run("run --resume --format json").json(), decided);
}

#[test]
fn stored_games_of_version_1_are_gone_on_with_and_not_played_again() {
    // Counts that no run gives show that the stored games are taken as they are.
    let summary = include_str!("../fixtures/summary-v1.json")
        .replacen("\"wins\": 41", "\"wins\": 88", 1)
        .replacen("\"draws\": 47", "\"draws\": 0", 1);
    let sandbox = Sandbox::new();
    let wins = |arguments: &str| {
        sandbox.run(&format!("{arguments} --format json")).json()["fields"][0]["wins"]
            .as_u64()
            .unwrap()
    };
    let plain = wins("run --seed 7 --games 200 --no-rows");
    sandbox.write("statistics.json", summary);
    assert_eq!(wins("run --resume --games 200"), plain + 47);
    assert!(!sandbox.path("statistics.txt").exists());

    let unbroken = sandbox
        .run("run --seed 7 --games 1000 --no-rows --format json")
        .out;
    sandbox.write("statistics.progress", PROGRESS_V1);
    assert_eq!(sandbox.run("run --resume --format json").ok().out, unbroken);
    assert!(!sandbox.path("statistics.progress").exists());
}

#[test]
fn a_setting_that_differs_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("statistics.progress", PROGRESS_V1);
    for flag in [
        "--size 4",
        "--win 2",
        "--at-least",
        "--x easy",
        "--o easy",
        "--seed 8",
        "--games 999",
        "--metric score",
    ] {
        sandbox
            .run(&format!("run --resume {flag}"))
            .fails(2, &format!("Leave out {}", flag.split(' ').next().unwrap()));
    }
    assert_eq!(
        sandbox.snapshot(),
        [("statistics.progress".to_owned(), PROGRESS_V1.into())]
    );
    sandbox.run("run --seed 1 --shard 1/2").ok();
    sandbox
        .run("run --shard 1/2 --resume --games 200")
        .fails(2, "Leave out --games");
}

#[test]
fn a_damaged_progress_file_is_reported_and_no_run_destroys_one() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        (PROGRESS_V1.replace("1000", "2000"), "damaged"),
        (PROGRESS_V1[..300].to_owned(), "damaged"),
        (
            PROGRESS_V1.replace("progress 1", "progress 2"),
            "format version",
        ),
    ] {
        sandbox.write("statistics.progress", &text);
        sandbox.run("run --resume").fails(1, cause);
        assert!(sandbox.run("run").ok().err.contains("--resume would go on"));
        assert_eq!(sandbox.text("statistics.progress"), text);
    }
    sandbox.write("statistics.progress", PROGRESS_V1);
    assert!(
        interrupt(&sandbox, "run --size 10 --win 5 --games 1e5", "TERM")
            .contains("kept as statistics.progress.bak")
    );
    assert_eq!(sandbox.text("statistics.progress.bak"), PROGRESS_V1);
    sandbox
        .shell("for spool in *.wins; do : > $spool; done")
        .ok();
    sandbox.run("run --resume").fails(1, "--no-rows");
}
