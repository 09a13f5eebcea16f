//! `play`: one game on the console, with hints, undo and saved games.

use crate::sandbox::{Ran, Sandbox};

/// A 4x4 game under `--at-least` that X wins by taking field 2.
const SAVED_GAME: &str = include_str!("../fixtures/game-v1.txt");

/// Plays a game between two humans, who type the `answers`.
fn two_humans(sandbox: &Sandbox, flags: &str, answers: &[&str]) -> Ran {
    let typed = answers.join("\n") + "\n";
    sandbox.feed(&format!("play --o human {flags}"), typed).ok()
}

/// The fields that were played in a saved game.
fn saved_moves(sandbox: &Sandbox, name: &str) -> Vec<usize> {
    let saved = sandbox.text(name);
    let moves = saved.lines().find_map(|line| line.strip_prefix("moves"));
    let fields = moves.unwrap().split_whitespace();
    fields.map(|field| field.parse().unwrap()).collect()
}

#[test]
fn a_move_is_a_field_or_a_row_and_column_and_the_winning_line_shows() {
    two_humans(&Sandbox::new(), "", &["0 0", "3", "0,1", "3 0", "1 1", "2"])
        .says("[X]|   |   ")
        .says("from 0 to 2")
        .says("*X*|*X*|*X*")
        .says("X wins.");
}

#[test]
fn a_run_that_is_too_long_is_explained_and_wins_under_at_least() {
    let sandbox = Sandbox::new();
    let four_in_a_row = ["0", "20", "1", "22", "3", "24", "2"];

    let exactly = two_humans(&sandbox, "--size 5", &four_in_a_row).says("A run of 4 is too long");
    assert!(!exactly.out.contains("wins."));

    two_humans(&sandbox, "--size 5 --at-least", &four_in_a_row).says("*X*|*X*|*X*|*X*");
}

#[test]
fn a_hint_wins_blocks_or_holds_the_draw() {
    let answers = ["0", "hint", "3", "1", "hint", "4", "hint", "quit"];
    two_humans(&Sandbox::new(), "", &answers)
        .says("field 4 (row 1, column 1). With perfect play it holds")
        .says("field 2 (row 0, column 2). It blocks")
        .says("wins at once");
}

#[test]
fn the_hint_for_an_empty_large_board_is_its_centre() {
    Sandbox::new()
        .feed("play --size 9 --win 5", "hint\n")
        .ok()
        .says("Try field e5.");
}

#[test]
fn a_hint_answers_an_open_three() {
    let answers = ["44", "0", "45", "9", "46", "hint"];
    let shown = two_humans(&Sandbox::new(), "--size 10 --win 5", &answers).out;
    assert!(
        shown.contains("Try field d6") || shown.contains("Try field h6"),
        "{shown}"
    );
}

#[test]
fn a_saved_game_goes_on_in_another_process() {
    let sandbox = Sandbox::new();
    let typed = "0\n12\nsave \"my game\"\n1\n14\n3\nsave game\n8\nsave game\n";
    sandbox
        .feed("play --o human --size 4 --at-least", typed)
        .ok();

    assert_eq!(sandbox.names(), ["game", "my game"]);
    assert_eq!(
        sandbox.text("game"),
        "ttt-stats game 2\nsize 4x4\nwin 3\nrule at-least\nmoves 0 12 1 14 3 8\nend\n"
    );
    sandbox
        .feed("play --resume game", "2\n")
        .ok()
        .says("X wins.");
}

#[test]
fn a_file_that_is_not_a_saved_game_is_neither_replaced_nor_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");

    let saving = two_humans(&sandbox, "", &["0", "save notes"]);
    assert!(saving.err.contains("not a saved game"));
    assert_eq!(sandbox.names(), ["notes"]);
    assert_eq!(sandbox.text("notes"), "mine");

    sandbox
        .run("play --resume notes")
        .fails(1, "not a saved game");
}

#[test]
fn a_game_that_an_editor_saved_as_utf_16_goes_on() {
    let sandbox = Sandbox::new();
    let utf_16: Vec<u8> = format!("\u{feff}{SAVED_GAME}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    sandbox.write("game", utf_16);
    sandbox
        .feed("play --resume game", "2\n")
        .ok()
        .says("X wins.");
}

#[test]
fn bots_play_each_other() {
    let sandbox = Sandbox::new();
    for seed in 0..5 {
        let command = format!("play --x perfect --o perfect --seed {seed}");
        sandbox.run(&command).ok().says("It is a draw.");
    }
    sandbox.run("play --size 1 --x easy").ok().says("X wins.");
    sandbox
        .run("play --size 10 --win 10 --x hard")
        .ok()
        .says("It is a draw.");
}

#[test]
fn undo_takes_back_a_move_and_the_reply_of_the_bot() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("play --size 5 --win 4", "undo\n12\nundo\n0\nsave game\n")
        .ok()
        .says("no move to take back");
    let moves = saved_moves(&sandbox, "game");
    assert_eq!(moves.len(), 2);
    assert_eq!(moves[0], 0);
}

#[test]
fn undo_takes_back_one_move_between_two_humans() {
    let sandbox = Sandbox::new();
    two_humans(&sandbox, "", &["0", "1", "undo", "2", "save game"]);
    assert_eq!(saved_moves(&sandbox, "game"), [0, 2]);
}

/// Plays against the hard bot, loses, and then types `afterwards`.
fn lose_and_type(sandbox: &Sandbox, afterwards: &str) -> Ran {
    let typed = format!("1\n3\n7\n{afterwards}");
    sandbox
        .feed("play --seed 1", typed)
        .ok()
        .says("O wins. You have lost to the hard bot.")
}

#[test]
fn after_a_loss_the_last_move_can_be_taken_back() {
    let sandbox = Sandbox::new();
    lose_and_type(&sandbox, "5\nundo\nsave game\n").says("The game is over.");
    assert_eq!(saved_moves(&sandbox, "game"), [1, 4, 3, 8]);
}

#[test]
fn after_a_loss_a_new_game_can_begin() {
    let sandbox = Sandbox::new();
    lose_and_type(&sandbox, "again\nsave game\n");
    assert!(saved_moves(&sandbox, "game").is_empty());
}

#[test]
fn after_a_loss_quit_or_an_empty_line_says_goodbye() {
    for answer in ["quit\n", "\n"] {
        let shown = lose_and_type(&Sandbox::new(), answer).out;
        assert!(shown.ends_with("Goodbye.\n"), "{shown}");
    }
}

#[test]
fn a_winning_move_can_be_taken_back_too() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("play --size 1", "0\nundo\nsave game\n")
        .ok()
        .says("X wins. You have beaten the hard bot.");
    assert!(saved_moves(&sandbox, "game").is_empty());
}

#[test]
fn two_bots_are_not_asked_to_play_on() {
    let shown = Sandbox::new().run("play --size 1 --x easy").ok().out;
    assert!(shown.ends_with("X wins.\n"), "{shown}");
}

#[test]
fn no_line_is_wider_than_80_columns() {
    let answers = ["help", "0", "20", "1", "22", "3", "24", "2", "hint", "23"];
    let ran = two_humans(&Sandbox::new(), "--size 5", &answers)
        .says("too long to win")
        .says("O wins.");
    for line in ran.out.lines() {
        assert!(line.len() <= 80, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_command_to_go_on_works_whatever_the_file_is_called() {
    for name in ["my game", "game$1", "a`b`", "it's \"mine\""] {
        let sandbox = Sandbox::new();
        let saved = sandbox.feed("play", format!("save ./{name}.txt\nquit\n"));
        let (_, rest) = saved.out.split_once("To go on: ").unwrap();
        let command = rest.lines().next().unwrap();
        sandbox.shell(&format!("echo quit | {command}")).ok();
    }
}
