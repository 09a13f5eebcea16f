//! Reports as text, in each `--format`.

use super::args::Format;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::records::to_csv;
use crate::report::{ExactReport, Rank, Report, Standing};
use crate::rules::{Board, Field, FieldSet};
use crate::solve::Odds;
use crate::stats::{Counts, Estimate};
use crate::text::{grouped, listed, percent};

pub(super) fn sampled(report: &Report, files: &[String], format: Format) -> String {
    let standing = &report.standing;
    match format {
        Format::Json => return report.to_json(None),
        Format::Csv => return to_csv(&report.csv_rows()),
        Format::Table | Format::Markdown => {}
    }
    // Only small boards are solved without a noticeable wait.
    let exact = (report.sample.settings.filter(|_| standing.board <= Board::CLASSIC))
        .and_then(|settings| ExactReport::new(settings.rules, settings.pairing, standing.metric).ok());
    let exact = exact.as_ref().map(|exact| &exact.standing);

    let fields = || standing.board.fields();
    let groups: Vec<(FieldSet, Option<Estimate>)> =
        fields().map(FieldSet::from).zip(standing.estimates.clone()).collect();
    let by_field = Table::default().column("field", Right, fields().map(|field| field.to_string()));
    let by_field = with_numbers(by_field, report, &groups, exact).column("", Left, marks(standing));

    let groups: Vec<(FieldSet, Option<Estimate>)> =
        standing.classes.iter().map(|(class, estimate)| (class.fields, *estimate)).collect();
    let by_class =
        Table::default().column("pooled", Left, standing.classes.iter().map(|(class, _)| class.name.clone()));
    let members =
        |fields: FieldSet| fields.iter().map(|field| field.to_string()).collect::<Vec<_>>().join(" ");
    let by_class = with_numbers(by_class, report, &groups, exact).column(
        "fields",
        Left,
        groups.iter().map(|group| members(group.0)),
    );
    page(standing, &[by_field, by_class], report.other_measures(), format) + &written(files, format)
}

fn with_numbers(
    table: Table,
    report: &Report,
    groups: &[(FieldSet, Option<Estimate>)],
    exact: Option<&Standing>,
) -> Table {
    let rate = |rate: f64| percent(rate, report.standing.decimals());
    let counts = |count: fn(Counts) -> Option<u64>| {
        groups
            .iter()
            .map(move |(fields, _)| count(report.sample.pooled(*fields)).map(grouped).unwrap_or_default())
    };
    let estimates = || groups.iter().map(|(_, estimate)| estimate);
    let interval = |estimate: Estimate| format!("{} to {}", rate(estimate.low), rate(estimate.high));
    let exact_rate = |fields: FieldSet| Some(rate(exact?.estimates[fields.first()?.index()]?.rate));
    table
        .column("games", Right, counts(|counts| Some(counts.games)))
        .column("wins", Right, counts(|counts| Some(counts.wins)))
        .column("draws", Right, counts(|counts| counts.draws))
        .column("losses", Right, counts(Counts::losses))
        .column(
            report.standing.metric.rate_name(),
            Right,
            estimates().map(|value| value.map_or("-".to_owned(), |value| rate(value.rate))),
        )
        .column("95% interval", Right, estimates().map(|value| value.map_or("-".to_owned(), interval)))
        .column("exact", Right, groups.iter().map(|(fields, _)| exact_rate(*fields).unwrap_or_default()))
}

pub(super) fn exact(report: &ExactReport, files: &[String], format: Format) -> String {
    let standing = &report.standing;
    match format {
        Format::Json => return report.to_json(),
        Format::Csv => return to_csv(&report.csv_rows()),
        Format::Table | Format::Markdown => {}
    }
    let mut table =
        Table::default().column("field", Right, standing.board.fields().map(|field| field.to_string()));
    for (index, heading) in ["X wins", "draw", "O wins"].into_iter().enumerate() {
        let chance = |odds: &Odds| percent([odds.win, odds.draw, odds.loss][index], 3);
        table = table.column(heading, Right, report.odds.iter().map(chance));
        if let Some(fractions) = &report.fractions {
            table = table.column("", Left, fractions.iter().map(|fractions| fractions[index].to_string()));
        }
    }
    if standing.metric.draw_value() > 0.0 {
        let rates = standing.estimates.iter().flatten().map(|estimate| percent(estimate.rate, 3));
        table = table.column(standing.metric.rate_name(), Right, rates);
    }
    let perfect_play = report.perfect_play.iter().map(|outcome| outcome.name().to_owned());
    let table = table.column("perfect play", Left, perfect_play).column("", Left, marks(standing));
    page(standing, &[table], report.other_measures(), format) + &written(files, format)
}

fn marks(standing: &Standing) -> impl Iterator<Item = String> {
    let mark = |field: Field| match standing.rank(field) {
        Rank::Best => "best",
        Rank::Contender => "contender",
        Rank::Behind => "",
    };
    standing.board.fields().map(mark).map(String::from)
}

fn page(standing: &Standing, tables: &[Table], other_measures: Option<String>, format: Format) -> String {
    let render = if format == Format::Markdown { Table::markdown } else { Table::plain };
    let tables: String = tables.iter().map(|table| render(table) + "\n").collect();
    let other_measures = other_measures.map(|line| line + "\n").unwrap_or_default();
    format!("{}\n\n{tables}{}\n{other_measures}", standing.caption, standing.verdict())
}

/// The closing line of a table. The other formats hold the result alone.
fn written(files: &[String], format: Format) -> String {
    if format == Format::Table && !files.is_empty() {
        format!("\nWrote {}.\n", listed(files))
    } else {
        String::new()
    }
}
