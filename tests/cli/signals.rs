//! What is left when a signal or a kill ends the program.

use std::io;

use crate::faults::{LONG_RUN, start_and_wait_for_a_draft, with_earlier_run};
use crate::menu::Open;
use crate::run::FILES_OF_A_RUN;
use crate::sandbox::Sandbox;

/// The signals that ask a run to stop. One that these tests inherited as ignored, as they do in a
/// background job, is left out, since the program rightly ignores it too.
fn stopping_signals() -> Vec<&'static str> {
    let mut signals = vec!["INT", "TERM"];
    if cfg!(target_os = "linux") {
        signals.push("HUP");
    }
    signals.retain(|signal| {
        let shell = Sandbox::new().shell(&format!("kill -{signal} $$"));
        shell.status.is_none()
    });
    signals
}

/// Removes the progress, which a run keeps after two seconds. A slow machine may take that long.
fn remove_progress(sandbox: &Sandbox) {
    sandbox.shell("rm -f statistics.progress*").ok();
}

#[test]
fn an_interrupt_leaves_the_earlier_files_and_nothing_else() {
    let (sandbox, earlier_files) = with_earlier_run();
    for signal in stopping_signals() {
        let mut run = start_and_wait_for_a_draft(&sandbox, sandbox.command(LONG_RUN));
        run.signal(signal);
        // The run ends by the signal itself, so that a script that called it stops too.
        assert_eq!(run.wait_for_exit().code(), None);

        let notes = io::read_to_string(run.0.stderr.take().unwrap()).unwrap();
        assert!(notes.contains("1.5 GB; pass --no-rows"), "{notes}");
        remove_progress(&sandbox);
        sandbox.assert_files_are(&earlier_files);
    }
}

#[test]
fn what_kills_leave_does_not_pile_up() {
    const MAX_LEFT_BY_ONE_KILL: usize = 2;
    let (sandbox, earlier_files) = with_earlier_run();
    for _ in 0..3 {
        let run = start_and_wait_for_a_draft(&sandbox, sandbox.command(LONG_RUN));
        // Dropping the process kills it.
        drop(run);
        remove_progress(&sandbox);

        let names = sandbox.names();
        assert!(
            names.len() <= earlier_files.len() + MAX_LEFT_BY_ONE_KILL,
            "{names:?}"
        );
        // Drafts are hidden files, whose names come first.
        assert!(sandbox.snapshot().ends_with(&earlier_files));
    }
    sandbox.run("run").ok();
    assert_eq!(sandbox.names(), FILES_OF_A_RUN);
}

#[test]
fn a_kill_loses_nothing_that_the_menu_announced() {
    let sandbox = Sandbox::new();
    let mut menu = Open::new(&sandbox);
    // Ann gets an account, and then wins a game with the top row.
    menu.tell("3 Ann 9 1 0 0 3 1 4 2", "A win is booked");
    // Dropping the menu kills it.
    drop(menu);
    sandbox
        .feed("menu", "2\n")
        .says("Ann      1       0      1");
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_between_the_renames_leaves_whole_files_that_are_still_known_as_ours() {
    const NEW_RUN: &str = "run --seed 1";
    let unbroken = Sandbox::new();
    unbroken.run(NEW_RUN).ok();

    for (fault, replaced_files) in [
        ("kill-at-rename-2", vec!["statistics.json"]),
        (
            "kill-at-rename-3",
            vec!["statistics.json", "statistics.txt"],
        ),
    ] {
        let (sandbox, earlier_files) = with_earlier_run();
        let killed = sandbox.run_with_fault(fault, NEW_RUN);
        assert_eq!(killed.status, None);
        for (name, earlier_content) in earlier_files {
            let expected = if replaced_files.contains(&name.as_str()) {
                unbroken.read(&name)
            } else {
                earlier_content
            };
            assert!(sandbox.read(&name) == expected, "{name} after {fault}");
        }

        // A file that was not known as ours would be kept, with a note.
        sandbox.run(NEW_RUN).ok().has_empty_stderr();
        sandbox.assert_files_are(&unbroken.snapshot());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    // The signals are sent as soon as the run has made its first file.
    let script = "
        trap '' HUP INT TERM
        ttt-stats run --games 1e7 --no-chart &
        until ls -A | grep -q .; do :; done
        kill -HUP $!
        kill -INT $!
        kill -TERM $!
        wait $!
    ";
    Sandbox::new().shell(script).ok().says("Wrote");
}
