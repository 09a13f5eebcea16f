//! Where a path really leads, so that two spellings of one file are known as the same.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Linux follows this many symbolic links before it gives up.
const MAX_LINKS: usize = 40;

/// Where the links at `path` lead, whether or not a file is there yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            return Ok(path);
        };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("its links lead in a circle"))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// The one spelling of `path`. Neither the file nor its folder need exist yet.
pub(crate) fn place_of(path: &Path) -> Option<PathBuf> {
    let target = std::path::absolute(follow_links(path).ok()?).ok()?;
    target.ancestors().find_map(|ancestor| {
        let mut place = ancestor.canonicalize().ok()?;
        place.extend(target.strip_prefix(ancestor).ok()?);
        Some(place)
    })
}

/// Whether two paths name one file, or would once it is written.
pub(crate) fn is_same_place(one: &Path, other: &Path) -> bool {
    place_of(one).is_some_and(|place| Some(place) == place_of(other))
}

/// The way from `folder` to `file`. There is none between two drives.
pub(crate) fn way_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let file = place_of(file)?;
    let mut way_up = PathBuf::new();
    for ancestor in place_of(folder)?.ancestors() {
        if let Ok(way_down) = file.strip_prefix(ancestor) {
            return Some(way_up.join(way_down));
        }
        way_up.push("..");
    }
    None
}
