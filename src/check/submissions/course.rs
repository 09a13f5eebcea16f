//! Divides what a course has handed in into submissions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::contents::{Contents, path_in_zip, visible_entries};
use super::obstacle::{Hindrance, Obstacle};
use super::zip::{self, Member, ZipAllowance, ZipName};

/// What one student has handed in: a folder, a zip or a file.
pub(crate) struct Submission {
    /// A zip is a part of this path as a folder would be.
    pub(super) path: PathBuf,
    /// The folder or the zip of the whole course.
    course: PathBuf,
    /// The members that make up the submission, if the course is a zip.
    members: Option<Vec<Member>>,
}

impl Submission {
    /// Everything that is directly in the folder or zip `course`, in the order of the names.
    pub(crate) fn all_in(course: &Path) -> Result<Vec<Self>, Obstacle> {
        let submissions = if course.is_dir() {
            Self::all_in_folder(course)
        } else {
            Self::all_in_zip(course)
        };
        submissions.map_err(|problem| problem.at(course))
    }

    pub(crate) fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Finds the files of the submission, also those in its zips.
    pub(super) fn into_contents(self, allowance: &mut ZipAllowance) -> Contents {
        let mut contents = match self.members {
            Some(members) => Contents::in_zip(&self.course, members),
            None => Contents::on_disk(&self.path, &self.course),
        };
        contents.open_zips(allowance);
        contents
    }

    fn all_in_folder(course: &Path) -> Result<Vec<Self>, Hindrance> {
        let submissions = visible_entries(course)?.into_iter().map(|path| Self {
            path,
            course: course.to_owned(),
            members: None,
        });
        Ok(submissions.collect())
    }

    fn all_in_zip(course: &Path) -> Result<Vec<Self>, Hindrance> {
        let members = zip::members_of(course, &mut ZipAllowance::default())?;
        let levels = if is_zipped_folder(course, &members) {
            2
        } else {
            1
        };

        let mut by_submission: BTreeMap<Vec<ZipName>, Vec<Member>> = BTreeMap::new();
        for member in members {
            if let Some(submission) = member.path.get(..levels) {
                let its_members = by_submission.entry(submission.to_vec()).or_default();
                its_members.push(member);
            }
        }
        let submissions = by_submission.into_iter().map(|(path, members)| Self {
            path: path_in_zip(course, &path),
            course: course.to_owned(),
            members: Some(members),
        });
        Ok(submissions.collect())
    }
}

/// Whether the zip holds nothing but a folder of its own name. That is what compressing the folder
/// of a course gives, and the zip then stands for that folder.
fn is_zipped_folder(zip: &Path, members: &[Member]) -> bool {
    let own_name = zip.file_stem().unwrap_or_default();
    members.iter().all(|member| {
        let is_file_at_the_top = member.path.len() == 1 && member.data.is_some();
        member.path[0] == own_name.as_encoded_bytes() && !is_file_at_the_top
    })
}
