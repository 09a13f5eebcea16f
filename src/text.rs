//! Bytes as text, and small pieces of English shared by messages, tables and charts.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

const EXCERPT_CHARACTERS: usize = 40;

/// Any file as valid UTF-8: a byte order mark decides, else it is UTF-8 with replacement.
pub(crate) fn decoded(bytes: impl Read) -> io::Result<impl Read> {
    (DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true))
    .build_with_buffer(bytes, vec![0; 64 * 1024])
}

/// FNV-1a: short, and the same in every version. It tells accidents, not forgeries.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Whether a character steers the terminal or the text direction instead of showing a glyph.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A user's text with control characters escaped, fit for a terminal or an SVG.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A path as it would be typed into a shell.
pub(crate) fn typable_path(path: &Path) -> String {
    let name = printable_path(path);
    let is_plain = name
        .chars()
        .all(|character| character.is_alphanumeric() || "./_-".contains(character));
    if is_plain {
        name
    } else {
        format!("\"{name}\"")
    }
}

/// The start of a user's text, in quotes.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(EXCERPT_CHARACTERS).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{rest}\"", printable(&start))
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `1,000 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// `3.6 kB`, `490.0 GB`.
pub(crate) fn size(bytes: u64) -> String {
    let power = (bytes.max(1000).ilog10() / 3).min(5);
    format!(
        "{:.1} {}B",
        bytes as f64 / 1000_f64.powi(power as i32),
        ["k", "M", "G", "T", "P"][power as usize - 1]
    )
}

pub(crate) fn percent(rate: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * rate)
}

/// `a, b and c`.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => words.concat(),
    }
}

pub(crate) fn capitalised(sentence: &str) -> String {
    let mut characters = sentence.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_inert() {
        assert_eq!(excerpt("a\x1b[2J\u{202e}"), r#""a\u{1b}[2J\u{202e}""#);
        assert_eq!(
            excerpt(&"é".repeat(99)),
            format!("\"{}...\"", "é".repeat(40))
        );
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "game"), "1 game");
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
        assert_eq!(listed([4]), "4");
        assert_eq!(listed([0, 2, 6]), "0, 2 and 6");
    }
}
