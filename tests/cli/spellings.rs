//! A table written in any mix of the usual spellings reads back to the same counts.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::rows::{counts, read_with};

#[derive(Clone, Debug)]
struct Cells {
    separator: &'static str,
    /// What follows the digits of a whole number.
    suffix: &'static str,
    truth_values: Option<[&'static str; 2]>,
    quoted: bool,
    indexed: bool,
    trailing_separator: bool,
}

#[derive(Clone, Debug)]
struct File {
    preamble: &'static str,
    header: bool,
    ending: &'static str,
    blank_rows: bool,
    /// None leaves off the last line ending.
    end_mark: Option<&'static str>,
    encoding: &'static str,
}

fn cells() -> impl Strategy<Value = Cells> {
    let separators = select(&[" ", "   ", "\t", ",", ", ", ";", " ; "][..]);
    let suffixes = select(&["", "", "", ".0", ".00000000e+00", ",00"][..]);
    let truth_values = select(
        &[
            None,
            None,
            None,
            Some(["False", "True"]),
            Some(["FALSE", "TRUE"]),
        ][..],
    );
    let rarely = || prop::bool::weighted(0.25);
    (
        separators,
        suffixes,
        truth_values,
        rarely(),
        rarely(),
        rarely(),
    )
        .prop_map(
            |(separator, suffix, truth_values, quoted, indexed, trailing_separator)| Cells {
                separator,
                suffix,
                truth_values,
                quoted,
                indexed,
                trailing_separator,
            },
        )
        .prop_filter("a decimal comma among commas needs quotes", |cells| {
            !(cells.suffix.contains(',') && cells.separator.contains(','))
                || (cells.quoted && cells.separator == ",")
        })
}

fn file() -> impl Strategy<Value = File> {
    (
        select(
            &[
                "",
                "",
                "# made today\n",
                "% Octave\n\n",
                "sep=;\n",
                "Résultats, 900 parties\n",
            ][..],
        ),
        any::<bool>(),
        select(&["\n", "\r\n", "\r"][..]),
        any::<bool>(),
        select(&[Some(""), Some("\x1a"), None][..]),
        select(
            &[
                "utf-8",
                "utf-8",
                "utf-8 marked",
                "utf-16le",
                "utf-16be",
                "windows-1252",
            ][..],
        ),
    )
        .prop_map(
            |(preamble, header, ending, blank_rows, end_mark, encoding)| File {
                preamble,
                header,
                ending,
                blank_rows,
                end_mark,
                encoding,
            },
        )
}

fn write(rows: &[(usize, bool)], cells: &Cells, file: &File) -> Vec<u8> {
    let line = |values: [String; 3]| {
        let quote = if cells.quoted { "\"" } else { "" };
        let values = values.map(|value| format!("{quote}{value}{quote}"));
        values[usize::from(!cells.indexed)..].join(cells.separator)
            + if cells.trailing_separator {
                cells.separator
            } else {
                ""
            }
    };
    let mut text = file.preamble.to_owned();
    if file.header {
        text += &(line(["", "first_turn", "result"].map(String::from)) + "\n");
    }
    for (number, &(field, won)) in rows.iter().enumerate() {
        let numeric = format!("{}{}", u8::from(won), cells.suffix);
        let result = cells
            .truth_values
            .map_or(numeric, |words| words[usize::from(won)].to_owned());
        text += &line([
            number.to_string(),
            format!("{field}{}", cells.suffix),
            result,
        ]);
        text += if file.blank_rows && number % 7 == 3 {
            "\n\n"
        } else {
            "\n"
        };
    }
    let text = file
        .end_mark
        .map_or(text.trim_end().to_owned(), |mark| text.clone() + mark)
        .replace('\n', file.ending);
    let marked = format!("\u{feff}{text}");
    match file.encoding {
        "utf-8 marked" => marked.into_bytes(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "windows-1252" => text.chars().map(|character| character as u8).collect(),
        _ => text.into_bytes(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_spelling_reads_back_to_the_same_counts(
        rows in (3..=5_usize, 1..4_usize).prop_flat_map(|(size, games)| {
            let rows: Vec<_> = (0..size * size * games).map(|row| (Just(row / games), any::<bool>())).collect();
            prop_oneof![rows.clone(), rows.prop_shuffle()]
        }),
        cells in cells(),
        file in file(),
    ) {
        let read = read_with(write(&rows, &cells, &file), "").ok();
        prop_assert!(!read.err.contains("warning"));
        prop_assert_eq!(counts(&read, "games").iter().sum::<u64>(), rows.len() as u64);
        for (field, wins) in counts(&read, "wins").into_iter().enumerate() {
            prop_assert_eq!(wins, rows.iter().filter(|&&row| row == (field, true)).count() as u64);
        }
    }
}
