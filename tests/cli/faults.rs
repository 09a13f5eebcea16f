//! The program on a system that gets in its way: full disks, odd paths, closed pipes, other runs.

use std::process::{Command, Stdio};
use std::{io, thread};

use crate::sandbox::{Running, Sandbox, Snapshot, wait_until};

/// A run that takes far longer than a test needs to end it. Its rows would take 1.5 GB.
pub const LONG_RUN: &str = "run --size 10 --win 5 --games 3e6";

/// A folder with a finished run, and the files of that run.
pub fn with_earlier_run() -> (Sandbox, Snapshot) {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    let files = sandbox.snapshot();
    (sandbox, files)
}

/// Starts a run, and waits until it has written to a new file. Its standard error is a pipe.
pub fn start_and_wait_for_a_draft(sandbox: &Sandbox, mut command: Command) -> Running {
    let earlier_names = sandbox.names();
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    let run = Running(command.spawn().unwrap());

    let is_begun_draft = |name: &String| {
        let has_content = sandbox
            .path(name)
            .metadata()
            .is_ok_and(|file| file.len() > 0);
        has_content && !earlier_names.contains(name)
    };
    wait_until(|| sandbox.names().iter().any(is_begun_draft));
    run
}

/// Shell code that limits files to a size which the default run's rows fit, but not its chart.
const LIMIT_FILE_SIZE: &str = "ulimit -f 20";

#[test]
fn a_failed_write_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, earlier_files) = with_earlier_run();
    sandbox
        .shell(&format!("{LIMIT_FILE_SIZE}; ttt-stats run"))
        .fails_after_the_games("cannot write statistics.png");
    sandbox.assert_files_are(&earlier_files);

    // Entry 7 of the menu does a run.
    sandbox
        .shell(&format!("{LIMIT_FILE_SIZE}; echo 7 | ttt-stats menu"))
        .says("; seed ")
        .says_on_stderr("cannot write statistics.png");
    sandbox.assert_files_are(&earlier_files);
}

#[test]
fn a_shard_that_cannot_be_written_is_printed() {
    let (sandbox, earlier_files) = with_earlier_run();
    let printed = sandbox
        .shell("ulimit -f 1; ttt-stats run --seed 1 --shard 1/2")
        .exits_with(1)
        .json();
    assert_eq!(printed["shard"]["index"], 1);
    sandbox.assert_files_are(&earlier_files);
}

#[test]
fn what_is_known_not_to_work_is_refused_before_the_first_game() {
    let (sandbox, earlier_files) = with_earlier_run();
    sandbox
        .shell(&format!("{LIMIT_FILE_SIZE}; ttt-stats run --games 1e5"))
        .fails(1, "the rows need 3.6 MB: cannot write statistics.txt");

    // A run of 1e15 games would never end if it began.
    sandbox.run("run --games 1e15").fails(1, "--no-rows");
    for name in ["statistics.json", "statistics.png"] {
        sandbox.shell(&format!("chmod a-w {name}")).ok();
        sandbox
            .run("run --games 1e15 --no-rows")
            .fails(1, &format!("cannot write {name}: it is read-only"));
        sandbox.shell(&format!("chmod u+w {name}")).ok();
    }
    sandbox.assert_files_are(&earlier_files);
}

#[test]
fn a_dangling_link_is_followed() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir disk; ln -s disk/rows statistics.txt")
        .ok();
    sandbox.run("run").ok();
    assert!(sandbox.path("statistics.txt").is_symlink());
    assert_eq!(sandbox.read("disk/rows").len(), 900 * "0 1\n".len());
}

#[test]
fn two_runs_into_one_folder_each_draw_their_own_data() {
    const FIRST_RUN: &str = "run --games 1e5 --seed 0";
    const SECOND_RUN: &str = "run --games 1e5 --seed 1";
    let first_alone = Sandbox::new();
    let first_table = first_alone.run(FIRST_RUN).ok().out;
    let second_alone = Sandbox::new();
    let second_table = second_alone.run(SECOND_RUN).ok().out;

    let shared = Sandbox::new();
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(shared.run(FIRST_RUN).ok().out, first_table));
        scope.spawn(|| assert_eq!(shared.run(SECOND_RUN).ok().out, second_table));
    });

    // Either run may be the last, but all files must be of the same one.
    let files = shared.snapshot();
    assert!(files == first_alone.snapshot() || files == second_alone.snapshot());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "run",
        "exact",
        "menu",
        "play",
        "replay --seed 1 --field 0 --game 0",
        "completions zsh",
        "man",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(arguments);
        command.stdin(Stdio::null()).stdout(writer);

        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{arguments}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{arguments}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("yes 1 | tr -d '\\n' | ttt-stats plot -")
        .fails(1, "longer than the limit");
    sandbox.run("plot /dev/zero").fails(1, "binary");
    sandbox
        .run("play --resume /dev/zero")
        .fails(1, "limit of 64 KiB");
    sandbox
        .shell("ttt-stats menu < /dev/zero")
        .exits_with(1)
        .says_on_stderr("limit of 64 MiB");
}

#[cfg(target_os = "linux")]
#[test]
fn paths_may_hold_spaces_markup_and_bytes_that_are_not_utf8() {
    // The odd name has a space, the byte 0xff and the start of a terminal's escape sequence.
    let script = r#"
        set -e
        odd=$(printf 'a b\377\033')
        ttt-stats run --out-dir "$odd"
        cp "$odd/statistics.txt" "$odd/<b>&$odd.txt"
        ttt-stats plot "$odd/<b>&$odd.txt" -o "$odd/c.svg"
        cat "$odd/c.svg"
    "#;
    Sandbox::new()
        .shell(script)
        .ok()
        .says("from &lt;b&gt;&amp;a b\u{fffd}\\u{1b}.txt")
        .does_not_say("\x1b");
}

/// These tests make system calls fail by preloading faults.c, which defines the faults they name.
#[cfg(target_os = "linux")]
mod injected {
    use super::{LONG_RUN, start_and_wait_for_a_draft, with_earlier_run};
    use crate::run::FILES_OF_A_RUN;
    use crate::sandbox::{Ran, Sandbox};

    #[test]
    fn a_disk_that_is_full_at_the_sync_leaves_the_earlier_files_and_nothing_else() {
        let (sandbox, earlier_files) = with_earlier_run();
        sandbox
            .run_with_fault("full-at-sync", "run --games 1000")
            .fails_after_the_games("cannot write statistics.txt");
        sandbox.assert_files_are(&earlier_files);
    }

    #[test]
    fn a_file_that_reads_back_differently_stops_the_run() {
        let (sandbox, earlier_files) = with_earlier_run();
        for (fault, file) in [
            ("bad-rows", "statistics.txt"),
            ("bad-summary", "statistics.json"),
        ] {
            sandbox
                .run_with_fault(fault, "run")
                .fails_after_the_games(&format!("{file} reads back differently"));
            sandbox.assert_files_are(&earlier_files);
        }
    }

    #[test]
    fn no_living_draft_is_removed_where_locks_are_granted_to_all_or_to_none() {
        for fault in ["locks-for-all", "no-locks"] {
            let sandbox = Sandbox::new();
            let long_run = start_and_wait_for_a_draft(&sandbox, sandbox.faulty(fault, LONG_RUN));
            // A run that goes on would rename or remove some of its drafts itself.
            long_run.signal("STOP");
            let living_drafts = sandbox.names();

            // Whatever writes to a folder removes the drafts there that it takes for dead.
            sandbox
                .run_with_fault(fault, "run --seed 1 --shard 1/2")
                .ok();
            for name in living_drafts {
                assert!(sandbox.path(&name).exists(), "{name} with {fault}");
            }

            // Accounts can be saved on such a system too.
            Ran::of(sandbox.faulty(fault, "menu"), "3\nAnn\n")
                .ok()
                .says("Created the account Ann");
        }
    }

    #[test]
    fn the_folder_is_synced_after_each_rename() {
        let ran = Sandbox::new().run_with_fault("tell-syncs", "run").ok();
        assert_eq!(ran.err, "folder synced\n".repeat(FILES_OF_A_RUN.len()));
    }

    #[test]
    fn commands_work_where_no_thread_can_start() {
        let sandbox = Sandbox::new();
        sandbox
            .run_with_fault("no-threads", "run --size 5 --seed 1")
            .ok();
        sandbox
            .run_with_fault("no-threads", "check statistics.json")
            .ok();
        sandbox
            .run_with_fault("no-threads", "run --threads 2")
            .fails(1, "smaller --threads");
    }
}
