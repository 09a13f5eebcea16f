//! The texts above and below a chart: heading, subtitle and footnote.

use super::canvas::{Canvas, DrawingResult};
use super::geometry::Area;
use super::palette::MUTED;
use super::subject::{Story, Subject};
use super::text::{Anchor, Paragraph, Room, TextDirection, TextStyle};
use crate::analysis::Metric;
use crate::chart_options::{ChartKind, ChartOptions};
use crate::text::printable;

/// A style, and how many lines a text may take in it.
struct TextSetting {
    style: TextStyle,
    max_lines: usize,
}

const fn setting(style: TextStyle, size: f64, max_lines: usize) -> TextSetting {
    TextSetting {
        style: style.sized(size),
        max_lines,
    }
}

const BOLD: TextStyle = TextStyle::LABEL.bold();

/// The longer a text is, the smaller it is set. Each list is tried from its start.
const HEADING: &[TextSetting] = &[
    setting(BOLD, 25.0, 1),
    setting(BOLD, 20.0, 2),
    setting(BOLD, 16.0, 3),
    setting(BOLD, 13.0, 5),
];
const SUBTITLE: &[TextSetting] = &[
    setting(TextStyle::LABEL, 15.0, 2),
    setting(TextStyle::LABEL, 13.0, 4),
];
const FOOTNOTE: &[TextSetting] = &[setting(TextStyle::LABEL.coloured(MUTED), 12.0, 3)];

const GAP: f64 = 9.0;
/// The plot is further from the texts above it than they are from each other.
const EXTRA_GAP_ABOVE_PLOT: f64 = 6.0;

/// The texts of a chart, unless the user gives others.
pub(super) struct Captions {
    pub(super) heading: String,
    pub(super) subtitle: String,
    pub(super) footnote: String,
}

impl Captions {
    pub(super) fn of(subject: &Subject<'_>, kind: ChartKind) -> Self {
        Self {
            heading: question(subject, kind),
            subtitle: subject.sentence.clone(),
            footnote: subject.footnote.clone(),
        }
    }
}

/// Draws the texts at the top and the bottom of `area`, and returns what is left between them.
pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Area,
    usual: &Captions,
    options: &ChartOptions,
) -> DrawingResult<Area> {
    let heading = options.title.as_deref();
    let heading = set(heading.unwrap_or(&usual.heading), HEADING, area);
    canvas.paragraph(&heading, area.cut_top(heading.height_with_gap(GAP)))?;

    let subtitle = options.subtitle.as_deref();
    let subtitle = set(subtitle.unwrap_or(&usual.subtitle), SUBTITLE, area);
    canvas.paragraph(&subtitle, area.cut_top(subtitle.height_with_gap(GAP)))?;
    area.cut_top(EXTRA_GAP_ABOVE_PLOT);

    let footnote = options.footnote.as_deref();
    let footnote = set(footnote.unwrap_or(&usual.footnote), FOOTNOTE, area);
    let mut strip = area.cut_bottom(footnote.height_with_gap(GAP));
    canvas.paragraph(&footnote, strip.cut_bottom(footnote.height()))?;
    Ok(area)
}

/// The question that a chart answers, which is its usual heading.
fn question(subject: &Subject<'_>, kind: ChartKind) -> String {
    let verdict = match subject.story {
        Story::Values if subject.has_only_a_line() => {
            return "Who wins with perfect play?".to_owned();
        }
        Story::Values => {
            return format!(
                "What is each start field worth to {}?",
                subject.openings().player()
            );
        }
        #[cfg(feature = "cli")]
        Story::Comparison { .. } if subject.with_rates().count() == 1 => {
            return "How do the rates compare with perfect play?".to_owned();
        }
        #[cfg(feature = "cli")]
        Story::Comparison { .. } => return "Do these results differ?".to_owned(),
        #[cfg(feature = "cli")]
        Story::Check { .. } => return "Does the file fit a correct program?".to_owned(),
        Story::Ranking(verdict) => verdict,
    };
    let question = match verdict.metric {
        _ if kind == ChartKind::Outcomes => "How do the games end",
        Metric::Wins => "Which start field wins most",
        Metric::Score => "Which start field scores best",
        Metric::Unbeaten => "Which start field loses least",
    };
    if verdict.openings.moves().is_empty() {
        format!("{question}?")
    } else {
        format!("{question} for {} here?", verdict.openings.player())
    }
}

/// Sets a text across `area` in the first of `settings` that holds it, or cut short in the last.
fn set(text: &str, settings: &[TextSetting], area: Area) -> Paragraph {
    let text = printable(text);
    let set_in = |setting: &TextSetting| {
        let room = Room {
            width: area.width(),
            lines: setting.max_lines,
        };
        Paragraph::fitted(&text, setting.style, room)
    };
    let mut paragraph = set_in(&settings[0]);
    for setting in &settings[1..] {
        if paragraph.is_cut() {
            paragraph = set_in(setting);
        }
    }
    if paragraph.direction == TextDirection::RightToLeft {
        paragraph.style.anchor = Anchor::Right;
    }
    paragraph
}
