//! The names of the files in an output folder.

use std::path::{Path, PathBuf};

use crate::sim::Shard;

const PROGRESS_EXTENSION: &str = "progress";

/// An output folder, which knows where each of its files belongs.
#[derive(Clone, Debug)]
pub(super) struct Paths {
    pub(super) folder: PathBuf,
}

impl Paths {
    pub(super) fn rows(&self) -> PathBuf {
        self.file("statistics.txt")
    }

    /// The summary of a whole run, or of one shard.
    pub(super) fn summary(&self, shard: Option<Shard>) -> PathBuf {
        match shard {
            Some(shard) => self.file(&shard.file_name()),
            None => self.file("statistics.json"),
        }
    }

    /// The chart, unless the user names another file.
    pub(super) fn usual_chart(&self) -> PathBuf {
        self.file("statistics.png")
    }

    /// The progress file of a whole run, or of one shard.
    pub(super) fn progress(&self, shard: Option<Shard>) -> PathBuf {
        self.summary(shard).with_extension(PROGRESS_EXTENSION)
    }

    /// The summary of rows that have outlived theirs, by which they are still known as ours.
    pub(super) fn summary_of_rows(&self) -> PathBuf {
        self.file(".ttt-stats-rows.json")
    }

    /// The summaries that may be those of the rows, the likelier first.
    pub(super) fn summaries_of_rows(&self) -> [PathBuf; 2] {
        [self.summary_of_rows(), self.summary(None)]
    }

    /// The list of the files that the user has named, for whole runs or for one shard.
    pub(super) fn named_files(&self, shard: Option<Shard>) -> PathBuf {
        match shard {
            Some(Shard { index, count }) => {
                self.file(&format!(".ttt-stats-named-{index}-of-{count}.json"))
            }
            None => self.file(".ttt-stats-named.json"),
        }
    }

    /// The files that a run or a shard may need under names of its own choice, but for the chart.
    pub(super) fn reserved(&self, shard: Option<Shard>) -> Vec<PathBuf> {
        let progress = self.progress(shard);
        vec![
            self.rows(),
            self.summary(shard),
            self.summary_of_rows(),
            self.named_files(shard),
            lock(&progress),
            progress,
        ]
    }

    /// The user gets to read these paths, so they have no leading `./`.
    fn file(&self, name: &str) -> PathBuf {
        if self.folder == Path::new(".") {
            PathBuf::from(name)
        } else {
            self.folder.join(name)
        }
    }
}

/// The summaries in the folder of `file` that may tell which run it is of.
#[cfg(feature = "cli")]
pub(crate) fn summaries_beside(file: &Path) -> [PathBuf; 2] {
    let folder = file.parent().unwrap_or(file).to_owned();
    Paths { folder }.summaries_of_rows()
}

/// The shard whose progress file is at `path`, if it is one.
#[cfg(feature = "cli")]
pub(super) fn shard_of_progress(path: &Path) -> Option<Shard> {
    if path.extension()? != PROGRESS_EXTENSION {
        return None;
    }
    let summary = path.with_extension("json");
    Shard::of_file_name(summary.file_name()?.to_str()?)
}

pub(super) fn lock(progress: &Path) -> PathBuf {
    progress.with_added_extension("lock")
}

pub(super) fn wins_spool(progress: &Path, number: u32) -> PathBuf {
    progress.with_added_extension(format!("{number:08x}.wins"))
}

pub(super) fn moves_spool(progress: &Path, number: u32) -> PathBuf {
    progress.with_added_extension(format!("{number:08x}.moves"))
}
