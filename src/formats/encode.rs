//! What all JSON and CSV output has in common.

use serde::Serialize;

/// The version of the reports of `check` and `replay`, which are never read back.
#[cfg(feature = "cli")]
pub(crate) const REPORT_VERSION: u64 = 1;

/// Writes a document as indented JSON that ends with a newline.
pub(crate) fn to_json(document: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(document).expect("plain structs always serialise");
    json + "\n"
}

/// Writes a table as CSV. A struct inside a row is spread over a column for each of its fields.
#[cfg(feature = "cli")]
pub(crate) fn to_csv(header: &[&str], rows: impl Iterator<Item = impl Serialize>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::new());
    writer
        .write_record(header)
        .expect("memory takes every write");
    for row in rows {
        writer.serialize(row).expect("each row matches the header");
    }
    let bytes = writer.into_inner().expect("memory takes every write");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Makes a user's text safe for a CSV cell: it gets a `'` in front of whatever a spreadsheet would
/// otherwise run as a formula.
#[cfg(feature = "cli")]
pub(crate) fn inert(text: &str) -> String {
    // A spreadsheet may split at semicolons or tabs, and then does not see the cell's quotes as
    // such. So a cell may begin behind any separator or line ending.
    let is_skipped = |character: char| character.is_whitespace() || character == '"';
    let mut safe = String::new();
    for part in text.split_inclusive([',', ';', '\t', '\n', '\r']) {
        let start = part.trim_start_matches(is_skipped);
        if start.starts_with(['=', '+', '-', '@']) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}
