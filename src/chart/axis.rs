//! What an axis spans and what its labels say. Plotters scales it and draws it.
//!
//! Plotters gets all values as whole numbers of billionths. For floating-point axes it would call
//! the platform's `powf` and `log`, whose last digit differs between machines.

use std::ops::RangeInclusive;

use plotters::chart::LabelAreaPosition;
use plotters::coord::combinators::{BindKeyPoints, WithKeyPoints};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordi64;

use super::palette::MUTED;
use super::text::TextStyle;
use crate::text::percent;

const BILLION: i64 = 1_000_000_000;

/// On a shorter axis, plotters could choose steps finer than 0.01%.
const SHORTEST_AXIS: i64 = 400_000;

/// The usual distance of an axis from its labels.
const LABEL_GAP: f64 = 6.0;

/// The coordinates of every axis. With a single type, plotters' generic code is compiled once.
pub(super) type Coordinates = WithKeyPoints<RangedCoordi64>;

/// A rate, or a place among the bars or on the board, as plotters gets it.
pub(super) fn billionths(value: f64) -> i64 {
    (value * BILLION as f64).round() as i64
}

struct Tick {
    at: i64,
    label: String,
}

pub(super) struct Axis {
    /// The side of the plot on which the labels are.
    pub(super) side: LabelAreaPosition,
    /// The value at the left or at the bottom.
    start: i64,
    end: i64,
    ticks: Vec<Tick>,
    pub(super) has_grid_lines: bool,
    pub(super) label_style: TextStyle,
    pub(super) label_gap: f64,
}

impl Axis {
    /// An axis from 0 to `end`, without labels.
    pub(super) fn new(side: LabelAreaPosition, end: f64) -> Self {
        Self {
            side,
            start: 0,
            end: billionths(end),
            ticks: Vec::new(),
            has_grid_lines: false,
            label_style: TextStyle::LABEL,
            label_gap: LABEL_GAP,
        }
    }

    /// An axis of percentages from 0 to a round number that is at least `highest`. There is room for
    /// `max_steps` steps from one label to the next.
    pub(super) fn of_rates(
        side: LabelAreaPosition,
        highest: f64,
        max_steps: usize,
        style: TextStyle,
    ) -> Self {
        let highest = billionths(highest.min(1.0)).max(SHORTEST_AXIS);
        let step = round_step(highest, max_steps);
        let step_count = highest.unsigned_abs().div_ceil(step.unsigned_abs());
        let end = step * step_count.cast_signed();
        let mut axis = Self::of_percentages(side, 0..=end, step, style);
        // In a very small plot only the two ends have room for a label.
        if max_steps < MIN_STEPS {
            axis.ticks.retain(|tick| tick.at == 0 || tick.at == end);
        }
        axis
    }

    /// An axis of percentages that spans these `rates` and little more.
    pub(super) fn around_rates(
        side: LabelAreaPosition,
        rates: RangeInclusive<f64>,
        max_steps: usize,
        style: TextStyle,
    ) -> Self {
        const MARGINS_PER_SPAN: i64 = 15;
        let lowest = billionths(*rates.start());
        let highest = billionths(*rates.end());
        let margin = ((highest - lowest) / MARGINS_PER_SPAN).max(SHORTEST_AXIS);
        let start = (lowest - margin).max(0);
        let end = (highest + margin).min(BILLION);
        // One label alone gives no scale, so two are kept if there is room.
        let has_room_for_two = max_steps >= 2;
        let mut step = round_step(end - start, max_steps);
        let mut axis = Self::of_percentages(side, start..=end, step, style);
        if has_room_for_two && axis.ticks.len() < 2 {
            step = round_step(end - start, MAX_STEPS);
            axis = Self::of_percentages(side, start..=end, step, style);
        }
        // In a small plot only some of the steps have room for a label.
        let mut steps_per_label = (end - start)
            .unsigned_abs()
            .div_ceil(step.unsigned_abs() * max_steps.max(1) as u64)
            as usize;
        if has_room_for_two {
            steps_per_label = steps_per_label.min(axis.ticks.len().saturating_sub(1).max(1));
        }
        axis.ticks = axis.ticks.into_iter().step_by(steps_per_label).collect();
        axis
    }

    /// An axis with a label and a grid line at each multiple of `step`.
    fn of_percentages(
        side: LabelAreaPosition,
        span: RangeInclusive<i64>,
        step: i64,
        style: TextStyle,
    ) -> Self {
        let multiples = (span.start() / step..=span.end() / step).map(|count| count * step);
        let tick = |at: i64| Tick {
            at,
            label: percent(at as f64 / BILLION as f64, decimals_for(step)),
        };
        Self {
            start: *span.start(),
            end: *span.end(),
            ticks: multiples.filter(|at| span.contains(at)).map(tick).collect(),
            has_grid_lines: true,
            label_style: style.coloured(MUTED),
            ..Self::new(side, 0.0)
        }
    }

    /// This axis with its start at the top, as for rows that are read downwards.
    pub(super) fn reversed(self) -> Self {
        Self {
            start: self.end,
            end: self.start,
            ..self
        }
    }

    pub(super) fn add_label(&mut self, value: f64, label: String) {
        let at = billionths(value);
        self.ticks.push(Tick { at, label });
    }

    /// The room that the labels take beside the plot, with their gap.
    pub(super) fn depth(&self) -> f64 {
        if self.ticks.is_empty() {
            return 0.0;
        }
        let labels = match self.side {
            LabelAreaPosition::Top | LabelAreaPosition::Bottom => self.label_style.size,
            LabelAreaPosition::Left | LabelAreaPosition::Right => self.widest_label(),
        };
        self.label_gap + labels
    }

    fn widest_label(&self) -> f64 {
        let width = |tick: &Tick| self.label_style.width_of(&tick.label);
        self.ticks.iter().map(width).fold(0.0, f64::max)
    }

    pub(super) fn coordinates(&self) -> Coordinates {
        let labelled = self.ticks.iter().map(|tick| tick.at).collect();
        (self.start..self.end).with_key_points(labelled)
    }

    pub(super) fn label_at(&self, value: i64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.at == value);
        tick.map(|tick| tick.label.clone()).unwrap_or_default()
    }
}

/// With fewer steps than this, plotters may choose one that is longer than the axis.
const MIN_STEPS: usize = 3;
/// More grid lines than this are clutter.
const MAX_STEPS: usize = 6;

/// The round step that plotters chooses for an axis from 0 to `highest`.
fn round_step(highest: i64, max_steps: usize) -> i64 {
    let max_points = max_steps.clamp(MIN_STEPS, MAX_STEPS) + 1;
    let points = RangedCoordi64::from(0..highest).key_points(max_points);
    // The first point is 0.
    points.get(1).copied().unwrap_or(highest)
}

/// The decimals that the percentages need on an axis with this step.
fn decimals_for(step: i64) -> usize {
    const PERCENT: i64 = BILLION / 100;
    if step >= PERCENT {
        0
    } else if step >= PERCENT / 10 {
        1
    } else {
        2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: LabelAreaPosition = LabelAreaPosition::Left;

    fn labels_of(axis: Axis) -> String {
        let labels: Vec<String> = axis.ticks.into_iter().map(|tick| tick.label).collect();
        labels.join(" ")
    }

    fn labels(highest: f64, max_steps: usize) -> String {
        labels_of(Axis::of_rates(SIDE, highest, max_steps, TextStyle::LABEL))
    }

    #[test]
    fn an_axis_of_rates_ends_at_a_round_number() {
        assert_eq!(labels(0.488, 20), "0% 10% 20% 30% 40% 50%");
        assert_eq!(labels(1.0, 20), "0% 20% 40% 60% 80% 100%");
        assert_eq!(labels(0.011, 3), "0.0% 0.5% 1.0% 1.5%");
        assert_eq!(labels(1e-9, 20), "0.00% 0.01% 0.02% 0.03% 0.04%");
        assert_eq!(labels(0.45, 1), "0% 60%");
    }

    #[test]
    fn a_narrow_axis_around_rates_has_two_labels() {
        for lowest in 500..525 {
            let rates = f64::from(lowest) / 1000.0..=0.527;
            let axis = Axis::around_rates(SIDE, rates, 2, TextStyle::LABEL);
            assert!((2..=3).contains(&axis.ticks.len()), "{}", labels_of(axis));
        }
    }

    #[test]
    fn an_axis_around_rates_has_round_labels_within() {
        let around = |rates| labels_of(Axis::around_rates(SIDE, rates, 4, TextStyle::LABEL));
        assert_eq!(around(0.513..=0.548), "52% 53% 54% 55%");
        assert_eq!(around(1.0..=1.0), "99.96% 99.97% 99.98% 99.99% 100.00%");
    }
}
