//! A table written in any mix of the usual spellings reads back to the same counts.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::input;
use super::table::ReadOptions;

#[derive(Clone, Debug)]
struct WrittenGame {
    field: usize,
    won: bool,
}

/// Equally many games for each field of a board from 3x3 to 5x5, sorted by field or shuffled.
fn any_games() -> impl Strategy<Value = Vec<WrittenGame>> {
    (3..=5_usize, 1..4_usize).prop_flat_map(|(size, games_per_field)| {
        let sorted: Vec<_> = (0..size * size * games_per_field)
            .map(|number| any_game_from(number / games_per_field))
            .collect();
        prop_oneof![sorted.clone(), sorted.prop_shuffle()]
    })
}

fn any_game_from(field: usize) -> impl Strategy<Value = WrittenGame> + Clone {
    any::<bool>().prop_map(move |won| WrittenGame { field, won })
}

/// How a result is written.
#[derive(Clone, Copy, Debug)]
enum ResultStyle {
    Number,
    /// `True` and `False`.
    Capitalised,
    /// `TRUE` and `FALSE`.
    UpperCase,
}

/// How the cells of a line are written.
#[derive(Clone, Debug)]
struct LineStyle {
    separator: &'static str,
    /// What follows the digits of a whole number.
    number_suffix: &'static str,
    result: ResultStyle,
    is_quoted: bool,
    /// The first column numbers the rows, as pandas does.
    has_index: bool,
    has_trailing_separator: bool,
}

fn rarely() -> impl Strategy<Value = bool> {
    prop::bool::weighted(0.25)
}

// A value that is listed several times is drawn that much more often.
prop_compose! {
    fn any_line_style()(
        separator in select(vec![" ", "   ", "\t", ",", ", ", ";", " ; "]),
        number_suffix in select(vec!["", "", "", ".0", ".00000000e+00", ",00"]),
        result in select(vec![
            ResultStyle::Number,
            ResultStyle::Number,
            ResultStyle::Number,
            ResultStyle::Capitalised,
            ResultStyle::UpperCase,
        ]),
        is_quoted in rarely(),
        has_index in rarely(),
        has_trailing_separator in rarely(),
    ) -> LineStyle {
        LineStyle { separator, number_suffix, result, is_quoted, has_index, has_trailing_separator }
    }
}

impl LineStyle {
    /// Whether a decimal comma can be told from a separator. Among commas that takes the quotes of
    /// a strict CSV file.
    fn is_unambiguous(&self) -> bool {
        let commas_clash = self.number_suffix.contains(',') && self.separator.contains(',');
        let is_quoted_csv = self.is_quoted && self.separator == ",";
        !commas_clash || is_quoted_csv
    }

    fn header(&self) -> String {
        self.line("", "first_turn", "result")
    }

    fn row(&self, index: usize, game: &WrittenGame) -> String {
        let field = format!("{}{}", game.field, self.number_suffix);
        let truth_value = if game.won { "True" } else { "False" };
        let result = match self.result {
            ResultStyle::Number => format!("{}{}", u8::from(game.won), self.number_suffix),
            ResultStyle::Capitalised => truth_value.to_owned(),
            ResultStyle::UpperCase => truth_value.to_uppercase(),
        };
        self.line(&index.to_string(), &field, &result)
    }

    fn line(&self, index: &str, field: &str, result: &str) -> String {
        let values: &[&str] = if self.has_index {
            &[index, field, result]
        } else {
            &[field, result]
        };
        let quote = if self.is_quoted { "\"" } else { "" };
        let cells: Vec<String> = values
            .iter()
            .map(|value| format!("{quote}{value}{quote}"))
            .collect();

        let mut line = cells.join(self.separator);
        if self.has_trailing_separator {
            line += self.separator;
        }
        line + "\n"
    }
}

/// What follows the last row.
#[derive(Clone, Copy, Debug)]
enum FileEnd {
    LineEnding,
    /// A line ending, and the Ctrl-Z with which DOS ends a file.
    DosEndMark,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let with_byte_order_mark = format!("\u{feff}{text}");
        let units = with_byte_order_mark.encode_utf16();
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => with_byte_order_mark.as_bytes().into(),
            Self::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
            // The text has only letters of Latin-1, whose codes are their bytes.
            Self::Windows1252 => text.chars().map(|letter| letter as u8).collect(),
        }
    }
}

/// How the lines are put together to a file.
#[derive(Clone, Debug)]
struct FileStyle {
    /// The lines above the table.
    preamble: &'static str,
    has_header: bool,
    line_ending: &'static str,
    has_blank_lines: bool,
    end: FileEnd,
    encoding: Encoding,
}

prop_compose! {
    fn any_file_style()(
        preamble in select(vec![
            "",
            "",
            "# made today\n",
            "% Octave\n\n",
            "sep=;\n",
            "Résultats, 900 parties\n",
        ]),
        has_header in any::<bool>(),
        line_ending in select(vec!["\n", "\r\n", "\r"]),
        has_blank_lines in any::<bool>(),
        end in select(vec![FileEnd::LineEnding, FileEnd::DosEndMark, FileEnd::Nothing]),
        encoding in select(vec![
            Encoding::Utf8,
            Encoding::Utf8,
            Encoding::Utf8WithMark,
            Encoding::Utf16Le,
            Encoding::Utf16Be,
            Encoding::Windows1252,
        ]),
    ) -> FileStyle {
        FileStyle { preamble, has_header, line_ending, has_blank_lines, end, encoding }
    }
}

/// The bytes of a file with these games.
fn spell(games: &[WrittenGame], line_style: &LineStyle, file_style: &FileStyle) -> Vec<u8> {
    let mut text = file_style.preamble.to_owned();
    if file_style.has_header {
        text += &line_style.header();
    }
    for (index, game) in games.iter().enumerate() {
        text += &line_style.row(index, game);
        if file_style.has_blank_lines && index % 7 == 3 {
            text.push('\n');
        }
    }
    match file_style.end {
        FileEnd::LineEnding => {}
        FileEnd::DosEndMark => text.push('\x1a'),
        FileEnd::Nothing => text.truncate(text.trim_end().len()),
    }
    let text = text.replace('\n', file_style.line_ending);
    file_style.encoding.encode(&text)
}

fn wins_from(field: usize, games: &[WrittenGame]) -> usize {
    games
        .iter()
        .filter(|game| game.field == field && game.won)
        .count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_spelling_reads_back_to_the_same_counts(
        games in any_games(),
        line_style in any_line_style().prop_filter("ambiguous commas", LineStyle::is_unambiguous),
        file_style in any_file_style(),
    ) {
        let file = spell(&games, &line_style, &file_style);
        let name = Path::new("file");
        let input = input::read(file.as_slice(), name, &ReadOptions::default()).unwrap();
        prop_assert_eq!(&input.warnings, &[]);

        let counts = input.games(name).unwrap();
        prop_assert_eq!(counts.total_games(), games.len() as u64);
        for (field, tally) in counts.tallies().iter().enumerate() {
            prop_assert_eq!(tally.wins, wins_from(field, &games) as u64);
        }
    }
}
