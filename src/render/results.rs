//! The results of games, as they are printed.

use super::caption;
use super::engine_names::EngineNames;
use super::format::{Part, View};
use super::row::{MAX_TOP_ROWS, Row, estimate_cell, heading_of_classes};
use super::table::Align::{self, Left, Right};
use super::table::Table;
use crate::analysis::{Analysis, Estimate, Verdict, highest_rate_first};
use crate::experiment::Results;
use crate::formats::summary;
use crate::odds::Solution;
use crate::rules::FieldSet;
use crate::sim::Tally;
use crate::text::{counted, grouped, percent};

impl View for Results {
    fn json(&self) -> String {
        summary::to_json(self)
    }

    fn csv(&self) -> String {
        summary::to_csv(self)
    }

    fn page(&self) -> Vec<Part> {
        page(self, &EngineNames::of_file(self))
    }
}

/// The results of a run that has just been played, which knows the programs of its engines.
pub(crate) struct RunResults<'a> {
    pub(crate) results: &'a Results,
    pub(crate) engine_names: &'a EngineNames,
}

impl View for RunResults<'_> {
    fn json(&self) -> String {
        self.results.json()
    }

    fn csv(&self) -> String {
        self.results.csv()
    }

    fn page(&self) -> Vec<Part> {
        page(self.results, self.engine_names)
    }
}

fn page(results: &Results, engine_names: &EngineNames) -> Vec<Part> {
    // A shard has no verdict, since it lacks whole fields.
    if let Some(share) = results.share
        && let Some(seed) = results.seed()
    {
        let games = counted(results.total_games(), "game");
        let line = format!("Shard {} of seed {seed}: {games}.", share.shard);
        return vec![Part::Text(line)];
    }
    let verdict = results.analysis().verdict();
    let mut page = vec![Part::Answer {
        settings: caption::with_engine_names(results, engine_names),
        verdict: verdict.sentence_with_advice(),
    }];
    page.extend(tables(results).into_iter().map(Part::Table));
    let remarks = remarks(results, &verdict);
    if !remarks.is_empty() {
        page.push(Part::Text(remarks.join(" ")));
    }
    page
}

fn has_large_board(results: &Results) -> bool {
    !results.setup.board().is_small()
}

/// A small board shows its fields and its classes. A large one shows its best classes, or its best
/// fields where nothing is pooled. The first table ends with the total.
fn tables(results: &Results) -> Vec<Table> {
    let exact = exact_analysis(results);
    let table = |heading: &str, align: Align, rows: &[Row]| {
        let names = rows.iter().map(|row| row.name.clone());
        let table = Table::default().column(heading, align, names);
        let table = with_counts(table, results, rows);
        with_rates(table, results.analysis(), exact.as_ref(), rows)
    };
    let mut fields = Row::per_field(results.analysis());
    let classes = Row::per_class(results.analysis());

    let pools_fields = classes.iter().any(|class| class.fields.has_several());
    let openings = &results.setup.openings;
    // Classes of one field each tell more than its number only if they are named by their place.
    let shows_classes = pools_fields || (!classes.is_empty() && openings.has_all_symmetries());

    if !has_large_board(results) {
        fields.push(Row::total("total", results));
        let mut tables = vec![table("field", Right, &fields)];
        if shows_classes {
            tables.push(table("pooled", Left, &classes));
        }
        tables
    } else if shows_classes {
        let rows = top_rows_and_total(classes, results);
        vec![table(heading_of_classes(openings), Left, &rows)]
    } else {
        fields.sort_by(|one, other| highest_rate_first(one.estimate, other.estimate));
        vec![table(
            "top fields",
            Right,
            &top_rows_and_total(fields, results),
        )]
    }
}

/// The first of the `rows`, and a row for all games.
fn top_rows_and_total(mut rows: Vec<Row>, results: &Results) -> Vec<Row> {
    // Where rows are left out, the others do not add up to the last, so "total" would mislead.
    let name = if rows.len() > MAX_TOP_ROWS {
        "all fields"
    } else {
        "total"
    };
    rows.truncate(MAX_TOP_ROWS);
    rows.push(Row::total(name, results));
    rows
}

/// The exact rates of the same rules and bots, if those are known and built in.
fn exact_analysis(results: &Results) -> Option<Analysis> {
    let setup = results.setup;
    // Only tiny boards are solved without a noticeable wait.
    if !setup.board().is_tiny() {
        return None;
    }
    let solution = Solution::new(setup.question()?, setup.pairing()?).ok()?;
    let analysis = Analysis::of_odds(&setup.openings, &solution.odds, results.metric());
    Some(analysis)
}

/// Adds the columns that count games.
fn with_counts(mut table: Table, results: &Results, rows: &[Row]) -> Table {
    let tallies: Vec<Tally> = rows
        .iter()
        .map(|row| Tally::pooled(results.tallies(), row.fields))
        .collect();
    let cells = |count: fn(Tally) -> u64| tallies.iter().map(move |&tally| grouped(count(tally)));

    // On a large board the games are left out where the other counts add up to them.
    if !has_large_board(results) || !results.knows_draws {
        table = table.column("games", Right, cells(Tally::games));
    }
    let player = results.setup.openings.player();
    table = table.column(&format!("{player} wins"), Right, cells(|tally| tally.wins));
    if results.knows_draws {
        table = table.column("draws", Right, cells(|tally| tally.draws));
        table = table.column(
            &format!("{player} loses"),
            Right,
            cells(|tally| tally.losses),
        );
    }
    if results.moves.is_some() {
        let means = rows.iter().map(|row| match results.mean_moves(row.fields) {
            Some(mean) => format!("{mean:.2}"),
            None => "-".to_owned(),
        });
        table = table.column("mean moves", Right, means);
    }
    table
}

/// Adds the columns of the rate, its interval, the exact rate if there is one, and the standing.
fn with_rates(
    mut table: Table,
    analysis: &Analysis,
    exact: Option<&Analysis>,
    rows: &[Row],
) -> Table {
    let decimals = analysis.decimals();
    let write_rate = |estimate: Estimate| percent(estimate.rate, decimals);
    let write_interval = |estimate: Estimate| interval(estimate, decimals);

    let rates = rows
        .iter()
        .map(|row| estimate_cell(row.estimate, write_rate));
    table = table.column(analysis.metric.rate_name(), Right, rates);

    let intervals = rows
        .iter()
        .map(|row| estimate_cell(row.estimate, write_interval));
    table = table.column("95% interval", Right, intervals);

    if let Some(exact) = exact {
        let exact_rates = rows
            .iter()
            .map(|row| percent(mean_rate(exact, row.fields), decimals));
        table = table.column("exact", Right, exact_rates);
    }
    table.column("", Left, rows.iter().map(Row::standing_cell))
}

/// The exact rate of games that open on each of `fields` equally often.
fn mean_rate(exact: &Analysis, fields: FieldSet) -> f64 {
    let sum: f64 = fields
        .iter()
        .filter_map(|field| exact.estimates[field.index()])
        .map(|estimate| estimate.rate)
        .sum();
    sum / fields.len() as f64
}

fn interval(estimate: Estimate, decimals: usize) -> String {
    let low = percent(estimate.low, decimals);
    let high = percent(estimate.high, decimals);
    format!("{low} to {high}")
}

/// The sentences below the tables.
fn remarks(results: &Results, verdict: &Verdict) -> Vec<String> {
    let mut remarks = Vec::new();
    if has_large_board(results) && !verdict.best.is_empty() {
        remarks.push(format!("Best on its own: {}.", verdict.best.in_words()));
    }
    // Every metric but the wins needs the draws.
    let verdict_by = |metric| results.analysed_by(metric).verdict();
    if results.knows_draws
        && let Some(clause) = verdict.best_by_other_metrics(verdict_by)
    {
        remarks.push(format!("In this sample {clause}"));
    }
    if has_large_board(results) {
        remarks.push("--format csv lists every field.".to_owned());
    }
    remarks
}
