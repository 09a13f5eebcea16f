//! A plot of bars as data, whichever way it is then drawn.

use super::legend::{CLOSE_TO_BEST, INTERVAL, Legend, Swatch};
use super::style::{self, ACCENT, CROSS, Colour, INK, OUTCOMES, SERIES, STAR};
use super::subject::{Series, Subject};
use crate::analysis::{Estimate, Standing};
use crate::rules::{Board, FieldSet};

pub(super) struct Bar {
    /// Shares, stacked from 0. None without games.
    pub(super) parts: Vec<(f64, Colour)>,
    pub(super) interval: Option<(f64, f64)>,
}

impl Bar {
    pub(super) fn length(&self) -> f64 {
        self.parts.iter().map(|(share, _)| share).sum()
    }

    pub(super) fn reach(&self) -> f64 {
        self.interval.map_or(self.length(), |(_, high)| high)
    }

    /// Each part from its start to its end.
    pub(super) fn spans(&self) -> impl Iterator<Item = (f64, f64, Colour)> {
        self.parts.iter().scan(0.0, |end, &(share, colour)| {
            *end += share;
            Some((*end - share, *end, colour))
        })
    }
}

/// A field or a class, with a bar per series.
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) fields: FieldSet,
    pub(super) rank: Standing,
    pub(super) mark: Option<&'static str>,
    pub(super) bars: Vec<Bar>,
}

pub(super) struct Plot {
    pub(super) board: Board,
    pub(super) by_class: bool,
    pub(super) is_stacked: bool,
    pub(super) slots: Vec<Slot>,
    pub(super) decimals: usize,
    pub(super) legend: Legend,
}

impl Plot {
    /// Classes are sorted by the first series, and taken only if every series has them.
    pub(super) fn new(subject: &Subject<'_>, by_class: bool, is_stacked: bool) -> Self {
        let (first, is_single) = (subject.first(), subject.only().is_some());
        let by_class = by_class
            && subject
                .series
                .iter()
                .all(|series| series.analysis.classes.is_ok());
        let verdict = first.verdict();
        let slot = |name: String, fields: FieldSet| {
            let standing = verdict.standing_of(fields).filter(|_| is_single);
            let rank = standing.unwrap_or(Standing::Behind);
            let is_best = is_single && !(fields & verdict.best).is_empty();
            let is_off = subject.off.is_some_and(|off| !(off & fields).is_empty());
            let bar = |(series, colour): (&Series<'_>, Colour)| match (
                series.outcomes(fields),
                series.estimate(fields),
            ) {
                (Some(shares), _) if is_stacked => Bar {
                    parts: shares.into_iter().zip(OUTCOMES).collect(),
                    interval: None,
                },
                (_, Some(Estimate { rate, low, high })) => Bar {
                    parts: vec![(rate, if is_single { style::fill(rank) } else { colour })],
                    interval: (!series.analysis.is_exact()).then_some((low, high)),
                },
                (_, None) => Bar {
                    parts: Vec::new(),
                    interval: None,
                },
            };
            let mark = is_off.then_some(CROSS).or(is_best.then_some(STAR));
            Slot {
                name,
                fields,
                rank,
                mark,
                bars: subject.series.iter().zip(SERIES).map(bar).collect(),
            }
        };
        let slots: Vec<Slot> = if by_class {
            first
                .ranked_classes()
                .into_iter()
                .map(|class| slot(class.name.clone(), class.fields))
                .collect()
        } else {
            first
                .board
                .fields()
                .map(|field| slot(field.to_string(), field.into()))
                .collect()
        };
        let legend = legend(subject, &slots, is_stacked);
        Self {
            board: first.board,
            by_class,
            is_stacked,
            slots,
            decimals: first.decimals(),
            legend,
        }
    }

    pub(super) fn bars(&self) -> impl Iterator<Item = &Bar> {
        self.slots.iter().flat_map(|slot| &slot.bars)
    }

    pub(super) fn highest(&self) -> f64 {
        // Without any bar, a short axis would be all whiskers.
        if self.bars().any(|bar| bar.length() > 0.0) {
            self.bars().map(Bar::reach).fold(0.0, f64::max)
        } else {
            1.0
        }
    }
}

fn legend(subject: &Subject<'_>, slots: &[Slot], is_stacked: bool) -> Legend {
    let entry = |swatch: Swatch, text: &str| (swatch, text.to_owned());
    let has = |rank: Standing| slots.iter().any(|slot| slot.rank == rank);
    let mut legend = Legend::new();
    if is_stacked {
        legend.extend(
            OUTCOMES
                .into_iter()
                .zip(["X wins", "draw", "X loses"])
                .map(|(colour, text)| entry(Swatch::Fill(colour), text)),
        );
        legend.extend(has(Standing::Leading).then(|| entry(Swatch::Mark(STAR, ACCENT), "best")));
    } else if has(Standing::Leading) {
        let behind = if subject.first().is_exact() {
            "behind"
        } else {
            "clearly behind"
        };
        let ranks = [
            (Standing::Leading, &*format!("{STAR} best field")),
            (Standing::NotRuledOut, CLOSE_TO_BEST),
            (Standing::Behind, behind),
        ];
        legend.extend(
            ranks
                .into_iter()
                .filter(|&(rank, _)| has(rank))
                .map(|(rank, text)| entry(Swatch::Fill(style::fill(rank)), text)),
        );
    }
    if subject.only().is_none() {
        // Stacks have no colour to spare, so their order tells the series.
        let swatch = |place: usize| {
            if is_stacked {
                Swatch::Mark(["1.", "2.", "3.", "4.", "5.", "6."][place], INK)
            } else {
                Swatch::Fill(SERIES[place])
            }
        };
        legend.extend(subject.series.iter().enumerate().map(|(place, series)| {
            entry(
                swatch(place),
                &if is_stacked {
                    series.label.clone()
                } else {
                    subject.numbered_label(place)
                },
            )
        }));
    }
    legend.extend(
        slots
            .iter()
            .any(|slot| slot.mark == Some(CROSS))
            .then(|| entry(Swatch::Mark(CROSS, ACCENT), "off")),
    );
    legend.extend(
        (!is_stacked && !subject.first().is_exact()).then(|| entry(Swatch::Whisker, INTERVAL)),
    );
    legend
}
