//! Reads a line as the names of the columns, and finds the field and the result by those names.

use super::dialect::Dialect;
use super::names::{self, Meaning};
use super::options::ColumnChoice;
use super::problem::MAX_TITLE_BYTES;
use super::records::TableRecord;
use super::values::{self, filled};

/// The columns of the field and of the result, counted from 0.
#[derive(Clone, Copy)]
pub(in crate::formats) struct ColumnPair {
    pub(in crate::formats) field: usize,
    pub(in crate::formats) result: usize,
}

/// The names of the columns. Each belongs to the column that it stands above.
#[derive(Clone, Default)]
pub(in crate::formats) struct Header {
    /// A name is empty where a column has none.
    pub(in crate::formats) names: Vec<String>,
    meanings: Vec<Meaning>,
    /// The number of its line, or 0 for a table without a header.
    pub(in crate::formats) line: u64,
    /// How many separators follow the last name. Each may stand for a column without a name.
    unnamed_at_end: usize,
    /// Whether the names may be parts of a title, like those of `Seed 42, wins of 900 games`.
    pub(in crate::formats) may_be_prose: bool,
}

impl Header {
    /// Lists the ways to read a record as a header of rows, likeliest first.
    pub(in crate::formats) fn readings_of(record: &TableRecord) -> Vec<Self> {
        if record.text.len() > MAX_TITLE_BYTES || !record.text.contains(char::is_alphabetic) {
            return Vec::new();
        }
        let mut dialects = vec![record.dialect];
        dialects.extend(Dialect::usual_in(&record.text).filter(|&other| other != record.dialect));
        // Blanks come last, since they may be part of a name.
        let (blanks, signs): (Vec<Dialect>, Vec<Dialect>) = dialects
            .into_iter()
            .partition(|dialect| dialect.is_blanks());

        let mut readings: Vec<Self> = Vec::new();
        for dialect in signs.into_iter().chain(blanks) {
            let Some(header) = Self::of(record, dialect) else {
                continue;
            };
            let phrases = dialect.is_blanks().then(|| header.in_phrases());
            readings.push(header);
            readings.extend(phrases);
        }
        readings.retain(Self::could_be_names);
        readings
    }

    /// Reads a record as names that are separated in this `dialect`.
    pub(in crate::formats) fn of(record: &TableRecord, dialect: Dialect) -> Option<Self> {
        let dialect = Dialect {
            ends_in_text: false,
            ..dialect
        };
        let split = record.as_header(dialect)?;
        // Between signs a `#` is rather the name of a column than the start of a comment.
        let cells = split.cells(if dialect.is_blanks() { 0 } else { usize::MAX });
        let names: Vec<String> = filled(&cells).iter().map(|&name| name.into()).collect();
        let punctuation = format!("{} ", char::from(dialect.separator));
        Some(Self {
            meanings: names.iter().map(|name| Meaning::of(name)).collect(),
            line: record.line,
            unnamed_at_end: cells.len() - names.len(),
            may_be_prose: dialect.is_blanks() || record.text.contains(&punctuation),
            names,
        })
    }

    /// Joins the words that belong together, as in `O won`.
    fn in_phrases(&self) -> Self {
        let phrases = self
            .names
            .chunk_by(|word, _| names::qualifies_next_word(word));
        let names: Vec<String> = phrases.map(|phrase| phrase.join(" ")).collect();
        Self {
            meanings: names.iter().map(|name| Meaning::of(name)).collect(),
            names,
            ..*self
        }
    }

    /// Whether there are several cells, and they are not those of a row such as `0,O` or `?,win`.
    fn could_be_names(&self) -> bool {
        let is_value = |name: &&String| {
            // Splitting `0; O wins` at blanks leaves the separator beside the number.
            let start = name.split([',', ';', '|', ':']).next().unwrap_or(name);
            values::number(start).is_some() || values::is_marked_missing(start)
        };
        // One value may stand beside a name for the field, as pandas calls an unnamed column `0`.
        let max_values = usize::from(self.names_the_field());
        self.names.len() > 1 && self.names.iter().filter(is_value).count() <= max_values
    }

    fn names_the_field(&self) -> bool {
        self.meanings.contains(&Meaning::Field)
    }

    fn has_known_name(&self) -> bool {
        // A word for a count is common in titles, as in `100 games`.
        let is_known = |meaning: &Meaning| !matches!(meaning, Meaning::Unknown | Meaning::Count);
        self.meanings.iter().any(is_known)
    }

    /// Whether it names a field and some kind of result among the first `width` columns.
    pub(in crate::formats) fn names_a_row(&self, width: usize) -> bool {
        let meanings = &self.meanings[..width.min(self.meanings.len())];
        meanings.contains(&Meaning::Field) && meanings.iter().any(|name| name.is_about_result())
    }

    fn has_width(&self, width: usize) -> bool {
        (self.names.len()..=self.names.len() + self.unnamed_at_end).contains(&width)
    }

    /// Whether it has a name for each of `width` columns but one, as R writes it above row numbers.
    pub(in crate::formats) fn is_one_short(&self, width: usize) -> bool {
        self.line > 0 && self.names.len() + 1 == width && !self.has_width(width)
    }

    /// Picks the header of rows with `width` cells among `readings`. If there is none, the columns
    /// have no names.
    pub(in crate::formats) fn best_of(
        readings: &[Self],
        width: usize,
        choice: Option<&ColumnChoice>,
    ) -> Self {
        let has_choice = |header: &Self| choice.is_some_and(|choice| header.has_names_of(choice));
        // Dropping a header for its length would leave its warnings unheard, such as that of `o_won`.
        let is_header = |header: &&Self| {
            let is_plainly_one =
                header.names_a_row(width) || (header.has_known_name() && !header.may_be_prose);
            let has_number = header
                .names
                .iter()
                .any(|name| values::number(name).is_some());
            header.has_width(width)
                || header.is_one_short(width)
                || has_choice(header)
                || (is_plainly_one && !has_number)
        };
        let rank = |header: &&Self| {
            let knowledge = [
                has_choice(header),
                header.names_a_row(width),
                header.has_known_name(),
            ];
            let fit = [header.has_width(width), header.is_one_short(width)];
            (knowledge, header.line, fit)
        };
        // Of equal ones `max_by_key` takes the last.
        let best = readings.iter().rev().filter(is_header).max_by_key(rank);
        best.cloned().unwrap_or_default()
    }

    /// Moves the names one column to the right, past a column that has none.
    pub(in crate::formats) fn skip_first_column(&mut self) {
        self.names.insert(0, String::new());
        self.meanings.insert(0, Meaning::Unknown);
    }

    /// Adds columns without a name, until there are at least `width`.
    pub(in crate::formats) fn widen(&mut self, width: usize) {
        let width = width.max(self.names.len());
        self.names.resize(width, String::new());
        self.meanings.resize(width, Meaning::Unknown);
    }

    /// Whether the user asks for a column by name, and it has all names that are asked for.
    pub(in crate::formats) fn has_names_of(&self, choice: &ColumnChoice) -> bool {
        let columns = [&choice.field, &choice.result].into_iter();
        let mut names = columns
            .filter(|name| name.parse::<usize>().is_err())
            .peekable();
        names.peek().is_some() && names.all(|name| self.find_column(name).is_some())
    }

    /// Finds the two different columns that the user asks for.
    pub(in crate::formats) fn find_chosen(&self, choice: &ColumnChoice) -> Option<ColumnPair> {
        let field = self.find_column(&choice.field)?;
        let result = self.find_column(&choice.result)?;
        (field != result).then_some(ColumnPair { field, result })
    }

    /// Finds a column by its number from 1, or by a name that no other column has.
    fn find_column(&self, wanted: &str) -> Option<usize> {
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.names.len()).contains(&number) => Some(number - 1),
            Ok(_) => None,
            Err(_) => self.only_column(|column| values::comparable(&self.names[column]) == wanted),
        }
    }

    /// Finds the field and the result by the meanings of the names, where those leave no doubt.
    pub(in crate::formats) fn find_by_meaning(&self) -> Option<ColumnPair> {
        let only_with =
            |wanted: &[Meaning]| self.only_column(|column| wanted.contains(&self.meanings[column]));
        let field = only_with(&[Meaning::Field])?;
        let result = only_with(&[Meaning::ResultOfX])
            .or_else(|| only_with(&[Meaning::ResultOfX, Meaning::Result]))?;
        Some(ColumnPair { field, result })
    }

    /// Whether some column is named for the result of X.
    pub(in crate::formats) fn names_result_of_x(&self) -> bool {
        self.meanings.contains(&Meaning::ResultOfX)
    }

    /// Finds the column that passes a test, provided that there is exactly one.
    fn only_column(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut wanted = (0..self.names.len()).filter(|&column| is_wanted(column));
        let first = wanted.next()?;
        match wanted.next() {
            None => Some(first),
            Some(_) => None,
        }
    }

    /// Whether no name speaks against reading the field and the result from these columns.
    pub(in crate::formats) fn allows(&self, pair: ColumnPair) -> bool {
        let meanings = &self.meanings;
        // Two words above two columns may well be a title, such as `Game results`.
        let has_two_columns = meanings.len() == 2;
        let agrees = |column: usize| match meanings[column] {
            Meaning::Field => column == pair.field || has_two_columns,
            Meaning::Result | Meaning::ResultOfX => column == pair.result || has_two_columns,
            Meaning::Opponent => column != pair.result,
            Meaning::OtherResult => column != pair.result || self.is_prose(column),
            Meaning::Count | Meaning::Unknown => true,
        };
        (0..meanings.len()).all(agrees)
    }

    /// Whether the name of a column is rather part of a title, such as `no draws`.
    fn is_prose(&self, column: usize) -> bool {
        self.may_be_prose && !self.names_the_field() && !self.names[column].contains('_')
    }
}
