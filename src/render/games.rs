//! The tables of counted games, and the remarks below them.

use super::format::Part;
use super::row::{TableRow, estimate_cell, heading_of_classes, remark_on_total, standing_cell};
use super::table::Align::{self, Left, Right};
use super::table::Table;
use crate::analysis::Estimate;
use crate::answer::Answer;
use crate::experiment::Counts;
use crate::order;
use crate::sim::Tally;
use crate::text::{grouped, percent};

/// A table of a large board shows at most this many classes, or fields where nothing is pooled.
const MAX_TOP_ROWS: usize = 15;

/// What follows the sentence of an `answer` that rests on these `counts`.
pub(super) fn parts(answer: &Answer, counts: &Counts) -> Vec<Part> {
    let games = GameTables { answer, counts };
    let mut parts: Vec<Part> = games.tables().into_iter().map(Part::Table).collect();
    let remarks = games.remarks();
    if !remarks.is_empty() {
        parts.push(Part::Text(remarks.join(" ")));
    }
    parts
}

struct GameTables<'a> {
    answer: &'a Answer,
    counts: &'a Counts,
}

/// The rows of one table.
struct Listing {
    openings: Vec<TableRow>,
    total: Option<TableRow>,
}

impl Listing {
    fn rows(&self) -> impl Iterator<Item = &TableRow> {
        self.openings.iter().chain(&self.total)
    }
}

impl GameTables<'_> {
    fn has_large_board(&self) -> bool {
        !self.answer.openings().board().is_small()
    }

    /// A small board shows its fields and its classes. A large one shows its best classes, or its
    /// best fields where nothing is pooled. The first table ends with the total.
    fn tables(&self) -> Vec<Table> {
        let answer = self.answer;
        let openings = answer.openings();
        let mut fields = TableRow::per_field(openings.board(), openings.fields());
        let classes = TableRow::per_class(answer);

        let pools_fields = classes
            .iter()
            .any(|class| (class.fields & openings.fields()).has_several());
        // Classes of one field each tell more than its label only if they are named by their place.
        let shows_classes = pools_fields || (!classes.is_empty() && openings.has_all_symmetries());

        if !self.has_large_board() {
            let fields = Listing {
                openings: fields,
                total: Some(TableRow::total("total", answer)),
            };
            let classes = Listing {
                openings: classes,
                total: None,
            };
            let mut tables = vec![self.table("field", Right, &fields)];
            tables.extend(shows_classes.then(|| self.table("pooled", Left, &classes)));
            tables
        } else if shows_classes {
            vec![self.table(heading_of_classes(openings), Left, &self.top_of(classes))]
        } else {
            let rank = |row: &TableRow| {
                answer
                    .analysis()
                    .rank(row.fields, answer.estimate(row.fields))
            };
            order::sort_by(&mut fields, |one, other| {
                rank(one).highest_first(rank(other))
            });
            vec![self.table("top fields", Right, &self.top_of(fields))]
        }
    }

    /// The first of the `rows`, and the total.
    fn top_of(&self, mut rows: Vec<TableRow>) -> Listing {
        // Where rows are left out, the others do not add up to the last, so "total" would mislead.
        let name = if rows.len() > MAX_TOP_ROWS {
            "all fields"
        } else {
            "total"
        };
        rows.truncate(MAX_TOP_ROWS);
        Listing {
            openings: rows,
            total: Some(TableRow::total(name, self.answer)),
        }
    }

    fn table(&self, heading: &str, align: Align, listing: &Listing) -> Table {
        let names = listing.rows().map(|row| row.name.clone());
        let table = Table::default().column(heading, align, names);
        self.with_rates(self.with_counts(table, listing), listing)
    }

    /// Adds the columns that count games.
    fn with_counts(&self, mut table: Table, listing: &Listing) -> Table {
        let counts = self.counts;
        let cells = |count: fn(Tally) -> u64| {
            self.count_cells(listing, |row| {
                grouped(count(Tally::pooled(counts.tallies(), row.fields)))
            })
        };
        // On a large board the games are left out where the other counts add up to them, unless they
        // tell how long an opening stayed in the race.
        if !self.has_large_board() || !counts.knows_draws() || counts.is_raced() {
            table = table.column("games", Right, cells(Tally::games));
        }
        let player = self.answer.openings().player();
        table = table.column(&format!("{player} wins"), Right, cells(|tally| tally.wins));
        if counts.knows_draws() {
            table = table.column("draws", Right, cells(|tally| tally.draws));
            table = table.column(
                &format!("{player} loses"),
                Right,
                cells(|tally| tally.losses),
            );
        }
        if counts.moves().is_some() {
            let means = self.count_cells(listing, |row| match counts.mean_moves(row.fields) {
                Some(mean) => format!("{mean:.2}"),
                None => "-".to_owned(),
            });
            table = table.column("mean moves", Right, means);
        }
        table
    }

    /// A total that is weighted gets no counts, since they would not give its rate.
    fn count_cells(&self, listing: &Listing, cell: impl Fn(&TableRow) -> String) -> Vec<String> {
        let mut cells: Vec<String> = listing.rows().map(cell).collect();
        if self.answer.weighs_total() {
            cells[listing.openings.len()..].fill(String::new());
        }
        cells
    }

    /// Adds the columns of the rate, its interval, the exact rate if there is one, and the standing.
    fn with_rates(&self, table: Table, listing: &Listing) -> Table {
        let answer = self.answer;
        let decimals = answer.analysis().decimals();
        let write_rate = |estimate: Estimate| percent(estimate.rate, decimals);
        let write_interval = |estimate: Estimate| {
            format!(
                "{} to {}",
                percent(estimate.low, decimals),
                percent(estimate.high, decimals)
            )
        };
        let estimates = || listing.rows().map(|row| answer.estimate(row.fields));
        let rates = estimates().map(|estimate| estimate_cell(estimate, write_rate));
        let intervals = estimates().map(|estimate| estimate_cell(estimate, write_interval));
        let exact_rates = listing
            .rows()
            .map(|row| match answer.true_rate(row.fields) {
                Some(rate) => percent(rate, decimals),
                None => String::new(),
            });
        let standings = listing
            .openings
            .iter()
            .map(|row| answer.standing(row.fields));
        let standings = standings.chain(listing.total.iter().map(|_| None));
        table
            .column(self.counts.metric().rate_name(), Right, rates)
            .column("95% interval", Right, intervals)
            .column("exact", Right, exact_rates)
            .column("", Left, standings.map(standing_cell))
    }

    /// The sentences below the tables.
    fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<String> = Vec::new();
        if self.counts.is_raced() {
            remarks.push("Openings that left the race have fewer games.".to_owned());
        }
        remarks.extend(remark_on_total(self.answer));
        let Some(verdict) = self.answer.verdict() else {
            return remarks;
        };
        if self.has_large_board() && !verdict.best.is_empty() {
            let best = self.answer.openings().board().in_words(verdict.best);
            let among = if self.counts.is_raced() {
                ", of those not behind"
            } else {
                ""
            };
            remarks.push(format!("Best on its own{among}: {best}."));
        }
        // Every metric but the wins needs the draws.
        let verdict_by = |metric| self.counts.analysed_by(metric).verdict();
        if self.counts.knows_draws()
            && let Some(clause) = verdict.best_by_other_metrics(verdict_by)
        {
            remarks.push(format!("In this sample {clause}"));
        }
        if self.has_large_board() {
            remarks.push("--format csv lists every field.".to_owned());
        }
        remarks
    }
}
