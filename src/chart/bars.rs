//! The bars of a chart as data, and as series in a plot, whether they stand or lie.

use super::canvas::DrawingResult;
use super::palette::{self, Colour, DRAWS, LOSSES, PLAIN, SERIES, WINS};
use super::plot::{Block, Interval, Plot, Values};
use super::subject::{Series, Story, Subject};
use super::text::Orientation;
use crate::analysis::{Estimate, Standing};
use crate::rules::{FieldSet, Openings, Player};

/// What a group of bars stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    ByField,
    /// Mirror fields are pooled.
    ByClass,
}

/// What a bar shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// One rate, with its interval.
    Rate,
    /// Wins, draws and losses, stacked.
    Outcomes,
}

/// A stretch of a bar in one colour, from one share of the games to another.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) start: f64,
    pub(super) share: f64,
    pub(super) colour: Colour,
}

impl Segment {
    fn end(self) -> f64 {
        self.start + self.share
    }
}

#[derive(Default)]
pub(super) struct Bar {
    /// A bar without games has none.
    pub(super) segments: Vec<Segment>,
    /// The estimate whose interval is shown. Exact odds and stacks have none.
    interval: Option<Estimate>,
}

impl Bar {
    fn of_rate(series: &Series<'_>, fields: FieldSet, colour: Colour) -> Self {
        let mut bar = Self::default();
        if let Some(estimate) = series.estimate(fields) {
            bar.stack(estimate.rate, colour);
            if !series.analysis.is_exact() {
                bar.interval = Some(estimate);
            }
        }
        bar
    }

    fn of_outcomes(series: &Series<'_>, fields: FieldSet) -> Self {
        let mut bar = Self::default();
        if let Some(outcomes) = series.outcomes(fields) {
            bar.stack(outcomes.win, WINS);
            bar.stack(outcomes.draw, DRAWS);
            bar.stack(outcomes.loss, LOSSES);
        }
        bar
    }

    fn stack(&mut self, share: f64, colour: Colour) {
        self.segments.push(Segment {
            start: self.length(),
            share,
            colour,
        });
    }

    fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |segment| segment.end())
    }

    /// How far the bar goes with its interval.
    pub(super) fn reach(&self) -> f64 {
        self.interval
            .map_or(self.length(), |estimate| estimate.high)
    }
}

/// A field or a class, with one bar for each series.
pub(super) struct Group {
    pub(super) name: String,
    pub(super) fields: FieldSet,
    /// The player who has taken this field before the start. Its bars are then empty.
    pub(super) owner: Option<Player>,
    pub(super) standing: Option<Standing>,
    /// Whether this is a single field with the highest rate.
    pub(super) is_best: bool,
    /// Whether one of its fields is off from a correct program.
    pub(super) is_off: bool,
    pub(super) bars: Vec<Bar>,
}

impl Group {
    /// How far the longest bar goes with its interval.
    pub(super) fn reach(&self) -> f64 {
        self.bars.iter().map(Bar::reach).fold(0.0, f64::max)
    }
}

/// All bars of a chart.
pub(super) struct Bars {
    pub(super) openings: Openings,
    /// The fields that get a star.
    pub(super) best: FieldSet,
    pub(super) grouping: Grouping,
    pub(super) measure: Measure,
    /// Fields are in their own order, and classes from the first series' highest rate down.
    pub(super) groups: Vec<Group>,
    /// The most decimals that a percentage deserves.
    pub(super) decimals: usize,
}

impl Bars {
    /// Grouping by class needs a subject that has classes.
    pub(super) fn new(subject: &Subject<'_>, grouping: Grouping, measure: Measure) -> Self {
        let openings = subject.openings();
        let group = |name: String, fields: FieldSet| Group {
            name,
            fields,
            owner: fields.first().and_then(|field| openings.owner(field)),
            standing: subject.standing_of(fields),
            is_best: grouping == Grouping::ByField && !(subject.best() & fields).is_empty(),
            is_off: !(subject.off() & fields).is_empty(),
            bars: bars_of(subject, fields, measure),
        };
        let taken = subject.board().all() - openings.free();
        let groups = match grouping {
            Grouping::ByField => (openings.fields() | taken)
                .iter()
                .map(|field| group(field.to_string(), field.into()))
                .collect(),
            Grouping::ByClass => subject
                .first()
                .ranked_classes()
                .into_iter()
                .map(|class| group(class.name.clone(), class.fields))
                .collect(),
        };
        Self {
            openings: *openings,
            best: subject.best(),
            grouping,
            measure,
            groups,
            decimals: subject.first().decimals(),
        }
    }

    pub(super) fn group_count(&self) -> f64 {
        self.groups.len() as f64
    }

    pub(super) fn bars_per_group(&self) -> usize {
        self.groups[0].bars.len()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Bar> {
        self.groups.iter().flat_map(|group| &group.bars)
    }

    /// The rate that the axis must reach.
    pub(super) fn highest(&self) -> f64 {
        // Without any bar, a short axis would show nothing but huge intervals.
        if self.all().all(|bar| bar.length() == 0.0) {
            return 1.0;
        }
        self.all().map(Bar::reach).fold(0.0, f64::max)
    }
}

fn bars_of(subject: &Subject<'_>, fields: FieldSet, measure: Measure) -> Vec<Bar> {
    let mut bars = Vec::new();
    for (series, series_colour) in subject.series.iter().zip(SERIES) {
        let colour = match &subject.story {
            Story::Ranking(verdict) => verdict
                .standing_of(fields)
                .map_or(PLAIN, palette::standing_colour),
            Story::Comparison { .. } | Story::Check { .. } => series_colour,
        };
        bars.push(match measure {
            Measure::Rate => Bar::of_rate(series, fields, colour),
            Measure::Outcomes => Bar::of_outcomes(series, fields),
        });
    }
    bars
}

/// The place of a group's middle on the axis across the bars, where each group takes one unit.
pub(super) fn middle_of_group(index: usize) -> f64 {
    index as f64 + 0.5
}

/// Bars with their places in a plot.
pub(super) struct PlacedBars<'a> {
    bars: &'a Bars,
    orientation: Orientation,
    /// The distance on the page from one group to the next.
    pitch: f64,
    /// The room on the page that each bar has.
    thickness: f64,
}

impl<'a> PlacedBars<'a> {
    pub(super) fn new(
        bars: &'a Bars,
        orientation: Orientation,
        pitch: f64,
        thickness: f64,
    ) -> Self {
        Self {
            bars,
            orientation,
            pitch,
            thickness,
        }
    }

    /// Each bar of a start field, with the place of its middle on the axis across the bars.
    pub(super) fn positions(&self) -> Vec<(f64, &'a Bar)> {
        let step = self.thickness / self.pitch;
        let mut positions = Vec::new();
        for (group_index, group) in self.bars.groups.iter().enumerate() {
            if group.owner.is_some() {
                continue;
            }
            let group_start = middle_of_group(group_index) - step * group.bars.len() as f64 / 2.0;
            for (index, bar) in group.bars.iter().enumerate() {
                positions.push((group_start + step * (index as f64 + 0.5), bar));
            }
        }
        positions
    }

    /// The place in the plot of a rate on the bar at `position`.
    pub(super) fn values(&self, position: f64, rate: f64) -> Values {
        match self.orientation {
            Orientation::Vertical => Values {
                x: position,
                y: rate,
            },
            Orientation::Horizontal => Values {
                x: rate,
                y: position,
            },
        }
    }

    /// The rectangle of a segment of the bar at `position`.
    pub(super) fn block(&self, position: f64, segment: Segment) -> Block {
        let half = (self.thickness - self.gap()) / self.pitch / 2.0;
        Block {
            from: self.values(position - half, segment.start),
            to: self.values(position + half, segment.end()),
            colour: segment.colour,
        }
    }

    /// Neighbouring stacks have the same colours, so a thin gap must keep them apart.
    fn gap(&self) -> f64 {
        const WIDEST_GAP: f64 = 2.0;
        if self.bars.measure == Measure::Outcomes && self.bars.bars_per_group() > 1 {
            (self.thickness / 6.0).min(WIDEST_GAP)
        } else {
            0.0
        }
    }

    /// Draws the bars and the line from which they start.
    pub(super) fn draw(&self, plot: &mut Plot) -> DrawingResult {
        let mut blocks = Vec::new();
        for (position, bar) in self.positions() {
            for &segment in &bar.segments {
                blocks.push(self.block(position, segment));
            }
        }
        plot.draw_blocks(&blocks)?;
        plot.draw_baseline(self.orientation)
    }

    pub(super) fn draw_intervals(&self, plot: &mut Plot, widest_cap: f64) -> DrawingResult {
        let mut intervals = Vec::new();
        for (position, bar) in self.positions() {
            if let Some(estimate) = bar.interval {
                intervals.push(Interval { position, estimate });
            }
        }
        let cap_width = (self.thickness / 2.0).min(widest_cap);
        plot.draw_intervals(&intervals, self.orientation, cap_width)
    }
}
