use std::process::{Command, Stdio};

use crate::menu::Open;
use crate::sandbox::{Ran, Running, Sandbox, wait_until};

fn with_earlier_run() -> (Sandbox, Vec<(String, Vec<u8>)>) {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    let files = sandbox.snapshot();
    (sandbox, files)
}

const ENDLESS: &str = "run --size 10 --win 5 --games 3e6";

/// Returns once the run has begun its files.
fn start(sandbox: &Sandbox, mut command: Command) -> Running {
    let before = sandbox.names();
    let child = Running(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let has_games = |name: &String| {
        !before.contains(name)
            && sandbox
                .path(name)
                .metadata()
                .is_ok_and(|file| file.len() > 0)
    };
    wait_until(|| sandbox.names().iter().any(has_games));
    child
}

#[test]
fn an_interrupt_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, before) = with_earlier_run();
    // A signal that these tests inherited as ignored, as in a background job, rightly stays so.
    let is_caught = |signal: &&str| {
        sandbox
            .shell(&format!("kill -{signal} $$"))
            .status
            .is_none()
            && (*signal != "HUP" || cfg!(target_os = "linux"))
    };
    for signal in ["INT", "TERM", "HUP"].into_iter().filter(is_caught) {
        let mut run = start(&sandbox, sandbox.command(ENDLESS));
        sandbox
            .shell(&format!("kill -{signal} {}", run.0.id()))
            .ok();
        wait_until(|| run.0.try_wait().unwrap().is_some());
        assert_eq!(run.0.wait().unwrap().code(), None);
        // A slow machine may take the two seconds after which progress is kept.
        sandbox.shell("rm -f statistics.progress*").ok();
        assert!(
            std::io::read_to_string(run.0.stderr.take().unwrap())
                .unwrap()
                .contains("1.5 GB; pass --no-rows")
        );
        assert!(sandbox.snapshot() == before);
    }
}

#[test]
fn what_kills_leave_does_not_pile_up() {
    let (sandbox, before) = with_earlier_run();
    for _ in 0..3 {
        drop(start(&sandbox, sandbox.command(ENDLESS)));
        sandbox.shell("rm -f statistics.progress*").ok();
        assert!(sandbox.names().len() <= 5 && sandbox.snapshot().ends_with(&before));
    }
    sandbox.run("run").ok();
    assert_eq!(sandbox.names().len(), 3);
}

#[test]
fn a_kill_loses_nothing_that_the_menu_announced() {
    let sandbox = Sandbox::new();
    Open::new(&sandbox).tell("3 Ann 9 1 0 0 3 1 4 2", "A win is booked");
    sandbox
        .feed("menu", "2\n")
        .says("Ann      1       0      1");
}

#[test]
fn a_failed_write_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, before) = with_earlier_run();
    // The rows pass this limit, and the chart does not.
    sandbox
        .shell("ulimit -f 20; ttt-stats run")
        .fails_after_the_games("cannot write statistics.png");
    let menu = sandbox
        .shell("ulimit -f 20; echo 7 | ttt-stats menu")
        .says("; seed ");
    assert!(menu.err.contains("cannot write statistics.png") && sandbox.snapshot() == before);
    let shard = sandbox.shell("ulimit -f 1; ttt-stats run --seed 1 --shard 1/2");
    assert_eq!(
        (shard.status, &shard.json()["shard"]["index"]),
        (Some(1), &1.into())
    );
    #[cfg(target_os = "linux")]
    Ran::of(sandbox.faulty("full-at-sync", "run --games 1000"), "")
        .fails_after_the_games("cannot write statistics.txt");
    assert!(sandbox.snapshot() == before);
}

#[test]
fn what_is_known_not_to_work_is_refused_before_the_first_game() {
    let (sandbox, before) = with_earlier_run();
    sandbox
        .shell("ulimit -f 20; ttt-stats run --games 1e5")
        .fails(1, "the rows need 3.6 MB: cannot write statistics.txt");
    sandbox.run("run --games 1e15").fails(1, "--no-rows");
    for name in ["statistics.json", "statistics.png"] {
        let script = format!(
            "chmod a-w {name}; ttt-stats run --games 1e15 --no-rows; status=$?; chmod u+w {name}; exit $status"
        );
        sandbox
            .shell(&script)
            .fails(1, &format!("cannot write {name}: it is read-only"));
    }
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_dangling_link_is_followed() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir disk; ln -s disk/rows statistics.txt; ttt-stats run")
        .ok();
    assert!(sandbox.path("statistics.txt").is_symlink() && sandbox.read("disk/rows").len() == 3600);
}

#[test]
fn two_runs_into_one_folder_each_draw_their_own_data() {
    let (shared, alone) = (Sandbox::new(), [Sandbox::new(), Sandbox::new()]);
    let run = |sandbox: &Sandbox, seed: usize| {
        sandbox
            .run(&format!("run --games 1e5 --seed {seed}"))
            .ok()
            .out
    };
    let expected = [0, 1].map(|seed| run(&alone[seed], seed));
    let (shared, run) = (&shared, &run);
    let printed = std::thread::scope(|scope| {
        [0, 1]
            .map(|seed| scope.spawn(move || run(shared, seed)))
            .map(|job| job.join().unwrap())
    });
    assert_eq!(printed, expected);
    assert!(
        alone
            .iter()
            .any(|sandbox| sandbox.snapshot() == shared.snapshot())
    );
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
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = sandbox
            .command(arguments)
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{arguments}"
        );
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
    let menu = sandbox.shell("ttt-stats menu < /dev/zero");
    assert!(menu.status == Some(1) && menu.err.contains("limit of 64 MiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn paths_may_hold_spaces_markup_and_bytes_that_are_not_utf8() {
    let sandbox = Sandbox::new();
    let script = r#"d=$(printf 'a b\377\033'); ttt-stats run --out-dir "$d" && cp "$d/statistics.txt" "$d/<b>&$d.txt" &&
        ttt-stats plot "$d/<b>&$d.txt" -o "$d/c.svg" && cat "$d/c.svg""#;
    assert!(
        !sandbox
            .shell(script)
            .ok()
            .says("from &lt;b&gt;&amp;a b\u{fffd}\\u{1b}.txt")
            .out
            .contains('\x1b')
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_reads_back_differently_stops_the_run() {
    let (sandbox, before) = with_earlier_run();
    for (fault, file) in [
        ("bad-rows", "statistics.txt"),
        ("bad-summary", "statistics.json"),
    ] {
        Ran::of(sandbox.faulty(fault, "run"), "")
            .fails_after_the_games(&format!("{file} reads back differently"));
        assert!(sandbox.snapshot() == before);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_between_the_renames_leaves_whole_files_that_are_still_known_as_ours() {
    let (later, new) = (Sandbox::new(), "run --seed 1");
    later.run(new).ok();
    for (fault, replaced) in [
        ("kill-at-rename-2", &["statistics.json"][..]),
        ("kill-at-rename-3", &["statistics.json", "statistics.txt"]),
    ] {
        let (sandbox, before) = with_earlier_run();
        assert_eq!(Ran::of(sandbox.faulty(fault, new), "").status, None);
        for (name, earlier) in before {
            assert!(
                sandbox.read(&name)
                    == if replaced.contains(&&*name) {
                        later.read(&name)
                    } else {
                        earlier
                    },
                "{name}"
            );
        }
        assert_eq!(sandbox.run(new).ok().err, "");
        assert!(sandbox.snapshot() == later.snapshot());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let script =
        "trap '' HUP INT TERM; ttt-stats run --games 1e7 --no-chart & until ls -A | grep -q .; do :; done
        kill -HUP $!; kill -INT $!; kill -TERM $!; wait $!";
    Sandbox::new().shell(script).ok().says("Wrote");
}

#[cfg(target_os = "linux")]
#[test]
fn no_living_draft_is_removed_where_locks_are_granted_to_all_or_to_none() {
    for fault in ["locks-for-all", "no-locks"] {
        let sandbox = Sandbox::new();
        let _run = start(&sandbox, sandbox.faulty(fault, ENDLESS));
        let living = sandbox.names();
        Ran::of(sandbox.faulty(fault, "run --seed 1 --shard 1/2"), "").ok();
        assert!(
            living.iter().all(|name| sandbox.path(name).exists()),
            "{fault}"
        );
        Ran::of(sandbox.faulty(fault, "menu"), "3\nAnn\n")
            .ok()
            .says("Created the account Ann");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_folder_is_synced_after_each_rename() {
    assert_eq!(
        Ran::of(Sandbox::new().faulty("tell-syncs", "run"), "")
            .ok()
            .err,
        "folder synced\n".repeat(3)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn commands_work_where_no_thread_can_start() {
    let sandbox = Sandbox::new();
    for command in ["run --size 5 --seed 1", "check statistics.json"] {
        Ran::of(sandbox.faulty("no-threads", command), "").ok();
    }
    Ran::of(sandbox.faulty("no-threads", "run --threads 2"), "").fails(1, "smaller --threads");
}
