//! The one reader of the JSON that we write. Its keys tell which document a file is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value as Json;

use super::damage::{Damage, check_version};
use super::question::VERSION;
use super::summary::{Counted, Summary};
#[cfg(feature = "cli")]
use super::{comparison, odds, proofs};
#[cfg(feature = "cli")]
use crate::answer::Evidence;
use crate::diagnostic::Diagnostic;
use crate::experiment::Results;
use crate::storage::{self, FileError};
use crate::text;

const MAX_BYTES: usize = 1024 * 1024;

/// What a file of JSON holds.
pub(crate) enum Document {
    /// The summary of a run or of a shard, which can be played on.
    Run(Box<Results>),
    /// The summary of a foreign file, exact odds or proofs, or the several of a comparison.
    #[cfg(feature = "cli")]
    Answers(Vec<Evidence>),
    /// Any other JSON: a report of ours, or that of another program.
    Other,
}

/// The run or shard in the file at `path`, if it can be read and holds one.
pub(crate) fn run_in(path: &Path) -> Option<Results> {
    match parse(&json_in(path).ok()?) {
        Ok(Document::Run(results)) => Some(*results),
        _ => None,
    }
}

/// The text of the file at `path`, for [`parse`].
pub(crate) fn json_in(path: &Path) -> Result<Vec<u8>, FileError> {
    File::open(path)
        .and_then(text::decoded)
        .and_then(read_whole)
        .map_err(|cause| FileError::reading(path, cause))
}

/// Reads decoded `text` to its end, unless it is too long for a document.
pub(super) fn read_whole(text: impl Read) -> std::io::Result<Vec<u8>> {
    storage::read_within(text, MAX_BYTES)
}

/// Reads any of our documents, and refuses one that contradicts itself.
pub(crate) fn parse(json: &[u8]) -> Result<Document, Diagnostic> {
    Ok(document_in(json)?)
}

fn document_in(json: &[u8]) -> Result<Document, Damage> {
    let keys: Json = serde_json::from_slice(json)?;
    let has = |key: &str| keys.get(key).is_some();
    let version = match keys["version"].as_u64() {
        Some(version) => version,
        None if has("version") && has("fields") && has("size") => return Err(Damage::NoVersion),
        None => return Ok(Document::Other),
    };
    // The version comes first, because another version may have other keys.
    check_version(version, VERSION)?;

    let entries = keys["fields"].as_array().map_or(&[][..], Vec::as_slice);
    let has_in_entry = |key: &str| entries.iter().any(|entry| entry.get(key).is_some());
    let is_report = has("fits") || has("same_rows") || has("moves");
    if is_report {
        return Ok(Document::Other);
    }
    if !has("files") && !has_in_entry("p_win") && !has_in_entry("value") {
        return summary_in(json);
    }
    #[cfg(feature = "cli")]
    {
        let answers = if has("files") {
            check_version(version, comparison::VERSION)?;
            compared_in(&keys["files"])?
        } else if has_in_entry("p_win") {
            vec![odds::parse(json)?.into()]
        } else {
            vec![proofs::parse(json)?.into()]
        };
        Ok(Document::Answers(answers))
    }
    #[cfg(not(feature = "cli"))]
    Ok(Document::Other)
}

fn summary_in(json: &[u8]) -> Result<Document, Damage> {
    let summary: Summary = serde_json::from_slice(json)?;
    let counted = summary.read()?;
    // A small run may leave one of many shards with nothing to play.
    if !summary.has_games() && summary.shard.is_none() {
        return Err(Damage::NoGames);
    }
    Ok(match counted {
        Counted::Run(results) => Document::Run(results),
        #[cfg(feature = "cli")]
        Counted::File(counts) => Document::Answers(vec![Evidence::Games(counts)]),
        #[cfg(not(feature = "cli"))]
        Counted::File(_) => Document::Other,
    })
}

/// The `files` of a comparison, each of which is a document itself.
#[cfg(feature = "cli")]
fn compared_in(files: &Json) -> Result<Vec<Evidence>, Damage> {
    let no_answers = || Damage::Contradiction("`files` is no list of answers".to_owned());
    let files = files.as_array().filter(|files| !files.is_empty());
    let mut answers: Vec<Evidence> = Vec::new();
    for file in files.ok_or_else(no_answers)? {
        match document_in(file.to_string().as_bytes())? {
            Document::Run(results) if results.share.is_none() => {
                answers.push(results.counts.into())
            }
            Document::Answers(others) => answers.extend(others),
            Document::Run(_) | Document::Other => return Err(no_answers()),
        }
    }
    Ok(answers)
}
