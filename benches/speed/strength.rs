//! The rows on how well the master bot plays, on 10x10 with five in a line.

use serde_json::Value;
use ttt_stats::Player;

use crate::scratch::{PLAY_ONLY, ScratchFolder, benchmark_file};

/// Shard `n/100` plays only the nth opening. These ten are spread over the board.
const SAMPLE_SHARDS: [u32; 10] = [1, 13, 25, 37, 45, 50, 56, 68, 72, 95];

/// An opponent of the master, and the games that they play.
struct Match {
    opponent_name: &'static str,
    /// The opponent as `--x` and `--o` take it.
    opponent: String,
    flags: &'static str,
    /// The values of `--shard`, one for each run.
    shards: Vec<String>,
}

/// Prints the master's score against each opponent.
pub fn matches(folder: &ScratchFolder) {
    let against_expert = Match {
        opponent_name: "expert",
        opponent: "expert".to_owned(),
        flags: "",
        shards: vec!["1/1".to_owned()],
    };
    against_expert.print_row(folder);

    if !folder.try_run("python3 -c __import__('pyspiel')") {
        eprintln!("skipped: python3 lacks open_spiel");
        return;
    }
    let script = benchmark_file("openspiel_engine.py");
    let against_open_spiel = Match {
        opponent_name: "OpenSpiel's MCTS",
        opponent: format!("engine:python3 '{}'", script.display()),
        flags: "--at-least --move-time 30",
        shards: SAMPLE_SHARDS.map(|index| format!("{index}/100")).into(),
    };
    against_open_spiel.print_row(folder);
}

impl Match {
    fn print_row(&self, folder: &ScratchFolder) {
        let as_x = score(&self.play(folder, Player::X), Player::X);
        let as_o = score(&self.play(folder, Player::O), Player::O);
        let name = self.opponent_name;
        println!("| master against {name} | as X: {as_x} | as O: {as_o} | |");
    }

    /// Plays one game per opening with the master on one side. Returns the entries of `fields` from
    /// the summaries of all runs.
    fn play(&self, folder: &ScratchFolder, master: Player) -> Vec<Value> {
        // The value of the last flag is the opponent, which is passed apart since it holds blanks.
        let sides = match master {
            Player::X => "--x master --o",
            Player::O => "--o master --x",
        };
        let flags = self.flags;
        let mut fields = Vec::new();
        for shard in &self.shards {
            let command = format!(
                "{PLAY_ONLY} --size 10 --win 5 --games 1 {flags} --shard {shard} --format json {sides}"
            );
            let summary = folder.printed_json(&command, &self.opponent);
            if let Some(entries) = summary["fields"].as_array() {
                fields.extend_from_slice(entries);
            }
        }
        fields
    }
}

/// The share of the points that `player` took, where a draw is half a point.
fn score(fields: &[Value], player: Player) -> String {
    let total = |key: &str| -> f64 { fields.iter().filter_map(|field| field[key].as_f64()).sum() };
    // A summary gives the results of X.
    let wins = match player {
        Player::X => total("wins"),
        Player::O => total("losses"),
    };
    let points = wins + total("draws") / 2.0;
    let games = total("games");
    format!("{:.0}% of {games}", 100.0 * points / games)
}
