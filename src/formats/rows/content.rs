//! Finds the content of a line: what is left of it without comments and decoration.

use std::borrow::Cow;

use super::values;

/// The full-width forms `！` to `～` are the ASCII characters `!` to `~`, moved up by this much.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

const UNICODE_MINUS: char = '\u{2212}';

/// Gives the line without its comment, and with full-width characters turned into ASCII. A line
/// that is blank, only a comment or only decoration has no content.
pub(in crate::formats) fn content_of(line: &str) -> Option<Cow<'_, str>> {
    let text = without_comment(line);
    let is_blank = text.chars().all(is_filler);
    let is_code_fence = text.starts_with("```");
    if is_blank || is_horizontal_rule(text) || is_code_fence {
        None
    } else if text.is_ascii() {
        Some(Cow::Borrowed(text))
    } else {
        Some(text.chars().map(to_ascii).collect())
    }
}

fn without_comment(line: &str) -> &str {
    let mut markers = memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes());
    match markers.find(|&offset| starts_comment(line, offset)) {
        Some(offset) => &line[..offset],
        None => line,
    }
}

/// Whether the `#`, `%` or `/` at `offset` begins a comment.
fn starts_comment(line: &str, offset: usize) -> bool {
    let (before, rest) = line.split_at(offset);
    let begins_word = before.chars().next_back().is_none_or(char::is_whitespace);
    let is_single_slash = rest.starts_with('/') && !rest.starts_with("//");
    if !begins_word || is_single_slash {
        return false;
    }
    // A spreadsheet's `#N/A` is a cell of a damaged row, which must not vanish as a comment.
    let word = rest.split([' ', '\t', ',', ';']).next().unwrap_or(rest);
    !values::is_missing(word)
}

/// Whether a character can stand in an empty row, as in `;;` or `[]`.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || ",;|\"[]()".contains(character)
}

/// Whether the text is a line of a table, such as `-----` or `|---|:--|`.
fn is_horizontal_rule(text: &str) -> bool {
    let has_stroke = text.contains("--") || text.contains("==") || text.contains("__");
    let is_part_of_rule = |character: char| is_filler(character) || "-=_:+".contains(character);
    has_stroke && text.chars().all(is_part_of_rule)
}

/// Gives the ASCII twin of a character, or the character itself if it has none.
pub(super) fn to_ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        UNICODE_MINUS => '-',
        _ => character,
    }
}

/// Whether the text comes from bytes that were not valid in the file's encoding.
pub(super) fn is_undecodable(text: &str) -> bool {
    // The test for ASCII is much faster than the search, and settles nearly every line.
    !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER)
}
