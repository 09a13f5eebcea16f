//! What can be asked of a chart, and why one is not drawn.
//!
//! This stands apart from `chart`, because a progress file holds these options also in a build
//! that cannot draw.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const WIDTHS: RangeInclusive<u32> = 600..=8000;
const HEIGHTS: RangeInclusive<u32> = 400..=8000;
const MAX_TEXT_CHARACTERS: usize = 300;

/// The format of a chart's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Pixels.
    Png,
    /// Vectors, with text in the viewer's fonts.
    Svg,
    /// Vectors, with selectable text in an embedded font.
    Pdf,
}

impl ImageFormat {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }
}

/// What a chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChartKind {
    /// A bar per field.
    Bars,
    /// The board, coloured by the rates.
    HeatMap,
    /// Wins, draws and losses, stacked: per field, and beyond 16 fields per class.
    Outcomes,
}

impl ChartKind {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: &[Self] = &[Self::Bars, Self::HeatMap, Self::Outcomes];

    #[cfg(feature = "cli")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bars => "bars",
            Self::HeatMap => "heat-map",
            Self::Outcomes => "outcomes",
        }
    }
}

/// How a chart looks. The default is that of `ttt-stats run`. An empty text leaves its part out,
/// and a text has at most 300 characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct ChartOptions {
    pub(crate) title: Option<String>,
    pub(crate) x_label: Option<String>,
    pub(crate) y_label: Option<String>,
    pub(crate) bare: bool,
    pub(crate) size: Option<(u32, u32)>,
    pub(crate) kind: Option<ChartKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) subtitle: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) footnote: Option<String>,
}

impl ChartOptions {
    /// The heading.
    #[cfg(feature = "chart")]
    pub fn title(self, text: impl Into<String>) -> Self {
        Self {
            title: Some(text.into()),
            ..self
        }
    }

    /// The text below the heading, in place of the verdict.
    #[cfg(feature = "chart")]
    pub fn subtitle(self, text: impl Into<String>) -> Self {
        Self {
            subtitle: Some(text.into()),
            ..self
        }
    }

    /// The small text at the foot, in place of the run's settings.
    #[cfg(feature = "chart")]
    pub fn footnote(self, text: impl Into<String>) -> Self {
        Self {
            footnote: Some(text.into()),
            ..self
        }
    }

    /// The text below the plot.
    #[cfg(feature = "chart")]
    pub fn x_label(self, text: impl Into<String>) -> Self {
        Self {
            x_label: Some(text.into()),
            ..self
        }
    }

    /// The text to the left of the plot.
    #[cfg(feature = "chart")]
    pub fn y_label(self, text: impl Into<String>) -> Self {
        Self {
            y_label: Some(text.into()),
            ..self
        }
    }

    /// Leaves out heading, verdict and footnote, and sets the rest large enough to be printed 8 cm wide.
    #[cfg(feature = "chart")]
    pub fn bare(self, bare: bool) -> Self {
        Self { bare, ..self }
    }

    /// In pixels of the PNG, from 600 x 400 to 8000 x 8000. The default is 2000 x 1320, and up to
    /// half as high again for a bare heat map.
    #[cfg(feature = "chart")]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: Some((width, height)),
            ..self
        }
    }

    /// The default is bars up to 4x4, and a heat map beyond.
    #[cfg(feature = "chart")]
    pub fn kind(self, kind: ChartKind) -> Self {
        Self {
            kind: Some(kind),
            ..self
        }
    }

    pub(crate) fn pixels(&self) -> (u32, u32) {
        self.size.unwrap_or((2000, 1320))
    }

    /// Refuses a size that is out of range, and a text that is too long.
    pub(crate) fn validate(&self) -> Result<(), ChartError> {
        let (width, height) = self.pixels();
        if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
            return Err(ChartError(ChartFlaw::Size));
        }
        let texts = [
            &self.title,
            &self.subtitle,
            &self.footnote,
            &self.x_label,
            &self.y_label,
        ];
        for text in texts.into_iter().flatten() {
            if text.chars().count() > MAX_TEXT_CHARACTERS {
                return Err(ChartError(ChartFlaw::LongText));
            }
        }
        Ok(())
    }

    /// These options, with those of `fallback` for each that is not set.
    fn or(self, fallback: Self) -> Self {
        Self {
            title: self.title.or(fallback.title),
            x_label: self.x_label.or(fallback.x_label),
            y_label: self.y_label.or(fallback.y_label),
            bare: self.bare || fallback.bare,
            size: self.size.or(fallback.size),
            kind: self.kind.or(fallback.kind),
            subtitle: self.subtitle.or(fallback.subtitle),
            footnote: self.footnote.or(fallback.footnote),
        }
    }
}

/// Which chart goes into which file. The default is the usual chart in its usual place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ChartFile {
    /// None if the user named no file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) options: ChartOptions,
}

impl ChartFile {
    #[cfg(feature = "chart")]
    pub(crate) fn new(path: Option<PathBuf>, options: ChartOptions) -> Self {
        Self { path, options }
    }

    /// Refuses a name or options with which no result can be drawn, and returns the file's format.
    pub(crate) fn validate(&self) -> Result<ImageFormat, ChartError> {
        self.options.validate()?;
        match &self.path {
            Some(path) => ImageFormat::of(path).ok_or(ChartError(ChartFlaw::Ending)),
            None => Ok(ImageFormat::Png),
        }
    }

    /// This chart, with the path and options of `fallback` for each that is not set.
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self {
            path: self.path.or(fallback.path),
            options: self.options.or(fallback.options),
        }
    }
}

/// A chart could not be drawn. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ChartError(pub(crate) ChartFlaw);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ChartFlaw {
    #[error("a chart is {}x{} to {}x{} pixels", WIDTHS.start(), HEIGHTS.start(), WIDTHS.end(), HEIGHTS.end())]
    Size,
    #[error("a text in a chart has at most {MAX_TEXT_CHARACTERS} characters")]
    LongText,
    #[error("the name of a chart ends in .png, .svg or .pdf")]
    Ending,
    #[cfg(feature = "chart")]
    #[error("a chart of outcomes needs the draws, which rows of 1s and 0s cannot tell from losses")]
    NeedsDraws,
    #[cfg(feature = "chart")]
    #[error("proven values have only one kind of chart, the heat map")]
    NeedsRates,
    #[cfg(feature = "chart")]
    #[error("the chart could not be drawn: {0}")]
    Fault(String),
}
