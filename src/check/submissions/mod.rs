//! Finds the files to check in folders and zips, such as those that a course has handed in.
//!
//! 1. `course` divides a folder or a zip into submissions.
//! 2. `contents` finds the files of a folder or a submission, and `zip` reads those in a zip. What
//!    keeps a file from being found or read is an `obstacle`.
//! 3. `choice` picks the one file of a submission, by the `names` and else by reading them.

mod choice;
mod contents;
mod course;
mod names;
mod obstacle;
mod zip;

pub(crate) use choice::{Choice, choose};
pub(crate) use contents::FolderListing;
pub(crate) use course::Submission;
