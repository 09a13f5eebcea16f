//! Finds the best opening of many boards, by games and by proof, and writes the findings as
//! atlas.md and atlas.svg.
//!
//! Run it with `cargo run --release --example atlas docs`.

mod entry;
mod page;
mod picture;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use entry::{Entry, SIZES};
use ttt_stats::Rules;

/// The boards besides the squares of `SIZES`, as rows, columns and the length of a line.
const OTHER_BOARDS: [(usize, usize, usize); 7] = [
    (3, 4, 3),
    (4, 7, 4),
    (5, 6, 4),
    (5, 7, 4),
    (6, 7, 4),
    (6, 7, 5),
    (15, 15, 5),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(".".into()));
    let mut entries = Vec::new();
    for size in SIZES {
        for win in *SIZES.start()..=size {
            entries.push(Entry::work_out(Rules::new(size, win)?)?);
        }
    }
    for (rows, columns, win) in OTHER_BOARDS {
        entries.push(Entry::work_out(Rules::rectangle(rows, columns, win)?)?);
    }
    fs::write(folder.join("atlas.svg"), picture::svg(&entries))?;
    fs::write(folder.join("atlas.md"), page::markdown(&entries))?;
    Ok(())
}
