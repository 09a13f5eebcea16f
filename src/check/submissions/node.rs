//! A file or a folder, which is handled alike whether it is on the disk or in a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names;
use super::obstacle::{Hindrance, MAX_ZIP_DEPTH};
use super::zip::{self, Member, Packed, Rereadable, ZipAllowance};
use crate::order;

const REPOSITORY_MARK: &str = ".git";

#[derive(Clone)]
pub(super) struct FileNode {
    /// A zip is a part of this path as a folder would be.
    pub(super) path: PathBuf,
    pub(super) name: String,
    home: NodeHome,
}

#[derive(Clone)]
enum NodeHome {
    Disk,
    FileInZip(Packed),
    /// It has all its entries, the hidden ones too.
    FolderInZip(Rc<[FileNode]>),
}

impl FileNode {
    pub(super) fn on_disk(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default();
        Self {
            path: path.to_owned(),
            name: name.to_string_lossy().into_owned(),
            home: NodeHome::Disk,
        }
    }

    pub(super) fn is_on_disk(&self) -> bool {
        matches!(self.home, NodeHome::Disk)
    }

    pub(super) fn is_folder(&self) -> bool {
        match self.home {
            NodeHome::Disk => self.path.is_dir(),
            NodeHome::FileInZip(_) => false,
            NodeHome::FolderInZip(_) => true,
        }
    }

    /// Reading a pipe might never end, so that is no file. A broken link is one that cannot be read.
    pub(super) fn is_file(&self) -> bool {
        match self.home {
            NodeHome::Disk => self.path.is_file() || !self.path.exists(),
            NodeHome::FileInZip(_) => true,
            NodeHome::FolderInZip(_) => false,
        }
    }

    pub(super) fn is_zip(&self) -> bool {
        names::is_zip(&self.name) && self.is_file()
    }

    /// Whether it is a folder or a zip.
    pub(super) fn has_entries(&self) -> bool {
        self.is_folder() || self.is_zip()
    }

    pub(super) fn is_link(&self) -> bool {
        self.is_on_disk() && self.path.is_symlink()
    }

    pub(super) fn is_repository(&self) -> bool {
        match &self.home {
            NodeHome::Disk => self.path.join(REPOSITORY_MARK).exists(),
            NodeHome::FileInZip(_) => false,
            NodeHome::FolderInZip(entries) => {
                entries.iter().any(|entry| entry.name == REPOSITORY_MARK)
            }
        }
    }

    /// The bytes that a file has, or in a zip claims to have.
    pub(super) fn size(&self) -> u64 {
        match &self.home {
            NodeHome::FileInZip(packed) => packed.size,
            _ => fs::metadata(&self.path).map_or(0, |metadata| metadata.len()),
        }
    }

    pub(super) fn open(
        &self,
        allowance: &mut ZipAllowance,
    ) -> Result<Box<dyn Rereadable>, Hindrance> {
        match &self.home {
            NodeHome::FileInZip(packed) => Ok(Box::new(Cursor::new(packed.unpack(allowance)?))),
            _ => Ok(Box::new(BufReader::new(File::open(&self.path)?))),
        }
    }

    /// What is directly in this folder and not hidden, in the order of the names. A file is read as a zip.
    pub(super) fn entries(&self, allowance: &mut ZipAllowance) -> Result<Vec<Self>, Hindrance> {
        let mut entries = match &self.home {
            NodeHome::FolderInZip(entries) => entries.to_vec(),
            NodeHome::FileInZip(packed) => self.zip_entries(packed.depth + 1, allowance)?,
            NodeHome::Disk if self.path.is_dir() => self.disk_entries()?,
            NodeHome::Disk => self.zip_entries(1, allowance)?,
        };
        entries.retain(|entry| !names::is_hidden(&entry.name));
        order::sort_by(&mut entries, |one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    fn disk_entries(&self) -> Result<Vec<Self>, Hindrance> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            entries.push(Self::on_disk(&entry?.path()));
        }
        Ok(entries)
    }

    fn zip_entries(
        &self,
        depth: usize,
        allowance: &mut ZipAllowance,
    ) -> Result<Vec<Self>, Hindrance> {
        if depth > MAX_ZIP_DEPTH {
            return Err(Hindrance::TooDeep);
        }
        let members = zip::members_of(self.open(allowance)?, depth, allowance)?;
        Ok(tree_of(&self.path, members))
    }
}

/// The entries of the `folder` in a zip, from which the paths of these `members` start. A zip need
/// not have a record for a folder.
fn tree_of(folder: &Path, members: Vec<Member>) -> Vec<FileNode> {
    let node = |name: String, home: NodeHome| FileNode {
        path: joined(folder, &name),
        name,
        home,
    };
    let mut entries = Vec::new();
    let mut folders: BTreeMap<String, Vec<Member>> = BTreeMap::new();
    for mut member in members.into_iter().filter(|member| !member.path.is_empty()) {
        let name = member.path.remove(0);
        match member.data {
            Some(packed) if member.path.is_empty() => {
                entries.push(node(name, NodeHome::FileInZip(packed)));
            }
            _ => folders.entry(name).or_default().push(member),
        }
    }
    for (name, members) in folders {
        let inner = tree_of(&joined(folder, &name), members);
        entries.push(node(name, NodeHome::FolderInZip(inner.into())));
    }
    entries
}

/// Joins by hand, since on Windows `join` would let a name such as `C:` replace the zip's path.
fn joined(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.as_os_str().to_owned();
    path.push("/");
    path.push(name);
    path.into()
}
