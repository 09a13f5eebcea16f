//! Defines a bot of your own, and compares its simulated win rates with its exact odds.
//!
//! Run it with `cargo run --release --example own_bot`.

use std::error::Error;

use ttt_stats::{Bot, FieldSet, Hard, Position, Rules, exact_odds, simulate};

const GAMES_PER_FIELD: u64 = 100_000;
const SEED: u64 = 42;

/// Plays as the hard bot does, but keeps to even fields (the centre and the corners) if it can.
struct EvenFields;

impl Bot for EvenFields {
    // A bot names the fields that it likes equally, and the library picks one of them at random.
    fn candidates(&self, position: &Position) -> FieldSet {
        let sensible = Hard.candidates(position);
        let even: FieldSet = sensible
            .iter()
            .filter(|field| field.index() % 2 == 0)
            .collect();
        if even.is_empty() { sensible } else { even }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::default();
    let tallies = simulate(rules, &EvenFields, &Hard, GAMES_PER_FIELD, SEED)?;
    let odds = exact_odds(rules, &EvenFields, &Hard)?;

    println!("field  simulated  exact");
    for (field, tally) in tallies.iter().enumerate() {
        let win_rate = tally.wins as f64 / tally.games() as f64;
        let simulated = 100.0 * win_rate;
        let exact = 100.0 * odds[field].win;
        println!("{field:>5}  {simulated:>8.1}%  {exact:>4.1}%");
    }
    Ok(())
}
