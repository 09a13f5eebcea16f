//! Rectangles, positions and chosen start fields, through every command.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_holds_all_of, column};

/// O is to move, and only some of the free fields are played.
const QUESTION: &str = "--size 3x5 --from 7,0,14 --fields 1,6,8,13 --seed 7";

/// The summary of 100 games per field of that question.
const SUMMARY_V2: &str = include_str!("../fixtures/summary-v2.json");

fn numbers(words: &str) -> Vec<u64> {
    words.split(' ').map(|word| word.parse().unwrap()).collect()
}

#[test]
fn the_json_states_the_question() {
    let summary = Sandbox::new().run_json(&format!("run {QUESTION}"));
    let expected = json!({
        "version": 2, "size": null, "rows": 3, "columns": 5, "from": [7, 0, 14], "player": "O"
    });
    assert_holds_all_of(&summary, &expected.to_string());
    assert_eq!(column(&summary, "field"), [1, 6, 8, 13]);
}

#[test]
fn every_question_is_written_as_version_2() {
    let sandbox = Sandbox::new();
    for command in [
        "run --no-chart",
        "run --no-chart --from 4",
        "exact",
        "exact --size 2x3",
    ] {
        assert_eq!(sandbox.run_json(command)["version"], 2, "{command}");
    }
}

#[test]
fn a_summary_of_version_2_opens_whole() {
    let plot = Sandbox::new().feed("plot - --no-chart --format json", SUMMARY_V2);
    assert_holds_all_of(&plot.json(), SUMMARY_V2);
}

#[test]
fn a_summary_with_an_impossible_question_is_refused() {
    for (pointer, value, cause) in [
        ("/version", json!(1), "each field of the 3x5 board"),
        ("/size", json!(3), "do not name one board"),
        ("/rows", json!(16), "no 16x5 game"),
        ("/from", json!([7, 7, 14]), "given twice"),
        ("/from", json!([2, 5, 3, 9, 4]), "already over"),
        ("/from", json!([7, 0, 1]), "start field 1 is taken"),
        ("/player", json!("X"), "not the one to move"),
        ("/fields/0/field", json!(15), "not on the 3x5 board"),
    ] {
        let mut summary: Value = serde_json::from_str(SUMMARY_V2).unwrap();
        *summary.pointer_mut(pointer).unwrap() = value;
        let plot = Sandbox::new().feed("plot -", summary.to_string());
        plot.fails(1, cause);
    }
}

#[test]
fn a_run_of_version_2_goes_on_from_its_progress_and_from_its_summary() {
    let unbroken = Sandbox::new();
    let flags = "--games 1000 --no-rows --no-chart";
    unbroken.run(&format!("run {QUESTION} {flags}")).ok();
    for (name, content) in [
        ("statistics.json", SUMMARY_V2),
        (
            "statistics.progress",
            include_str!("../fixtures/progress-v2.txt"),
        ),
    ] {
        let resumed = Sandbox::new();
        resumed.write(name, content);
        resumed.run(&format!("run --resume {flags}")).ok();
        resumed.assert_files_are(&unbroken.snapshot());
    }
}

#[test]
fn a_finished_run_is_taken_further_with_its_rows() {
    let question = "--size 12x11 --win 4 --from 60 --fields 5,61,120 --seed 3";
    let unbroken = Sandbox::new();
    unbroken.run(&format!("run {question} --games 300")).ok();
    let extended = Sandbox::new();
    extended.run(&format!("run {question}")).ok();
    extended.run("run --resume --games 200").ok();
    extended
        .run(&format!("run --resume --games 300 {question}"))
        .ok();
    extended.assert_files_are(&unbroken.snapshot());
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let sandbox = Sandbox::new();
    for index in 1..=3 {
        sandbox
            .run(&format!("run {QUESTION} --shard {index}/3"))
            .ok();
    }
    assert_holds_all_of(&sandbox.run_json("merge ."), SUMMARY_V2);

    sandbox
        .run("run --size 3x5 --from 7,0,14 --seed 7 --shard 2/3")
        .ok();
    sandbox.run("merge .").fails(1, "the same --fields");
}

#[test]
fn rows_and_replay_are_the_players_and_the_moves_file_is_of_whole_games() {
    let sandbox = Sandbox::new();
    let settings = "--size 11x13 --win 4 --from 71,58,72 --seed 5";
    let run = format!("run {settings} --fields 0,70,142 --games 4 --moves games.txt");
    sandbox.run(&run).ok().says("O wins").says("O loses");

    let rows = sandbox.text("statistics.txt");
    let games = sandbox.text("games.txt");
    assert_eq!(rows.lines().count(), 12);
    for (index, (row, game)) in rows.lines().zip(games.lines()).enumerate() {
        let (result_of_x, moves) = game.split_once(' ').unwrap();
        let moves = numbers(moves);
        let field = [0, 70, 142][index / 4];
        assert_eq!(moves[..4], [71, 58, 72, field]);
        let has_won = moves.len().is_multiple_of(2);
        assert_eq!(result_of_x, if has_won { "loss" } else { "win" });
        assert_eq!(numbers(row), [field, u64::from(has_won)]);

        let replay = format!("replay {settings} --field {field} --game {}", index % 4);
        let replay = sandbox.run_json(&replay);
        assert_eq!(replay["moves"], json!(moves));
        assert_eq!(replay["result"], if has_won { "win" } else { "loss" });
    }
}

#[test]
fn plot_reads_the_rows_and_the_log_of_a_position() {
    let sandbox = Sandbox::new();
    let question = "--size 12 --from 66";
    let run = sandbox.run_json(&format!("run {question} --games 9 --moves games.txt"));
    std::fs::remove_file(sandbox.path("statistics.json")).unwrap();
    for input in ["statistics.txt", "--moves games.txt --win 3"] {
        let plot = format!("plot {input} {question} --no-chart --format json");
        let plot = sandbox.run(&plot).has_empty_stderr().json();
        assert_eq!(plot["player"], "O");
        assert_eq!(column(&plot, "field"), column(&run, "field"));
        assert_eq!(column(&plot, "wins"), column(&run, "wins"));
    }
    let other = sandbox.run("plot --moves games.txt --size 12 --from 65");
    other.fails(1, "does not begin with the moves");
}

#[test]
fn rows_of_15x15_are_read_and_checked_without_a_size() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_json("run --size 15 --win 5 --games 200 --seed 1 --no-chart");
    std::fs::remove_file(sandbox.path("statistics.json")).unwrap();
    let plot = sandbox.run_json("plot statistics.txt --no-chart");
    assert_eq!(plot["size"], 15);
    assert_eq!(column(&plot, "wins"), column(&run, "wins"));
    sandbox.run("check statistics.txt --win 5").ok();
}

#[test]
fn check_takes_rectangles_but_no_positions() {
    let sandbox = Sandbox::new();
    for size in ["2x4", "3x4", "4x6"] {
        sandbox
            .run(&format!("run --size {size} --seed 1 --moves games.txt"))
            .ok();
        sandbox
            .run(&format!("check statistics.txt --size {size}"))
            .ok();
        sandbox
            .run(&format!("check --moves games.txt --size {size}"))
            .ok();
        let other_bots = format!("check statistics.txt --size {size} --o easy");
        sandbox.run(&other_bots).exits_with(3);
    }
    sandbox
        .feed("check -", SUMMARY_V2)
        .fails(1, "an empty board");
}

#[test]
fn only_files_of_one_position_are_compared() {
    let sandbox = Sandbox::new();
    sandbox.run("run --from 4 --seed 1 --out-dir all").ok();
    sandbox
        .run("run --from 4 --seed 2 --fields distinct --out-dir some")
        .ok();
    sandbox.run("run --from 0 --out-dir corner").ok();
    for files in ["all some", "some all"] {
        let files = files.replace(' ', "/statistics.json ") + "/statistics.json";
        sandbox
            .run(&format!("plot {files}"))
            .ok()
            .says("no more than chance");
    }
    let different = sandbox.run("plot all/statistics.json corner/statistics.json");
    different.fails(1, "is of 3x3 after 0");

    sandbox
        .run("run --from 4 --fields 2,6 --out-dir others")
        .ok();
    sandbox.run("run --from 4 --fields 1 --out-dir edge").ok();
    let apart = sandbox.run("plot edge/statistics.json others/statistics.json");
    apart.fails(1, "no start field in common");
}

#[test]
fn a_column_of_x_is_not_taken_for_the_results_of_o() {
    let rows = "field,x_won,o_won\n0,1,0\n0,1,0\n1,0,1\n1,1,0\n";
    let plot = "plot - --from 4 --no-chart --format json";
    Sandbox::new().feed(plot, rows).fails(1, "--columns");
    let chosen = Sandbox::new().feed(&format!("{plot} --columns field,o_won"), rows);
    assert_eq!(column(&chosen.json(), "wins")[..2], [0, 1]);
}

#[test]
fn games_from_a_position_are_repeats_only_where_there_was_a_choice() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run --from 4 --games 1 --seed 5 --moves once.txt")
        .ok();
    sandbox.write("repeated.txt", sandbox.text("once.txt").repeat(200));
    let repeated = sandbox.run_json("plot --moves repeated.txt --from 4 --no-chart");
    assert_eq!(repeated["repeats"], true);

    // Both sides have a threat, so every game ends at once.
    let forced = "--size 5 --from 0,24,1,23";
    sandbox
        .run(&format!("run {forced} --seed 1 --moves forced.txt"))
        .ok();
    let plot = format!("plot --moves forced.txt {forced} --win 3 --no-chart");
    sandbox.run(&plot).ok().does_not_say_on_stderr("warning");
    std::fs::remove_file(sandbox.path("statistics.json")).unwrap();
    sandbox.run(&plot).ok().has_empty_stderr();
}

#[test]
fn a_race_from_a_position_names_the_player_and_its_best_reply() {
    // A corner wins 5.7% of the games and an edge 2.6%.
    let race = "run --from 4 --until-decided --seed 1 -o chart.svg";
    let sandbox = Sandbox::new();
    for flags in ["", "--fields distinct"] {
        sandbox
            .run(&format!("{race} {flags}"))
            .says("O to move after 4")
            .says("The corners win most")
            .does_not_say("left out");
    }
    let chart = sandbox.text("chart.svg");
    assert!(chart.contains("Win rate of O") && chart.contains(">X<"));
    sandbox
        .run(&format!("{race} --fields 1,3"))
        .says("The fields that were left out may be better.");
}

#[test]
fn exact_odds_of_a_position_are_plotted_as_they_were_shown() {
    let sandbox = Sandbox::new();
    let exact = "exact --size 4x3 --from 4,0,1 --fields 2,7,11";
    sandbox.write(
        "odds.json",
        sandbox.run(&format!("{exact} --format json")).out,
    );
    let plot = sandbox.run("plot odds.json --no-chart").ok();
    assert_eq!(plot.out, sandbox.run(exact).out);
    // X threatens to win on field 7, which field 2 does not block.
    assert_eq!(column(&sandbox.run_json(exact), "p_loss")[0], 1.0);
}

#[test]
fn a_large_board_shows_only_its_leading_rows() {
    for flags in ["", "--from 0,1"] {
        let run = Sandbox::new().run(&format!("run --size 15 --games 10 --no-chart {flags}"));
        assert!(run.ok().says("all fields").out.lines().count() < 25);
    }
}

#[test]
fn every_shape_gets_every_kind_of_chart() {
    let sandbox = Sandbox::new();
    for size in ["1x2", "1x15", "15x1", "2x15", "15x2", "15"] {
        for position in ["", "--from 1"] {
            sandbox
                .run(&format!(
                    "run --size {size} {position} --games 5 --no-chart"
                ))
                .ok();
            for kind in ["bars", "heat-map", "outcomes"] {
                for page in ["", "--bare", "--chart-size 600x400", "statistics.json"] {
                    let plot = format!("plot statistics.json {page} --kind {kind} -o chart.svg");
                    sandbox.run(&plot).ok();
                    assert!(!sandbox.text("chart.svg").contains("NaN"), "{size} {plot}");
                }
            }
        }
    }
}

#[test]
fn play_begins_after_the_given_moves_and_never_takes_them_back() {
    let play = "play --size 2x4 --from 0,4,1,5 --o human";
    Sandbox::new()
        .feed(play, "undo\n0 2\nagain\n2 0\n2\nquit\n")
        .says("There is no move to take back.")
        .says("a row from 0 to 1 and a column from 0 to 3")
        .says("X wins.")
        .does_not_say("O, your field");
}

#[cfg(unix)]
#[test]
fn an_engine_plays_on_a_rectangle_and_from_a_position() {
    let sandbox = crate::engines::with_example_engine();
    let question = "--size 3x4 --from 5,0,7 --fields 6";
    let engine = r"'engine:./my\ bot'";
    let run = sandbox.shell(&format!(
        "ttt-stats run {question} --x {engine} --games 2000 --engine-log log --format json"
    ));
    assert!(sandbox.text("log").contains("> RECTSTART 4,3"));

    // The example plays as the hard bot does, and the standard error is at most 0.011.
    let exact = sandbox.run_json(&format!("exact {question}"));
    let rate = column(&run.json(), "rate")[0].as_f64().unwrap();
    let chance = column(&exact, "p_win")[0].as_f64().unwrap();
    assert!((rate - chance).abs() < 0.06, "{rate}, not {chance}");
}
