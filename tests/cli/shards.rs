//! `run --shard` and `merge`: the parts add up to the single run, and wrong parts are refused.

use crate::inputs::SUMMARY_V1;
use crate::sandbox::{Sandbox, assert_holds_all_of};

/// Plays a run as `count` shards, and merges them, last first, into the folder `merged`.
fn run_in_shards_and_merge(sandbox: &Sandbox, run: &str, count: usize) {
    let mut names = Vec::new();
    for index in 1..=count {
        sandbox.run(&format!("{run} --shard {index}/{count}")).ok();
        names.push(format!("statistics-{index}-of-{count}.json"));
    }
    names.reverse();
    sandbox
        .run(&format!("merge {} --out-dir merged", names.join(" ")))
        .ok();
}

#[test]
fn shards_merge_to_the_bytes_of_the_single_run() {
    const SHARD_COUNTS: [usize; 3] = [1, 3, 16];
    for flags in [
        // Ten games per field make nine blocks of games, so some of sixteen shards are empty.
        "--games 10",
        "--games 50_001 --metric score",
        "--size 5 --win 4 --games 700",
    ] {
        let sandbox = Sandbox::new();
        let run = format!("run --seed 8 {flags}");
        sandbox.run(&format!("{run} --out-dir single")).ok();
        for count in SHARD_COUNTS {
            run_in_shards_and_merge(&sandbox, &run, count);
            for name in ["statistics.json", "statistics.png"] {
                let merged = sandbox.read(&format!("merged/{name}"));
                let single = sandbox.read(&format!("single/{name}"));
                assert!(merged == single, "{name} of {count} shards with {flags}");
            }
        }
        // Besides the two folders there is one file for each shard.
        let shards: usize = SHARD_COUNTS.iter().sum();
        assert_eq!(sandbox.names().len(), 2 + shards);
    }
}

/// A folder with `one` and `two`, the stored shards of the run that [`SUMMARY_V1`] is of.
fn with_stored_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("one", include_str!("../fixtures/shard-v1-1-of-2.json"));
    sandbox.write("two", include_str!("../fixtures/shard-v1-2-of-2.json"));
    sandbox
}

#[test]
fn shards_of_version_1_merge() {
    let summary = with_stored_shards().run_json("merge one two");
    assert_holds_all_of(&summary, SUMMARY_V1);
}

#[test]
fn wrong_sets_of_shards_are_refused_by_name() {
    let sandbox = with_stored_shards();
    sandbox.run("merge one two").ok();
    for (arguments, cause) in [
        ("merge one", "shard 2/2 is missing"),
        ("merge one two one", "shard 1/2 is given twice"),
        (
            "merge one statistics.json",
            "statistics.json is not a shard",
        ),
        ("plot one", "ttt-stats merge"),
    ] {
        sandbox.run(arguments).fails(1, cause);
    }
}

#[test]
fn a_shard_with_the_number_of_another_is_refused() {
    let sandbox = with_stored_shards();
    let renumbered = sandbox.text("one").replace("\"index\": 1", "\"index\": 2");
    sandbox.write("renumbered", renumbered);
    sandbox
        .run("merge one renumbered")
        .fails(1, "not those of shard 2/2");
}

#[test]
fn a_shard_of_another_run_is_refused_with_the_difference() {
    let sandbox = with_stored_shards();
    for (flags, difference) in [
        ("--seed 8", "the seed 8, not the seed 7"),
        ("--seed 7 --games 101", "101 games, not 100 games"),
        ("--seed 7 --x easy", "easy (X)"),
        ("--seed 7 --at-least", "--at-least"),
        ("--seed 7 --win 2", "exactly 2"),
    ] {
        sandbox.run(&format!("run {flags} --shard 2/2")).ok();
        sandbox
            .run("merge one statistics-2-of-2.json")
            .fails(1, difference);
    }
}

#[test]
fn a_folder_stands_for_its_shards_and_a_foreign_file_of_that_name_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run("merge .").fails(1, "holds no shard");

    sandbox.write("statistics-1-of-2.json", "mine");
    // The second shard is played twice, since our own file must not be kept.
    for index in [1, 2, 2] {
        sandbox.run(&format!("run --seed 7 --shard {index}/2")).ok();
    }
    assert_eq!(sandbox.text("statistics-1-of-2.json.bak"), "mine");
    assert_eq!(sandbox.names().len(), 3);

    let single = sandbox.run("run --seed 7 --format json");
    let merged = sandbox.run("merge . --format json").ok();
    assert_eq!(merged.out, single.out);
}

#[test]
fn two_revisions_of_the_master_are_never_mixed() {
    let sandbox = Sandbox::new();
    for flags in ["--shard 1/2", "--shard 2/2", ""] {
        sandbox
            .run(&format!("run --seed 1 --x master --no-chart {flags}"))
            .ok();
    }
    // Two nines in front of its digits make any revision another one.
    let key = "\"master_revision\": ";
    for name in ["statistics-2-of-2.json", "statistics.json"] {
        let of_other_revision = sandbox.text(name).replace(key, &format!("{key}99"));
        sandbox.write(name, of_other_revision);
    }
    sandbox.run("merge .").fails(1, "revision 99");
    sandbox
        .run("run --resume --games 200")
        .fails(2, "revision 99");
}
