//! Upright bars, with as many labels as there is room for.

use plotters::chart::LabelAreaPosition;

use super::axis::Axis;
use super::bars::{Bars, Group, Grouping, Measure, PlacedBars, middle_of_group};
use super::board;
use super::canvas::{Canvas, DrawingResult};
use super::frame::Extent;
use super::geometry::{Area, Point};
use super::palette::{self, ACCENT, CROSS, MUTED, STAR};
use super::plot::{Plot, Values};
use super::text::{Orientation, TextStyle};
use crate::analysis::Standing;
use crate::text::percent;

const WIDEST_BAR: f64 = 110.0;
/// A narrower bar would be hidden by its interval.
const NARROWEST_BAR_WITH_INTERVAL: f64 = 5.0;
const WIDEST_CAP: f64 = 12.0;

/// The least distance between two labels on the axis of rates.
const HEIGHT_PER_RATE_LABEL: f64 = 26.0;
/// The least distance between two texts that stand side by side.
const TEXT_GAP: f64 = 3.0;

const LARGEST_ICON: f64 = 44.0;
const ICON_GAP: f64 = 5.0;

/// How far the middle of the first line of text is above a bar.
const FIRST_LINE_ABOVE_BAR: f64 = 11.0;
const MARK_HEIGHT: f64 = 18.0;
const MARK_STYLE: TextStyle = TextStyle::LABEL.coloured(ACCENT).bold();

/// Draws the bars upright in `area`, with their axes, numbers and marks.
pub(super) fn draw(canvas: &mut Canvas, area: Area, bars: &Bars) -> DrawingResult<Extent> {
    let mut inner = area;
    inner.cut_top(headroom(bars, canvas.small));
    let strip_of_games = inner.cut_bottom(match bars.any_games() {
        Some(_) => canvas.small.line_height(),
        None => 0.0,
    });
    let icon_side = icon_side(bars, inner);
    if bars.grouping == Grouping::ByClass {
        inner.cut_bottom(icon_side + ICON_GAP);
    }

    let class_style = style_of_classes(bars, inner, canvas.small);
    let strip_of_classes = inner.cut_bottom(class_style.map_or(0.0, TextStyle::line_height));

    // One label's height is kept for the labels of the fields.
    let max_steps = (inner.height() / HEIGHT_PER_RATE_LABEL - 1.0) as usize;
    let rates = Axis::of_rates(
        LabelAreaPosition::Left,
        bars.highest(),
        max_steps,
        canvas.small,
    );
    let pitch = (inner.width() - rates.depth()) / bars.group_count();
    let mut plot = Plot::with_axes(canvas, inner, &axis_of_groups(bars, pitch), &rates)?;

    let bar_width = bar_width(bars, pitch);
    let placed = PlacedBars::new(bars, Orientation::Vertical, pitch, bar_width);
    placed.draw(&mut plot)?;

    // The rate above a lone bar may be wider than the bar.
    let is_lone_rate = bars.measure == Measure::Rate && bars.bars_per_group() == 1;
    let room = if is_lone_rate { pitch } else { bar_width };
    let format = ValueFormat::fitting(bars, canvas.small, room - TEXT_GAP);
    let mut marks_above_bar = FIRST_LINE_ABOVE_BAR;
    match (format, bars.measure) {
        (Some(format), Measure::Rate) => {
            write_rates(canvas, &plot, &placed, format)?;
            marks_above_bar += MARK_HEIGHT;
        }
        (Some(format), Measure::Outcomes) => write_shares(canvas, &plot, &placed, format)?,
        (None, _) => {}
    }
    if bar_width >= NARROWEST_BAR_WITH_INTERVAL {
        placed.draw_intervals(&mut plot, WIDEST_CAP)?;
    }
    placed.draw_true_rates(canvas, &plot)?;
    if let Some(style) = class_style {
        write_classes(canvas, &plot, bars, strip_of_classes, style)?;
    }
    draw_games(canvas, &plot, bars, strip_of_games)?;
    write_marks(canvas, &plot, bars, marks_above_bar)?;
    write_owners(canvas, &plot, bars)?;
    if bars.grouping == Grouping::ByClass {
        draw_icons(canvas, &plot, bars, icon_side)?;
    }
    Ok(Extent {
        whole: area,
        plot: plot.area(),
    })
}

/// The room above the plot for the texts over the highest bar.
fn headroom(bars: &Bars, small: TextStyle) -> f64 {
    // A stack has its values inside, and only half of the axis' top label sticks out.
    let lines = match bars.measure {
        Measure::Rate => 1.1,
        Measure::Outcomes => 0.4,
    };
    let has_marks = bars.groups.iter().any(|group| has_mark(bars, group));
    lines * small.line_height() + if has_marks { MARK_HEIGHT } else { 0.0 }
}

fn bar_width(bars: &Bars, pitch: f64) -> f64 {
    let count = bars.bars_per_group();
    let filled_share = if count > 1 { 0.84 } else { 0.74 };
    (filled_share * pitch / count as f64).min(WIDEST_BAR)
}

/// The axis below the bars. It labels every field if there is room, and else the first field of
/// some rows of the board. Classes get icons instead.
fn axis_of_groups(bars: &Bars, pitch: f64) -> Axis {
    let mut axis = Axis::new(LabelAreaPosition::Bottom, bars.group_count());
    if bars.grouping == Grouping::ByClass {
        return axis;
    }
    let names: Vec<String> = bars.groups.iter().map(|group| group.name.clone()).collect();
    let needed = axis.label_style.widest_of(&names) + 2.0 * TEXT_GAP;
    let row = bars.openings.board().columns();
    let step = if pitch >= needed {
        1
    } else {
        row * (needed / (pitch * row as f64)).ceil() as usize
    };
    for (index, name) in names.into_iter().enumerate().step_by(step.max(1)) {
        axis.add_label(middle_of_group(index), name);
    }
    axis
}

/// About the distance from one group to the next, before the axes are known.
fn rough_pitch(bars: &Bars, area: Area) -> f64 {
    const ROOM_FOR_RATE_LABELS: f64 = 50.0;
    (area.width() - ROOM_FOR_RATE_LABELS) / bars.group_count()
}

/// The style in which each field's class has room below its label, if there is a legible one.
fn style_of_classes(bars: &Bars, area: Area, small: TextStyle) -> Option<TextStyle> {
    const LEAST_SHARE_OF_SIZE: f64 = 0.8;
    let names = bars
        .groups
        .iter()
        .filter_map(|group| group.class_name.as_deref());
    let widest =
        names.max_by(|one, other| small.width_of(one).total_cmp(&small.width_of(other)))?;
    let style = small.shrunk_to_fit(widest, rough_pitch(bars, area) - TEXT_GAP);
    (style.size >= LEAST_SHARE_OF_SIZE * small.size).then_some(style.coloured(MUTED).centred())
}

fn write_classes(
    canvas: &mut Canvas,
    plot: &Plot,
    bars: &Bars,
    strip: Area,
    style: TextStyle,
) -> DrawingResult {
    for (index, group) in bars.groups.iter().enumerate() {
        if let Some(name) = &group.class_name {
            let middle = Point::new(point_on_group(plot, index, 0.0).x, strip.middle().y);
            canvas.text(name, middle, style)?;
        }
    }
    Ok(())
}

fn draw_games(canvas: &mut Canvas, plot: &Plot, bars: &Bars, strip: Area) -> DrawingResult {
    let pitch = plot.area().width() / bars.group_count();
    for (index, group) in bars.groups.iter().enumerate() {
        if let Some(games) = group.games {
            let middle = Point::new(point_on_group(plot, index, 0.0).x, strip.middle().y);
            games.draw_below_bar(canvas, Area::around(middle, pitch, strip.height()))?;
        }
    }
    Ok(())
}

fn icon_side(bars: &Bars, area: Area) -> f64 {
    let pitch = rough_pitch(bars, area);
    (pitch - TEXT_GAP)
        .min(area.height() / 4.0)
        .min(LARGEST_ICON)
}

fn draw_icons(canvas: &mut Canvas, plot: &Plot, bars: &Bars, side: f64) -> DrawingResult {
    for (index, group) in bars.groups.iter().enumerate() {
        let foot = point_on_group(plot, index, 0.0);
        let area = Area::new(foot.moved(-side / 2.0, ICON_GAP), side, side);
        board::draw_icon(canvas, area, &bars.openings, group.fields, bars.best)?;
    }
    Ok(())
}

fn point_on_group(plot: &Plot, index: usize, rate: f64) -> Point {
    plot.point_of(Values {
        x: middle_of_group(index),
        y: rate,
    })
}

/// Writes each bar's rate above it, or a dash where there are no games.
fn write_rates(
    canvas: &mut Canvas,
    plot: &Plot,
    placed: &PlacedBars<'_>,
    format: ValueFormat,
) -> DrawingResult {
    for (position, bar) in placed.positions() {
        let text = match bar.segments.first() {
            Some(segment) => format.text(segment.share),
            None => "–".to_owned(),
        };
        let top = plot.point_of(placed.values(position, bar.reach()));
        canvas.text_on_white(&text, top.moved(0.0, -FIRST_LINE_ABOVE_BAR), format.style)?;
    }
    Ok(())
}

/// Writes each segment's share into it, if it is high enough.
fn write_shares(
    canvas: &mut Canvas,
    plot: &Plot,
    placed: &PlacedBars<'_>,
    format: ValueFormat,
) -> DrawingResult {
    for (position, bar) in placed.positions() {
        for &segment in &bar.segments {
            let area = plot.area_of(&placed.block(position, segment));
            if area.height() >= format.style.size {
                let style = format.style.coloured(palette::ink_on(segment.colour));
                canvas.text(&format.text(segment.share), area.middle(), style.centred())?;
            }
        }
    }
    Ok(())
}

/// The signs above a group. A stack has no colour to spare for its standing, so that is one of them.
fn signs(bars: &Bars, group: &Group) -> String {
    let mut signs = String::new();
    if bars.measure == Measure::Outcomes
        && let Some(sign) = group.standing.and_then(palette::standing_sign)
    {
        signs += sign;
    }
    if group.is_best {
        signs += STAR;
    }
    if group.is_off {
        signs += CROSS;
    }
    signs
}

fn has_mark(bars: &Bars, group: &Group) -> bool {
    !signs(bars, group).is_empty()
}

/// The word that follows a group's signs where there is room.
fn word_after_signs(group: &Group) -> &'static str {
    if group.is_off {
        " off"
    } else if !group.is_best {
        ""
    } else if group.standing == Some(Standing::Leading) {
        " best"
    } else {
        " highest"
    }
}

fn write_marks(canvas: &mut Canvas, plot: &Plot, bars: &Bars, above_bar: f64) -> DrawingResult {
    let pitch = plot.area().width() / bars.group_count();
    for (index, group) in bars.groups.iter().enumerate() {
        let signs = signs(bars, group);
        if signs.is_empty() {
            continue;
        }
        // Among thin bars, a mark with no other near it may spread over its two neighbours.
        let is_thin = pitch < MARK_STYLE.size;
        let near = groups_around(bars, index, 2);
        let is_alone = near.iter().filter(|other| has_mark(bars, other)).count() == 1;
        let mut room = pitch - 1.0;
        let mut reach = group.reach();
        if is_thin && is_alone {
            room = (3.0 * pitch).min(MARK_STYLE.size);
            let covered = groups_around(bars, index, 1);
            reach = covered.iter().map(Group::reach).fold(0.0, f64::max);
        }

        let with_word = signs.clone() + word_after_signs(group);
        let text = if MARK_STYLE.width_of(&with_word) <= room {
            with_word
        } else {
            signs
        };
        let middle = point_on_group(plot, index, reach).moved(0.0, -above_bar);
        canvas.text_on_white(&text, middle, MARK_STYLE.shrunk_to_fit(&text, room))?;
    }
    Ok(())
}

/// Writes X or O in the place of the bars of each taken field.
fn write_owners(canvas: &mut Canvas, plot: &Plot, bars: &Bars) -> DrawingResult {
    const LARGEST_LETTER: f64 = 30.0;
    let pitch = plot.area().width() / bars.group_count();
    let size = pitch.min(LARGEST_LETTER);
    for (index, group) in bars.groups.iter().enumerate() {
        if let Some(owner) = group.owner {
            let middle = point_on_group(plot, index, 0.0).moved(0.0, -0.7 * size);
            canvas.text_on_white(
                &owner.to_string(),
                middle,
                TextStyle::LABEL.bold().sized(size),
            )?;
        }
    }
    Ok(())
}

/// The group at `index` and those up to `distance` away from it.
fn groups_around(bars: &Bars, index: usize, distance: usize) -> &[Group] {
    let end = bars.groups.len().min(index + distance + 1);
    &bars.groups[index.saturating_sub(distance)..end]
}

/// How the values of all bars are written.
#[derive(Clone, Copy)]
struct ValueFormat {
    style: TextStyle,
    decimals: usize,
    has_percent_sign: bool,
}

impl ValueFormat {
    /// The best format in which every value fits in `room`. Decimals matter most, then the percent
    /// sign, and then the size of the text.
    fn fitting(bars: &Bars, small: TextStyle, room: f64) -> Option<Self> {
        // Whole numbers say too little about rates below 10%.
        let fewest_decimals = if bars.highest() < 0.1 { 1 } else { 0 };
        for decimals in (fewest_decimals..=bars.decimals).rev() {
            for has_percent_sign in [true, false] {
                for style in [TextStyle::LABEL, small] {
                    let format = Self {
                        style,
                        decimals,
                        has_percent_sign,
                    };
                    if format.fits(bars, room) {
                        return Some(format);
                    }
                }
            }
        }
        None
    }

    fn fits(self, bars: &Bars, room: f64) -> bool {
        bars.all()
            .flat_map(|bar| &bar.segments)
            .all(|segment| self.style.width_of(&self.text(segment.share)) <= room)
    }

    fn text(self, share: f64) -> String {
        let text = percent(share, self.decimals);
        if self.has_percent_sign {
            text
        } else {
            text.replace('%', "")
        }
    }
}
