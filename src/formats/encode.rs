//! What all JSON and CSV output has in common.

use serde::Serialize;

pub(crate) const FORMAT_VERSION: u64 = 1;

pub(crate) fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("plain structs always serialise") + "\n"
}

#[cfg(feature = "cli")]
pub(crate) fn to_csv(header: &[&str], rows: impl Iterator<Item = impl Serialize>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::new());
    writer
        .write_record(header)
        .expect("memory takes every write");
    rows.for_each(|row| writer.serialize(row).expect("each row matches the header"));
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}

/// A user's text, such that no spreadsheet takes it for a formula.
pub(crate) fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
