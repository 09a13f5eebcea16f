//! Decides the best opening of every board, and writes atlas.md and atlas.svg:
//! `cargo run --release --example atlas docs`.

use std::error::Error;
use std::path::PathBuf;

use ttt_stats::{Bot, Class, Experiment, Expert, Hard, Rules, Stop};

/// In percentage points.
const TOLERANCE: f64 = 0.01;
/// Games per field times the square of the fields, which the time grows with: at most for the expert.
const EXPERT_EFFORT: u64 = 120_000_000;
const MAX_GAMES: u64 = 1_000_000_000;
const SEED: u64 = 1;
const SIZES: std::ops::RangeInclusive<usize> = 3..=10;

/// In the picture: the side of a board, and the room for one with its label.
const BOARD: f64 = 80.0;
const TILE: (f64, f64) = (104.0, 126.0);

struct Finding {
    rules: Rules,
    /// From the highest rate down.
    classes: Vec<Class>,
    is_decided: bool,
    games: u64,
}

fn percent(class: &Class) -> f64 {
    100.0 * class.estimate.map_or(0.0, |estimate| estimate.rate)
}

impl Finding {
    fn new(rules: Rules, bot: &dyn Bot, max_games: u64) -> Result<Self, Box<dyn Error>> {
        let results = Experiment::new(rules, bot, bot)
            .seed(SEED)
            .games(max_games)
            .until_decided(TOLERANCE)
            .run()?;
        let mut classes = results
            .classes()
            .ok_or("built-in bots have classes")?
            .to_vec();
        classes.sort_by(|one, other| percent(other).total_cmp(&percent(one)));
        Ok(Self {
            rules,
            classes,
            is_decided: results.stop() == Some(Stop::Decided),
            games: results.tallies()[0].games(),
        })
    }

    fn rate(&self) -> f64 {
        percent(&self.classes[0])
    }

    fn lead(&self) -> f64 {
        self.rate() - percent(&self.classes[1])
    }

    /// Where X all but never wins, no opening is worth naming.
    fn is_void(&self) -> bool {
        !self.is_decided && self.rate() < TOLERANCE
    }

    fn row(&self, expert: &Self) -> String {
        let contenders: Vec<&str> = self
            .classes
            .iter()
            .filter(|class| class.contender)
            .map(|class| &*class.name)
            .collect();
        let best = match contenders[..] {
            [only] => only.to_owned(),
            [one, other] => format!("{one} or {other}"),
            _ => format!(
                "{}, or one of {} others",
                contenders[0],
                contenders.len() - 1
            ),
        };
        let lead = if self.is_decided {
            format!("{:.2}", self.lead())
        } else {
            "level".to_owned()
        };
        let (size, win) = (self.rules.size(), self.rules.win());
        let (name, rate) = (&expert.classes[0].name, expert.rate());
        let expert = match () {
            () if expert.is_decided => format!("{name}, {rate:.2}%"),
            () if rate == 100.0 => "several, 100%".to_owned(),
            () => "open".to_owned(),
        };
        format!(
            "| {size}x{size} | {win} | {best} | {:.2}% | {lead} | {} | {expert} |\n",
            self.rate(),
            self.games
        )
    }

    fn tile(&self) -> String {
        let (size, cell) = (self.rules.size(), BOARD / self.rules.size() as f64);
        let (left, top) = (corner(self.rules.win(), TILE.0), corner(size, TILE.1));
        let mut svg = String::new();
        for class in &self.classes {
            let fill = match class.contender && !self.is_void() {
                true if self.is_decided => "#b34700",
                true => "#f0a868",
                false => "#e4e7eb",
            };
            for field in class.fields.iter().map(|field| field.index()) {
                let (x, y, side) = (
                    left + cell * (field % size) as f64,
                    top + cell * (field / size) as f64,
                    cell - 1.0,
                );
                svg += &format!(
                    r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" fill="{fill}"/>"#
                );
            }
        }
        let lead = if self.is_decided {
            format!("leads by {:.2}", self.lead())
        } else {
            "level".to_owned()
        };
        let middle = left + BOARD / 2.0;
        svg + "\n"
            + &text(
                &format!("{:.2}%", self.rate()),
                middle,
                top + BOARD + 16.0,
                14,
            )
            + &text(&lead, middle, top + BOARD + 31.0, 11)
    }
}

/// Where the tiles of a size or a line length begin.
fn corner(number: usize, step: f64) -> f64 {
    70.0 + step * (number - SIZES.start()) as f64
}

fn text(words: &str, x: f64, y: f64, size: u32) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{words}</text>\n")
}

fn picture(findings: &[Finding]) -> String {
    let (width, height) = (
        corner(SIZES.end() + 1, TILE.0),
        corner(SIZES.end() + 1, TILE.1),
    );
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" fill="#1f2933"><rect width="{width}" height="{height}" fill="#fff"/>"##
    );
    for number in SIZES {
        svg += &text(
            &format!("{number}x{number}"),
            34.0,
            corner(number, TILE.1) + BOARD / 2.0 + 5.0,
            14,
        );
        svg += &text(
            &format!("{number} in a line"),
            corner(number, TILE.0) + BOARD / 2.0,
            corner(number, TILE.1) - 10.0,
            14,
        );
    }
    svg += &text("The best opening, hard against hard", 640.0, 90.0, 22);
    svg += &text(
        "Dark: ahead of all others. Light: level with each other.",
        640.0,
        120.0,
        14,
    );
    svg += &text(
        "Below it: how often X wins there, and the lead in points.",
        640.0,
        142.0,
        14,
    );
    svg + &findings.iter().map(Finding::tile).collect::<String>() + "</svg>\n"
}

fn page(findings: &[Finding], experts: &[Finding]) -> String {
    let rows: String = findings
        .iter()
        .zip(experts)
        .filter(|(hard, _)| !hard.is_void())
        .map(|(hard, expert)| hard.row(expert))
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

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(".".into()));
    let (mut findings, mut experts) = (Vec::new(), Vec::new());
    for (size, win) in SIZES.flat_map(|size| (*SIZES.start()..=size).map(move |win| (size, win))) {
        let rules = Rules::new(size, win)?;
        eprintln!("{rules}");
        findings.push(Finding::new(rules, &Hard, MAX_GAMES)?);
        experts.push(Finding::new(
            rules,
            &Expert,
            EXPERT_EFFORT / size.pow(4) as u64,
        )?);
    }
    std::fs::write(folder.join("atlas.svg"), picture(&findings))?;
    Ok(std::fs::write(
        folder.join("atlas.md"),
        page(&findings, &experts),
    )?)
}
