use serde_json::json;

use crate::naive::{CORRECT, Cells};
use crate::sandbox::{Sandbox, column, reference};

#[test]
fn the_default_run_writes_900_rows_that_plot_reads_to_the_same_answer() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("run --format json").ok();
    assert_eq!(
        sandbox.names(),
        ["statistics.json", "statistics.png", "statistics.txt"]
    );
    assert_eq!(
        (&run.out, &*run.err),
        (&sandbox.text("statistics.json"), "")
    );
    let fields: Vec<u8> = sandbox
        .text("statistics.txt")
        .lines()
        .map(|row| row.as_bytes()[0] - b'0')
        .collect();
    assert_eq!(
        fields,
        (0..9).flat_map(|field| [field; 100]).collect::<Vec<u8>>()
    );

    let (run, plot) = (
        run.json(),
        sandbox
            .run("plot statistics.txt --no-chart --format json")
            .json(),
    );
    for key in ["games", "wins", "rate", "low", "high"] {
        assert_eq!(column(&plot, key), column(&run, key));
    }
    assert_eq!(
        (&plot["best"], &plot["contenders"]),
        (&run["best"], &run["contenders"])
    );
    assert!(plot["seed"].is_null() && plot["x"].is_null() && plot["fields"][0]["draws"].is_null());
    sandbox.run("plot statistics.json -o again.png").ok();
    assert!(sandbox.read("again.png") == sandbox.read("statistics.png"));
}

#[test]
fn a_seed_gives_the_same_bytes_at_any_thread_count_and_no_seed_does_not() {
    let files = |flags: &str| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("run {flags}")).ok();
        sandbox.snapshot()
    };
    let on_threads =
        [1, 2, 7].map(|threads| files(&format!("--games 70_001 --seed 5 --threads {threads}")));
    assert!(on_threads[0] == on_threads[1] && on_threads[0] == on_threads[2]);
    assert!(files("--no-chart")[1] != files("--no-chart")[1]);
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    let sandbox = Sandbox::new();
    let [short, long] = [100, 1000].map(|games| {
        sandbox
            .run(&format!("run --seed 3 --games {games} --no-chart"))
            .ok();
        sandbox.read("statistics.txt")
    });
    assert_eq!(
        long.chunks(4000)
            .flat_map(|field| &field[..400])
            .copied()
            .collect::<Vec<u8>>(),
        short
    );
}

#[test]
fn every_row_replays_as_a_legal_game_of_hard_bots() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 11 --no-chart").ok();
    for (number, row) in sandbox.text("statistics.txt").lines().enumerate() {
        let replay = sandbox
            .run(&format!(
                "replay --seed 11 --field {} --game {} --format json",
                number / 100,
                number % 100
            ))
            .json();
        let moves: Vec<usize> = serde_json::from_value(replay["moves"].clone()).unwrap();
        let (mut cells, mut result): (Cells, Option<&str>) = ([0; 9], None);
        for (ply, &field) in moves.iter().enumerate() {
            assert!(result.is_none() && cells[field] == 0);
            assert!(
                CORRECT
                    .urgent(&cells, ply)
                    .is_none_or(|fields| fields.contains(&field))
            );
            let won = CORRECT.wins(&cells, field, b"XO"[ply % 2]);
            result = won
                .then_some(["win", "loss"][ply % 2])
                .or((ply == 8).then_some("draw"));
            cells[field] = b"XO"[ply % 2];
        }
        assert_eq!(replay["result"], result.unwrap());
        assert_eq!(
            row,
            format!("{} {}", moves[0], u8::from(result == Some("win")))
        );
    }
}

#[test]
fn the_games_of_a_seed_never_change() {
    let sandbox = Sandbox::new();
    for (flags, cells) in reference(include_str!("../reference/golden.tsv")) {
        let [seed, field, game, result, moves] = cells[..] else {
            panic!("{cells:?}")
        };
        let replay = sandbox
            .run(&format!(
                "replay {flags} --seed {seed} --field {field} --game {game} --format json"
            ))
            .json();
        assert_eq!(
            replay["moves"].to_string(),
            format!("[{}]", moves.replace(' ', ",")),
            "{flags}"
        );
        assert_eq!(replay["result"], result);
    }
}

#[test]
fn the_library_plays_the_games_of_the_command() {
    let tallies = ttt_stats::simulate(
        Default::default(),
        &ttt_stats::Hard,
        &ttt_stats::Easy,
        1000,
        9,
    )
    .unwrap();
    let run = Sandbox::new()
        .run("run --o easy --games 1000 --seed 9 --no-chart --format json")
        .json();
    assert_eq!(
        column(&run, "draws"),
        tallies
            .iter()
            .map(|tally| json!(tally.draws))
            .collect::<Vec<_>>()
    );
}

#[test]
fn foreign_files_are_kept_and_our_own_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("statistics.txt", "first");
    sandbox.write("statistics.json", r#"{"version": 2}"#);
    assert!(
        sandbox
            .run("run --no-chart")
            .ok()
            .err
            .contains("kept as statistics.txt.bak")
    );
    assert_eq!(sandbox.run("run --no-chart").ok().err, "");
    sandbox.write("statistics.txt", "second");
    sandbox.run("run --no-chart").ok();
    let kept = [
        "statistics.txt.bak",
        "statistics.txt.2.bak",
        "statistics.json.bak",
    ]
    .map(|name| sandbox.text(name));
    assert_eq!(kept, ["first", "second", r#"{"version": 2}"#]);
    assert_eq!(sandbox.names().len(), 5);
}

#[test]
fn a_run_without_rows_or_chart_writes_none_and_points_out_older_ones() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("run --no-rows --no-chart").ok().err, "");
    assert_eq!(sandbox.names(), ["statistics.json"]);
    sandbox.run("run").ok();
    let notes = sandbox.run("run --no-rows --no-chart").ok().err;
    assert!(notes.contains("statistics.txt is older") && notes.contains("statistics.png is older"));
    sandbox.run("run --no-rows").ok();
    assert_eq!(sandbox.run("run").ok().err, "");
    assert_eq!(
        sandbox.names(),
        ["statistics.json", "statistics.png", "statistics.txt"]
    );
}

#[test]
fn a_chart_of_another_program_is_kept_unless_its_name_is_asked_for() {
    let sandbox = Sandbox::new();
    for command in [
        "run",
        "plot statistics.txt",
        "plot statistics.txt -o statistics.png",
    ] {
        sandbox.write("statistics.png", command);
        sandbox.run(command).ok();
        sandbox.run(command).ok();
    }
    assert_eq!(
        ["statistics.png.bak", "statistics.png.2.bak"].map(|name| sandbox.text(name)),
        ["run", "plot statistics.txt"]
    );
    assert_eq!(sandbox.names().len(), 5);
}

#[test]
fn every_format_gives_the_seed() {
    let sandbox = Sandbox::new();
    let run = |format: &str| {
        sandbox
            .run(&format!(
                "run --seed 18446744073709551615 --no-chart --format {format}"
            ))
            .ok()
    };
    run("table")
        .says("seed 18446744073709551615")
        .says("corner")
        .says("exact");
    run("markdown")
        .says("seed 18446744073709551615")
        .says("| --: |");
    assert_eq!(run("json").json()["seed"], "18446744073709551615");
    let csv = run("csv").says("field,games,wins,draws,losses,rate,low,high\n0,100,");
    assert!(csv.out.lines().count() == 10 && csv.err.contains("18446744073709551615"));
}

#[test]
fn bad_arguments_name_a_remedy_and_touch_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("run").ok();
    let before = sandbox.snapshot();
    for (arguments, status, remedy) in [
        ("run --gmes 5", 2, "--games"),
        ("run --games 0", 2, "from 1 to 1e15"),
        ("run --games -5", 2, "from 1 to 1e15"),
        ("run --games 1.000", 2, "whole number"),
        ("run --games 1000000000000001", 2, "from 1 to 1e15"),
        ("run --threads 1025", 2, "from 1 to 1024"),
        ("run --size 11", 2, "from 1 to 10"),
        ("run --win 4", 2, "--win from 1 to 3"),
        ("run --size 5 --x perfect", 2, "up to 4x4"),
        (
            "run --seed 18446744073709551616",
            2,
            "from 0 to 18446744073709551615",
        ),
        ("run --shard 1/2", 2, "--seed"),
        (
            "run --seed 1 --shard 1/2 --until-decided",
            2,
            "cannot be used with",
        ),
        ("run --tolerance 1", 2, "--until-decided"),
        ("run --until-decided --tolerance nan", 2, "from 0 to 100"),
        ("run --seed 1 --shard 3/2", 2, "1 <= I <= K"),
        ("run --seed 1 --shard 1/100001", 2, "K <= 100000"),
        (
            "run --games 1e15 --out-dir statistics.txt/below",
            1,
            "Choose another path",
        ),
        ("replay --seed 1 --field 9 --game 0", 2, "from 0 to 8"),
        ("plot missing.txt", 1, "Check the spelling"),
        ("plot statistics.txt -o chart.jpg", 2, ".png, .svg or .pdf"),
        (
            "plot statistics.txt -o missing/chart.png",
            1,
            "folder exists",
        ),
        ("plot statistics.txt --metric score", 1, "statistics.json"),
        ("plot statistics.png", 2, "would replace the input"),
        ("plot statistics.json --size 4", 2, "Leave out --size"),
        ("play --resume game.txt --size 4", 2, "cannot be used with"),
    ] {
        sandbox.run(arguments).fails(status, remedy);
    }
    assert!(sandbox.snapshot() == before);
}

#[test]
fn each_command_has_help_that_ends_with_an_example_and_a_part_in_the_man_page() {
    let sandbox = Sandbox::new();
    let man = sandbox.run("man").ok().out;
    for command in [
        "run",
        "plot",
        "exact",
        "check",
        "replay",
        "merge",
        "menu",
        "play",
        "completions",
        "man",
    ] {
        let help = sandbox.run(&format!("{command} --help")).ok().out;
        assert!(
            help.lines().count() < 60
                && help
                    .lines()
                    .last()
                    .unwrap()
                    .contains(&format!("ttt-stats {command}")),
            "{help}"
        );
        assert!(man.contains(&format!(".SH {}\n", command.to_uppercase())));
    }
    sandbox.run("completions bash").ok().says("--no-rows");
}

#[test]
fn the_library_leaves_the_files_of_the_command() {
    let (library, command) = (Sandbox::new(), Sandbox::new());
    let experiment =
        ttt_stats::Experiment::new(Default::default(), &ttt_stats::Hard, &ttt_stats::Hard).seed(1);
    ttt_stats::Folder::new(library.path(""))
        .run(&experiment)
        .unwrap();
    command.run("run --seed 1").ok();
    assert!(library.snapshot() == command.snapshot());
}

#[test]
fn only_the_very_rows_of_a_run_count_as_ours() {
    let edits: [fn(&str) -> String; 4] = [
        |rows| rows.lines().rev().map(|line| format!("{line}\n")).collect(),
        |rows| rows.to_owned() + "\n",
        |rows| rows.replacen("0 0", "0 1", 1),
        |rows| rows[4..].to_owned(),
    ];
    let sandbox = Sandbox::new();
    sandbox.run("run --no-chart").ok();
    for edit in edits {
        sandbox.write("statistics.txt", edit(&sandbox.text("statistics.txt")));
        assert!(sandbox.run("run --no-chart").ok().err.contains("kept as"));
    }
}

#[test]
fn our_summary_of_more_than_ten_times_the_games_is_kept() {
    let sandbox = Sandbox::new();
    for (games, is_kept) in [(1000, false), (1001, true)] {
        let earlier = sandbox
            .run(&format!("run --games {games} --format json"))
            .out;
        let notes = sandbox.run("run").ok().err;
        assert_eq!(
            (notes.contains("9,009 games"), sandbox.names().len()),
            (is_kept, 3 + usize::from(is_kept))
        );
        assert!(!is_kept || sandbox.text("statistics.json.bak") == earlier);
    }
}
