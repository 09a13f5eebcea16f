//! The fit of a file and what to do about it, and the verdicts on many files.

use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::check::{Batch, Cause, Fit};
use crate::formats::{inert, to_csv, to_json};
use crate::sim::Tally;
use crate::solve::Odds;
use crate::text::{counted, grouped, listed, percent};

/// A pass below this p-value is called narrow.
const NARROW: f64 = 0.02;

impl Fit {
    pub(crate) fn caption(&self) -> String {
        format!("{}; {}", self.rules, self.pairing)
    }

    /// The p-value is told as odds, and only where it is small enough to mean something.
    pub(crate) fn verdict(&self) -> String {
        let odds = 10_f64.powf((-self.p_value.max(1e-9).log10()).floor()) as u64;
        let rarity = format!(
            "a correct program is this far off in at most 1 run in {}",
            grouped(odds)
        );
        match self.causes.first().map(|cause| cause.id) {
            _ if self.p_value >= NARROW => {
                "The file fits: its counts are within the chance of a correct program.".to_owned()
            }
            _ if self.fits() => format!("The file fits, but only just: {rarity}."),
            Some("incomplete" | "too-regular") => "The file does not fit.".to_owned(),
            _ => format!("The file does not fit: {rarity}."),
        }
    }

    fn basis(&self) -> String {
        let what = if self.knows_draws {
            "X's wins, draws and losses"
        } else {
            "X's wins"
        };
        self.simulated.map_or(format!("{what} are tested against the exact odds."), |games| {
            let games = counted(games, "game");
            format!("This board has no exact odds: {what} are tested against a seeded simulation\nof {games} per field, as two samples.")
        })
    }

    fn comparison(&self) -> Table {
        let cells = |cell: &dyn Fn(Tally, Odds) -> String| -> Vec<String> {
            self.seen
                .iter()
                .zip(&self.expected)
                .map(|(&seen, &odds)| cell(seen, odds))
                .collect()
        };
        let expected = |seen: Tally, chance: f64| match seen.games() as f64 * chance {
            few @ ..1000.0 => format!("{few:.1}"),
            many => grouped(many.round() as u64),
        };
        let if_known = |cell: String| {
            if self.knows_draws {
                cell
            } else {
                String::new()
            }
        };
        let fields = || self.rules.board().fields();
        (Table::default())
            .column("field", Right, fields().map(|field| field.to_string()))
            .column("games", Right, cells(&|seen, _| grouped(seen.games())))
            .column("wins", Right, cells(&|seen, _| grouped(seen.wins)))
            .column(
                "expected",
                Right,
                cells(&|seen, odds| expected(seen, odds.win)),
            )
            .column(
                "draws",
                Right,
                cells(&|seen, _| if_known(grouped(seen.draws))),
            )
            .column(
                "expected",
                Right,
                cells(&|seen, odds| if_known(expected(seen, odds.draw))),
            )
            .column(
                "win rate",
                Right,
                cells(&|seen, _| {
                    if seen.games() > 0 {
                        percent(seen.win_rate(), 1)
                    } else {
                        "-".to_owned()
                    }
                }),
            )
            .column("expected", Right, cells(&|_, odds| percent(odds.win, 1)))
            .column(
                "",
                Left,
                fields().map(|field| if self.off.contains(field) { "off" } else { "" }.to_owned()),
            )
    }

    fn explanation(&self) -> String {
        let list = |causes: &[Cause]| -> String {
            causes
                .iter()
                .map(|cause| format!("\n- {}", cause.text))
                .collect()
        };
        match (&self.causes[..], self.is_clear) {
            ([], _) => "No mistake that ttt-stats knows explains it. Print a few of your program's games, and\nfollow them move by move.".to_owned(),
            (only @ [_], true) => format!("The likely mistake:{}", list(only)),
            (causes, true) => format!("The likely mistake:{}\n\nAlso possible:{}", list(&causes[..1]), list(&causes[1..])),
            (only @ [_], false) => format!("This may explain it, though the rows do not make it clear:{}", list(only)),
            (causes, false) => format!("The rows cannot tell these apart; each would explain it:{}", list(causes)),
        }
    }

    /// The ids that a line has room for.
    fn likeliest(&self) -> String {
        match (&self.causes[..], self.is_clear) {
            ([], _) => if self.fits() { "" } else { "unknown" }.to_owned(),
            ([first, ..], true) => first.id.to_owned(),
            ([first, second, ..], false) if first.id != second.id => {
                format!("{} or {}", first.id, second.id)
            }
            ([first, ..], false) => format!("perhaps {}", first.id),
        }
    }
}

/// One file in full. As CSV it is the line that it has among many.
impl View for (&Fit, &Batch) {
    fn json(&self) -> String {
        to_json(&self.0.document())
    }

    fn csv(&self) -> String {
        self.1.csv()
    }

    fn page(&self) -> Vec<Part> {
        let fit = self.0;
        let conclusion = match &fit.open[..] {
            _ if !fit.fits() => fit.explanation(),
            [] => {
                "It rules out every mistake that ttt-stats knows and that would change these odds."
                    .to_owned()
            }
            _ => "It does not rule out these mistakes; about this many games would show them:"
                .to_owned(),
        };
        let open = (Table::default().column(
            "mistake",
            Left,
            fit.open.iter().map(|open| open.mistake.clone()),
        ))
        .column(
            "games per field",
            Right,
            fit.open
                .iter()
                .map(|open| open.games_needed.map_or("not known".to_owned(), grouped)),
        );
        let texts = [
            format!("{}\n{}", fit.caption(), fit.basis()),
            format!("{}\n{conclusion}", fit.verdict()),
        ];
        let [opening, closing] = texts.map(Part::Text);
        [opening, Part::Table(fit.comparison()), closing]
            .into_iter()
            .chain((!fit.open.is_empty()).then_some(Part::Table(open)))
            .collect()
    }
}

impl Batch {
    /// Per file: its games, and its likeliest cause or why it cannot be read.
    fn lines(&self) -> impl Iterator<Item = (Option<u64>, String)> {
        self.files.iter().map(|file| match &file.fit {
            Ok(fit) => (
                Some(fit.seen.iter().map(|tally| tally.games()).sum()),
                fit.likeliest(),
            ),
            Err(reason) => (None, reason.lines().next().unwrap_or_default().to_owned()),
        })
    }
}

impl View for Batch {
    fn json(&self) -> String {
        self.to_json()
    }

    fn csv(&self) -> String {
        let groups = self.same_rows();
        let rows = self.lines().enumerate().map(|(place, (games, cause))| {
            let group = groups
                .iter()
                .position(|group| group.contains(&place))
                .map(|group| group + 1);
            (
                inert(&self.name(place)),
                games,
                self.files[place].status(),
                inert(&cause),
                group,
            )
        });
        to_csv(&["file", "games", "status", "cause", "same_rows"], rows)
    }

    fn page(&self) -> Vec<Part> {
        let table = (Table::default().column(
            "file",
            Left,
            (0..self.files.len()).map(|place| self.name(place)),
        ))
        .column(
            "games",
            Right,
            self.lines()
                .map(|(games, _)| games.map_or("-".to_owned(), grouped)),
        )
        .column(
            "verdict",
            Left,
            self.files
                .iter()
                .map(|file| file.status().replace('-', " ")),
        )
        .column(
            "likeliest cause",
            Left,
            self.lines().map(|(_, cause)| cause),
        );
        let count = |status: &str| {
            self.files
                .iter()
                .filter(|file| file.status() == status)
                .count()
        };
        let files = counted(self.files.len() as u64, "file");
        let counts = format!(
            "Of {files}: {} fit, {} do not fit, {} cannot be read.",
            count("fits"),
            count("does-not-fit"),
            count("unreadable")
        );
        let mut page = vec![Part::Table(table), Part::Text(counts)];
        let groups: Vec<String> = self
            .same_rows()
            .into_iter()
            .map(|group| listed(group.into_iter().map(|place| self.name(place))))
            .collect();
        if !groups.is_empty() {
            page.push(Part::Table(Table::default().column(
                "the same results in the same order",
                Left,
                groups,
            )));
            page.push(Part::Text(
                "That is no proof of copying: two programs that never seed their generator agree too."
                    .to_owned(),
            ));
        }
        page
    }
}
