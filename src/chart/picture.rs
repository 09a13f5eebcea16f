//! Makes the whole picture: chooses the page and the kind of plot, draws it, and encodes it.

use std::error::Error;

use super::bars::{Bars, Grouping, Measure};
use super::canvas::{Canvas, DrawingResult};
use super::drawing::{Drawing, Page};
use super::encode::{self, Typeset};
use super::frame::{Frame, Titles};
use super::geometry::Area;
use super::small_board::SmallBoard;
use super::subject::{Story, Subject};
use super::text::{Orientation, TextStyle};
use super::{captions, columns, heat_map, legend_entries, rows};
use crate::chart_options::{ChartError, ChartFlaw, ChartKind, ChartOptions, ImageFormat};
use crate::experiment::Results;

/// The icons of more classes would be too small to tell anything. An empty board has up to 56.
const MAX_CLASSES_WITH_ICONS: usize = 60;
/// In a narrower area the small board would take too much from the bars.
const NARROWEST_AREA_WITH_SMALL_BOARD: f64 = 800.0;

/// The size of a page in its own units. The fewer it has, the larger its text looks.
struct PageSize {
    width: f64,
    height: f64,
}

/// If this page is printed 8 cm wide, its labels are 6.3 points high.
const BARE_PAGE: PageSize = PageSize {
    width: 500.0,
    height: 330.0,
};
const SMALLEST_PAGE: PageSize = PageSize {
    width: 720.0,
    height: 500.0,
};
const USUAL_PAGE: PageSize = PageSize {
    width: 1000.0,
    height: 660.0,
};
const USUAL_PIXELS_PER_UNIT: f64 = 2.0;

const BARE_MARGIN: f64 = 6.0;
/// The margin of any other page, as a share of its shorter side.
const MARGIN_SHARE: f64 = 0.04;

/// A chart as the bytes of a file, and what the user should be warned about.
pub(crate) struct Picture {
    pub(crate) bytes: Vec<u8>,
    /// The characters that the font lacks, and that came out as boxes.
    pub(crate) missing: Vec<char>,
    /// The whole texts of which only a part had room.
    pub(crate) cut: Vec<String>,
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
    if kind == ChartKind::Outcomes && !subject.knows_draws() {
        return Err(ChartError(ChartFlaw::NeedsDraws));
    }
    let fault = |error: &dyn Error| ChartError(ChartFlaw::Fault(error.to_string()));
    let canvas = draw_page(subject, options, kind).map_err(|error| fault(&error))?;
    encode(&canvas.finish(), format).map_err(|error| fault(&*error))
}

fn encode(drawing: &Drawing, format: ImageFormat) -> Result<Picture, Box<dyn Error>> {
    let mut picture = Picture {
        bytes: Vec::new(),
        missing: Vec::new(),
        cut: drawing.cut_texts.clone(),
    };
    if format == ImageFormat::Svg {
        // No character is missing from an SVG, since its viewer has other fonts too.
        picture.bytes = encode::to_svg(drawing).into_bytes();
        return Ok(picture);
    }
    let typeset = Typeset::of(drawing)?;
    picture.missing = typeset.missing_characters();
    picture.bytes = if format == ImageFormat::Pdf {
        encode::to_pdf(&typeset)?
    } else {
        encode::to_png(&typeset)?
    };
    Ok(picture)
}

fn has_large_board(subject: &Subject<'_>) -> bool {
    !subject.board().is_small()
}

fn usual_kind(subject: &Subject<'_>) -> ChartKind {
    match subject.story {
        // Every rate is 0, so there would be no bar to see.
        Story::Ranking(_) if subject.first().best.is_empty() && subject.knows_draws() => {
            ChartKind::Outcomes
        }
        Story::Ranking(_) | Story::Check { .. } if has_large_board(subject) => ChartKind::HeatMap,
        _ => ChartKind::Bars,
    }
}

fn page_for(options: &ChartOptions) -> Page {
    let (width_in_pixels, height_in_pixels) = options.pixels();
    let pixels_per_unit_to_hold = |size: PageSize| {
        let by_width = f64::from(width_in_pixels) / size.width;
        let by_height = f64::from(height_in_pixels) / size.height;
        by_width.min(by_height)
    };
    let pixels_per_unit = if options.bare {
        pixels_per_unit_to_hold(BARE_PAGE)
    } else {
        // With fewer pixels than usual the page shrinks first, and the text only after that.
        let with_text_kept = pixels_per_unit_to_hold(SMALLEST_PAGE).min(USUAL_PIXELS_PER_UNIT);
        pixels_per_unit_to_hold(USUAL_PAGE).max(with_text_kept)
    };
    Page {
        width_in_pixels,
        height_in_pixels,
        pixels_per_unit,
    }
}

fn draw_page(
    subject: &Subject<'_>,
    options: &ChartOptions,
    kind: ChartKind,
) -> DrawingResult<Canvas> {
    let page = page_for(options);
    let mut area = page.area();
    let mut canvas;
    if options.bare {
        canvas = Canvas::new(page, TextStyle::LABEL);
        area = area.shrunk(BARE_MARGIN);
    } else {
        canvas = Canvas::new(page, TextStyle::LABEL.sized(12.0));
        let shorter_side = area.width().min(area.height()).min(USUAL_PAGE.height);
        area = area.shrunk(MARGIN_SHARE * shorter_side);
        area = captions::draw(&mut canvas, area, subject, options, kind)?;
    }
    match kind {
        ChartKind::HeatMap => heat_map::draw(&mut canvas, area, subject, options)?,
        ChartKind::Bars => draw_bars(&mut canvas, area, subject, options, Measure::Rate)?,
        ChartKind::Outcomes => draw_bars(&mut canvas, area, subject, options, Measure::Outcomes)?,
    }
    Ok(canvas)
}

/// Stacks, and the bars of several files, are too many on a large board unless classes are pooled.
fn grouping_for(subject: &Subject<'_>, measure: Measure) -> Grouping {
    let needs_wide_bars = measure == Measure::Outcomes || subject.series.len() > 1;
    let has_few_classes =
        subject.has_classes() && subject.first().ranked_classes().len() <= MAX_CLASSES_WITH_ICONS;
    if has_large_board(subject) && needs_wide_bars && has_few_classes {
        Grouping::ByClass
    } else {
        Grouping::ByField
    }
}

/// Draws bars as rows if they are of classes whose names have room, and else as columns.
fn draw_bars(
    canvas: &mut Canvas,
    area: Area,
    subject: &Subject<'_>,
    options: &ChartOptions,
    measure: Measure,
) -> DrawingResult {
    let small = canvas.small;
    let bars = Bars::new(subject, grouping_for(subject, measure), measure);
    let rates = title_of_rates(subject, measure);
    let groups = title_of_groups(subject, bars.grouping);
    let frame_for = |orientation: Orientation| {
        let titles = match orientation {
            Orientation::Horizontal => Titles {
                below: &rates,
                left: &groups,
            },
            Orientation::Vertical => Titles {
                below: &groups,
                left: &rates,
            },
        };
        let titles = titles.overridden_by(options);
        let entries = legend_entries::of_bars(subject, &bars, orientation);
        Frame::new(area, titles, &entries, small)
    };

    let frame = frame_for(Orientation::Horizontal);
    if rows::fit(frame.inner, &bars, small) {
        let extent = rows::draw(canvas, frame.inner, &bars)?;
        return frame.draw(canvas, extent);
    }

    let frame = frame_for(Orientation::Vertical);
    let mut inner = frame.inner;
    let small_board = SmallBoard::new(subject, measure, small);
    if !has_large_board(subject)
        && area.width() > NARROWEST_AREA_WITH_SMALL_BOARD
        && inner.height() >= small_board.height()
    {
        small_board.draw(canvas, inner.cut_right(small_board.width()), subject)?;
    }
    let extent = columns::draw(canvas, inner, &bars)?;
    frame.draw(canvas, extent)
}

fn title_of_rates(subject: &Subject<'_>, measure: Measure) -> String {
    match measure {
        Measure::Rate => subject.rate_title(),
        Measure::Outcomes => "Share of the games (%)".to_owned(),
    }
}

fn title_of_groups(subject: &Subject<'_>, grouping: Grouping) -> String {
    let player = subject.openings().player();
    match grouping {
        Grouping::ByField => format!("Start field of {player}"),
        Grouping::ByClass => format!("Start field of {player}, mirror fields pooled"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Hard;
    use crate::chart::drawing::Shape;
    use crate::experiment::Experiment;
    use crate::rules::Rules;

    fn results() -> Results {
        let experiment = Experiment::new(Rules::default(), &Hard, &Hard);
        experiment.games(10).seed(1).run().unwrap()
    }

    fn cut_texts(subject: &Subject<'_>, options: ChartOptions) -> Vec<String> {
        draw(subject, &options, ImageFormat::Svg).unwrap().cut
    }

    #[test]
    fn a_title_that_is_cut_is_reported() {
        let results = results();
        let subject = Subject::of_games(&results);
        assert!(cut_texts(&subject, ChartOptions::default()).is_empty());

        let long = "W".repeat(300);
        assert_eq!(
            cut_texts(&subject, ChartOptions::default().y_label(&long)),
            [long]
        );
    }

    #[test]
    fn labels_that_are_cut_are_reported_and_wrapped_ones_are_not() {
        let results = results();
        let labels: Vec<String> = (1..=6)
            .map(|number| format!("{}{number}", "long ".repeat(20)))
            .collect();
        let files = labels.iter().map(|label| (label.as_str(), &results));
        let subject = Subject::side_by_side(files, String::new(), String::new());
        for &kind in ChartKind::ALL {
            let options = ChartOptions::default().kind(kind);
            assert!(cut_texts(&subject, options.clone()).is_empty(), "{kind:?}");
            assert_eq!(cut_texts(&subject, options.bare(true)), labels, "{kind:?}");
        }
    }

    #[test]
    fn the_longest_texts_all_at_once_stay_on_the_smallest_page() {
        let results = results();
        let long = "W".repeat(300);
        let files = std::iter::repeat_n((long.as_str(), &results), 6);
        let subject = Subject::side_by_side(files, String::new(), String::new());
        let options = ChartOptions::default()
            .size(600, 400)
            .title(&long)
            .subtitle(&long)
            .footnote(&long)
            .x_label(&long)
            .y_label(&long);
        for &kind in ChartKind::ALL {
            let drawing = draw_page(&subject, &options, kind).unwrap().finish();
            let page = drawing.page.area();
            for shape in &drawing.shapes {
                let point = match shape {
                    Shape::Rectangle(area, _) => area.bottom_right(),
                    Shape::Text(line) => line.place,
                };
                assert!((page.left..page.right).contains(&point.x), "{kind:?}");
                assert!((page.top..page.bottom).contains(&point.y), "{kind:?}");
            }
        }
    }
}
