use std::process::Stdio;

use crate::menu::Open;
use crate::sandbox::{Running, Sandbox, wait_until};

fn with_earlier_run() -> (Sandbox, Vec<(String, Vec<u8>)>) {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    let files = sandbox.snapshot();
    (sandbox, files)
}

/// Returns once the run has written some rows.
fn start_endless_run(sandbox: &Sandbox) -> Running {
    let before = sandbox.names();
    let child =
        Running(sandbox.command("run --size 10 --win 5 --games 1e9").stderr(Stdio::piped()).spawn().unwrap());
    let has_rows = |name: &String| {
        !before.contains(name) && sandbox.path(name).metadata().is_ok_and(|file| file.len() > 0)
    };
    wait_until(|| sandbox.names().iter().any(has_rows));
    child
}

#[test]
fn an_interrupt_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, before) = with_earlier_run();
    for signal in ["INT", "TERM"] {
        let mut run = start_endless_run(&sandbox);
        sandbox.shell(&format!("kill -{signal} {}", run.0.id())).ok();
        wait_until(|| run.0.try_wait().unwrap().is_some());
        assert_eq!(run.0.wait().unwrap().code(), None);
        assert!(
            std::io::read_to_string(run.0.stderr.take().unwrap())
                .unwrap()
                .contains("490.0 GB; pass --no-rows")
        );
        assert!(sandbox.snapshot() == before);
    }
}

#[test]
fn what_kills_leave_does_not_pile_up() {
    let (sandbox, before) = with_earlier_run();
    for _ in 0..3 {
        drop(start_endless_run(&sandbox));
        assert!(sandbox.snapshot()[1..] == before);
    }
    sandbox.run("run").ok();
    assert_eq!(sandbox.names().len(), 3);
}

#[test]
fn a_kill_loses_nothing_that_the_menu_announced() {
    let sandbox = Sandbox::new();
    Open::new(&sandbox).tell("3 Ann 9 1 0 0 3 1 4 2", "A win is booked");
    sandbox.feed("menu", "2\n").says("Ann      1       0      1");
}

#[test]
fn a_failed_write_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, before) = with_earlier_run();
    // The rows pass the first limit only, and the chart passes neither.
    for (games, file) in [(100, "statistics.png"), (100_000, "statistics.txt")] {
        sandbox
            .shell(&format!("ulimit -f 20; ttt-stats run --games {games}"))
            .fails(1, &format!("cannot write {file}"));
        assert!(sandbox.snapshot() == before);
    }
}

#[test]
fn two_runs_into_one_folder_each_draw_their_own_data() {
    let (shared, alone) = (Sandbox::new(), [Sandbox::new(), Sandbox::new()]);
    let run =
        |sandbox: &Sandbox, seed: usize| sandbox.run(&format!("run --games 1e5 --seed {seed}")).ok().out;
    let expected = [0, 1].map(|seed| run(&alone[seed], seed));
    let (shared, run) = (&shared, &run);
    let printed = std::thread::scope(|scope| {
        [0, 1].map(|seed| scope.spawn(move || run(shared, seed))).map(|job| job.join().unwrap())
    });
    assert_eq!(printed, expected);
    assert!(alone.iter().any(|sandbox| sandbox.snapshot() == shared.snapshot()));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in
        ["run", "exact", "menu", "play", "replay --seed 1 --field 0 --game 0", "completions zsh", "man"]
    {
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = sandbox.command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.shell("yes 1 | tr -d '\\n' | ttt-stats plot -").fails(1, "longer than the limit");
    sandbox.run("plot /dev/zero").fails(1, "binary");
    sandbox.run("play --resume /dev/zero").fails(1, "limit of 64 KiB");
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
        !sandbox.shell(script).ok().says("from &lt;b&gt;&amp;a b\u{fffd}\\u{1b}.txt").out.contains('\x1b')
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_reads_back_differently_stops_the_run() {
    let (sandbox, before) = with_earlier_run();
    for (fault, file) in [("bad-rows", "statistics.txt"), ("bad-summary", "statistics.json")] {
        crate::sandbox::Ran::of(sandbox.faulty(fault, "run"), "")
            .fails(1, &format!("{file} reads back differently"));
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
        assert_eq!(crate::sandbox::Ran::of(sandbox.faulty(fault, new), "").status, None);
        for (name, earlier) in before {
            assert!(
                sandbox.read(&name) == if replaced.contains(&&*name) { later.read(&name) } else { earlier },
                "{name}"
            );
        }
        assert_eq!(sandbox.run(new).ok().err, "");
        assert!(sandbox.snapshot() == later.snapshot());
    }
}
