use crate::sandbox::Sandbox;

const PEOPLE: &str = "play --o human";

#[test]
fn a_move_is_a_field_or_a_row_and_column_and_the_winning_line_shows() {
    let ran = Sandbox::new()
        .feed(PEOPLE, "0 0\n3\n0,1\n3 0\n1 1\n2\n")
        .ok();
    ran.says("[X]|   |   ")
        .says("from 0 to 2")
        .says("*X*|*X*|*X*")
        .says("X wins.");
}

#[test]
fn a_run_that_is_too_long_is_explained_and_wins_under_at_least() {
    let (sandbox, moves) = (Sandbox::new(), "0\n20\n1\n22\n3\n24\n2\n");
    assert!(
        !sandbox
            .feed(&format!("{PEOPLE} --size 5"), moves)
            .ok()
            .says("A run of 4 is too long")
            .out
            .contains("wins.")
    );
    sandbox
        .feed(&format!("{PEOPLE} --size 5 --at-least"), moves)
        .says("*X*|*X*|*X*|*X*");
}

#[test]
fn a_hint_wins_blocks_or_holds_the_draw() {
    let ran = Sandbox::new()
        .feed(PEOPLE, "0\nhint\n3\n1\nhint\n4\nhint\nquit\n")
        .ok();
    ran.says("field 4 (row 1, column 1). With perfect play it holds")
        .says("field 2 (row 0, column 2). It blocks")
        .says("wins at once");
    Sandbox::new()
        .feed("play --size 9 --win 5", "hint\n")
        .ok()
        .says("Try field 40");
}

#[test]
fn a_saved_game_goes_on_in_another_process_and_replaces_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    let typed = "0\n12\nsave \"my game\"\n1\n14\n3\n8\nsave notes\nsave game\nsave game\n";
    assert!(
        sandbox
            .feed(&format!("{PEOPLE} --size 4 --at-least"), typed)
            .ok()
            .err
            .contains("not a saved game")
    );
    assert_eq!(sandbox.names(), ["game", "my game", "notes"]);
    assert_eq!(
        [sandbox.text("game"), sandbox.text("notes")],
        [include_str!("../fixtures/game-v1.txt"), "mine"]
    );
    sandbox
        .feed("play --resume game", "2\n")
        .ok()
        .says("X wins.");
    sandbox
        .run("play --resume notes")
        .fails(1, "not a saved game");
}

#[test]
fn bots_play_each_other() {
    for seed in 0..5 {
        Sandbox::new()
            .run(&format!("play --x perfect --o perfect --seed {seed}"))
            .ok()
            .says("It is a draw.");
    }
    Sandbox::new()
        .run("play --size 1 --x easy")
        .ok()
        .says("X wins.");
    Sandbox::new()
        .run("play --size 10 --win 10 --x hard")
        .ok()
        .says("It is a draw.");
}

#[test]
fn a_game_that_an_editor_saved_as_utf_16_goes_on() {
    let (sandbox, saved) = (
        Sandbox::new(),
        concat!("\u{feff}", include_str!("../fixtures/game-v1.txt")),
    );
    sandbox.write(
        "game",
        saved
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<u8>>(),
    );
    sandbox
        .feed("play --resume game", "2\n")
        .ok()
        .says("X wins.");
}

#[test]
fn undo_takes_back_a_move_and_the_reply() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("play --size 5 --win 4", "undo\n12\nundo\n0\nsave game\n")
        .ok()
        .says("no move to take back");
    assert!(
        sandbox.text("game").contains("moves 0 ")
            && sandbox
                .text("game")
                .lines()
                .nth(4)
                .unwrap()
                .split(' ')
                .count()
                == 3
    );
    sandbox.feed(PEOPLE, "0\n1\nundo\n2\nsave game\n").ok();
    assert!(sandbox.text("game").contains("moves 0 2\n"));
}

#[test]
fn a_hint_answers_an_open_three() {
    let hint = Sandbox::new()
        .feed(
            &format!("{PEOPLE} --size 10 --win 5"),
            "44\n0\n45\n9\n46\nhint\n",
        )
        .out;
    assert!(
        hint.contains("Try field 43") || hint.contains("Try field 47"),
        "{hint}"
    );
}
