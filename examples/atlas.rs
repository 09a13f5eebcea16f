//! Finds the best opening of every board, and writes the findings as atlas.md and atlas.svg.
//!
//! Run it with `cargo run --release --example atlas docs`.

use std::error::Error;
use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ttt_stats::{Bot, Class, Experiment, Expert, Hard, Rules, Stop};

/// The sizes of the boards. The lines that win go from the smallest size up to that of the board.
const SIZES: RangeInclusive<usize> = 3..=10;
const SEED: u64 = 1;

/// Openings whose win rates differ by less than this many percentage points count as level.
const TOLERANCE: f64 = 0.01;

/// The most games per field between hard bots.
const MAX_GAMES: u64 = 1_000_000_000;

/// Limits the time for a board between experts, who are slower. That time grows with the games per
/// field times the square of the number of fields, and this is the most that the product may be.
const MAX_EXPERT_EFFORT: u64 = 120_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(".".into()));
    let mut entries = Vec::new();
    for size in SIZES {
        for win in *SIZES.start()..=size {
            let rules = Rules::new(size, win)?;
            eprintln!("{rules}");
            let fields = (size * size) as u64;
            let max_expert_games = MAX_EXPERT_EFFORT / (fields * fields);
            entries.push(Entry {
                hard: Finding::play(rules, &Hard, MAX_GAMES)?,
                expert: Finding::play(rules, &Expert, max_expert_games)?,
            });
        }
    }
    fs::write(folder.join("atlas.svg"), picture(&entries))?;
    fs::write(folder.join("atlas.md"), page(&entries))?;
    Ok(())
}

/// What the atlas says about one board.
struct Entry {
    hard: Finding,
    expert: Finding,
}

/// What the games of one bot against itself showed about one board.
struct Finding {
    rules: Rules,
    /// The classes of mirror fields, from the highest win rate down.
    classes: Vec<Class>,
    /// Whether the first class is known to be ahead of all others.
    is_decided: bool,
    games_per_field: u64,
}

impl Finding {
    /// Plays until the best opening is known, the best ones are level, or `max_games` are used up.
    fn play(rules: Rules, bot: &dyn Bot, max_games: u64) -> Result<Self, Box<dyn Error>> {
        let results = Experiment::new(rules, bot, bot)
            .seed(SEED)
            .games(max_games)
            .until_decided(TOLERANCE)
            .run()?;
        let classes = results.classes().ok_or("built-in bots have classes")?;
        let mut classes = classes.to_vec();
        classes.sort_by(|one, other| win_percent(other).total_cmp(&win_percent(one)));
        Ok(Self {
            rules,
            classes,
            is_decided: results.stop() == Some(Stop::Decided),
            games_per_field: results.tallies()[0].games(),
        })
    }

    /// How often X wins from the best opening, in percent.
    fn best_percent(&self) -> f64 {
        win_percent(&self.classes[0])
    }

    /// How far the best class is ahead of the next, in percentage points.
    fn lead(&self) -> f64 {
        self.best_percent() - win_percent(&self.classes[1])
    }

    /// Whether X wins so rarely that no opening is worth naming.
    fn is_hopeless(&self) -> bool {
        !self.is_decided && self.best_percent() < TOLERANCE
    }
}

fn win_percent(class: &Class) -> f64 {
    match class.estimate {
        Some(estimate) => 100.0 * estimate.rate,
        None => 0.0,
    }
}

/// The text of atlas.md.
fn page(entries: &[Entry]) -> String {
    let rows: String = entries
        .iter()
        .filter(|entry| !entry.hard.is_hopeless())
        .map(table_row)
        .collect();
    format!(
        "# Atlas

The opening that wins most on every board, hard against hard, where exactly W in a line win.
`cargo run --release --example atlas docs` writes this page. Each board is one
[run until decided](method.md#until-decided) with seed {SEED} and a tolerance of {TOLERANCE} points, so each
claim by itself is wrong with a chance of at most 5%.

![Every board with its best fields marked](atlas.svg)

The lead is over the next class of mirror fields, in percentage points. It is only roughly known,
since a run ends as soon as there is one. \"Level\" means that no opening is better than the first one
named by more than the tolerance. Level boards on which X wins under {TOLERANCE}% of games are left out.

The last column is for expert against expert, which is slower. There \"open\" means that its games did
not decide the board, and \"several\" that more than one opening won every game.

| board | W | best opening, from a corner | X wins | lead | games per field | between experts |
| --- | --: | --- | --: | --: | --: | --- |
{rows}"
    )
}

fn table_row(entry: &Entry) -> String {
    let hard = &entry.hard;
    let size = hard.rules.size();
    let win = hard.rules.win();
    let best = best_openings(hard);
    let percent = hard.best_percent();
    let lead = if hard.is_decided {
        format!("{:.2}", hard.lead())
    } else {
        "level".to_owned()
    };
    let games = hard.games_per_field;
    let experts = expert_verdict(&entry.expert);
    format!("| {size}x{size} | {win} | {best} | {percent:.2}% | {lead} | {games} | {experts} |\n")
}

/// Names the openings that may be the best.
fn best_openings(finding: &Finding) -> String {
    let contenders: Vec<&str> = finding
        .classes
        .iter()
        .filter(|class| class.contender)
        .map(|class| class.name.as_str())
        .collect();
    match contenders[..] {
        [] => unreachable!("the best class is always a contender"),
        [only] => only.to_owned(),
        [first, second] => format!("{first} or {second}"),
        [first, ref others @ ..] => format!("{first}, or one of {} others", others.len()),
    }
}

fn expert_verdict(finding: &Finding) -> String {
    let percent = finding.best_percent();
    if finding.is_decided {
        format!("{}, {percent:.2}%", finding.classes[0].name)
    } else if percent == 100.0 {
        "several, 100%".to_owned()
    } else {
        "open".to_owned()
    }
}

// The picture is a grid of tiles, with a row for each size and a column for each length of line. A
// tile is a board with two lines of text below it.
const MARGIN: f64 = 70.0;
const TILE_WIDTH: f64 = 104.0;
const TILE_HEIGHT: f64 = 126.0;
const BOARD_SIDE: f64 = 80.0;

const BEST_COLOUR: &str = "#b34700";
const LEVEL_COLOUR: &str = "#f0a868";
const OTHER_COLOUR: &str = "#e4e7eb";

const TITLE_FONT: u32 = 22;
const NORMAL_FONT: u32 = 14;
const SMALL_FONT: u32 = 11;

/// The left edge of the tiles on which `win` marks in a line win.
fn tile_left(win: usize) -> f64 {
    MARGIN + TILE_WIDTH * (win - SIZES.start()) as f64
}

/// The top edge of the tiles of a size.
fn tile_top(size: usize) -> f64 {
    MARGIN + TILE_HEIGHT * (size - SIZES.start()) as f64
}

/// The text of atlas.svg.
fn picture(entries: &[Entry]) -> String {
    let width = tile_left(SIZES.end() + 1);
    let height = tile_top(SIZES.end() + 1);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" fill="#1f2933">"##
    );
    svg += &format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    for size in SIZES {
        svg += &row_label(size);
        svg += &column_label(size);
    }
    svg += &heading();
    for entry in entries {
        svg += &board(&entry.hard);
        svg += &caption(&entry.hard);
    }
    svg + "</svg>\n"
}

/// Names a size, to the left of its row of tiles.
fn row_label(size: usize) -> String {
    let y = tile_top(size) + BOARD_SIDE / 2.0 + 5.0;
    text(&format!("{size}x{size}"), 34.0, y, NORMAL_FONT)
}

/// Names a length of line above the first tile of its column, which is the board of that size.
fn column_label(win: usize) -> String {
    let x = tile_left(win) + BOARD_SIDE / 2.0;
    let y = tile_top(win) - 10.0;
    text(&format!("{win} in a line"), x, y, NORMAL_FONT)
}

/// The title and the key, which stand in the empty upper right of the grid.
fn heading() -> String {
    let x = 640.0;
    let title = "The best opening, hard against hard";
    let colours = "Dark: ahead of all others. Light: level with each other.";
    let numbers = "Below it: how often X wins there, and the lead in points.";
    let mut svg = text(title, x, 90.0, TITLE_FONT);
    svg += &text(colours, x, 120.0, NORMAL_FONT);
    svg += &text(numbers, x, 142.0, NORMAL_FONT);
    svg
}

/// Draws a board with its best fields marked.
fn board(finding: &Finding) -> String {
    let size = finding.rules.size();
    let left = tile_left(finding.rules.win());
    let top = tile_top(size);
    let step = BOARD_SIDE / size as f64;
    // The gap between the squares makes the lines of the board.
    let side = step - 1.0;
    let mut svg = String::new();
    for class in &finding.classes {
        let fill = colour(finding, class);
        for field in class.fields.iter() {
            let x = left + step * (field.index() % size) as f64;
            let y = top + step * (field.index() / size) as f64;
            svg += &format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" fill="{fill}"/>"#
            );
        }
    }
    svg + "\n"
}

fn colour(finding: &Finding, class: &Class) -> &'static str {
    if !class.contender || finding.is_hopeless() {
        OTHER_COLOUR
    } else if finding.is_decided {
        BEST_COLOUR
    } else {
        LEVEL_COLOUR
    }
}

/// Writes the best win rate and its lead below a board.
fn caption(finding: &Finding) -> String {
    let middle = tile_left(finding.rules.win()) + BOARD_SIDE / 2.0;
    let bottom = tile_top(finding.rules.size()) + BOARD_SIDE;
    let percent = format!("{:.2}%", finding.best_percent());
    let lead = if finding.is_decided {
        format!("leads by {:.2}", finding.lead())
    } else {
        "level".to_owned()
    };
    let mut svg = text(&percent, middle, bottom + 16.0, NORMAL_FONT);
    svg += &text(&lead, middle, bottom + 31.0, SMALL_FONT);
    svg
}

/// A line of text that is centred on `x`, with its baseline at `y`.
fn text(words: &str, x: f64, y: f64, font_size: u32) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{font_size}\">{words}</text>\n")
}
