use crate::sandbox::{Sandbox, assert_holds_all_of};

#[test]
fn shards_merge_to_the_bytes_of_the_single_run() {
    // With 10 games there are nine blocks, fewer than sixteen shards.
    for flags in [
        "--games 10",
        "--games 50_001 --metric score",
        "--size 5 --win 4 --games 700",
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("run --seed 8 {flags} --out-dir single"))
            .ok();
        for count in [1, 3, 16] {
            for index in 1..=count {
                sandbox
                    .run(&format!("run --seed 8 {flags} --shard {index}/{count}"))
                    .ok();
            }
            let names: String = (1..=count)
                .rev()
                .map(|index| format!(" statistics-{index}-of-{count}.json"))
                .collect();
            sandbox.run(&format!("merge {names} --out-dir merged")).ok();
            for name in ["statistics.json", "statistics.png"] {
                assert!(
                    sandbox.read(&format!("merged/{name}"))
                        == sandbox.read(&format!("single/{name}")),
                    "{flags}"
                );
            }
        }
        assert_eq!(sandbox.names().len(), 1 + 3 + 16 + 2);
    }
}

#[test]
fn shards_of_version_1_merge_and_wrong_sets_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("one", include_str!("../fixtures/shard-v1-1-of-2.json"));
    sandbox.write("two", include_str!("../fixtures/shard-v1-2-of-2.json"));
    assert_holds_all_of(
        &sandbox.run("merge one two --format json").json(),
        include_str!("../fixtures/summary-v1.json"),
    );

    sandbox.run("merge one").fails(1, "shard 2/2 is missing");
    sandbox
        .run("merge one two one")
        .fails(1, "shard 1/2 is given twice");
    sandbox
        .run("merge one statistics.json")
        .fails(1, "statistics.json is not a shard");
    sandbox.run("plot one").fails(1, "ttt-stats merge");
    sandbox.write(
        "renumbered",
        sandbox.text("one").replace("\"index\": 1", "\"index\": 2"),
    );
    sandbox
        .run("merge one renumbered")
        .fails(1, "not those of shard 2/2");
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
    for index in [1, 2, 2] {
        sandbox.run(&format!("run --seed 7 --shard {index}/2")).ok();
    }
    assert_eq!(
        (
            sandbox.text("statistics-1-of-2.json.bak"),
            sandbox.names().len()
        ),
        ("mine".into(), 3)
    );
    let single = sandbox.run("run --seed 7 --format json").out;
    assert_eq!(sandbox.run("merge . --format json").ok().out, single);
}
