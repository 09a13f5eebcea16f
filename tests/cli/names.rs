//! Fields by name: `h8` is column h and row 8, with a1 at the bottom left.

use serde_json::json;

use crate::drawing::{Drawing, middle_x, middle_y};
use crate::sandbox::{Sandbox, column};

const GOMOKU: &str = "--size 15 --win 5";
const QUICKLY: &str = "--seed 1 --games 2 --no-chart";

/// The headings of the columns of 6x7, and the start of its top row.
const TOP_OF_6X7: &str = "     a   b   c   d   e   f   g\n  6 ";

#[test]
fn names_and_numbers_may_be_mixed_and_the_json_has_numbers() {
    let run = format!("run {GOMOKU} {QUICKLY} --from h8,A1,0 --fields o15,i8,224");
    let run = Sandbox::new().run_json(&run);
    assert_eq!(run["from"], json!([112, 210, 0]));
    assert_eq!(column(&run, "field"), [14, 113, 224]);
    assert_eq!(run["classes"][0]["name"], "field 14");
}

#[test]
fn a_rectangle_has_letters_for_its_columns_and_counts_its_rows_from_the_bottom() {
    let run = Sandbox::new().run_json(&format!("run --size 6x7 {QUICKLY} --from a1,g1,a6,g6"));
    assert_eq!(run["from"], json!([35, 41, 0, 6]));
}

#[test]
fn a_small_board_takes_names_and_shows_numbers() {
    let sandbox = Sandbox::new();
    let by_name = sandbox.run("exact --from b2,a3 --fields c1,a1").ok();
    let by_number = sandbox.run("exact --from 4,0 --fields 8,6");
    assert_eq!(by_name.says("X to move after 4,0").out, by_number.out);
}

#[test]
fn a_name_off_the_board_is_wrong_usage() {
    for (arguments, cause) in [
        ("run --from h1", "--from: field h1"),
        ("run --fields a7", "--fields: field a7"),
        ("replay --seed 1 --game 0 --field A0", "--field: field a0"),
    ] {
        Sandbox::new()
            .run(&format!("{arguments} --size 6x7"))
            .says_on_stderr(&format!("{cause} is not on the 6x7 board"))
            .fails(2, "Give a field from a1 to g6, or another --size.");
    }
}

#[test]
fn an_empty_item_is_wrong_usage() {
    for flag in ["--from", "--fields"] {
        for (list, item) in [("3,,12", 2), (",3", 1), ("3,,", 2), (",", 1)] {
            Sandbox::new()
                .run(&format!("run --size 5 {flag} {list}"))
                .fails(2, &format!("item {item} is empty"));
        }
    }
}

#[cfg(unix)]
#[test]
fn blanks_and_a_last_comma_lose_no_move() {
    let exact = |moves: &str| {
        Sandbox::new().shell(&format!("ttt-stats exact --from '{moves}' --format json"))
    };
    for moves in ["4, 0", "4 0", "4,0,", "b2 a3, "] {
        assert_eq!(exact(moves).json()["from"], json!([4, 0]), "{moves}");
    }
    assert_eq!(exact("").json()["from"], json!([]));
    exact("4, ,0").fails(2, "item 2 is empty");
}

#[test]
fn a_position_that_is_over_says_who_has_won() {
    for (flags, ending) in [
        ("--from 0,3,1,4,2", "field 2: X has won"),
        ("--from 0,3,1,4,8,5", "field 5: O has won"),
        ("--from 0,1,2,4,3,5,7,6,8", "field 8: it is a draw"),
        // The last move of a full board wins, or an earlier one has.
        ("--from 0,1,2,3,4,5,7,6,8", "field 8: X has won"),
        ("--from 0,3,1,4,8,5,2,6,7", "field 5: O has won"),
        ("--size 15 --from h8,a1,i8,a2,j8", "field j8: X has won"),
    ] {
        Sandbox::new().run(&format!("run {flags}")).fails(2, ending);
    }
}

#[test]
fn errors_on_a_large_board_have_names() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("run {GOMOKU} {QUICKLY} {flags}"));
    run("--from 112,h8").fails(2, "field h8 is given twice");
    run("--from h8 --fields 112").fails(2, "start field h8 is taken");
    run("--from h8 --fields a1,b1,c1").ok();
    run("--resume --from a1").fails(2, "after h8, not the position after a1");
    run("--resume --fields o1").fails(2, "a1 to c1, not the start fields o1");
}

#[test]
fn the_caption_and_the_table_have_names_and_the_files_numbers() {
    let sandbox = Sandbox::new();
    let run = format!("run {GOMOKU} {QUICKLY} --from 112,113 --fields 0,210");
    sandbox
        .run(&format!("{run} --moves log"))
        .ok()
        .says("X to move after h8,i8")
        .says("\nfields a15 and a1 ");
    assert!(sandbox.text("statistics.txt").contains("\n210 "));
    assert!(sandbox.text("log").contains(" 112 113 210 "));
    let summary = sandbox.text("statistics.json");
    assert!(summary.contains("\"fields 0 and 210\""));
    sandbox.run(&format!("{run} --format csv")).says("\n210,");
}

#[test]
fn plot_reads_names_on_the_board_of_its_file() {
    let sandbox = Sandbox::new();
    let run = format!("run --size 6x7 {QUICKLY} --from 35 --moves log");
    sandbox.run(&run).ok();
    let plot = |input: &str| sandbox.run(&format!("plot {input} --no-chart"));
    for input in ["statistics.json", "statistics.txt", "--moves log"] {
        plot(&format!("{input} --from a1")).says("O to move after a1");
    }
    plot("statistics.json --from a2").fails(2, "--from contradicts");

    std::fs::remove_file(sandbox.path("statistics.json")).unwrap();
    plot("statistics.txt --size 6x7 --from a1").says("O to move after a1");
    plot("statistics.txt --size 6x7 --from h1").fails(2, "h1 is not on the 6x7 board");
}

#[test]
fn the_csv_of_a_comparison_has_numbers_in_its_labels() {
    let sandbox = Sandbox::new();
    for (folder, moves) in [("one", "a1,b1,c1"), ("other", "c1,b1,a1")] {
        let run = format!("run --size 5 {QUICKLY} --from {moves} --out-dir {folder}");
        sandbox.run(&run).ok();
    }
    sandbox
        .run("plot one/statistics.json other/statistics.json --no-chart --format csv")
        .says("O to move after 22,21,20");
}

#[test]
fn replay_has_names_and_quotes_the_row_with_its_number() {
    Sandbox::new()
        .run("replay --size 6x7 --win 4 --seed 1 --field a1 --game 0")
        .ok()
        .says("field a1, game 0")
        .says("1. X takes field a1")
        .says(TOP_OF_6X7)
        .says("\n  1 [X]|")
        .says("The game's row is \"35 ");
}

#[test]
fn solve_has_names_on_its_boards_and_in_the_step_that_it_suggests() {
    // O has b6 and c6 with both ends open, so X loses on g1.
    let solve = "solve --size 6x7 --from a1,b6,g3,c6 --fields g1";
    let sandbox = Sandbox::new();
    sandbox
        .run(solve)
        .says("X loses on field g1.")
        .says(TOP_OF_6X7);
    let reply = column(&sandbox.run_json(solve), "reply")[0].clone();
    let name = if reply == 0 { "a6" } else { "d6" };
    sandbox.run(solve).says(&format!("|{name}\n"));

    // With four in a line, the reply makes an open three and the game goes on.
    sandbox
        .run("solve --size 6x7 --win 4 --from a1,c4,g1,d4 --fields g6")
        .says("to follow as in --from a1,c4,g1,d4,g6,");
}

#[test]
fn play_leads_with_names_and_still_takes_numbers_and_rows() {
    let sandbox = Sandbox::new();
    let typed = "hint\nH8\n112\np1\nh 8\n0 14\n210\nsave game\n";
    let played = sandbox
        .feed(&format!("play {GOMOKU} --o human"), typed)
        .ok()
        .says("To move, type a field from a1 to o15")
        .says("Try field h8. ")
        .says("Field h8 is taken.")
        .says("Please type a field from a1 to o15, or a number from 0 to 224.")
        .says("Please type a field from a1 to o15, without a blank")
        .says("\n   1 [X]|");
    assert!(played.out.lines().all(|line| line.len() <= 80));
    assert!(sandbox.text("game").contains("moves 112 14 210\n"));
}

#[test]
fn a_bot_names_its_move_on_the_same_board_as_other_commands_draw() {
    Sandbox::new()
        .run("play --size 6x7 --from a1,g6,b1,g4 --x hard")
        .says(TOP_OF_6X7)
        .says("X (hard bot) takes field c1.");
}

#[test]
fn check_tells_where_the_numbers_of_a_log_are_on_its_board() {
    let sandbox = Sandbox::new();
    // X has a1 and b1, and takes a6 where c1 would win.
    sandbox.write("log", "35 6 36 20 0 13\n");
    sandbox
        .run("check --moves log --size 6x7 --win 3")
        .exits_with(3)
        .says("after 35 6 36 20: X played field 0, but field 37 would have won.")
        .says(TOP_OF_6X7)
        .says("   35 to 41\n")
        .says("On this board, 0 is a6 and 37 is c1.");
}

#[test]
fn the_table_of_check_has_each_name_beside_the_number_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run --size 5 {QUICKLY}")).ok();
    sandbox
        .run("check statistics.txt")
        .says("field  number")
        .says("\n   a1      20 ");
}

/// The chart that the command draws.
fn drawing_of(sandbox: &Sandbox, command: &str) -> Drawing {
    sandbox.run(&format!("{command} -o chart.svg")).ok();
    Drawing::of(&sandbox.text("chart.svg"))
}

/// The middle of each text that is just `content`.
fn places_of(drawing: &Drawing, content: &str) -> Vec<(f32, f32)> {
    let texts = drawing.texts.iter().filter(|text| text.content == content);
    texts
        .map(|text| (middle_x(&text.bounds), middle_y(&text.bounds)))
        .collect()
}

#[test]
fn cells_and_bars_have_names() {
    let sandbox = Sandbox::new();
    for command in ["run --size 4x5 --seed 1", "solve --size 4x5"] {
        let map = drawing_of(&sandbox, command);
        let (left, bottom) = places_of(&map, "a1")[0];
        let (right, top) = places_of(&map, "e4")[0];
        assert!(left < right && top < bottom, "{command}");
    }
    let bars = drawing_of(&sandbox, "plot statistics.json --kind bars");
    assert!(places_of(&bars, "a4")[0].0 < places_of(&bars, "a1")[0].0);
}

#[test]
fn each_map_whose_cells_are_too_small_for_names_has_a_ruler() {
    let sandbox = Sandbox::new();
    let single = drawing_of(&sandbox, &format!("run {GOMOKU} --seed 1 --games 2"));
    assert!(places_of(&single, "a")[0].0 < places_of(&single, "o")[0].0);
    assert!(places_of(&single, "15")[0].1 < places_of(&single, "1")[0].1);

    let both = "plot statistics.json statistics.json --kind heat-map";
    assert_eq!(places_of(&drawing_of(&sandbox, both), "o").len(), 2);
}
