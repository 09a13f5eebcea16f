//! Chooses the kind of plot for a subject, and draws it.

use super::bars::{Bars, Grouping, Measure};
use super::canvas::{Canvas, DrawingResult};
use super::captions::Captions;
use super::frame::{Frame, Titles};
use super::geometry::Area;
use super::page::{self, Picture};
use super::rows::RowMark;
use super::small_board::SmallBoard;
use super::subject::{Story, Subject};
use super::text::Orientation;
use super::{columns, heat_map, legend_entries, line_map, rows};
use crate::answer::Answer;
use crate::chart_options::{ChartError, ChartFlaw, ChartKind, ChartOptions, ImageFormat};
use crate::experiment::Results;

/// The icons of more classes would be too small to tell anything. An empty board has up to 56.
const MAX_CLASSES_WITH_ICONS: usize = 60;
/// In a narrower area the small board would take too much from the bars.
const NARROWEST_AREA_WITH_SMALL_BOARD: f64 = 800.0;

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
        let answer = Answer::new(self.counts.clone());
        Ok(Subject::of(&answer).draw(options, format)?.bytes)
    }
}

impl Subject<'_> {
    pub(crate) fn draw(
        &self,
        options: &ChartOptions,
        format: ImageFormat,
    ) -> Result<Picture, ChartError> {
        options.validate()?;
        let kind = options.kind.unwrap_or_else(|| usual_kind(self));
        if kind != ChartKind::HeatMap && self.with_values().next().is_some() {
            return Err(ChartError(ChartFlaw::NeedsRates));
        }
        if kind == ChartKind::Outcomes && !self.knows_draws() {
            return Err(ChartError(ChartFlaw::NeedsDraws));
        }
        let options = match (kind, self.series.len()) {
            (ChartKind::HeatMap, 1) => &page::fitted_to_map(options, self.board()),
            _ => options,
        };
        page::finish(draw_page(self, options, kind), format)
    }
}

fn has_large_board(subject: &Subject<'_>) -> bool {
    !subject.board().is_small()
}

fn usual_kind(subject: &Subject<'_>) -> ChartKind {
    match subject.story {
        _ if subject.with_values().next().is_some() => ChartKind::HeatMap,
        // Every rate is 0, so there would be no bar to see.
        Story::Ranking(_) if subject.first().best.is_empty() && subject.knows_draws() => {
            ChartKind::Outcomes
        }
        #[cfg(feature = "cli")]
        Story::Comparison { .. } => ChartKind::Bars,
        _ if has_large_board(subject) => ChartKind::HeatMap,
        _ => ChartKind::Bars,
    }
}

fn draw_page(
    subject: &Subject<'_>,
    options: &ChartOptions,
    kind: ChartKind,
) -> DrawingResult<Canvas> {
    let (mut canvas, area) = page::begin(&Captions::of(subject, kind), options)?;
    // A bare page is too narrow for two maps.
    let has_room_for_line = !options.bare || subject.has_only_a_line();
    match kind {
        _ if has_room_for_line && let Some(line) = subject.line() => {
            line_map::draw(&mut canvas, area, subject, line, options)?;
        }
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
        let extent = rows::draw(canvas, frame.inner, &bars, RowMark::Bar)?;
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
        Grouping::ByField if subject.pooled_classes().is_empty() => {
            format!("Start field of {player}")
        }
        Grouping::ByField => {
            format!("Start field of {player}; mirror fields are judged together, as a class")
        }
        Grouping::ByClass => format!("Start field of {player}, mirror fields pooled"),
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::answer::Comparison;
    use crate::bots::Hard;
    use crate::chart::drawing::Shape;
    use crate::experiment::Experiment;
    use crate::rules::Rules;

    fn answer() -> Answer {
        let experiment = Experiment::new(Rules::default(), &Hard, &Hard);
        Answer::new(experiment.games(10).seed(1).run().unwrap().counts)
    }

    fn comparison(labels: &[String]) -> Comparison {
        Comparison {
            files: labels.iter().map(|_| answer()).collect(),
            labels: labels.to_vec(),
        }
    }

    fn cut_texts(subject: &Subject<'_>, options: ChartOptions) -> Vec<String> {
        subject.draw(&options, ImageFormat::Svg).unwrap().cut
    }

    #[test]
    fn a_title_that_is_cut_is_reported() {
        let answer = answer();
        let subject = Subject::of(&answer);
        assert!(cut_texts(&subject, ChartOptions::default()).is_empty());

        let long = "W".repeat(300);
        assert_eq!(
            cut_texts(&subject, ChartOptions::default().y_label(&long)),
            [long]
        );
    }

    #[test]
    fn labels_that_are_cut_are_reported_and_wrapped_ones_are_not() {
        let labels: Vec<String> = (1..=6)
            .map(|number| format!("{}{number}", "long ".repeat(20)))
            .collect();
        let comparison = comparison(&labels);
        let subject = Subject::side_by_side(&comparison);
        for &kind in ChartKind::ALL {
            let options = ChartOptions::default().kind(kind);
            assert!(cut_texts(&subject, options.clone()).is_empty(), "{kind:?}");
            assert_eq!(cut_texts(&subject, options.bare(true)), labels, "{kind:?}");
        }
    }

    #[test]
    fn the_longest_texts_all_at_once_stay_on_the_smallest_page() {
        let long = "W".repeat(300);
        let comparison = comparison(&vec![long.clone(); 6]);
        let subject = Subject::side_by_side(&comparison);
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
