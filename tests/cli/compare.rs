//! `plot` with several files.

use crate::sandbox::Sandbox;
use crate::student_program::CORRECT;

const TWO_SUMMARIES: &str = "a/statistics.json b/statistics.json";

/// Whether `plot` says that the rows of a correct program differ from a run with these flags.
fn is_said_to_differ(sandbox: &Sandbox, seed: u64, flags: &str) -> bool {
    sandbox.write("mine", CORRECT.rows(100, seed));
    sandbox
        .run(&format!("run --seed {seed} --no-rows --no-chart {flags}"))
        .ok();
    let comparison = sandbox.run_json("plot mine statistics.json --no-chart");
    comparison["differ"] == true
}

#[test]
fn honest_files_are_rarely_said_to_differ() {
    let sandbox = Sandbox::new();
    let false_alarms = (0..400)
        .filter(|&seed| is_said_to_differ(&sandbox, seed, ""))
        .count();
    println!("{false_alarms} of 400 differ");
    // The level of 2% in docs/method.md gives 8 on average, and more than 20 hardly ever.
    assert!(false_alarms <= 20);
}

#[test]
fn files_of_other_bots_are_always_said_to_differ() {
    let sandbox = Sandbox::new();
    for seed in 0..50 {
        assert!(is_said_to_differ(&sandbox, seed, "--o easy"), "{seed}");
    }
}

/// A folder with a run of hard against hard in `a`, and one of hard against easy in `b`.
fn with_two_runs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --no-chart --out-dir a").ok();
    sandbox
        .run("run --seed 1 --no-chart --out-dir b --o easy")
        .ok();
    sandbox
}

#[test]
fn files_are_labelled_by_what_tells_them_apart() {
    let sandbox = with_two_runs();
    sandbox
        .run(&format!("plot {TWO_SUMMARIES}"))
        .ok()
        .says("hard v easy")
        .says("2 minus 1")
        .says("differ by more than chance")
        .says("comparison.png");
    // Rows do not name their bots, so the name of the file stands in.
    sandbox
        .run("plot a/statistics.txt b/statistics.json -o c.svg")
        .ok()
        .says("statistics.txt");
}

#[test]
fn a_label_is_no_formula_in_csv() {
    let arguments = format!("plot {TWO_SUMMARIES} --label =A1 --label b --no-chart --format csv");
    with_two_runs().run(&arguments).ok().says("\n'=A1,0,100,");
}

#[test]
fn no_part_of_a_label_is_a_formula_where_csv_is_split_at_semicolons() {
    let labels = "--label a;=1+1;b-c --label d;\"@e";
    with_two_runs()
        .run(&format!(
            "plot {TWO_SUMMARIES} {labels} --no-chart --format csv"
        ))
        .ok()
        .says("\na;'=1+1;b-c,0,100,")
        .says("\n\"d;'\"\"@e\",0,");
}

#[test]
fn the_json_of_a_comparison_has_the_summary_of_each_file() {
    let sandbox = with_two_runs();
    let comparison = sandbox.run_json(&format!("plot {TWO_SUMMARIES} --no-chart"));
    let second_alone = sandbox.run_json("plot b/statistics.json --no-chart");
    assert_eq!(comparison["files"][1], second_alone);
}

#[test]
fn files_of_different_boards_are_refused() {
    let sandbox = with_two_runs();
    sandbox
        .run("run --seed 1 --no-chart --out-dir c --size 4")
        .ok();
    sandbox
        .run("plot a/statistics.txt c/statistics.txt")
        .fails(1, "is of 4x4");
}

#[test]
fn too_few_labels_and_too_many_files_are_refused() {
    let sandbox = with_two_runs();
    sandbox
        .run(&format!("plot {TWO_SUMMARIES} --label a"))
        .fails(2, "once per file");
    let eight_files = [TWO_SUMMARIES; 4].join(" ");
    sandbox
        .run(&format!("plot {eight_files}"))
        .fails(2, "at most 6");
}
