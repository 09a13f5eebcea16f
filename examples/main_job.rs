//! What `ttt-stats run --seed 1 --out-dir DIR` does: `cargo run --release --example main_job DIR`.

use ttt_stats::{Experiment, Folder, Hard, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Folder::new(std::env::args_os().nth(1).unwrap_or(".".into()));
    let experiment = Experiment::new(Rules::default(), &Hard, &Hard)
        .games(100)
        .seed(1);
    let results = folder.run(&experiment)?;

    for (field, estimate) in results.estimates().iter().flatten().enumerate() {
        let [rate, low, high] =
            [estimate.rate, estimate.low, estimate.high].map(|rate| 100.0 * rate);
        println!("field {field}: {rate:.1}% ({low:.1}% to {high:.1}%)");
    }
    println!(
        "best: {:?}; not ruled out: {:?}",
        results.best(),
        results.contenders()
    );
    Ok(())
}
