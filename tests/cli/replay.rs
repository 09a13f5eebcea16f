//! `replay`: each row of a run is a real game, and the games of a seed are fixed for good.

use serde_json::json;

use crate::inputs::row;
use crate::sandbox::{Sandbox, reference};
use crate::student_program::{Board, CORRECT, Mark};

/// Asserts that the moves are a whole game that two hard bots can play, and returns X's result.
fn judge_game_of_hard_bots(moves: &[usize]) -> &'static str {
    let mut board: Board = [None; 9];
    let mut mover = Mark::X;
    let mut winner = None;
    for &field in moves {
        assert_eq!(winner, None, "{moves:?} goes on after a win");
        assert_eq!(board[field], None, "{moves:?} repeats a field");
        if let Some(urgent) = CORRECT.urgent_fields(&board, mover) {
            assert!(urgent.contains(&field), "{moves:?} misses {urgent:?}");
        }
        if CORRECT.wins(&board, field, mover) {
            winner = Some(mover);
        }
        board[field] = Some(mover);
        mover = mover.opponent();
    }
    match winner {
        Some(Mark::X) => "win",
        Some(Mark::O) => "loss",
        None => {
            assert_eq!(moves.len(), 9, "{moves:?} is not finished");
            "draw"
        }
    }
}

#[test]
fn every_row_replays_as_a_legal_game_of_hard_bots() {
    const DEFAULT_GAMES_PER_FIELD: usize = 100;
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 11 --no-chart").ok();
    let rows = sandbox.text("statistics.txt");
    for (number, written_row) in rows.split_inclusive('\n').enumerate() {
        let field = number / DEFAULT_GAMES_PER_FIELD;
        let game = number % DEFAULT_GAMES_PER_FIELD;
        let replay = sandbox.run_json(&format!("replay --seed 11 --field {field} --game {game}"));
        let moves: Vec<usize> = serde_json::from_value(replay["moves"].clone()).unwrap();

        let result = judge_game_of_hard_bots(&moves);
        assert_eq!(replay["result"], result);
        assert_eq!(written_row, row(moves[0], result == "win"));
    }
}

#[test]
fn the_games_of_a_seed_never_change() {
    let sandbox = Sandbox::new();
    for (flags, cells) in reference(include_str!("../reference/golden.tsv")) {
        let [seed, field, game, result, moves] = cells[..] else {
            panic!("{cells:?}")
        };
        let moves: Vec<usize> = moves.split(' ').map(|cell| cell.parse().unwrap()).collect();

        let arguments = format!("replay {flags} --seed {seed} --field {field} --game {game}");
        let replay = sandbox.run_json(&arguments);
        assert_eq!(replay["moves"], json!(moves), "{arguments}");
        assert_eq!(replay["result"], result, "{arguments}");
    }
}
