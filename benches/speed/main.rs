//! `cargo bench` prints the table of docs/speed.md. `cargo bench -- games` runs one part.

mod timing;

use timing::{Lab, alternate};

const PLAY: &str = "ttt-stats run --seed 1 --no-rows --no-chart";

type Part = fn(&Lab);

fn main() {
    let asked_for: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, Part); 5] =
        [("games", games), ("threads", threads), ("rows", rows), ("python", python), ("exact", exact)];
    println!("| work | ours | compared with | ratio |\n| --- | --: | --- | --: |");
    for (name, part) in parts {
        if asked_for.is_empty() || asked_for.iter().any(|word| word == name) {
            part(&Lab::new());
        }
    }
}

/// Millions of games a second, start-up included.
fn rate(lab: &Lab, command: &str, size: u64, games: u64) -> f64 {
    (size * size * games) as f64 / lab.seconds(&[&format!("{command} {games}")]) / 1e6
}

fn print_rates(work: &str, other_name: &str, (ours, other): (f64, f64)) {
    println!("| {work} | {ours:.1} M games/s | {other_name}: {other:.2} M games/s | {:.2} |", ours / other);
}

fn games(lab: &Lab) {
    let built = lab.works("cc -O3 -march=native -o tuned @tuned.c") && lab.works("cc -O2 -o plain @plain.c");
    assert!(built, "the baselines need a C compiler named cc");
    let ours = |size: u64, flags: &str, games: u64| {
        rate(lab, &format!("{PLAY} --threads 1 --size {size} {flags} --games"), size, games)
    };
    // Each gets about half a second of work.
    for (size, win, games) in [
        (3, 3, 2_000_000),
        (4, 3, 250_000),
        (4, 4, 200_000),
        (5, 4, 60_000),
        (7, 4, 30_000),
        (8, 5, 15_000),
        (10, 5, 8_000),
    ] {
        let baseline = || rate(lab, &format!("./tuned {size} {win}"), size, games);
        let rates = alternate(|| ours(size, &format!("--win {win}"), 8 * games), baseline);
        print_rates(&format!("{size}x{size}, W = {win}"), "tuned.c", rates);
    }
    let classic = |flags: &str| ours(3, flags, 16_000_000);
    print_rates("3x3, W = 3", "plain.c", alternate(|| classic(""), || rate(lab, "./plain 3 3", 3, 30_000)));
    for flags in ["--x easy", "--o easy", "--x easy --o easy"] {
        print_rates(
            &format!("3x3, `{flags}`"),
            "our hard bots",
            alternate(|| classic(flags), || classic("")),
        );
    }
}

fn threads(lab: &Lab) {
    let games: u64 = 40_000_000;
    let [one, other] =
        ["a", "b"].map(|folder| format!("{PLAY} --threads 1 --games {games} --out-dir {folder}"));
    let two_threads = || rate(lab, &format!("{PLAY} --threads 2 --games"), 3, 2 * games);
    let two_processes = || (2 * 9 * games) as f64 / lab.seconds(&[&one, &other]) / 1e6;
    print_rates("3x3, two threads", "two processes", alternate(two_threads, two_processes));
}

fn memory(lab: &Lab, command: &str) -> String {
    lab.peak_mebibytes(command).map_or_else(String::new, |peak| format!(", {peak:.0} MiB"))
}

fn rows(lab: &Lab) {
    for (work, command) in [
        ("write and read back", "ttt-stats run --seed 1 --no-chart --games N --out-dir N"),
        ("read", "ttt-stats plot --no-chart N/statistics.txt"),
    ] {
        let [large, small] = ["1e7", "1e6"].map(|games| command.replace('N', games));
        let (long, short) = alternate(|| lab.seconds(&[&large]), || lab.seconds(&[&small]));
        let peak = memory(lab, &large);
        println!("| {work} 90 M rows | {long:.3} s{peak} | 9 M rows: {short:.3} s | {:.1} |", long / short);
    }
}

fn python(lab: &Lab) {
    if !lab.works("python3 -c __import__('polars'),__import__('matplotlib')") {
        return eprintln!("skipped: python3 lacks polars or matplotlib");
    }
    let print = |work: &str, name: &str, (ours, other): (f64, f64)| {
        println!("| {work} | {:.1} ms | {name}: {:.0} ms | {:.1} |", 1e3 * ours, 1e3 * other, other / ours);
    };
    lab.seconds(&["ttt-stats run --games 1e6 --out-dir large"]);
    let ours = || lab.seconds(&["ttt-stats plot --no-chart large/statistics.txt"]);
    let polars = || lab.reported("python3 @polars_count.py large/statistics.txt");
    print("`plot --no-chart`, 9 M rows", "polars", alternate(ours, polars));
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
