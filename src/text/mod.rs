//! Helpers for text: reading it, showing a user's text safely, and the small pieces of English
//! that messages, tables and charts share.

mod reading;

use std::fmt::Display;
use std::path::Path;

#[cfg(feature = "cli")]
pub(crate) use reading::LineReader;
pub(crate) use reading::{decoded, lines_of};

const MAX_EXCERPT_CHARACTERS: usize = 40;

/// The 64-bit FNV-1a hash of `bytes`. It is stored in files, so it must never change. It detects
/// accidents, but not forgeries.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for &byte in bytes {
        hash ^= u64::from(byte);
        hash = hash.wrapping_mul(PRIME);
    }
    hash
}

/// Whether a character steers the terminal or the text direction instead of showing a glyph.
pub(crate) fn is_control(character: char) -> bool {
    match character {
        // These separate lines and paragraphs.
        '\u{2028}' | '\u{2029}' => true,
        // These embed, override or isolate a text direction.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these.
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}

/// A user's text with its control characters escaped, so that it is safe in a terminal or an SVG.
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

/// A path with its control characters escaped.
pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The cause in a message, whose further lines hold the remedy.
#[cfg(feature = "cli")]
pub(crate) fn first_line(message: &str) -> &str {
    message.lines().next().unwrap_or_default()
}

/// The start of a user's text, in quotes and with its control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(MAX_EXCERPT_CHARACTERS).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", printable(&start))
}

/// A number with commas between the thousands, as in `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", grouped(number / 1000), number % 1000)
}

/// A number with its noun in the singular or the plural, as in `1 game` and `1,000 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// A number of bytes in a fitting unit from kB up, as in `3.6 kB` and `490.0 GB`.
pub(crate) fn size(bytes: u64) -> String {
    const UNITS: [&str; 5] = ["kB", "MB", "GB", "TB", "PB"];
    let power_of_1000 = bytes.max(1).ilog(1000) as usize;
    let power_of_1000 = power_of_1000.clamp(1, UNITS.len());
    let amount = bytes as f64 / 1000_f64.powi(power_of_1000 as i32);
    format!("{amount:.1} {}", UNITS[power_of_1000 - 1])
}

/// A rate between 0 and 1 as a percentage, as in `31.2%`.
#[cfg(feature = "chart")]
pub(crate) fn percent(rate: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * rate)
}

/// The items as an English list, as in `a, b and c`.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// Numbers with commas between them, as a flag takes them: `4,0,8`.
#[cfg(feature = "chart")]
pub(crate) fn joined(numbers: &[usize]) -> String {
    let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
    numbers.join(",")
}

/// The sentence with a capital first letter.
#[cfg(feature = "chart")]
pub(crate) fn capitalised(sentence: &str) -> String {
    let mut characters = sentence.chars();
    let Some(first) = characters.next() else {
        return String::new();
    };
    format!("{}{}", first.to_uppercase(), characters.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_escapes_control_characters() {
        assert_eq!(excerpt("a\x1b[2J\u{202e}"), r#""a\u{1b}[2J\u{202e}""#);
    }

    #[test]
    fn an_excerpt_ends_after_forty_characters() {
        let expected = format!("\"{}...\"", "é".repeat(40));
        assert_eq!(excerpt(&"é".repeat(99)), expected);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "game"), "1 game");
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
        assert_eq!(listed([4]), "4");
        assert_eq!(listed([0, 2, 6]), "0, 2 and 6");
    }

    #[test]
    fn a_size_takes_the_largest_unit_that_it_fills() {
        assert_eq!(size(0), "0.0 kB");
        assert_eq!(size(3_600), "3.6 kB");
        assert_eq!(size(1_000_000), "1.0 MB");
        assert_eq!(size(2_000_000_000_000_000_000), "2000.0 PB");
    }
}
