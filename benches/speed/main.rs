//! The benchmark, which prints the table of docs/speed.md.
//!
//! `cargo bench` runs the usual parts, and `cargo bench -- games` only the part of that name.
//! `cargo bench -- strength` plays the master bot's matches, which take minutes.

mod commands;
mod proofs;
mod scratch;
mod simulation;
mod strength;
mod timing;
mod verdict;

use scratch::ScratchFolder;

/// A group of rows that can be asked for by its name.
struct Part {
    name: &'static str,
    print_rows: fn(&ScratchFolder),
}

const PARTS: [Part; 11] = [
    Part {
        name: "games",
        print_rows: simulation::kernel,
    },
    Part {
        name: "bots",
        print_rows: simulation::other_bots,
    },
    Part {
        name: "threads",
        print_rows: simulation::threads,
    },
    Part {
        name: "verdict",
        print_rows: verdict::against_equal_games,
    },
    Part {
        name: "rows",
        print_rows: commands::rows,
    },
    Part {
        name: "moves",
        print_rows: commands::moves,
    },
    Part {
        name: "python",
        print_rows: commands::against_python,
    },
    Part {
        name: "exact",
        print_rows: commands::exact,
    },
    Part {
        name: "solve",
        print_rows: proofs::against_baseline,
    },
    Part {
        name: "puzzles",
        print_rows: proofs::puzzles,
    },
    Part {
        name: "strength",
        print_rows: strength::matches,
    },
];

fn main() {
    // Cargo adds options of its own, such as `--bench`.
    let asked_for: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    println!("| work | ours | compared with | ratio |");
    println!("| --- | --: | --- | --: |");
    for part in PARTS {
        let is_wanted = if asked_for.is_empty() {
            part.name != "strength"
        } else {
            asked_for.iter().any(|name| name == part.name)
        };
        if is_wanted {
            (part.print_rows)(&ScratchFolder::new());
        }
    }
}
