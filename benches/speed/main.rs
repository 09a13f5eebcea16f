//! `cargo bench` prints the table of docs/speed.md. `cargo bench -- games` runs one part, and
//! `cargo bench -- strength` the master bot's matches, which take minutes.

mod timing;

use std::time::Instant;

use timing::{Lab, alternate};
use ttt_stats::{Bot, Experiment, FieldSet, Position, Rules};

const PLAY: &str = "ttt-stats run --seed 1 --no-rows --no-chart";

type Part = fn(&Lab);

fn main() {
    let asked_for: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts: [(&str, Part); 7] = [
        ("games", games),
        ("bots", bots),
        ("threads", threads),
        ("rows", rows),
        ("python", python),
        ("exact", exact),
        ("strength", strength),
    ];
    println!("| work | ours | compared with | ratio |\n| --- | --: | --- | --: |");
    for (name, part) in parts {
        if (asked_for.is_empty() && name != "strength") || asked_for.iter().any(|word| word == name)
        {
            part(&Lab::new());
        }
    }
}

/// Millions of games a second, start-up included.
fn rate(lab: &Lab, command: &str, size: u64, games: u64) -> f64 {
    (size * size * games) as f64 / lab.seconds(&[&format!("{command} {games}")]) / 1e6
}

fn print_rates(work: &str, other_name: &str, (ours, other): (f64, f64)) {
    let (ratio, [ours, other]) = (ours / other, [ours, other].map(games_a_second));
    println!(
        "| {work} | {ours} | {other_name}: {other} | {} |",
        three_digits(ratio)
    );
}

fn games_a_second(millions: f64) -> String {
    let (value, unit) = if millions < 0.001 {
        (1e6 * millions, "")
    } else {
        (millions, " M")
    };
    format!("{}{unit} games/s", three_digits(value))
}

fn three_digits(value: f64) -> String {
    format!(
        "{value:.*}",
        (2.0 - value.log10().floor()).max(0.0) as usize
    )
}

fn games(lab: &Lab) {
    let built = lab.works("cc -O3 -march=native -o tuned @tuned.c")
        && lab.works("cc -O2 -o plain @plain.c");
    assert!(built, "the baselines need a C compiler named cc");
    let ours = |size: u64, flags: &str, games: u64| {
        rate(
            lab,
            &format!("{PLAY} --threads 1 --size {size} {flags} --games"),
            size,
            games,
        )
    };
    // Each gets about half a second of work.
    for (size, win, games) in [
        (3, 3, 2_000_000),
        (4, 3, 250_000),
        (4, 4, 200_000),
        (5, 4, 60_000),
        (7, 4, 30_000),
        (8, 5, 15_000),
        (10, 4, 12_000),
        (10, 5, 8_000),
    ] {
        let baseline = || rate(lab, &format!("./tuned {size} {win}"), size, games);
        let rates = alternate(|| ours(size, &format!("--win {win}"), 8 * games), baseline);
        print_rates(&format!("{size}x{size}, W = {win}"), "tuned.c", rates);
    }
    let classic = |flags: &str| ours(3, flags, 16_000_000);
    print_rates(
        "3x3, W = 3",
        "plain.c",
        alternate(|| classic(""), || rate(lab, "./plain 3 3", 3, 30_000)),
    );
    for flags in ["--x easy", "--o easy", "--x easy --o easy"] {
        print_rates(
            &format!("3x3, `{flags}`"),
            "our hard bots",
            alternate(|| classic(flags), || classic("")),
        );
    }
}

/// The hard bot as a user would write it, so that the library does not know it.
struct OwnHard;

impl Bot for OwnHard {
    fn candidates(&self, position: &Position) -> FieldSet {
        let mover = position.to_move();
        position
            .winning_fields(mover)
            .or(position.winning_fields(mover.opponent()))
            .or(position.free())
    }
}

/// The bots without a kernel, and the ceiling that the random bits set.
fn bots(lab: &Lab) {
    assert!(
        lab.works("cc -O3 -march=native -o tuned @tuned.c"),
        "the baseline needs a C compiler named cc"
    );
    let ours = |size: u64, win: u64, bot: &str, games: u64| {
        rate(
            lab,
            &format!("{PLAY} --threads 1 --size {size} --win {win} --x {bot} --o {bot} --games"),
            size,
            games,
        )
    };
    // With the outputs that a block draws if its games fill the board.
    for (size, win, games, outputs) in [(3, 3, 300_000, 40), (10, 5, 1_024, 861)] {
        let baseline = || rate(lab, &format!("./tuned {size} {win}"), size, 8 * games);
        let own = || {
            let (rules, start) = (
                Rules::new(size as usize, win as usize).expect("a board"),
                Instant::now(),
            );
            Experiment::new(rules, &OwnHard, &OwnHard)
                .games(games)
                .threads(1)
                .run()
                .expect("a run");
            (size * size * games) as f64 / start.elapsed().as_secs_f64() / 1e6
        };
        let bits = || {
            let (mut generators, start) = (
                [1, 2].map(|seed| rand_pcg::Pcg64::new(seed, seed)),
                Instant::now(),
            );
            let draw = |sum: u64, _| {
                sum ^ rand::Rng::next_u64(&mut generators[0])
                    ^ rand::Rng::next_u64(&mut generators[1])
            };
            std::hint::black_box((0..50_000_000).fold(0, draw));
            100.0 * 64.0 / f64::from(outputs) / start.elapsed().as_secs_f64()
        };
        let board = format!("{size}x{size}, W = {win}");
        print_rates(
            &format!("{board}, a user's own hard bot"),
            "tuned.c",
            alternate(own, baseline),
        );
        print_rates(
            &format!("{board}, expert"),
            "tuned.c",
            alternate(|| ours(size, win, "expert", games / 2), baseline),
        );
        print_rates(
            &format!("{board}, the random bits alone"),
            "tuned.c",
            alternate(bits, baseline),
        );
    }
    let baseline = || rate(lab, "./tuned 4 4", 4, 50_000);
    print_rates(
        "4x4, W = 4, perfect",
        "tuned.c",
        alternate(|| ours(4, 4, "perfect", 100_000), baseline),
    );
}

/// The master's score on 10x10 with five in a line, as each side.
fn strength(lab: &Lab) {
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/benches/speed/openspiel_engine.py"
    );
    let open_spiel = format!("engine:python3 '{script}'");
    // A shard of 100 is one opening; these ten are spread over the board.
    for (name, opponent, flags, shards) in [
        ("expert", "expert", "", vec!["1/1".to_owned()]),
        (
            "OpenSpiel's MCTS",
            &*open_spiel,
            "--at-least --move-time 30",
            [1, 13, 25, 37, 45, 50, 56, 68, 72, 95]
                .map(|index| format!("{index}/100"))
                .into(),
        ),
    ] {
        if opponent == open_spiel && !lab.works("python3 -c __import__('pyspiel')") {
            return eprintln!("skipped: python3 lacks open_spiel");
        }
        let score = |[own, other]: [&str; 2], [wins, draws]: [&str; 2]| {
            let play = |shard: &String| {
                lab.json(&format!("{PLAY} --size 10 --win 5 --games 1 {flags} --shard {shard} --format json {own} master {other}"), opponent)
            };
            let fields: Vec<serde_json::Value> = shards
                .iter()
                .flat_map(|shard| {
                    play(shard)["fields"]
                        .as_array()
                        .cloned()
                        .unwrap_or_default()
                })
                .collect();
            let sum = |key: &str| {
                fields
                    .iter()
                    .filter_map(|field| field[key].as_f64())
                    .sum::<f64>()
            };
            format!(
                "{:.0}% of {}",
                100.0 * (sum(wins) + sum(draws) / 2.0) / sum("games"),
                sum("games")
            )
        };
        println!(
            "| master against {name} | as X: {} | as O: {} | |",
            score(["--x", "--o"], ["wins", "draws"]),
            score(["--o", "--x"], ["losses", "draws"])
        );
    }
}

fn threads(lab: &Lab) {
    for (bot, size, win, games) in [
        ("easy", 3, 3, 20_000_000),
        ("hard", 3, 3, 20_000_000),
        ("expert", 10, 5, 512),
        ("perfect", 4, 4, 100_000),
        ("master", 7, 4, 2),
    ] {
        let play = format!("{PLAY} --size {size} --win {win} --x {bot} --o {bot}");
        let [one, other] = ["a", "b"]
            .map(|folder| format!("{play} --threads 1 --games {games} --out-dir {folder}"));
        let two_threads = || rate(lab, &format!("{play} --threads 2 --games"), size, 2 * games);
        let two_processes =
            || (2 * size * size * games) as f64 / lab.seconds(&[&one, &other]) / 1e6;
        let work = format!("{size}x{size}, W = {win}, {bot}, two threads");
        print_rates(
            &work,
            "two processes",
            alternate(two_threads, two_processes),
        );
    }
}

fn memory(lab: &Lab, command: &str) -> String {
    lab.peak_mebibytes(command)
        .map_or_else(String::new, |peak| format!(", {peak:.0} MiB"))
}

fn rows(lab: &Lab) {
    for (work, command) in [
        (
            "write and read back",
            "ttt-stats run --seed 1 --no-chart --games N --out-dir N",
        ),
        ("read", "ttt-stats plot --no-chart N/statistics.txt"),
    ] {
        let [large, small] = ["1e7", "1e6"].map(|games| command.replace('N', games));
        let (long, short) = alternate(|| lab.seconds(&[&large]), || lab.seconds(&[&small]));
        let peak = memory(lab, &large);
        println!(
            "| {work} 90 M rows | {long:.3} s{peak} | 9 M rows: {short:.3} s | {:.1} |",
            long / short
        );
    }
}

fn python(lab: &Lab) {
    if !lab.works("python3 -c __import__('polars'),__import__('matplotlib')") {
        return eprintln!("skipped: python3 lacks polars or matplotlib");
    }
    let print = |work: &str, name: &str, (ours, other): (f64, f64)| {
        println!(
            "| {work} | {:.1} ms | {name}: {:.0} ms | {:.1} |",
            1e3 * ours,
            1e3 * other,
            other / ours
        );
    };
    lab.seconds(&["ttt-stats run --games 1e6 --out-dir large"]);
    let ours = || lab.seconds(&["ttt-stats plot --no-chart large/statistics.txt"]);
    let polars = || lab.reported("python3 @polars_count.py large/statistics.txt");
    print(
        "`plot --no-chart`, 9 M rows",
        "polars",
        alternate(ours, polars),
    );
    let matplotlib = || lab.seconds(&["python3 @matplotlib_plot.py statistics.txt"]);
    print(
        "`run`, chart included",
        "numpy and matplotlib",
        alternate(|| lab.seconds(&["ttt-stats run"]), matplotlib),
    );
}

fn exact(lab: &Lab) {
    let [hard, easy] =
        ["hard", "easy"].map(|bot| format!("ttt-stats exact --size 4 --win 4 --x {bot} --o {bot}"));
    let (with_hard, with_easy) = alternate(|| lab.seconds(&[&hard]), || lab.seconds(&[&easy]));
    let peaks = (memory(lab, &hard), memory(lab, &easy));
    println!(
        "| `exact`, 4x4, W = 4 | {with_hard:.2} s{} | easy bots: {with_easy:.2} s{} | |",
        peaks.0, peaks.1
    );
}
