//! Games and exact odds, as tables.

use super::caption;
use super::format::{Part, View};
use super::table::Align::{self, Left, Right};
use super::table::Table;
use crate::analysis::{Analysis, Estimate, Rank};
use crate::experiment::Results;
use crate::formats::{odds, summary};
use crate::rules::{Board, Field, FieldSet};
use crate::sim::Tally;
use crate::solve::{Odds, Solution};
use crate::text::{capitalised, counted, grouped, percent};

/// From this size on, a row per field would not fit a screen.
pub(super) const LARGE: usize = 5;
const MAX_ROWS: usize = 15;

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
        let exact = (self
            .setup
            .rules
            .zip(self.setup.pairing())
            .filter(|_| board <= Board::CLASSIC))
        .and_then(|(rules, pairing)| Solution::new(rules, pairing).ok())
        .map(|solution| Analysis::of_odds(board, &solution.odds, analysis.metric));

        let of_field = |field: Field| Group {
            name: field.to_string(),
            fields: field.into(),
            estimate: analysis.estimates[field.index()],
            rank: analysis.rank(field),
        };
        let mut fields: Vec<Group> = board.fields().map(of_field).collect();
        let classes: Vec<Group> = (analysis.ranked_classes().into_iter())
            .map(|(class, rank)| Group {
                name: class.name.clone(),
                fields: class.fields,
                estimate: class.estimate,
                rank,
            })
            .collect();
        let table = |heading: &str, align: Align, groups: &[Group]| {
            let names = Table::default().column(
                heading,
                align,
                groups.iter().map(|group| group.name.clone()),
            );
            Part::Table(with_numbers(names, self, groups, exact.as_ref()))
        };
        let mut page = vec![Part::Text(caption::of_games(self))];
        let mut closing = analysis.verdict();
        if board.size() < LARGE {
            page.push(table("field", Right, &fields));
            page.extend((!classes.is_empty()).then(|| table("pooled", Left, &classes)));
        } else {
            let rate = |group: &Group| group.estimate.map_or(-1.0, |estimate| estimate.rate);
            fields.sort_by(|one, other| rate(other).total_cmp(&rate(one)));
            page.push(if classes.is_empty() {
                table("top fields", Right, &fields[..MAX_ROWS])
            } else {
                table("from a corner", Left, &classes)
            });
            let best = if analysis.best.is_empty() {
                String::new()
            } else {
                format!("Best on its own: {}. ", analysis.best.in_words())
            };
            closing += &format!("\n{best}--format csv lists every field.");
        }
        let others = analysis
            .other_measures(|metric| self.analysed_by(metric))
            .filter(|_| self.knows_draws);
        closing.extend(others.map(|clause| format!("\nIn this sample {clause}")));
        page.push(Part::Text(closing));
        page
    }
}

/// One row of a table: a field or a class.
struct Group {
    name: String,
    fields: FieldSet,
    estimate: Option<Estimate>,
    rank: Rank,
}

fn with_numbers(
    table: Table,
    results: &Results,
    groups: &[Group],
    exact: Option<&Analysis>,
) -> Table {
    let rate = |rate: f64| percent(rate, results.analysis().decimals());
    let counts = |count: fn(Tally) -> u64, is_shown: bool| {
        let pooled = groups
            .iter()
            .map(|group| Tally::pooled(results.tallies(), group.fields));
        pooled.map(move |tally| {
            if is_shown {
                grouped(count(tally))
            } else {
                String::new()
            }
        })
    };
    let estimates = |cell: &dyn Fn(Estimate) -> String| -> Vec<String> {
        groups
            .iter()
            .map(|group| group.estimate.map_or("-".to_owned(), cell))
            .collect()
    };
    let exact_rate = |fields: FieldSet| Some(rate(exact?.estimates[fields.first()?.index()]?.rate));
    // On a large board the games are left out where the other counts add up to them.
    let has_room = results.setup.board.size() < LARGE;
    table
        .column(
            "games",
            Right,
            counts(Tally::games, has_room || !results.knows_draws),
        )
        .column("X wins", Right, counts(|tally| tally.wins, true))
        .column(
            "draws",
            Right,
            counts(|tally| tally.draws, results.knows_draws),
        )
        .column(
            "X loses",
            Right,
            counts(|tally| tally.losses, results.knows_draws),
        )
        .column(
            results.metric().rate_name(),
            Right,
            estimates(&|estimate| rate(estimate.rate)),
        )
        .column(
            "95% interval",
            Right,
            estimates(&|estimate| format!("{} to {}", rate(estimate.low), rate(estimate.high))),
        )
        .column(
            "exact",
            Right,
            groups
                .iter()
                .map(|group| exact_rate(group.fields).unwrap_or_default()),
        )
        .column("", Left, groups.iter().map(|group| mark(group.rank)))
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
        let mut table = Table::default().column(
            "field",
            Right,
            analysis.board.fields().map(|field| field.to_string()),
        );
        for (index, heading) in ["X wins", "draw", "O wins"].into_iter().enumerate() {
            let chance = |odds: &Odds| percent([odds.win, odds.draw, odds.loss][index], 3);
            table = table.column(heading, Right, solution.odds.iter().map(chance));
            if let Some(fractions) = &solution.fractions {
                table = table.column(
                    "",
                    Left,
                    fractions
                        .iter()
                        .map(|fractions| fractions[index].to_string()),
                );
            }
        }
        if analysis.metric.draw_value() > 0.0 {
            let rates = analysis
                .estimates
                .iter()
                .flatten()
                .map(|estimate| percent(estimate.rate, 3));
            table = table.column(analysis.metric.rate_name(), Right, rates);
        }
        let perfect_play = solution
            .perfect_play
            .iter()
            .map(|outcome| outcome.name().to_owned());
        let table = table.column("perfect play", Left, perfect_play).column(
            "",
            Left,
            analysis
                .board
                .fields()
                .map(|field| mark(analysis.rank(field))),
        );
        let others = analysis
            .other_measures(|metric| Analysis::of_odds(analysis.board, &solution.odds, metric));
        let others = others
            .map(|clause| format!("\n{}", capitalised(&clause)))
            .unwrap_or_default();
        vec![
            Part::Text(caption::of_odds(solution.rules, solution.pairing)),
            Part::Table(table),
            Part::Text(analysis.verdict() + &others),
        ]
    }
}

fn mark(rank: Rank) -> String {
    match rank {
        Rank::Best => "best",
        Rank::Contender => "contender",
        Rank::Behind => "",
    }
    .to_owned()
}
