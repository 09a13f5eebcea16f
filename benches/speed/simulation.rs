//! The rows on how fast games are played. Every rate is in millions of games a second, and that of
//! a command includes its start-up.

use std::fmt;
use std::time::Instant;

use rand::Rng;
use rand_pcg::Pcg64;
use ttt_stats::{Bot, Experiment, FieldSet, Position, Rules};

use crate::scratch::{PLAY_ONLY, ScratchFolder};
use crate::timing::{Medians, alternate};

const BUILD_TUNED_C: &str = "cc -O3 -march=native -o tuned @tuned.c";
const BUILD_LARGE_C: &str = "cc -O3 -march=native -o large @large.c";
const BUILD_PLAIN_C: &str = "cc -O2 -o plain @plain.c";

/// Some games on one board.
#[derive(Clone, Copy)]
struct Workload {
    rows: usize,
    columns: usize,
    win: usize,
    games_per_field: u64,
}

impl Workload {
    fn new(size: usize, win: usize, games_per_field: u64) -> Self {
        Self::rectangle(size, size, win, games_per_field)
    }

    fn rectangle(rows: usize, columns: usize, win: usize, games_per_field: u64) -> Self {
        Self {
            rows,
            columns,
            win,
            games_per_field,
        }
    }

    fn with_games(self, games_per_field: u64) -> Self {
        Self {
            games_per_field,
            ..self
        }
    }

    /// The rate of playing all these games in so many `seconds`.
    fn rate(self, seconds: f64) -> f64 {
        let games = (self.rows * self.columns) as u64 * self.games_per_field;
        games as f64 / seconds / 1e6
    }

    /// Our command that plays these games, with further `flags`.
    fn command(self, flags: &str) -> String {
        format!(
            "{PLAY_ONLY} --size {}x{} --win {} --games {} {flags}",
            self.rows, self.columns, self.win, self.games_per_field
        )
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}x{}, W = {}",
            self.rows, self.columns, self.win
        )
    }
}

/// The flags that put a bot on both sides.
fn both_sides(bot: &str) -> String {
    format!("--x {bot} --o {bot}")
}

/// Measures our program on one thread.
fn our_rate(folder: &ScratchFolder, work: Workload, flags: &str) -> f64 {
    let command = work.command(&format!("--threads 1 {flags}"));
    work.rate(folder.time(&command))
}

/// Measures one of the C programs, which play hard against hard.
fn baseline_rate(folder: &ScratchFolder, program: &str, work: Workload) -> f64 {
    // Only large.c plays rectangles.
    let board = match program {
        "large" => format!("{} {}", work.rows, work.columns),
        _ => work.rows.to_string(),
    };
    let command = format!("./{program} {board} {} {}", work.win, work.games_per_field);
    work.rate(folder.time(&command))
}

/// Prints the rows on the easy and hard bots, which the kernel plays.
pub fn kernel(folder: &ScratchFolder) {
    let builds = [BUILD_TUNED_C, BUILD_LARGE_C, BUILD_PLAIN_C];
    let is_built = builds.iter().all(|build| folder.try_run(build));
    assert!(is_built, "the baselines need a C compiler named cc");

    // Each of these takes tuned.c about half a second.
    for work in [
        Workload::new(3, 3, 2_000_000),
        Workload::new(4, 3, 250_000),
        Workload::new(4, 4, 200_000),
        Workload::new(5, 4, 60_000),
        Workload::new(7, 4, 30_000),
        Workload::new(8, 5, 15_000),
        Workload::new(10, 4, 12_000),
        Workload::new(10, 5, 8_000),
    ] {
        let our_work = work.with_games(8 * work.games_per_field);
        let rates = alternate(
            || our_rate(folder, our_work, ""),
            || baseline_rate(folder, "tuned", work),
        );
        print_rates(&work.to_string(), "tuned.c", rates);
    }

    for work in [
        Workload::rectangle(6, 7, 4, 25_000),
        Workload::rectangle(13, 9, 5, 4_096),
        Workload::new(15, 5, 2_048),
    ] {
        let our_work = work.with_games(8 * work.games_per_field);
        let rates = alternate(
            || our_rate(folder, our_work, ""),
            || baseline_rate(folder, "large", work),
        );
        print_rates(&work.to_string(), "large.c", rates);
    }

    let classic = Workload::new(3, 3, 16_000_000);
    let hard_bots = || our_rate(folder, classic, "");
    let plain_c = || baseline_rate(folder, "plain", classic.with_games(30_000));
    let rates = alternate(hard_bots, plain_c);
    print_rates(&classic.to_string(), "plain.c", rates);

    for flags in ["--x easy", "--o easy", "--x easy --o easy"] {
        let rates = alternate(|| our_rate(folder, classic, flags), hard_bots);
        print_rates(&format!("3x3, `{flags}`"), "our hard bots", rates);
    }
}

/// Prints the rows on bots that the kernel does not play, and on the limit that the random bits
/// set.
pub fn other_bots(folder: &ScratchFolder) {
    let is_built = folder.try_run(BUILD_TUNED_C);
    assert!(is_built, "the baseline needs a C compiler named cc");

    // The second number is how many random words a block draws if its games fill the board.
    for (work, words_per_block) in [
        (Workload::new(3, 3, 300_000), 40),
        (Workload::new(10, 5, 1_024), 861),
    ] {
        let baseline_work = work.with_games(8 * work.games_per_field);
        let tuned_c = || baseline_rate(folder, "tuned", baseline_work);

        let rates = alternate(|| own_bot_rate(work), tuned_c);
        print_rates(&format!("{work}, a user's own hard bot"), "tuned.c", rates);

        let expert_work = work.with_games(work.games_per_field / 2);
        let expert = || our_rate(folder, expert_work, &both_sides("expert"));
        let rates = alternate(expert, tuned_c);
        print_rates(&format!("{work}, expert"), "tuned.c", rates);

        let rates = alternate(|| random_bits_rate(words_per_block), tuned_c);
        print_rates(&format!("{work}, the random bits alone"), "tuned.c", rates);
    }

    let work = Workload::new(4, 4, 100_000);
    let rates = alternate(
        || our_rate(folder, work, &both_sides("perfect")),
        || baseline_rate(folder, "tuned", work.with_games(50_000)),
    );
    print_rates(&format!("{work}, perfect"), "tuned.c", rates);
}

/// The hard bot as a user would write it, so that the library does not recognise it.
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

/// Measures the library on one thread, with a user's own bot on both sides.
fn own_bot_rate(work: Workload) -> f64 {
    let rules = Rules::rectangle(work.rows, work.columns, work.win).expect("a board");
    let start = Instant::now();
    Experiment::new(rules, &OwnHard, &OwnHard)
        .games(work.games_per_field)
        .threads(1)
        .run()
        .expect("a run");
    work.rate(start.elapsed().as_secs_f64())
}

/// Measures for how many games random bits can be generated if nothing is played. Two generators
/// run side by side, as they do in the kernel.
fn random_bits_rate(words_per_block: u32) -> f64 {
    const WORDS: u32 = 100_000_000;
    const GAMES_PER_BLOCK: f64 = 64.0;
    let mut first = Pcg64::new(1, 1);
    let mut second = Pcg64::new(2, 2);
    let start = Instant::now();
    let mut checksum = 0;
    for _ in 0..WORDS / 2 {
        checksum ^= first.next_u64();
        checksum ^= second.next_u64();
    }
    std::hint::black_box(checksum);
    let seconds = start.elapsed().as_secs_f64();
    let games = f64::from(WORDS) / f64::from(words_per_block) * GAMES_PER_BLOCK;
    games / seconds / 1e6
}

/// Prints the rows that compare two threads with two processes, which share nothing.
pub fn threads(folder: &ScratchFolder) {
    for (bot, half) in [
        ("easy", Workload::new(3, 3, 20_000_000)),
        ("hard", Workload::new(3, 3, 20_000_000)),
        ("expert", Workload::new(10, 5, 512)),
        ("perfect", Workload::new(4, 4, 100_000)),
        ("master", Workload::new(7, 4, 2)),
    ] {
        let whole = half.with_games(2 * half.games_per_field);
        let bots = both_sides(bot);
        let two_threads = whole.command(&format!("{bots} --threads 2"));
        let first_process = half.command(&format!("{bots} --threads 1 --out-dir a"));
        let second_process = half.command(&format!("{bots} --threads 1 --out-dir b"));
        let rates = alternate(
            || whole.rate(folder.time(&two_threads)),
            || whole.rate(folder.time_together(&[&first_process, &second_process])),
        );
        let work = format!("{whole}, {bot}, two threads");
        print_rates(&work, "two processes", rates);
    }
}

fn print_rates(work: &str, other_name: &str, rates: Medians) {
    let ours = games_per_second(rates.ours);
    let other = games_per_second(rates.other);
    let ratio = three_digits(rates.ours / rates.other);
    println!("| {work} | {ours} | {other_name}: {other} | {ratio} |");
}

fn games_per_second(millions: f64) -> String {
    if millions < 0.001 {
        format!("{} games/s", three_digits(1e6 * millions))
    } else {
        format!("{} M games/s", three_digits(millions))
    }
}

/// The value with as many decimals as it takes to show three significant digits.
fn three_digits(value: f64) -> String {
    let magnitude = value.log10().floor();
    let decimals = (2.0 - magnitude).max(0.0) as usize;
    format!("{value:.decimals$}")
}
