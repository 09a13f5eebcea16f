//! Finds the files to check in folders and zips, such as those that a course has handed in.
//!
//! 1. A `node` is a file or a folder, on the disk or in a `zip`. What keeps one from being read is an
//!    `obstacle`.
//! 2. `course` divides a download into submissions, by the names that `platforms` give them.
//! 3. `contents` finds the files of a folder or a submission, and `handouts` those that are nobody's work.
//! 4. `choice` picks the one file of a submission, by the `names` and else by reading them.

mod choice;
mod contents;
mod course;
mod handouts;
mod names;
mod node;
mod obstacle;
mod platforms;
mod zip;

pub(crate) use choice::{Choice, choose};
pub(crate) use contents::FolderListing;
pub(crate) use course::Submission;
pub(crate) use handouts::Handouts;
pub(crate) use zip::Rereadable;
