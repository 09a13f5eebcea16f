//! A bot of your own, simulated and solved: `cargo run --release --example own_bot`.

use ttt_stats::{Bot, FieldSet, Hard, Position, Rules, exact_odds, simulate};

/// Plays as the hard bot does, but keeps to even fields (the centre and the corners) if it can.
struct EvenFields;

impl Bot for EvenFields {
    fn candidates(&self, position: &Position) -> FieldSet {
        let sensible = Hard.candidates(position);
        let even: FieldSet = sensible
            .iter()
            .filter(|field| field.index() % 2 == 0)
            .collect();
        even.or(sensible)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, games, seed) = (Rules::default(), 100_000, 42);
    let tallies = simulate(rules, &EvenFields, &Hard, games, seed)?;
    let odds = exact_odds(rules, &EvenFields, &Hard)?;

    println!("field  simulated  exact");
    for (field, (tally, odds)) in tallies.iter().zip(odds).enumerate() {
        let rate = tally.wins as f64 / tally.games() as f64;
        println!(
            "{field:>5}  {:>8.1}%  {:>4.1}%",
            100.0 * rate,
            100.0 * odds.win
        );
    }
    Ok(())
}
