//! Several files side by side: what tells them apart, and how they differ.

use super::caption;
use super::format::{Part, View};
use super::table::Align::{Left, Right};
use super::table::Table;
use super::views::LARGE;
use crate::analysis::Estimate;
use crate::experiment::{Comparison, Results};
use crate::formats::comparison;
use crate::rules::FieldSet;
use crate::sim::Tally;
use crate::text::{listed, percent};

/// The parts of the captions that differ, if the files tell their settings and that tells them all
/// apart; else the first list of `names` that does; else their numbers.
pub(crate) fn labels(files: &[Results], names: [Vec<String>; 2]) -> Vec<String> {
    let shortened = |part: String| part.replace(" (X) against ", " v ").replace(" (O)", "");
    let captions: Vec<Vec<String>> = files
        .iter()
        .map(|file| caption::parts(file).into_iter().map(shortened).collect())
        .collect();
    // Seeds mostly differ, and are worth naming only if nothing else does.
    let settings = |with_seed: bool| -> Vec<String> {
        let tells = |part: &&String| {
            !captions.iter().all(|other| other.contains(part))
                && (with_seed || !part.starts_with("seed"))
        };
        captions
            .iter()
            .map(|parts| {
                parts
                    .iter()
                    .filter(tells)
                    .cloned()
                    .collect::<Vec<String>>()
                    .join("; ")
            })
            .collect()
    };
    let by_settings = files
        .iter()
        .all(|file| file.setup.is_complete())
        .then(|| [settings(false), settings(true)]);
    let are_distinct = |labels: &Vec<String>| {
        (1..labels.len()).all(|place| !labels[..place].contains(&labels[place]))
    };
    (by_settings
        .into_iter()
        .flatten()
        .chain(names)
        .find(are_distinct))
    .unwrap_or_else(|| {
        (1..=files.len())
            .map(|number| format!("file {number}"))
            .collect()
    })
}

impl Comparison {
    /// What the files have in common.
    pub(crate) fn caption(&self) -> String {
        let mut parts = caption::parts(&self.files[0]);
        parts.retain(|part| {
            self.files
                .iter()
                .all(|file| caption::parts(file).contains(part))
        });
        let board = self.board().to_string();
        let board = (!parts.iter().any(|part| part.starts_with(&board))).then_some(board);
        board
            .into_iter()
            .chain(parts)
            .collect::<Vec<String>>()
            .join("; ")
    }

    pub(crate) fn verdict(&self) -> String {
        match (&self.differing()[..], self.files.len()) {
            ([], _) => "The files differ by no more than chance.".to_owned(),
            (_, 2) => "The two files differ by more than chance.".to_owned(),
            ([only], _) => format!(
                "File {} differs from the first by more than chance.",
                only + 1
            ),
            (places, _) => format!(
                "Files {} differ from the first by more than chance.",
                listed(places.iter().map(|place| place + 1))
            ),
        }
    }
}

impl View for Comparison {
    fn json(&self) -> String {
        comparison::to_json(self)
    }

    fn csv(&self) -> String {
        comparison::to_csv(self)
    }

    fn page(&self) -> Vec<Part> {
        let (board, first) = (self.board(), &self.files[0]);
        let (heading, groups): (&str, Vec<(String, FieldSet)>) =
            if board.size() >= LARGE && self.files.iter().all(|file| file.classes().is_some()) {
                (
                    "from a corner",
                    first
                        .analysis()
                        .ranked_classes()
                        .into_iter()
                        .map(|(class, _)| (class.name.clone(), class.fields))
                        .collect(),
                )
            } else {
                (
                    "field",
                    board
                        .fields()
                        .map(|field| (field.to_string(), field.into()))
                        .collect(),
                )
            };
        let decimals = self
            .files
            .iter()
            .map(|file| file.analysis().decimals())
            .min()
            .unwrap_or(1);
        let cells = |estimate: &dyn Fn(FieldSet) -> Option<Estimate>,
                     cell: &dyn Fn(Estimate) -> String|
         -> Vec<String> {
            groups
                .iter()
                .map(|(_, fields)| estimate(*fields).map_or("-".to_owned(), cell))
                .collect()
        };
        let points = |share: f64| format!("{:+.decimals$}", 100.0 * share);
        let rates = cells(
            &|fields| Estimate::new(Tally::pooled(first.tallies(), fields), first.metric()),
            &|value| percent(value.rate, decimals),
        );
        let mut table =
            (Table::default().column(heading, Left, groups.iter().map(|(name, _)| name.clone())))
                .column(
                    &format!("{} of 1", first.metric().rate_name()),
                    Right,
                    rates,
                );
        for place in 1..self.files.len() {
            let difference = |fields: FieldSet| self.difference(place, fields);
            table = (table.column(
                &format!("{} minus 1", place + 1),
                Right,
                cells(&difference, &|value| points(value.rate)),
            ))
            .column(
                "95% interval",
                Right,
                cells(&difference, &|value| {
                    format!("{} to {}", points(value.low), points(value.high))
                }),
            );
        }
        let files = (Table::default().column(
            "file",
            Right,
            (1..=self.files.len()).map(|number| number.to_string()),
        ))
        .column("label", Left, self.labels.iter().cloned());
        vec![
            Part::Text(format!(
                "{}; differences in percentage points",
                self.caption()
            )),
            Part::Table(files),
            Part::Table(table),
            Part::Text(self.verdict()),
        ]
    }
}
