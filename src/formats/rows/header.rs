//! Reads a line as the names of the columns, and finds the field and the result by those names.

use super::cells::{self, Separator, Splitter};
use super::column_names::{self, Meaning};
use super::options::ColumnChoice;
use super::values;

/// The columns of the field and of the result, counted from 0.
#[derive(Clone, Copy)]
pub(super) struct ColumnPair {
    pub(super) field: usize,
    pub(super) result: usize,
}

/// The names of the columns.
#[derive(Clone)]
pub(super) struct Header {
    /// A name for each column. It is empty where a column has none.
    pub(super) names: Vec<String>,
    /// The meaning of each name. It is kept, since every line below the header asks for it.
    meanings: Vec<Meaning>,
    /// Whether the line had one name too few. The first column is then taken for row numbers, which
    /// R writes without a name.
    pub(super) lacked_first_name: bool,
    /// Whether we know the meaning of some name.
    pub(super) has_known_name: bool,
    /// Whether the names may be parts of a title, like those of `Seed 42, wins of 900 games`.
    may_be_prose: bool,
}

impl Header {
    /// Lists the ways to read a line as a header, likeliest first. A header need not have the same
    /// separator as the rows below it.
    pub(super) fn readings_of(line: &str) -> Vec<Self> {
        let mut readings = Vec::new();
        for separator in Separator::ALL {
            let Separator::Character(byte) = separator else {
                continue;
            };
            let may_be_prose = line.contains(&format!("{} ", char::from(byte)));
            // A separator at the end may or may not stand for a column without a name.
            let names = split_names(line, separator);
            let mut padded = names.clone();
            let width = names.len() + separator.empty_cells_at_end(line);
            padded.resize(width, String::new());
            readings.push(Self::new(names, may_be_prose));
            readings.push(Self::new(padded, may_be_prose));
        }

        // Blanks come last, since they may be part of a name.
        let words = split_names(line, Separator::Blanks);
        let phrases = words
            .chunk_by(|word, _next| column_names::qualifies_next_word(word))
            .map(|phrase| phrase.join(" "))
            .collect();
        let may_be_prose = true;
        readings.push(Self::new(words, may_be_prose));
        readings.push(Self::new(phrases, may_be_prose));

        readings.retain(Self::could_be_names);
        readings
    }

    fn new(names: Vec<String>, may_be_prose: bool) -> Self {
        // A word for a count is common in titles, as in `100 games`.
        let is_known = |meaning: &Meaning| !matches!(meaning, Meaning::Unknown | Meaning::Count);
        let meanings: Vec<Meaning> = names.iter().map(|name| Meaning::of(name)).collect();
        Self {
            has_known_name: meanings.iter().any(is_known),
            meanings,
            lacked_first_name: false,
            may_be_prose,
            names,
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
        let max_values = if self.names_the_field() { 1 } else { 0 };
        self.names.len() > 1 && self.names.iter().filter(is_value).count() <= max_values
    }

    fn names_the_field(&self) -> bool {
        self.meanings.contains(&Meaning::Field)
    }

    /// Picks the best of the `candidates` for a row that has `cell_count` cells and then
    /// `empty_at_end` empty ones. If none fits, the columns have no names.
    pub(super) fn best_fit(candidates: &[&Self], cell_count: usize, empty_at_end: usize) -> Self {
        let widths = cell_count..=cell_count + empty_at_end;
        let is_one_short = |header: &Self| header.names.len() + 1 == cell_count;
        // Known names count most, then a full set of names, and then the order of the candidates.
        let best = candidates
            .iter()
            .copied()
            .filter(|header| widths.contains(&header.names.len()) || is_one_short(header))
            .min_by_key(|header| (!header.has_known_name, is_one_short(header)));
        let Some(best) = best else {
            let may_be_prose = false;
            return Self::new(vec![String::new(); cell_count], may_be_prose);
        };

        let mut header = best.clone();
        if is_one_short(best) {
            header.names.insert(0, String::new());
            header.meanings.insert(0, Meaning::Unknown);
            header.lacked_first_name = true;
        }
        header
    }

    /// Finds the two different columns that the user asks for.
    pub(super) fn find_chosen(&self, choice: &ColumnChoice) -> Option<ColumnPair> {
        let field = self.find_column(&choice.field)?;
        let result = self.find_column(&choice.result)?;
        (field != result).then_some(ColumnPair { field, result })
    }

    /// Finds a column by its number from 1, or by a name that no other column has.
    fn find_column(&self, wanted: &str) -> Option<usize> {
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.names.len()).contains(&number) => Some(number - 1),
            Ok(_) => None,
            Err(_) => self.only_column(|column| cells::comparable(&self.names[column]) == wanted),
        }
    }

    /// Finds the field and the result by the meanings of the names, where those leave no doubt.
    pub(super) fn find_by_meaning(&self) -> Option<ColumnPair> {
        let only_with =
            |wanted: &[Meaning]| self.only_column(|column| wanted.contains(&self.meanings[column]));
        let field = only_with(&[Meaning::Field])?;
        let result = only_with(&[Meaning::ResultOfX])
            .or_else(|| only_with(&[Meaning::ResultOfX, Meaning::Result]))?;
        Some(ColumnPair { field, result })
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
    pub(super) fn allows(&self, pair: ColumnPair) -> bool {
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

fn split_names(line: &str, separator: Separator) -> Vec<String> {
    let mut splitter = Splitter::new(separator);
    splitter.split(line).into_iter().map(String::from).collect()
}

/// Whether a line is what pandas writes above row numbers and unnamed columns, such as `,0,1`.
pub(super) fn is_pandas_header(line: &str) -> bool {
    let line = line.replace('"', "");
    let cells: Vec<&str> = line.split([',', ';', '\t', ' ']).collect();
    match cells.as_slice() {
        ["", names @ ..] => names.len() > 1 && are_pandas_names(names),
        _ => false,
    }
}

/// Whether the cells are 0, 1, 2 and so on, as pandas calls columns that have no names.
pub(super) fn are_pandas_names(cells: &[&str]) -> bool {
    cells
        .iter()
        .enumerate()
        .all(|(column, cell)| *cell == column.to_string())
}
