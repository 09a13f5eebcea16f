//! Finds all files in and below a folder or a zip.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::names;
use super::obstacle::{Hindrance, Obstacle};
use super::zip::{self, Member, Packed, ZipAllowance, ZipName};
use crate::check::sought::Sought;
use crate::order;

/// A file on the disk or in a zip.
pub(super) struct FoundFile {
    /// A zip is a part of this path as a folder would be.
    pub(super) path: PathBuf,
    /// A file on the disk has none.
    packed: Option<Packed>,
}

impl FoundFile {
    pub(super) fn open(&self, allowance: &mut ZipAllowance) -> Result<Box<dyn Read>, Hindrance> {
        match &self.packed {
            Some(packed) => Ok(Box::new(Cursor::new(packed.unpack(allowance)?))),
            None => Ok(Box::new(File::open(&self.path)?)),
        }
    }

    fn members(&self, allowance: &mut ZipAllowance) -> Result<Vec<Member>, Hindrance> {
        match &self.packed {
            Some(packed) => packed.members(allowance),
            None => zip::members_of(&self.path, allowance),
        }
    }
}

/// The files that have been found, sorted by name in each folder. Hidden ones are passed over.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) files: Vec<FoundFile>,
    /// The folders and archives that could not be searched.
    pub(super) obstacles: Vec<Obstacle>,
    /// The real paths of the folders that must not be entered, since links can lead in a circle.
    visited: HashSet<PathBuf>,
}

impl Contents {
    /// Finds the files at `path`, which is a folder or a file. A link back to the folder `outside`,
    /// or to one around that, is not followed.
    pub(super) fn on_disk(path: &Path, outside: &Path) -> Self {
        let mut contents = Self::default();
        if let Ok(outside) = fs::canonicalize(outside) {
            contents.visited = outside.ancestors().map(Path::to_owned).collect();
        }
        contents.add_path(path);
        contents
    }

    /// The files among the `members` of the zip at `path`.
    pub(super) fn in_zip(path: &Path, members: Vec<Member>) -> Self {
        Self {
            files: files_among(path, members),
            ..Self::default()
        }
    }

    /// Replaces each zip by the files in it, until no zip is left.
    pub(super) fn open_zips(&mut self, allowance: &mut ZipAllowance) {
        for file in std::mem::take(&mut self.files) {
            self.add_opened(file, allowance);
        }
    }

    fn add_opened(&mut self, file: FoundFile, allowance: &mut ZipAllowance) {
        if names::is_other_archive(&file.path) {
            self.obstacles.push(Hindrance::OtherArchive.at(&file.path));
            return;
        }
        if !names::is_zip(&file.path) {
            self.files.push(file);
            return;
        }
        match file.members(allowance) {
            Ok(members) => {
                for inner in files_among(&file.path, members) {
                    self.add_opened(inner, allowance);
                }
            }
            Err(problem) => self.obstacles.push(problem.at(&file.path)),
        }
    }

    fn add_path(&mut self, path: &Path) {
        if path.is_dir() {
            if let Err(cause) = self.add_folder(path) {
                self.obstacles.push(Hindrance::Io(cause).at(path));
            }
            return;
        }
        // Reading a pipe might never end. A broken link is kept, and reported as unreadable.
        if path.is_file() || !path.exists() {
            self.files.push(FoundFile {
                path: path.to_owned(),
                packed: None,
            });
        }
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let is_new = self.visited.insert(fs::canonicalize(folder)?);
        if is_new {
            for path in visible_entries(folder)? {
                self.add_path(&path);
            }
        }
        Ok(())
    }
}

fn files_among(zip: &Path, members: Vec<Member>) -> Vec<FoundFile> {
    members
        .into_iter()
        .filter(|member| member.data.is_some())
        .map(|member| FoundFile {
            path: path_in_zip(zip, &member.path),
            packed: member.data,
        })
        .collect()
}

/// Joins by hand, since on Windows `join` would let a name such as `C:` replace the zip's path.
pub(super) fn path_in_zip(zip: &Path, inner_path: &[ZipName]) -> PathBuf {
    let mut path = zip.as_os_str().to_owned();
    for name in inner_path {
        path.push("/");
        path.push(&*String::from_utf8_lossy(name));
    }
    path.into()
}

/// The paths of what is directly in `folder` and not hidden, in the order of the names.
pub(super) fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !names::is_hidden(entry.file_name().as_encoded_bytes()) {
            paths.push(entry.path());
        }
    }
    order::sort_by(&mut paths, Ord::cmp);
    Ok(paths)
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
        let outside = real_folder.parent().unwrap_or(Path::new(""));
        let contents = Contents::on_disk(folder, outside);

        let mut listing = Self::default();
        for FoundFile { path, .. } in contents.files {
            if sought.is_named_in(&path) {
                listing.paths.push(path);
            } else if names::is_text(&path) && !sought.other().is_named_in(&path) {
                listing.other_texts += 1;
            } else if names::is_zip(&path) {
                listing.zips += 1;
            }
        }
        for obstacle in contents.obstacles {
            listing.paths.push(obstacle.path);
        }
        order::sort_by(&mut listing.paths, Ord::cmp);
        listing
    }
}
