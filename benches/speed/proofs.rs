//! The rows on how fast values are proven.

use crate::scratch::ScratchFolder;
use crate::timing::alternate;

const BUILD_PROVE_CPP: &str = "c++ -O2 -march=native -std=c++17 -o prove @prove.cpp";

/// Prints a row for each board that both `solve` and prove.cpp settle, on one core.
pub fn against_baseline(folder: &ScratchFolder) {
    let is_built = folder.try_run(BUILD_PROVE_CPP);
    assert!(is_built, "the baseline needs a C++ compiler named c++");
    for (rows, columns, win) in [(7, 7, 4), (6, 7, 5), (4, 7, 4)] {
        let ours = format!("ttt-stats solve --size {rows}x{columns} --win {win} --threads 1");
        let baseline = format!("./prove {rows} {columns} {win} 0 60");
        let seconds = alternate(|| folder.time(&ours), || folder.time(&baseline));
        let ratio = seconds.other / seconds.ours;
        println!(
            "| `solve`, {rows}x{columns}, W = {win} | {:.3} s | prove.cpp: {:.2} s | {ratio:.1} |",
            seconds.ours, seconds.other
        );
    }
}
