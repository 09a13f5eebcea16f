//! Divides what a course has handed in into one submission per student.

use std::path::{Path, PathBuf};

use super::names;
use super::node::FileNode;
use super::platforms::{self, ILIAS_FEEDBACK, UploadLabel};
use super::zip::ZipAllowance;
use crate::check::sought::Sought;
use crate::diagnostic::Diagnostic;
use crate::order;

/// What one student has handed in.
pub(crate) struct Submission {
    pub(crate) name: String,
    /// Whether it is a file that lies beside the students' work, such as a list of them. It gets a line
    /// only if it holds games.
    pub(crate) is_stray: bool,
    pub(super) uploads: Vec<Upload>,
}

/// A folder, a zip or a file of a submission.
pub(super) struct Upload {
    pub(super) node: FileNode,
    /// It has none if no platform has named it.
    pub(super) label: Option<UploadLabel>,
}

impl Submission {
    /// The submissions in the folder or zip `course`, in the order of their names.
    pub(crate) fn all_in(course: &Path, sought: Sought) -> Result<Vec<Self>, Diagnostic> {
        let mut search = StudentSearch {
            sought,
            allowance: ZipAllowance::default(),
        };
        let entries = FileNode::on_disk(course).entries(&mut search.allowance);
        let entries = entries.map_err(|hindrance| Diagnostic::new(hindrance.message(course)))?;
        let own_name = FileNode::on_disk(&course.canonicalize().unwrap_or_default()).name;
        let division = search.by_platform(&own_name, &entries).or_else(|| {
            // The first search may have spent its allowance on the students' own zips.
            search.allowance = ZipAllowance::default();
            search.unwrapped(&entries)
        });
        let division = division.unwrap_or_else(|| Division::of_plain(entries, sought));
        Ok(division.into_submissions())
    }
}

/// The entries of a course that are students' work, and the files beside them.
#[derive(Default)]
struct Division {
    uploads: Vec<Upload>,
    strays: Vec<FileNode>,
}

impl Division {
    /// Each entry is a student's, except a statistics.txt beside the others, which is named for nobody.
    fn of_plain(entries: Vec<FileNode>, sought: Sought) -> Self {
        let has_others = entries.len() > 1;
        let (strays, works): (Vec<FileNode>, Vec<FileNode>) = entries
            .into_iter()
            .partition(|node| has_others && sought.is_whole_name_of(&node.name));
        let uploads = works.into_iter().map(|node| Upload { node, label: None });
        Self {
            uploads: uploads.collect(),
            strays,
        }
    }

    /// Adds an entry that is not named as the students' are. An archive or a folder may still be one's.
    fn add_odd(&mut self, node: &FileNode) {
        let node = node.clone();
        if node.has_entries() || names::is_other_archive(&node.name) {
            self.uploads.push(Upload { node, label: None });
        } else {
            self.strays.push(node);
        }
    }

    fn into_submissions(mut self) -> Vec<Submission> {
        let submission = |name: String, is_stray: bool, uploads: Vec<Upload>| Submission {
            name,
            is_stray,
            uploads,
        };
        order::sort_by(&mut self.uploads, |one, other| {
            one.owner().cmp(&other.owner())
        });
        let mut students: Vec<Vec<Upload>> = Vec::new();
        for upload in self.uploads {
            match students.last_mut() {
                Some(uploads) if uploads[0].owner() == upload.owner() => uploads.push(upload),
                _ => students.push(vec![upload]),
            }
        }

        let names: Vec<String> = (0..students.len())
            .map(|index| name_of(&students, index))
            .collect();
        let mut submissions = Vec::new();
        for (name, uploads) in names.into_iter().zip(students) {
            submissions.push(submission(name, false, uploads));
        }
        for node in self.strays {
            let name = node.name.clone();
            submissions.push(submission(name, true, vec![Upload { node, label: None }]));
        }
        order::sort_by(&mut submissions, |one, other| one.name.cmp(&other.name));
        submissions
    }
}

/// What is equal for the uploads of one student.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Owner<'a> {
    Labelled {
        student: &'a str,
        id: &'a str,
    },
    /// The path of an entry. A zip has that of the folder to which it would be unpacked.
    Plain(PathBuf),
}

impl Upload {
    fn owner(&self) -> Owner<'_> {
        match &self.label {
            Some(label) => Owner::Labelled {
                student: &label.student,
                id: &label.student_id,
            },
            None if names::is_zip(&self.node.name) => {
                Owner::Plain(self.node.path.with_extension(""))
            }
            None => Owner::Plain(self.node.path.clone()),
        }
    }
}

/// The name of one of the `students`, who are sorted by their owners. Namesakes get their numbers.
fn name_of(students: &[Vec<Upload>], index: usize) -> String {
    let upload = &students[index][0];
    let Some(label) = &upload.label else {
        return upload.node.name.clone();
    };
    let is_namesake = |other: usize| {
        let other_label = students
            .get(other)
            .and_then(|uploads| uploads[0].label.as_ref());
        other_label.is_some_and(|other_label| other_label.student == label.student)
    };
    if is_namesake(index + 1) || index.checked_sub(1).is_some_and(is_namesake) {
        format!("{} ({})", label.student, label.student_id)
    } else {
        label.student.clone()
    }
}

/// Looks for the students through the folders and zips that wrap them.
struct StudentSearch {
    sought: Sought,
    allowance: ZipAllowance,
}

impl StudentSearch {
    /// The entries of a folder or a zip. It has none if it cannot be read, or if it is a link, which
    /// might lead in a circle.
    fn inside(&mut self, node: &FileNode) -> Vec<FileNode> {
        if !node.has_entries() || node.is_link() {
            return Vec::new();
        }
        node.entries(&mut self.allowance).unwrap_or_default()
    }

    /// Finds what a platform has named, among the `entries` of a folder or below them.
    fn by_platform(&mut self, folder_name: &str, entries: &[FileNode]) -> Option<Division> {
        let labels = platforms::labels(folder_name, entries);
        let has_labels = labels.is_some();
        let mut labels = labels.into_iter().flatten();

        let mut division = Division::default();
        let mut found = 0;
        let mut containers = 0;
        for node in entries {
            if let Some(label) = labels.next().flatten() {
                division.uploads.push(Upload {
                    node: node.clone(),
                    label: Some(label),
                });
                continue;
            }
            if node.name == ILIAS_FEEDBACK {
                continue;
            }
            containers += usize::from(node.has_entries());
            let inner_entries = self.inside(node);
            let Some(inner) = self.by_platform(&node.name, &inner_entries) else {
                division.add_odd(node);
                continue;
            };
            found += inner.uploads.len();
            division.uploads.extend(inner.uploads);
            division.strays.extend(inner.strays);
        }
        // Fewer are some odd folders within the work of students who are the entries themselves.
        (has_labels || (found > 0 && found >= containers)).then_some(division)
    }

    /// Finds students without labels in the only folder or zip among the `entries`, or further down.
    fn unwrapped(&mut self, entries: &[FileNode]) -> Option<Division> {
        let (containers, files): (Vec<&FileNode>, Vec<&FileNode>) =
            entries.iter().partition(|node| node.has_entries());
        let [wrapper] = containers[..] else {
            return None;
        };
        let inner = self.inside(wrapper);
        let mut division = match self.unwrapped(&inner) {
            Some(division) => division,
            None if self.are_students(&inner) => Division::of_plain(inner, self.sought),
            None => return None,
        };
        let has_more_inside = division.uploads.len() > files.len();
        for file in files {
            division.add_odd(file);
        }
        has_more_inside.then_some(division)
    }

    /// Whether these are the works of several students, and not the parts of one.
    fn are_students(&mut self, entries: &[FileNode]) -> bool {
        // Beside a program or its results, other texts are its notes and not other students' work.
        let is_of_a_program = |node: &FileNode| {
            self.sought.is_whole_name_of(&node.name) || names::is_source(&node.name)
        };
        let has_program = entries.iter().any(is_of_a_program);
        let works = entries
            .iter()
            .filter(|node| node.has_entries() || !has_program)
            .filter(|node| self.may_hold_results(node));
        works.take(2).count() == 2
    }

    fn may_hold_results(&mut self, node: &FileNode) -> bool {
        if !node.is_folder() {
            return node.is_zip() || names::is_text(&node.name);
        }
        self.inside(node)
            .iter()
            .any(|inner| self.may_hold_results(inner))
    }
}
