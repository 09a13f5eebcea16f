//! The ways in which tables are written, and what a line needs before `csv` can split it.

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::values::{self, BRACKETS, to_ascii};

/// The comma comes late, since between the others it is a decimal comma.
const USUAL_SEPARATORS: &[u8] = b"\t;| ,:";

/// Of these, only the one on most lines may separate cells. All other signs are parts of values.
const RARE_SEPARATORS: &[u8] = b"!$&*/<=>?@\\^`~\x1e\x1f";

/// How the cells of a table are separated and quoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) struct Dialect {
    /// A space stands for any white space.
    pub(in crate::formats) separator: u8,
    pub(super) quote: u8,
    /// Whether a quote within quotes has a backslash in front, as in R. Else it is doubled.
    pub(super) has_escapes: bool,
    /// Whether blanks separate only up to the first text, as in `4 X wins`.
    pub(super) ends_in_text: bool,
}

impl Dialect {
    fn with(separator: u8) -> Self {
        Self {
            separator,
            quote: b'"',
            has_escapes: false,
            ends_in_text: false,
        }
    }

    /// The dialects with a usual separator that `line` has.
    pub(super) fn usual_in(line: &str) -> impl Iterator<Item = Self> {
        let is_there = |&&sign: &&u8| sign == b' ' || line.as_bytes().contains(&sign);
        USUAL_SEPARATORS
            .iter()
            .filter(is_there)
            .map(|&sign| Self::with(sign))
    }

    /// The dialects that these `lines` may have, the likeliest first.
    pub(super) fn all_of(lines: &[&str]) -> Vec<Self> {
        let text: String = lines.join("\n").chars().map(to_ascii).collect();
        let lines_with = |sign: &u8| {
            lines
                .iter()
                .filter(|line| line.as_bytes().contains(sign))
                .count()
        };
        let rare = RARE_SEPARATORS.iter().copied().max_by_key(lines_with);
        let rare = rare.filter(|sign| lines_with(sign) > 2).map(Self::with);

        let mut dialects = Vec::new();
        for plain in Self::usual_in(&text).chain(rare) {
            let opens_cell = |before: u8| text.contains(&format!("{}'", char::from(before)));
            if opens_cell(plain.separator) || opens_cell(b'\n') {
                dialects.push(Self {
                    quote: b'\'',
                    ..plain
                });
            }
            dialects.push(plain);
            if text.contains("\\\"") {
                dialects.push(Self {
                    has_escapes: true,
                    ..plain
                });
            }
        }
        dialects
    }

    pub(in crate::formats) fn is_blanks(self) -> bool {
        self.separator == b' '
    }

    /// The settings for `csv`, which gets lines that end in LF.
    pub(super) fn parser(self) -> ReaderBuilder {
        let mut parser = ReaderBuilder::new();
        parser
            .delimiter(self.separator)
            .quote(self.quote)
            .escape(self.has_escapes.then_some(b'\\'))
            .terminator(Terminator::Any(b'\n'))
            .has_headers(false)
            .flexible(true);
        parser
    }

    /// Adds `line` to `prepared`, as `csv` is to get it.
    pub(super) fn prepare(self, line: &str, prepared: &mut String) {
        let separator = char::from(self.separator);
        let has_separator = line.as_bytes().contains(&self.separator);
        let is_list = line.trim_start().starts_with(['[', '(']);
        // Files with tabs and with spaces get joined, and look alike to those who join them.
        let splits_at_blanks = self.is_blanks() || (separator == '\t' && !has_separator);
        // A spreadsheet that took `4 1` for one cell saves it with empty cells behind.
        let line = match line.trim_end() {
            cell if splits_at_blanks && cell.ends_with([',', ';']) => {
                cell.trim_end_matches([',', ';'])
            }
            _ => line,
        };
        let is_plain = |byte: u8| byte.is_ascii_graphic() || byte == self.separator;
        if !is_list && line.bytes().all(is_plain) {
            prepared.push_str(line);
            prepared.push('\n');
            return;
        }
        for written in line.chars() {
            let narrow = to_ascii(written);
            if is_list && BRACKETS.contains(&narrow) {
                continue;
            }
            prepared.push(if splits_at_blanks && written.is_whitespace() {
                separator
            } else if narrow == char::from(self.quote) || (narrow == separator && has_separator) {
                // A full-width sign within a cell neither ends it nor opens a quote.
                written
            } else {
                narrow
            });
        }
        prepared.push('\n');
    }

    /// Whether a comment begins outside the quotes of a `prepared` line. Only between blanks can a quote
    /// within a comment be taken for the start of a cell.
    pub(super) fn has_comment_outside_quotes(self, prepared: &str) -> bool {
        let mut outside = prepared.split(char::from(self.quote)).step_by(2);
        self.is_blanks() && outside.any(|text| text.split(' ').any(starts_comment))
    }

    /// Mends the `cells` that `csv` has found, where blanks do not separate as a sign would.
    pub(super) fn regroup(self, cells: &mut StringRecord) {
        if self.is_blanks() && cells.len() == 1 && cells[0].contains(' ') && !cells[0].contains(',')
        {
            // A spreadsheet has put quotes around the whole line.
            *cells = cells[0].split(' ').collect();
        }
        if self.is_blanks() && self.ends_in_text {
            let words: Vec<&str> = cells.iter().filter(|cell| !cell.is_empty()).collect();
            let is_text = |&index: &usize| values::number(words[index]).is_none();
            if let Some(start) = (1..words.len()).find(is_text) {
                let text = words[start..].join(" ");
                *cells = words[..start].iter().chain([&text.as_str()]).collect();
            }
        }
    }
}

/// Whether a line is empty, an empty row such as `;;`, a rule such as `|---|:--|`, or a code fence.
pub(super) fn is_decoration(line: &str) -> bool {
    if line.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return false;
    }
    if let Some(language) = line.strip_prefix("```") {
        return language.trim().chars().all(char::is_alphanumeric);
    }
    let has_stroke = ["--", "==", "__"]
        .iter()
        .any(|stroke| line.contains(stroke));
    let is_filler = |sign: char| {
        sign.is_whitespace() || ",;|\"[]()".contains(sign) || (has_stroke && "-=_:+".contains(sign))
    };
    let leaves_quote_open = line.matches('"').count() % 2 == 1;
    line.chars().all(is_filler) && !leaves_quote_open
}

pub(super) fn is_comment(line: &str) -> bool {
    starts_comment(line.trim_start())
}

/// Where a comment begins within `cell`.
pub(super) fn comment_in(cell: &str, dialect: Dialect) -> Option<usize> {
    if dialect.is_blanks() && !dialect.ends_in_text {
        // A cell has a blank in it only within quotes.
        return starts_comment(cell).then_some(0);
    }
    let mut markers = memchr::memchr3_iter(b'#', b'%', b'/', cell.as_bytes());
    markers.find(|&offset| {
        let (before, rest) = cell.split_at(offset);
        let begins_word = before.chars().next_back().is_none_or(char::is_whitespace);
        begins_word && starts_comment(rest)
    })
}

fn starts_comment(text: &str) -> bool {
    if !text.starts_with(['#', '%']) && !text.starts_with("//") {
        return false;
    }
    // A spreadsheet's `#N/A` is a cell of a damaged row, which must not vanish as a comment.
    let word = text.split([' ', '\t', ',', ';']).next().unwrap_or(text);
    !values::is_missing(word)
}
