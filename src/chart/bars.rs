//! The bars of a chart as data, and as series in a plot, whether they stand or lie.

use super::canvas::{Canvas, DrawingResult};
use super::games::GamesBehind;
use super::geometry::Area;
use super::palette::{self, Colour, DRAWS, EXACT, LOSSES, PLAIN, SERIES, WHITE, WINS};
use super::plot::{HEAVY_LINE, Interval, Patch, Plot, Values};
use super::subject::Subject;
use super::text::Orientation;
use crate::analysis::{Estimate, Standing};
use crate::answer::Answer;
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
    /// The rate that the games converge to, where that is at hand.
    true_rate: Option<f64>,
}

impl Bar {
    fn of_rate(answer: &Answer, fields: FieldSet, colour: Colour) -> Self {
        let mut bar = Self::default();
        if let Some(estimate) = answer.estimate(fields) {
            bar.stack(estimate.rate, colour);
            if !answer.analysis().is_exact() {
                bar.interval = Some(estimate);
            }
        }
        bar
    }

    fn of_outcomes(answer: &Answer, fields: FieldSet) -> Self {
        let mut bar = Self::default();
        if let Some(outcomes) = answer.outcomes(fields) {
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

    /// How far the bar goes with its interval and its exact rate.
    pub(super) fn reach(&self) -> f64 {
        let high = self
            .interval
            .map_or(self.length(), |estimate| estimate.high);
        self.true_rate.map_or(high, |rate| rate.max(high))
    }

    /// The lowest rate that its end, its interval or its exact rate shows.
    fn lowest(&self) -> f64 {
        let low = self.interval.map_or(self.length(), |estimate| estimate.low);
        self.true_rate.map_or(low, |rate| rate.min(low))
    }
}

/// A field or a class, with one bar for each series.
pub(super) struct Group {
    pub(super) name: String,
    /// The class with which a single field is judged, where fields are pooled.
    pub(super) class_name: Option<String>,
    pub(super) fields: FieldSet,
    /// The player who has taken this field before the start. Its bars are then empty.
    pub(super) owner: Option<Player>,
    pub(super) standing: Option<Standing>,
    /// The games per field. Only a single answer shows them, and only if a race has made them unequal.
    pub(super) games: Option<GamesBehind>,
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
        let class_name = |fields: FieldSet| {
            let mut classes = subject.pooled_classes().iter();
            let class = classes.find(|class| fields.is_subset(class.all_fields))?;
            (grouping == Grouping::ByField).then(|| openings.class_label(class.fields))
        };
        let group = |name: String, fields: FieldSet| Group {
            name,
            class_name: class_name(fields),
            fields,
            owner: fields.first().and_then(|field| openings.owner(field)),
            standing: subject.standing_of(fields),
            games: match &subject.series[..] {
                [only] => GamesBehind::of(only.answer, fields),
                _ => None,
            },
            is_best: grouping == Grouping::ByField && !(subject.best() & fields).is_empty(),
            is_off: !(subject.off() & fields).is_empty(),
            bars: bars_of(subject, fields, measure),
        };
        let taken = subject.board().all() - openings.free();
        let groups = match grouping {
            Grouping::ByField => (subject.covered() | taken)
                .iter()
                .map(|field| group(subject.board().label(field), field.into()))
                .collect(),
            Grouping::ByClass => subject
                .first()
                .ranked_classes()
                .into_iter()
                .map(|class| {
                    group(
                        openings.class_label(class.fields),
                        class.all_fields & subject.covered(),
                    )
                })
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

    /// The games of some group, if those are shown.
    pub(super) fn any_games(&self) -> Option<GamesBehind> {
        self.groups.iter().find_map(|group| group.games)
    }

    pub(super) fn has_true_rates(&self) -> bool {
        self.all().any(|bar| bar.true_rate.is_some())
    }

    /// The rate at which an axis must begin that shows only the ends of the bars.
    pub(super) fn lowest(&self) -> f64 {
        let with_games = self.all().filter(|bar| !bar.segments.is_empty());
        with_games.map(Bar::lowest).fold(self.highest(), f64::min)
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
    for (answer, series_colour) in subject.answers().zip(SERIES) {
        bars.push(match measure {
            Measure::Rate if subject.verdict().is_some() => {
                let colour = subject
                    .standing_of(fields)
                    .map_or(PLAIN, palette::standing_colour);
                Bar {
                    true_rate: answer.true_rate(fields),
                    ..Bar::of_rate(answer, fields, colour)
                }
            }
            Measure::Rate => Bar::of_rate(answer, fields, series_colour),
            Measure::Outcomes => Bar::of_outcomes(answer, fields),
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
    pub(super) fn block(&self, position: f64, segment: Segment) -> Patch {
        let half = (self.thickness - self.gap()) / self.pitch / 2.0;
        Patch {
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

    /// Draws a line across each bar at its exact rate. It is longer than the bar is thick, so that
    /// it is not taken for the bar's end or for the cap of an interval.
    pub(super) fn draw_true_rates(&self, canvas: &mut Canvas, plot: &Plot) -> DrawingResult {
        const WHITE_EDGE: f64 = 0.6;
        let length = (1.15 * self.thickness).min(self.pitch);
        for (position, bar) in self.positions() {
            let Some(rate) = bar.true_rate else {
                continue;
            };
            let middle = plot.point_of(self.values(position, rate));
            let line = match self.orientation {
                Orientation::Vertical => Area::around(middle, length, HEAVY_LINE),
                Orientation::Horizontal => Area::around(middle, HEAVY_LINE, length),
            };
            canvas.fill(line.grown(WHITE_EDGE), WHITE)?;
            canvas.fill(line, EXACT)?;
        }
        Ok(())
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
