//! Resuming a run of an engine, whose games cannot be played again from the seed.

use std::process::{Command, Stdio};

use crate::sandbox::{Ran, Running, Sandbox, column, wait_until};

/// The script `engine` does what the file `bot` says. A test can change that between two runs, and
/// the engine is still the same.
const ENGINE: &str = "engine:sh engine";

/// The example engine, which takes another random seed in each process.
const SOUND: &str = "exec ./example";

/// Hears the commands of a few games, and then ends in the middle of one.
const CRASHING: &str = r#"while read -r line; do
        case $line in TURN*) [ $((turns += 1)) = 12 ] && break;; esac
        echo "$line"
    done | ./example"#;

/// The first process waits after a few games, until the file `go` exists. Later ones are sound.
const PAUSING: &str = r#"mkdir first 2>/dev/null || exec ./example
    n=0
    while read -r line; do
        case $line in TURN*) n=$((n + 1));; esac
        if [ $n = 40 ]; then touch paused; until [ -e go ]; do sleep 0.02; done; fi
        echo "$line"
    done | ./example"#;

/// The first process starts and never moves. Later ones are sound.
const HANGING: &str = r#"mkdir first 2>/dev/null || exec ./example
    read -r line; echo OK; exec sleep 100"#;

fn with_engine(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/engine.c");
    sandbox.shell(&format!("cc -O2 -o example '{source}'")).ok();
    sandbox.write("engine", ". ./bot");
    sandbox.write("bot", script);
    sandbox
}

/// Makes the engine play X in a `run` command.
fn with_engine_as_x(mut command: Command) -> Command {
    command.args(["--x", ENGINE]);
    command
}

fn run(sandbox: &Sandbox, flags: &str) -> Ran {
    let command = sandbox.command(&format!("run {flags}"));
    Ran::of(with_engine_as_x(command), "")
}

/// A folder with the progress of a run whose engine has crashed, and will not crash again.
fn with_crashed_run(flags: &str) -> Sandbox {
    let sandbox = with_engine(CRASHING);
    let crashed = run(&sandbox, &format!("--threads 1 --games 20 {flags}"));
    crashed.fails(1, "the games so far are kept");
    sandbox.write("bot", SOUND);
    sandbox
}

/// The number in the note "going on after N games".
#[track_caller]
fn games_taken_over(resumed: &Ran) -> u64 {
    let (_, rest) = resumed.err.split_once("going on after ").unwrap();
    let (number, _) = rest.split_once(' ').unwrap();
    number.replace(',', "").parse().unwrap()
}

/// The file `moves`, the rows and the summary must tell of the same games.
#[track_caller]
fn assert_files_agree(sandbox: &Sandbox) {
    let moves = sandbox.text("moves");
    let summary = serde_json::from_str(&sandbox.text("statistics.json")).unwrap();
    for (outcome, key) in [("win", "wins"), ("draw", "draws"), ("loss", "losses")] {
        for (field, count) in column(&summary, key).into_iter().enumerate() {
            let start = format!("{outcome} {field} ");
            let games = moves.lines().filter(|game| game.starts_with(&start));
            assert_eq!(count, games.count(), "{key} of field {field}");
        }
    }
    let won_in_moves = moves.lines().map(|game| game.starts_with("win "));
    let rows = sandbox.text("statistics.txt");
    assert!(won_in_moves.eq(rows.lines().map(|row| row.ends_with(" 1"))));
}

#[track_caller]
fn assert_no_progress_is_left(sandbox: &Sandbox) {
    let names = sandbox.names();
    assert!(
        !names.iter().any(|name| name.contains("progress")),
        "{names:?}"
    );
}

#[test]
fn a_run_whose_moves_could_not_be_spooled_goes_on_from_those_that_were() {
    let sandbox = with_engine(SOUND);
    // The rows of 400 games fit into 20 KiB, and their moves do not.
    let limited = sandbox.shell(&format!(
        "ulimit -f 40; ttt-stats run --x '{ENGINE}' --games 400 --moves moves --no-chart"
    ));
    assert_eq!(limited.status, Some(1), "{limited:?}");

    let resumed = run(&sandbox, "--resume").ok();
    assert!((1..9 * 400).contains(&games_taken_over(&resumed)));
    assert_files_agree(&sandbox);
    assert_no_progress_is_left(&sandbox);
}

#[test]
fn a_run_whose_spool_of_moves_was_deleted_or_cut_off_can_be_finished() {
    for damage in [
        "rm *.moves",
        "for spool in *.moves; do head -c 103 $spool > cut; mv cut $spool; done",
    ] {
        let sandbox = with_crashed_run("--moves moves --no-chart");
        sandbox.shell(damage).ok();
        run(&sandbox, "--resume").ok();
        assert_files_agree(&sandbox);
        assert_no_progress_is_left(&sandbox);
    }
}

#[test]
fn an_engine_that_hangs_costs_only_its_own_game() {
    let sandbox = with_engine(HANGING);
    let hung = run(
        &sandbox,
        "--games 2 --threads 2 --move-time 1 --moves moves --no-chart",
    );
    assert_eq!(hung.status, Some(1), "{hung:?}");

    let resumed = run(&sandbox, "--resume --move-time 1").ok();
    assert_eq!(games_taken_over(&resumed), 9 * 2 - 1);
    assert_files_agree(&sandbox);
}

/// Resumes a crashed run twice, the second time while the first is in the middle of its games.
/// Returns how the second ended, once both have.
#[cfg(target_os = "linux")]
fn resume_twice_at_once(file_system: &str) -> (Sandbox, Ran) {
    let sandbox = with_crashed_run("--move-time 100 --moves moves --no-chart");
    sandbox.write("bot", PAUSING);
    let resume = || {
        let arguments = "run --resume --threads 1 --move-time 100";
        with_engine_as_x(sandbox.faulty(file_system, arguments))
    };
    let mut command = resume();
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut first = Running(command.spawn().unwrap());
    wait_until(|| sandbox.path("paused").exists());
    let second = Ran::of(resume(), "");
    sandbox.write("go", "");
    wait_until(|| first.0.try_wait().unwrap().is_some());
    (sandbox, second)
}

#[cfg(target_os = "linux")]
#[test]
fn a_second_resume_is_refused_while_the_first_lasts() {
    let (sandbox, second) = resume_twice_at_once("sound");
    second.fails(1, "another run is going on with it");
    assert_files_agree(&sandbox);
    assert_no_progress_is_left(&sandbox);
}

#[cfg(target_os = "linux")]
#[test]
fn two_resumes_mix_nothing_where_locks_do_not_work() {
    for file_system in ["no-locks", "locks-for-all"] {
        let (sandbox, second) = resume_twice_at_once(file_system);
        second.ok();
        assert_files_agree(&sandbox);
        assert_no_progress_is_left(&sandbox);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_spool_that_cannot_get_its_name_does_not_cost_the_stored_one() {
    let sandbox = with_crashed_run("--moves moves --no-chart");
    let stored = sandbox.text("statistics.progress");
    // The first save fails at the spool, and the failed write of the moves leads to a second.
    sandbox.write("bot", format!("mkdir -p moves; {SOUND}"));
    let resume = sandbox.faulty("spool-rename-fails-once", "run --resume");
    Ran::of(with_engine_as_x(resume), "").exits_with(1);
    assert!(sandbox.text("statistics.progress") == stored);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_the_progress_is_removed_costs_no_game() {
    let sandbox = with_engine(SOUND);
    let arguments = "run --games 2 --moves moves --no-chart";
    let command = sandbox.faulty("kill-at-removing-progress", arguments);
    assert_eq!(Ran::of(with_engine_as_x(command), "").status, None);
    assert_eq!(games_taken_over(&run(&sandbox, "--resume").ok()), 9 * 2);
}

#[test]
fn a_chart_can_be_asked_for_when_a_run_without_one_is_resumed() {
    let sandbox = with_crashed_run("--no-chart");
    run(&sandbox, "--resume -o late.svg").ok();
    assert!(sandbox.path("late.svg").exists());
}

#[test]
fn a_new_title_leaves_the_stored_name_and_labels_of_the_chart() {
    let sandbox = with_crashed_run("-o mine.svg --x-label Openings");
    run(&sandbox, "--resume --title Later").ok();
    assert!(!sandbox.path("statistics.png").exists());
    let chart = sandbox.text("mine.svg");
    assert!(chart.contains("Later") && chart.contains("Openings"));
}
