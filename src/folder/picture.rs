//! The file of a chart.

use std::path::PathBuf;

use super::error::{FolderError, WriteCause};
use super::ownership::Role;
use super::publish::Publisher;
use crate::analysis::Analysis;
use crate::chart::{self, ImageFormat};
use crate::storage::Draft;

#[derive(Clone, Debug)]
pub(crate) struct ChartFile {
    pub(crate) path: PathBuf,
    format: ImageFormat,
    role: Role,
}

impl ChartFile {
    /// A name that the user chose. None unless its ending is that of a format.
    pub(crate) fn named(path: PathBuf) -> Option<Self> {
        ImageFormat::of(&path).map(|format| Self { path, format, role: Role::Named })
    }

    /// A name that we chose.
    pub(crate) fn png(path: PathBuf) -> Self {
        Self { path, format: ImageFormat::Png, role: Role::Chart }
    }

    pub(super) fn draft(&self, analysis: &Analysis, footnote: &str) -> Result<(Role, Draft), FolderError> {
        let bytes = chart::draw(analysis, footnote, self.format).map_err(WriteCause::Chart)?;
        Ok((self.role, Draft::holding(&self.path, &bytes)?))
    }

    pub(crate) fn write(
        &self,
        analysis: &Analysis,
        footnote: &str,
        publisher: Publisher<'_>,
    ) -> Result<(), FolderError> {
        publisher.publish(vec![self.draft(analysis, footnote)?])
    }
}
