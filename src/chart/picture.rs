//! The whole picture: the texts around the edges, and in what they leave, the plot.

use super::canvas::{Area, Canvas};
use super::plot::Plot;
use super::style::{self, MUTED, Text, WHITE};
use super::subject::Subject;
use super::{columns, font, heat_map, legend, level_bars, pdf, raster};
use crate::analysis::Standing;
use crate::chart_options::{ChartError, ChartFlaw, ChartKind, ChartOptions, ImageFormat};
use crate::experiment::Results;
use crate::text::printable;

/// Larger boards have too many fields for a bar each.
const MAX_BARS: usize = 16;

/// Sizes of the page, in the units of its text. At the first, text of 14 is 6.3 points if printed
/// 8 cm wide.
const BARE: (f64, f64) = (500.0, 330.0);
const SMALLEST: (f64, f64) = (720.0, 500.0);
const USUAL: (f64, f64) = (1000.0, 660.0);

pub(crate) struct Picture {
    pub(crate) bytes: Vec<u8>,
    /// The characters that came out as boxes.
    pub(crate) missing: Vec<char>,
}

impl Results {
    /// The chart of these results, as the bytes of a file.
    ///
    /// # Errors
    /// If the options are outside their limits.
    pub fn chart(
        &self,
        options: &ChartOptions,
        format: ImageFormat,
    ) -> Result<Vec<u8>, ChartError> {
        Ok(draw(&Subject::of_games(self), options, format)?.bytes)
    }
}

pub(crate) fn draw(
    subject: &Subject<'_>,
    options: &ChartOptions,
    format: ImageFormat,
) -> Result<Picture, ChartError> {
    options.validate()?;
    let kind = options.kind.unwrap_or_else(|| usual_kind(subject));
    if kind == ChartKind::Outcomes && !subject.series.iter().all(|series| series.knows_draws()) {
        return Err(ChartError(ChartFlaw::NeedsDraws));
    }
    let (width, height) = (f64::from(options.pixels().0), f64::from(options.pixels().1));
    let filling = |page: (f64, f64)| (width / page.0).min(height / page.1);
    // Fewer pixels first make the page smaller, and only then the text.
    let scale = if options.bare {
        filling(BARE)
    } else {
        filling(USUAL).max(filling(SMALLEST).min(2.0))
    };
    let page = Area {
        left: 0.0,
        top: 0.0,
        right: width / scale,
        bottom: height / scale,
    };
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {:.3} {:.3}\" font-family=\"{}\">\n",
        width / 2.0,
        height / 2.0,
        page.right,
        page.bottom,
        font::FAMILIES
    );
    let mut canvas = Canvas {
        svg,
        small: Text::LABEL.sized(if options.bare { 14.0 } else { 12.0 }),
        missing: Vec::new(),
    };
    canvas.rectangle(page, WHITE);
    let mut area = page.inset(if options.bare {
        6.0
    } else {
        0.04 * page.bottom.min(page.right).min(USUAL.1)
    });
    if !options.bare {
        draw_words(&mut canvas, &mut area, subject, options, kind);
    }
    draw_plot(&mut canvas, area, subject, options, kind);
    let Canvas {
        svg, mut missing, ..
    } = canvas;
    let svg = svg + "</svg>\n";
    missing.sort_unstable();
    missing.dedup();
    let bytes = match format {
        ImageFormat::Svg => {
            return Ok(Picture {
                bytes: svg.into_bytes(),
                missing: Vec::new(),
            });
        }
        ImageFormat::Png => raster::to_png(&svg, options.pixels()),
        ImageFormat::Pdf => pdf::to_pdf(&svg),
    };
    Ok(Picture {
        bytes: bytes.map_err(|error| ChartError(ChartFlaw::Fault(error.to_string())))?,
        missing,
    })
}

fn usual_kind(subject: &Subject<'_>) -> ChartKind {
    let is_large = subject.board().field_count() > MAX_BARS;
    match subject.only() {
        // There would be no bar to draw.
        Some(analysis) if analysis.best.is_empty() && subject.series[0].knows_draws() => {
            ChartKind::Outcomes
        }
        Some(_) if is_large => ChartKind::HeatMap,
        None if is_large && subject.off.is_some() => ChartKind::HeatMap,
        _ => ChartKind::Bars,
    }
}

/// Heading, verdict and footnote.
fn draw_words(
    canvas: &mut Canvas,
    area: &mut Area,
    subject: &Subject<'_>,
    options: &ChartOptions,
    kind: ChartKind,
) {
    let usual = if kind == ChartKind::Outcomes && subject.only().is_some() {
        "How do the games end?"
    } else {
        subject.heading
    };
    let (heading, width) = (
        printable(options.title.as_deref().unwrap_or(usual)),
        area.width(),
    );
    // The largest type that needs no more than its lines.
    let set = |text: &str, bold: bool, choices: &[(f64, usize)]| {
        let lines = |&(size, most): &(f64, usize)| {
            let style = Text::LABEL.sized(size).bold_if(bold);
            (
                font::wrapped(text, style, width, usize::MAX).len() <= most,
                font::wrapped(text, style, width, most),
                style,
            )
        };
        let (_, lines, style) = choices
            .iter()
            .map(lines)
            .find(|(fits, ..)| *fits)
            .unwrap_or_else(|| lines(&choices[choices.len() - 1]));
        (lines, style)
    };
    for (lines, style) in [
        set(
            &heading,
            true,
            &[(25.0, 1), (20.0, 2), (16.0, 3), (13.0, 5)],
        ),
        set(&subject.verdict, false, &[(15.0, 2), (13.0, 4)]),
    ] {
        canvas.lines(
            &lines,
            area.cut_top(lines.len() as f64 * style.line_height()),
            style,
        );
        area.cut_top(if lines.is_empty() { 0.0 } else { 9.0 });
    }
    let (lines, style) = set(&subject.footnote, false, &[(12.0, 2)]);
    canvas.lines(
        &lines,
        area.cut_bottom(lines.len() as f64 * style.line_height()),
        style.coloured(MUTED),
    );
    area.cut_bottom(8.0);
    area.cut_top(6.0);
}

fn draw_plot(
    canvas: &mut Canvas,
    mut area: Area,
    subject: &Subject<'_>,
    options: &ChartOptions,
    kind: ChartKind,
) {
    let (is_large, is_stacked) = (
        subject.board().field_count() > MAX_BARS,
        kind == ChartKind::Outcomes,
    );
    if kind == ChartKind::HeatMap {
        legend::draw(canvas, &mut area, &heat_map::legend(subject));
        draw_labels(
            canvas,
            &mut area,
            options,
            [&format!("{} by start field", subject.rate_name()), ""],
        );
        return heat_map::draw(canvas, area, subject);
    }
    let plot = Plot::new(
        subject,
        is_large && (is_stacked || subject.only().is_none()),
        is_stacked,
    );
    legend::draw(canvas, &mut area, &plot.legend);
    let rates = if is_stacked {
        "Share of the games (%)"
    } else {
        subject.rate_name()
    };
    let fields = if plot.by_class {
        "Start field of X, mirror fields pooled"
    } else {
        "Start field of X"
    };
    // Two lines of label may yet come off the bottom and the side.
    if level_bars::fit(
        canvas,
        Area {
            bottom: area.bottom - 42.0,
            left: area.left + 42.0,
            ..area
        },
        &plot,
    ) {
        draw_labels(canvas, &mut area, options, [rates, fields]);
        return level_bars::draw(canvas, area, &plot);
    }
    if !is_large && area.width() > 800.0 {
        draw_key(canvas, area.cut_right(140.0), &plot);
    }
    draw_labels(canvas, &mut area, options, [fields, rates]);
    columns::draw(canvas, area, &plot);
}

/// The labels below the plot and to its left: the user's, or the `usual` ones.
fn draw_labels(canvas: &mut Canvas, area: &mut Area, options: &ChartOptions, usual: [&str; 2]) {
    let style = Text::LABEL.centred();
    let height = |lines: &[String]| {
        if lines.is_empty() {
            0.0
        } else {
            lines.len() as f64 * style.line_height() + 5.0
        }
    };
    let below = font::wrapped(
        &printable(options.x_label.as_deref().unwrap_or(usual[0])),
        style,
        area.width() - 50.0,
        2,
    );
    let mut strip = area.cut_bottom(height(&below));
    let beside = font::wrapped(
        &printable(options.y_label.as_deref().unwrap_or(usual[1])),
        style,
        area.height(),
        2,
    );
    canvas.lines(
        &beside,
        area.cut_left(height(&beside)),
        Text {
            upright: true,
            ..style
        },
    );
    (strip.left, strip.top) = (area.left, strip.top + 4.0);
    canvas.lines(&below, strip, style);
}

/// The board with its field numbers.
fn draw_key(canvas: &mut Canvas, mut area: Area, plot: &Plot) {
    area.cut_left(20.0);
    area.cut_top(24.0);
    canvas.lines(
        &["The board".to_owned()],
        area.cut_top(20.0),
        canvas.small.coloured(MUTED),
    );
    let board = Area::square(
        (area.left, area.top),
        area.width().min(40.0 * plot.board.size() as f64),
    );
    for (field, slot) in plot.board.fields().zip(&plot.slots) {
        let cell = board.cell(plot.board, plot.board.row_and_column(field));
        let colour = style::fill(if plot.is_stacked {
            Standing::Behind
        } else {
            slot.rank
        });
        canvas.rectangle(cell.inset(1.0), colour);
        canvas.text(
            &slot.name,
            cell.middle(),
            Text::LABEL
                .centred()
                .coloured(style::ink_on(colour))
                .bold_if(slot.rank == Standing::Leading),
        );
    }
}
