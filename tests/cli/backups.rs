//! Which files in the output folder are replaced, and which are kept as `.bak`.

use crate::run::FILES_OF_A_RUN;
use crate::sandbox::Sandbox;

#[test]
fn foreign_files_are_kept_and_our_own_are_replaced() {
    let newer_summary = r#"{"version": 2}"#;
    let sandbox = Sandbox::new();
    let run = || sandbox.run("run --no-chart").ok();

    sandbox.write("statistics.txt", "first");
    sandbox.write("statistics.json", newer_summary);
    run().says_on_stderr("kept as statistics.txt.bak");
    run().has_empty_stderr();
    sandbox.write("statistics.txt", "second");
    run();

    assert_eq!(sandbox.text("statistics.txt.bak"), "first");
    assert_eq!(sandbox.text("statistics.txt.2.bak"), "second");
    assert_eq!(sandbox.text("statistics.json.bak"), newer_summary);
    // Besides these three there are only the rows and the summary.
    assert_eq!(sandbox.names().len(), 3 + 2);
}

#[test]
fn a_run_without_rows_or_chart_writes_only_the_summary() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --no-rows --no-chart")
        .ok()
        .has_empty_stderr();
    assert_eq!(sandbox.names(), ["statistics.json"]);
}

#[test]
fn older_rows_and_charts_are_pointed_out_and_still_count_as_ours() {
    let sandbox = Sandbox::new();
    sandbox.run("run --no-rows --no-chart").ok();
    sandbox.run("run").ok();
    sandbox
        .run("run --no-rows --no-chart")
        .ok()
        .says_on_stderr("statistics.txt is older")
        .says_on_stderr("statistics.png is older");

    sandbox.run("run --no-rows").ok();
    sandbox.run("run").ok().has_empty_stderr();
    assert_eq!(sandbox.names(), FILES_OF_A_RUN);
}

#[test]
fn a_chart_of_another_program_is_kept_unless_its_name_is_asked_for() {
    let sandbox = Sandbox::new();
    for command in [
        "run",
        "plot statistics.txt",
        "plot statistics.txt -o statistics.png",
    ] {
        // The content tells which command met the foreign file.
        sandbox.write("statistics.png", command);
        sandbox.run(command).ok();
        // The second time the chart is ours, and must not be kept.
        sandbox.run(command).ok();
    }
    assert_eq!(sandbox.text("statistics.png.bak"), "run");
    assert_eq!(sandbox.text("statistics.png.2.bak"), "plot statistics.txt");
    assert_eq!(sandbox.names().len(), FILES_OF_A_RUN.len() + 2);
}

#[test]
fn only_the_very_rows_of_a_run_count_as_ours() {
    let edits: [fn(&str) -> String; 4] = [
        // The rows are in reverse order.
        |rows| rows.split_inclusive('\n').rev().collect(),
        // A blank line is added.
        |rows| format!("{rows}\n"),
        // One result is changed.
        |rows| rows.replacen("0 0", "0 1", 1),
        // The first row is missing.
        |rows| rows.split_inclusive('\n').skip(1).collect(),
    ];
    let sandbox = Sandbox::new();
    sandbox.run("run --no-chart").ok();
    for edit in edits {
        let rows = sandbox.text("statistics.txt");
        sandbox.write("statistics.txt", edit(&rows));
        sandbox.run("run --no-chart").ok().says_on_stderr("kept as");
    }
}

#[test]
fn our_summary_is_kept_only_if_it_has_more_than_ten_times_the_games() {
    // The default run has 100 games per field, and the note counts the games of all nine fields.
    let note = "9,009 games";
    let sandbox = Sandbox::new();

    sandbox.run("run --games 1000").ok();
    sandbox.run("run").ok().does_not_say_on_stderr(note);
    assert_eq!(sandbox.names(), FILES_OF_A_RUN);

    let long_summary = sandbox.run("run --games 1001 --format json").out;
    sandbox.run("run").ok().says_on_stderr(note);
    assert_eq!(sandbox.text("statistics.json.bak"), long_summary);
    assert_eq!(sandbox.names().len(), FILES_OF_A_RUN.len() + 1);
}
