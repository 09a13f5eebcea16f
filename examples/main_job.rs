//! Does what `ttt-stats run --seed 1 --out-dir DIR` does, through the library.
//!
//! Run it with `cargo run --release --example main_job DIR`.

use std::error::Error;

use ttt_stats::{Experiment, Folder, Hard, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or(".".into());
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard)
        .games(100)
        .seed(1);
    // The folder plays the games, and writes the rows, the summary and the chart.
    let results = Folder::new(path).run(&experiment)?;

    for (field, estimate) in results.estimates().iter().enumerate() {
        // A field without games has no estimate.
        let Some(estimate) = estimate else {
            continue;
        };
        let rate = 100.0 * estimate.rate;
        let low = 100.0 * estimate.low;
        let high = 100.0 * estimate.high;
        println!("field {field}: {rate:.1}% ({low:.1}% to {high:.1}%)");
    }
    let best = results.best();
    let contenders = results.contenders();
    println!("best: {best:?}; not ruled out: {contenders:?}");
    Ok(())
}
