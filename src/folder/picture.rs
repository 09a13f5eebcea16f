//! The file of a chart.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{FolderError, WriteCause};
use super::note::Note;
use super::ownership::Role;
use super::publish::Publisher;
use crate::chart::{self, ChartError, ChartFlaw, ChartOptions, ImageFormat, Subject};
use crate::storage::Draft;

/// Which chart goes where.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChartFile {
    /// None where the user named no file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) options: ChartOptions,
    /// The path comes from a progress file, which may not replace whatever it likes.
    #[serde(skip_serializing, default = "yes")]
    is_stored: bool,
}

fn yes() -> bool {
    true
}

impl ChartFile {
    pub(crate) fn new(path: Option<PathBuf>, options: ChartOptions) -> Self {
        Self {
            path,
            options,
            is_stored: false,
        }
    }

    /// Refuses what no result can be drawn as.
    pub(crate) fn validate(&self) -> Result<ImageFormat, ChartError> {
        self.options.validate()?;
        self.path
            .as_deref()
            .map_or(Some(ImageFormat::Png), ImageFormat::of)
            .ok_or(ChartError(ChartFlaw::Ending))
    }

    /// For a progress file, which may be read from another working folder. None for the usual chart.
    pub(super) fn to_stored(&self) -> Option<serde_json::Value> {
        let path = self
            .path
            .as_ref()
            .and_then(|path| std::path::absolute(path).ok());
        serde_json::to_value(Self {
            path,
            ..self.clone()
        })
        .ok()
        .filter(|_| *self != Self::default())
    }

    /// This chart, or the `stored` one if nothing was asked of this.
    pub(super) fn or_stored(&self, stored: Option<&serde_json::Value>) -> Self {
        stored
            .filter(|_| *self == Self::default())
            .and_then(|stored| Self::deserialize(stored).ok())
            .unwrap_or_else(|| self.clone())
    }

    pub(super) fn draft(
        &self,
        usual: &Path,
        subject: &Subject<'_>,
        publisher: Publisher<'_>,
    ) -> Result<(Role, Draft), FolderError> {
        let picture = self
            .validate()
            .and_then(|format| chart::draw(subject, &self.options, format))
            .map_err(WriteCause::Chart)?;
        if !picture.missing.is_empty() {
            (publisher.tell)(Note::MissingCharacters(
                picture.missing.into_iter().collect(),
            ));
        }
        let role = if self.path.is_some() && !self.is_stored {
            Role::Named
        } else {
            Role::Chart
        };
        Ok((
            role,
            Draft::holding(self.path.as_deref().unwrap_or(usual), &picture.bytes)?,
        ))
    }

    /// `usual` is the path where the user named none. Returns the one that was written.
    pub(crate) fn write(
        &self,
        usual: &Path,
        subject: &Subject<'_>,
        publisher: Publisher<'_>,
    ) -> Result<PathBuf, FolderError> {
        let (role, draft) = self.draft(usual, subject, publisher)?;
        let path = draft.path().to_owned();
        publisher.publish(vec![(role, draft)]).map(|()| path)
    }
}
