//! Draws a chart into its file.

use std::path::Path;
#[cfg(feature = "cli")]
use std::path::PathBuf;

use super::backup::FileKind;
use super::error::{FolderError, WriteCause};
use super::note::Note;
#[cfg(feature = "cli")]
use super::publish::{NewFile, Publisher};
use crate::chart::Subject;
use crate::chart_options::ChartFile;
use crate::storage::Draft;

/// Writes a chart that is not part of a run, and returns its path. That is `usual_path` unless the
/// user named another.
#[cfg(feature = "cli")]
pub(crate) fn write_chart(
    chart: &ChartFile,
    usual_path: &Path,
    subject: &Subject<'_>,
    publisher: Publisher<'_>,
) -> Result<PathBuf, FolderError> {
    let path = chart.path.as_deref().unwrap_or(usual_path);
    let file = NewFile {
        draft: draft(path, chart, subject, publisher.notify)?,
        kind: kind(chart),
    };
    publisher.publish(vec![file])?;
    Ok(path.to_owned())
}

/// The kind of a chart's file, by what the user has just asked for.
pub(super) fn kind(given: &ChartFile) -> FileKind<'static> {
    match given.path {
        Some(_) => FileKind::NamedChart,
        None => FileKind::Chart,
    }
}

/// Draws the chart into a draft of the file at `path`.
pub(super) fn draft(
    path: &Path,
    chart: &ChartFile,
    subject: &Subject<'_>,
    notify: &dyn Fn(Note),
) -> Result<Draft, FolderError> {
    let format = chart.validate().map_err(WriteCause::Chart)?;
    let picture = subject
        .draw(&chart.options, format)
        .map_err(WriteCause::Chart)?;
    if !picture.missing.is_empty() {
        notify(Note::MissingCharacters(picture.missing.iter().collect()));
    }
    if !picture.cut.is_empty() {
        notify(Note::CutTexts(picture.cut));
    }
    Ok(Draft::holding(path, &picture.bytes)?)
}
