//! `run --moves`: the file with a line for each game, which has its result and then its moves.

use crate::engines::with_example_engine;
use crate::sandbox::Sandbox;

/// The row of statistics.txt for a line of the moves file, such as `win 4 0 8 ...`.
fn row_of(line: &str) -> String {
    let opening = line.split(' ').nth(1).unwrap();
    let won = line.starts_with("win ");
    format!("{opening} {}", u8::from(won))
}

#[track_caller]
fn assert_moves_match_the_rows(sandbox: &Sandbox) {
    let expected: Vec<String> = sandbox.text("moves").lines().map(row_of).collect();
    let rows = sandbox.text("statistics.txt");
    assert_eq!(rows.lines().collect::<Vec<&str>>(), expected);
}

/// The example engine, whose input is cut off after 12 turns unless the file `mended` exists.
const ENGINE_THAT_BREAKS: &str = r#"
    if [ -e mended ]; then exec './my bot'; fi
    while read -r line; do
        case $line in TURN*) [ $((turns += 1)) = 12 ] && break;; esac
        echo "$line"
    done | './my bot'
"#;

#[test]
fn the_games_before_a_fault_are_kept_with_their_moves() {
    let sandbox = with_example_engine();
    sandbox.write("bot", ENGINE_THAT_BREAKS);
    let run = "ttt-stats run --x 'engine:sh bot' --threads 1 --no-chart";
    sandbox
        .shell(&format!("{run} --games 20 --moves moves"))
        .fails(1, "run --resume, with the flags for the engine");

    sandbox.write("mended", "");
    sandbox
        .shell(&format!("{run} --resume"))
        .ok()
        .says_on_stderr("going on after");
    assert_moves_match_the_rows(&sandbox);
    for name in sandbox.names() {
        assert!(!name.contains("progress"), "{name}");
        assert!(!name.contains("bak"), "{name}");
    }
}

/// A game as `replay` shows it, written as a line of the moves file.
fn replayed_line(sandbox: &Sandbox, flags: &str, field: usize, game: usize) -> String {
    let replay = sandbox.run_json(&format!("replay {flags} --field {field} --game {game}"));
    let mut line = replay["result"].as_str().unwrap().to_owned();
    for taken in replay["moves"].as_array().unwrap() {
        line += &format!(" {taken}");
    }
    line
}

#[test]
fn the_moves_of_a_run_are_those_that_replay_shows() {
    for (flags, games) in [
        ("--seed 3", 100),
        ("--seed 3 --size 5 --win 4 --x master --o expert", 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!(
                "run {flags} --games {games} --moves moves --no-chart"
            ))
            .ok();
        assert_moves_match_the_rows(&sandbox);

        let field = 7;
        let last_game = games - 1;
        let moves = sandbox.text("moves");
        let line = moves.lines().nth(field * games + last_game).unwrap();
        assert_eq!(line, replayed_line(&sandbox, flags, field, last_game));
    }
}

#[test]
fn the_moves_cannot_go_to_another_file_of_the_run() {
    Sandbox::new()
        .run("run --moves ./statistics.txt")
        .fails(1, "another file of the run");
}

#[test]
fn the_moves_cannot_take_the_place_of_a_backup_a_lock_or_a_linked_file_of_the_run() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s statistics.json link").ok();
    for name in ["statistics.json.bak", "statistics.progress.lock", "link"] {
        let refused = sandbox.run(&format!("run --moves {name}"));
        refused.fails(1, "another file of the run");
    }
}
