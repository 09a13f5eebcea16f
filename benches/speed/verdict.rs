//! The rows on how long a run until decided takes, and how many games its race saves.

use std::time::Instant;

use crate::scratch::ScratchFolder;
use crate::timing::median;

/// Prints a row for each board, with the medians over several seeds.
pub fn against_equal_games(folder: &ScratchFolder) {
    for (size, win, seeds) in [(9, 4, 15), (10, 4, 15), (15, 5, 5)] {
        let mut seconds = Vec::new();
        let mut played = Vec::new();
        let mut if_equal = Vec::new();
        for seed in 1..=seeds {
            let command = format!(
                "ttt-stats run --size {size} --win {win} --until-decided --format json --seed"
            );
            let start = Instant::now();
            let summary = folder.printed_json(&command, &seed.to_string());
            seconds.push(start.elapsed().as_secs_f64());

            let fields = summary["fields"].as_array().expect("a summary has fields");
            let games = || fields.iter().filter_map(|field| field["games"].as_f64());
            played.push(games().sum::<f64>() / 1e6);
            if_equal.push(games().fold(0.0, f64::max) * fields.len() as f64 / 1e6);
        }
        let played = median(played);
        let if_equal = median(if_equal);
        println!(
            "| the verdict on {size}x{size}, W = {win} | {:.2} s, {played:.1} M games | equal games: {if_equal:.1} M | {:.1} |",
            median(seconds),
            if_equal / played
        );
    }
}
