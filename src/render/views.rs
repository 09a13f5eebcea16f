//! Games and exact odds, as tables.

use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use super::{caption, verdict};
use crate::analysis::{Analysis, Estimate, Metric, Rank};
use crate::experiment::Results;
use crate::formats::{odds, summary};
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;
use crate::solve::{Odds, Solution};
use crate::text::{capitalised, counted, grouped, percent};

impl View for Results {
    fn json(&self) -> String {
        summary::to_json(self)
    }

    fn csv(&self) -> String {
        summary::to_csv(self)
    }

    fn page(&self) -> Vec<Part> {
        // A shard has no verdict, since it lacks whole fields.
        if let (Some(share), Some(seed)) = (self.share, self.seed()) {
            return vec![Part::Text(format!(
                "Shard {} of seed {seed}: {}.",
                share.shard,
                counted(self.total_games(), "game")
            ))];
        }
        let (analysis, board) = (self.analysis(), self.setup.board);
        // Only small boards are solved without a noticeable wait.
        let exact = (self.setup.rules.zip(self.setup.pairing()).filter(|_| board <= Board::CLASSIC))
            .and_then(|(rules, pairing)| Solution::new(rules, pairing).ok())
            .map(|solution| Analysis::of_odds(board, &solution.odds, analysis.metric));

        let groups: Vec<Group> = board.fields().map(FieldSet::from).zip(analysis.estimates.clone()).collect();
        let by_field = with_numbers(field_column(board), self, &groups, exact.as_ref()).column(
            "",
            Left,
            marks(analysis),
        );

        let groups: Vec<Group> =
            analysis.classes.iter().map(|(class, estimate)| (class.fields, *estimate)).collect();
        let names = analysis.classes.iter().map(|(class, _)| class.name.clone());
        let members =
            |(fields, _): &Group| fields.iter().map(|field| field.to_string()).collect::<Vec<_>>().join(" ");
        let by_class =
            with_numbers(Table::default().column("pooled", Left, names), self, &groups, exact.as_ref())
                .column("fields", Left, groups.iter().map(members));

        let best_by = |metric: Metric| Analysis::of_games(board, self.tallies(), metric).best;
        let others = verdict::other_measures(analysis.metric, best_by).filter(|_| self.knows_draws);
        let others = others.map(|clause| format!("\nIn this sample {clause}")).unwrap_or_default();
        vec![
            Part::Text(caption::of_games(self)),
            Part::Table(by_field),
            Part::Table(by_class),
            Part::Text(analysis.verdict() + &others),
        ]
    }
}

/// The fields of one row of a table, with their rate.
type Group = (FieldSet, Option<Estimate>);

fn with_numbers(table: Table, results: &Results, groups: &[Group], exact: Option<&Analysis>) -> Table {
    let rate = |rate: f64| percent(rate, results.analysis().decimals());
    let counts = |count: fn(Tally) -> u64, known: bool| {
        let pooled = groups.iter().map(|(fields, _)| Tally::pooled(results.tallies(), *fields));
        pooled.map(move |tally| if known { grouped(count(tally)) } else { String::new() })
    };
    let estimates = || groups.iter().map(|(_, estimate)| estimate);
    let interval = |estimate: Estimate| format!("{} to {}", rate(estimate.low), rate(estimate.high));
    let exact_rate = |fields: FieldSet| Some(rate(exact?.estimates[fields.first()?.index()]?.rate));
    table
        .column("games", Right, counts(Tally::games, true))
        .column("wins", Right, counts(|tally| tally.wins, true))
        .column("draws", Right, counts(|tally| tally.draws, results.knows_draws))
        .column("losses", Right, counts(|tally| tally.losses, results.knows_draws))
        .column(
            results.metric().rate_name(),
            Right,
            estimates().map(|value| value.map_or("-".to_owned(), |value| rate(value.rate))),
        )
        .column("95% interval", Right, estimates().map(|value| value.map_or("-".to_owned(), interval)))
        .column("exact", Right, groups.iter().map(|(fields, _)| exact_rate(*fields).unwrap_or_default()))
}

impl View for (&Solution, &Analysis) {
    fn json(&self) -> String {
        odds::to_json(self.0, self.1)
    }

    fn csv(&self) -> String {
        odds::to_csv(self.0)
    }

    fn page(&self) -> Vec<Part> {
        let (solution, analysis) = *self;
        let mut table = field_column(analysis.board);
        for (index, heading) in ["X wins", "draw", "O wins"].into_iter().enumerate() {
            let chance = |odds: &Odds| percent([odds.win, odds.draw, odds.loss][index], 3);
            table = table.column(heading, Right, solution.odds.iter().map(chance));
            if let Some(fractions) = &solution.fractions {
                table =
                    table.column("", Left, fractions.iter().map(|fractions| fractions[index].to_string()));
            }
        }
        if analysis.metric.draw_value() > 0.0 {
            let rates = analysis.estimates.iter().flatten().map(|estimate| percent(estimate.rate, 3));
            table = table.column(analysis.metric.rate_name(), Right, rates);
        }
        let perfect_play = solution.perfect_play.iter().map(|outcome| outcome.name().to_owned());
        let table = table.column("perfect play", Left, perfect_play).column("", Left, marks(analysis));
        let best_by = |metric: Metric| Analysis::of_odds(analysis.board, &solution.odds, metric).best;
        let others = verdict::other_measures(analysis.metric, best_by);
        let others = others.map(|clause| format!("\n{}", capitalised(&clause))).unwrap_or_default();
        vec![
            Part::Text(caption::of_odds(solution.rules, solution.pairing)),
            Part::Table(table),
            Part::Text(analysis.verdict() + &others),
        ]
    }
}

fn field_column(board: Board) -> Table {
    Table::default().column("field", Right, board.fields().map(|field| field.to_string()))
}

fn marks(analysis: &Analysis) -> impl Iterator<Item = String> {
    let mark = |field: Field| match analysis.rank(field) {
        Rank::Best => "best",
        Rank::Contender => "contender",
        Rank::Behind => "",
    };
    analysis.board.fields().map(mark).map(String::from)
}
