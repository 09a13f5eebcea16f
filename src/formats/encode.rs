//! What all JSON and CSV output has in common.

use serde::Serialize;

/// The value of the key `version` in every JSON document.
pub(crate) const FORMAT_VERSION: u64 = 1;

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

/// Makes a user's text safe for a CSV cell: it gets a `'` in front if a spreadsheet would otherwise
/// run it as a formula.
pub(crate) fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
