//! Finds all files in and below a folder or a zip.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::course::{Submission, Upload};
use super::names;
use super::node::FileNode;
use super::obstacle::Hindrance;
use super::platforms::original_name;
use super::zip::ZipAllowance;
use crate::check::sought::Sought;
use crate::order;

/// A file or a folder, with its place in a submission.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) node: FileNode,
    /// The name that the student gave it.
    pub(super) name: String,
    /// The path within the submission, by which messages name it.
    pub(super) shown: String,
    /// It is higher for what was handed in later.
    pub(super) attempt: u64,
    /// Whether it stands for the student, so that paths within the submission start inside it.
    is_root: bool,
    numbers_its_attempts: bool,
}

impl Located {
    fn root(node: &FileNode) -> Self {
        Self {
            node: node.clone(),
            name: node.name.clone(),
            shown: node.name.clone(),
            attempt: 0,
            is_root: true,
            numbers_its_attempts: false,
        }
    }

    fn of_upload(upload: &Upload) -> Self {
        let mut located = Self::root(&upload.node);
        let Some(label) = &upload.label else {
            return located;
        };
        located.attempt = label.attempt;
        located.numbers_its_attempts = label.numbers_its_attempts;
        if let Some(file_name) = &label.file_name {
            let counts_its_attempts = label.attempt > 0;
            located.name = match original_name(file_name) {
                Some((original, _)) if counts_its_attempts => original,
                _ => file_name.clone(),
            };
            located.shown.clone_from(file_name);
            located.is_root = false;
        }
        located
    }

    fn entry(&self, node: FileNode) -> Self {
        let (name, attempt) = match original_name(&node.name) {
            Some(original) if self.numbers_its_attempts => original,
            _ => (node.name.clone(), self.attempt),
        };
        let shown = if self.is_root {
            node.name.clone()
        } else {
            format!("{}/{}", self.shown, node.name)
        };
        Self {
            // The folder of a team has those of its members.
            numbers_its_attempts: self.numbers_its_attempts && node.is_folder(),
            node,
            name,
            shown,
            attempt,
            is_root: false,
        }
    }
}

/// The files that have been found, sorted by name in each folder. Hidden ones are passed over.
pub(super) struct Contents {
    pub(super) files: Vec<Located>,
    /// The folders and archives that could not be searched.
    pub(super) obstacles: Vec<(Located, Hindrance)>,
    /// The real paths of the folders that must not be entered, since links can lead in a circle.
    visited: HashSet<PathBuf>,
    opens_archives: bool,
}

impl Contents {
    /// A link back to the folder `outside`, or to one around that, will not be followed.
    fn new(outside: &Path, opens_archives: bool) -> Self {
        let outside = fs::canonicalize(outside).unwrap_or_default();
        Self {
            files: Vec::new(),
            obstacles: Vec::new(),
            visited: outside.ancestors().map(Path::to_owned).collect(),
            opens_archives,
        }
    }

    /// The files of a submission, also those in its zips.
    pub(super) fn of(submission: &Submission, allowance: &mut ZipAllowance) -> Self {
        let first = &submission.uploads[0].node;
        // Nothing in a zip can lead out of it.
        let around = match first.path.parent() {
            Some(folder) if first.is_on_disk() => folder,
            _ => Path::new(""),
        };
        let mut contents = Self::new(around, true);
        for upload in &submission.uploads {
            contents.add(Located::of_upload(upload), allowance);
        }
        contents
    }

    fn add(&mut self, located: Located, allowance: &mut ZipAllowance) {
        let node = &located.node;
        if node.is_folder() || (self.opens_archives && node.is_zip()) {
            if let Err(hindrance) = self.add_entries(&located, allowance) {
                self.obstacles.push((located, hindrance));
            }
        } else if self.opens_archives && names::is_other_archive(&node.name) {
            self.obstacles.push((located, Hindrance::OtherArchive));
        } else if node.is_file() {
            self.files.push(located);
        }
    }

    fn add_entries(
        &mut self,
        located: &Located,
        allowance: &mut ZipAllowance,
    ) -> Result<(), Hindrance> {
        let node = &located.node;
        let is_new = !node.is_on_disk() || self.visited.insert(fs::canonicalize(&node.path)?);
        if is_new {
            for entry in node.entries(allowance)? {
                self.add(located.entry(entry), allowance);
            }
        }
        Ok(())
    }
}

/// What a folder stands for when it is not taken as a course.
#[derive(Default)]
pub(crate) struct FolderListing {
    /// The files that are named for what is sought. A folder that cannot be read is listed like a
    /// file, so that the report mentions it.
    pub(crate) paths: Vec<PathBuf>,
    /// How many .txt and .csv files are named neither for statistics nor for moves.
    pub(crate) other_texts: usize,
    pub(crate) zips: usize,
}

impl FolderListing {
    /// Searches `folder` and all folders below it.
    pub(crate) fn of(folder: &Path, sought: Sought) -> Self {
        let real_folder = fs::canonicalize(folder).unwrap_or_default();
        let mut contents = Contents::new(real_folder.parent().unwrap_or(Path::new("")), false);
        contents.add(
            Located::root(&FileNode::on_disk(folder)),
            &mut ZipAllowance::default(),
        );

        let mut listing = Self::default();
        for Located { node, name, .. } in contents.files {
            if sought.is_named_in(&name) {
                listing.paths.push(node.path);
            } else if names::is_text(&name) && !sought.other().is_named_in(&name) {
                listing.other_texts += 1;
            } else if names::is_zip(&name) {
                listing.zips += 1;
            }
        }
        for (located, _) in contents.obstacles {
            listing.paths.push(located.node.path);
        }
        order::sort_by(&mut listing.paths, Ord::cmp);
        listing
    }
}
