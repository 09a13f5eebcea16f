//! Which opening field wins most?
#![allow(dead_code, unused_imports)]
mod bot;
mod rules;
mod sim;
mod solve;
mod stats;
mod stream;
mod text;
pub use bot::{Bot, BotError, Easy, Hard};
pub use rules::{Field, FieldSet, Player, Position, Rules, RulesError};
pub use sim::simulate;
pub use solve::{ExactError, Odds, exact_odds};
pub use stats::Tally;
#[doc(hidden)]
pub fn probe() {
    for (n, w, g) in [
        (3, 3, 50_000_000u64),
        (4, 3, 3_000_000),
        (4, 4, 3_000_000),
        (5, 4, 1_000_000),
        (7, 4, 200_000),
        (8, 5, 100_000),
        (10, 5, 50_000),
    ] {
        for p in bot::Pairing::all()
            .filter(|p| !p.has(bot::BotKind::Perfect) && (n == 3 || *p == bot::Pairing::HARD))
        {
            let e = sim::Engine::new(Rules::new(n, w).unwrap(), p).unwrap();
            let t = std::time::Instant::now();
            let r =
                sim::run(&e, sim::Plan::whole(stream::Seed(1), g), &sim::Workers::new(1).unwrap(), |_| {
                    Ok::<(), ()>(())
                })
                .ok()
                .unwrap();
            println!(
                "{n} {w} {p} {:.1} M/s {:?}",
                (g as f64) * (n * n) as f64 / t.elapsed().as_secs_f64() / 1e6,
                r[0].wins as f64 / g as f64
            );
        }
    }
    let t = std::time::Instant::now();
    let r = Rules::new(4, 4).unwrap();
    let b = solve::BuiltIn::new(r, bot::Pairing::HARD).unwrap();
    println!("{:?} {:?}", solve::Solver::for_built_in(r, &b).unwrap().odds().unwrap()[0], t.elapsed());
    let p = solve::Perfect::new(r).unwrap();
    let e = Position::empty(r);
    for f in e.free().iter() {
        p.value_of(&e, f);
    }
    println!("{:?}", t.elapsed());
}
