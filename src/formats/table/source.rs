//! Tells by its start whether a file is text at all, and whether it is JSON.

use std::io::{self, Cursor, Read};

use infer::MatcherType;
use serde::de::IgnoredAny;

use super::problem::Problem;
use super::refusal::ReadError;
use crate::text;

const START_BYTES: u64 = 16 * 1024;

/// What the log of course.c begins with.
pub(in crate::formats) const HARNESS_SIGNATURE: &str = "# course.c log ";

/// These formats are written in letters, but hold no plain table.
const MARKUP: [&str; 4] = ["pdf", "rtf", "html", "xml"];

/// A file of text.
pub(in crate::formats) struct TextSource<'a> {
    /// The whole file as UTF-8.
    pub(in crate::formats) text: Box<dyn Read + 'a>,
    /// Whether it begins as one JSON object does.
    pub(in crate::formats) is_json: bool,
    pub(in crate::formats) is_of_harness: bool,
}

impl<'a> TextSource<'a> {
    pub(in crate::formats) fn open(mut bytes: impl Read + 'a) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        bytes.by_ref().take(START_BYTES).read_to_end(&mut start)?;
        let text = io::read_to_string(text::decoded(start.as_slice())?)?;
        if let Some(problem) = why_no_text(&start, &text).or_else(|| json_of_games(&text)) {
            return Err(problem.into());
        }
        // Standard input cannot be rewound, so the start is put back in front of the rest.
        let whole_file = Cursor::new(start).chain(bytes);
        Ok(Self {
            text: Box::new(text::decoded(whole_file)?),
            is_json: starts_object(&text),
            is_of_harness: text.starts_with(HARNESS_SIGNATURE),
        })
    }
}

fn why_no_text(bytes: &[u8], text: &str) -> Option<Problem> {
    let control_count = text.bytes().filter(|&byte| byte < b'\t').count();
    // Short signatures also occur at the start of a text, such as `BM` in `BMI`.
    let format =
        infer::get(bytes).filter(|kind| control_count > 0 || MARKUP.contains(&kind.extension()));
    if let Some(format) = format {
        return Some(match (format.matcher_type(), format.extension()) {
            (MatcherType::Doc, _) => Problem::OfficeDocument,
            (_, archive @ ("zip" | "gz" | "bz2" | "xz" | "zst" | "tar" | "7z" | "rar")) => {
                Problem::Archive(archive)
            }
            (_, other) => Problem::OtherFormat(other),
        });
    }
    // A few control characters are damage in a text, for which a line is blamed later.
    if 100 * control_count <= bytes.len() {
        return None;
    }
    let is_letter_and_zero = |pair: &[u8]| matches!(pair, [b'\t'..=0xff, 0] | [0, b'\t'..=0xff]);
    let pairs = bytes.chunks_exact(2);
    let most_pairs = pairs.len() * 9 / 10;
    if pairs.filter(|pair| is_letter_and_zero(pair)).count() > most_pairs {
        Some(Problem::UnmarkedUtf16)
    } else if 2 * control_count > bytes.len() {
        Some(Problem::RawNumbers)
    } else {
        Some(Problem::Binary)
    }
}

/// Recognises the JSON that other programs write of games: a list of objects, or one on each line.
fn json_of_games(text: &str) -> Option<Problem> {
    if let Some(list) = text.trim_start().strip_prefix('[') {
        return starts_object(list).then_some(Problem::JsonList);
    }
    let values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let has_several = starts_object(text) && values.take(2).filter(Result::is_ok).count() == 2;
    has_several.then_some(Problem::JsonLines)
}

fn starts_object(text: &str) -> bool {
    let Some(after_brace) = text.trim_start().strip_prefix('{') else {
        return false;
    };
    // `{0, 1}`, `{{0, 1}, ...` and Python's `{'field': 0}` are meant as rows.
    let is_of_rows = |next: char| next.is_ascii_digit() || matches!(next, '{' | '\'');
    !after_brace.trim_start().starts_with(is_of_rows)
}
