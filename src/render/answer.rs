//! An answer as it is printed: its settings, its sentence, and the tables of its evidence.

use super::engine_names::EngineNames;
use super::format::{Part, View};
use super::table::Align::Right;
use super::table::Table;
use super::verdict::Advice;
use super::{caption, games, odds, proofs};
use crate::answer::{Answer, Evidence};
use crate::experiment::Results;
use crate::formats::written;
use crate::text::{counted, grouped};

impl View for Answer {
    fn json(&self) -> String {
        written::to_json(self.evidence())
    }

    fn csv(&self) -> String {
        written::to_csv(self.evidence())
    }

    fn page(&self) -> Vec<Part> {
        page(self, &EngineNames::of_files([self.stated()]))
    }

    fn wide_page(&self) -> Vec<Part> {
        let Some(proven) = self.proofs().filter(|proven| proven.are_of_fields()) else {
            return self.page();
        };
        let mut page = vec![headline(self, &EngineNames::default())];
        page.extend(proofs::values(self, proven));
        page.extend(proofs::line(proven));
        page.push(Part::Table(proofs::table(proven)));
        page
    }
}

fn headline(answer: &Answer, engine_names: &EngineNames) -> Part {
    Part::Answer {
        settings: caption::line(&caption::parts(answer, engine_names)),
        verdict: answer.sentence(Advice::With),
    }
}

fn page(answer: &Answer, engine_names: &EngineNames) -> Vec<Part> {
    let mut page = vec![headline(answer, engine_names)];
    match answer.evidence() {
        Evidence::Games(counts) => page.extend(games::parts(answer, counts)),
        Evidence::Odds(exact) => page.extend(odds::parts(answer, exact)),
        Evidence::Proofs(proven) if !proven.are_of_fields() => page.extend(proofs::line(proven)),
        Evidence::Proofs(proven) => {
            page.extend(proofs::values(answer, proven));
            page.extend(proofs::line(proven));
            page.extend(proofs::replies(proven));
        }
    }
    page
}

/// A run or a shard that has just been played, and so knows the programs of its engines.
pub(crate) struct PlayedRun<'a> {
    pub(crate) results: &'a Results,
    pub(crate) engine_names: &'a EngineNames,
}

impl View for PlayedRun<'_> {
    fn json(&self) -> String {
        self.results.to_json()
    }

    fn csv(&self) -> String {
        written::to_csv(&self.results.counts.clone().into())
    }

    fn page(&self) -> Vec<Part> {
        let Results {
            setup,
            share,
            counts,
        } = self.results;
        let Some(share) = share else {
            return page(&Answer::new(counts.clone()), self.engine_names);
        };
        // A shard is no answer, since it lacks whole fields.
        let games = counted(counts.total_games(), "game");
        let line = format!("Shard {} of seed {}: {games}.", share.shard, setup.seed.0);
        vec![Part::Text(line)]
    }

    fn wide_page(&self) -> Vec<Part> {
        let mut page = self.page();
        if self.results.share.is_some() {
            let board = self.results.setup.board();
            let rows = || self.results.counts.per_field();
            let table = Table::default()
                .column("field", Right, rows().map(|(field, _)| board.label(field)))
                .column(
                    "games",
                    Right,
                    rows().map(|(_, tally)| grouped(tally.games())),
                )
                .column("wins", Right, rows().map(|(_, tally)| grouped(tally.wins)));
            page.push(Part::Table(table));
        }
        page
    }
}
