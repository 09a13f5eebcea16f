//! Whatever a CSV writer makes of games is read with the right counts or refused, and with a header of
//! known names it is read.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::table::{ReadOptions, ResultCodes};
use super::test_tables::{PlayedGame, codes, counts_of, games_per_field, read_log_of, read_rows};

const CASES: u64 = 1500;

const REMARKS: [&str; 16] = [
    "",
    "",
    "fine",
    "a, b; c",
    "two\nlines",
    "\nbelow\n\n# no comment\n4 1",
    "say \"hi\"",
    "see #3",
    "50 % luck",
    "(0, 2)",
    "[sic]",
    "it's odd",
    "a|b:c",
    "Größe，３",
    "7",
    "x",
];

const TITLES: [&str; 8] = [
    "",
    "",
    "",
    "Games of today\n",
    "Run 1\n\n",
    "# made \"today\n",
    "sep=;\n",
    "Résultats, 900 parties\n",
];

/// What a further column holds.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    RowNumber,
    Length,
    OtherSideWon,
    Bot,
    Seconds,
    Remark,
}

/// The names of some columns, and their cells in each record.
struct ColumnGroup {
    names: Vec<String>,
    cells: Vec<Vec<String>>,
}

impl ColumnGroup {
    fn single(name: &str, cells: impl Iterator<Item = String>) -> Self {
        Self {
            names: vec![name.to_owned()],
            cells: cells.map(|cell| vec![cell]).collect(),
        }
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Pcg64) -> T {
    *choices.choose(random).unwrap()
}

fn any_games(random: &mut Pcg64) -> Vec<PlayedGame> {
    let mut games = games_per_field(pick(&[1, 2, 4, 4, 9, 50], random), random);
    if random.random() {
        games.shuffle(random);
    }
    games
}

/// Up to three further columns.
fn any_extras(games: &[PlayedGame], random: &mut Pcg64) -> Vec<ColumnGroup> {
    let mut extras = [
        ("game", Extra::RowNumber),
        ("length", Extra::Length),
        ("o_won", Extra::OtherSideWon),
        ("bot", Extra::Bot),
        ("seconds", Extra::Seconds),
        ("note", Extra::Remark),
        ("remark", Extra::Remark),
    ];
    extras.shuffle(random);
    let mut groups = Vec::new();
    for &(name, extra) in &extras[..random.random_range(0..4)] {
        let cells = games.iter().enumerate().map(|(index, game)| match extra {
            Extra::RowNumber => (index + 1).to_string(),
            Extra::Length => game.moves.len().to_string(),
            Extra::OtherSideWon => game.result(["0", "0", "1"]).to_owned(),
            Extra::Bot => "hard".to_owned(),
            Extra::Seconds => format!("0.{}", index % 7 + 1),
            Extra::Remark => pick(&REMARKS, random).to_owned(),
        });
        groups.push(ColumnGroup::single(name, cells));
    }
    groups
}

/// Writes the columns in any dialect, below any title.
fn written(groups: &[ColumnGroup], has_header: bool, random: &mut Pcg64) -> Vec<u8> {
    let quoting = [
        QuoteStyle::Necessary,
        QuoteStyle::Always,
        QuoteStyle::NonNumeric,
    ];
    let endings = [Terminator::CRLF, Terminator::Any(b'\n')];
    let mut writer = WriterBuilder::new()
        .delimiter(pick(b",,;\t |:~", random))
        .quote_style(pick(&quoting, random))
        .terminator(pick(&endings, random))
        .flexible(true)
        .from_writer(pick(&TITLES, random).as_bytes().to_vec());
    if has_header {
        writer
            .write_record(groups.iter().flat_map(|group| &group.names))
            .unwrap();
    }
    for record in 0..groups[0].cells.len() {
        writer
            .write_record(groups.iter().flat_map(|group| &group.cells[record]))
            .unwrap();
    }
    writer.into_inner().unwrap()
}

/// A column of results, and the codes that it needs.
fn any_results(
    games: &[PlayedGame],
    spellings: &[[&str; 3]],
    random: &mut Pcg64,
) -> (ColumnGroup, ResultCodes) {
    let spelling = pick(spellings, random);
    let cells = games.iter().map(|game| game.result(spelling).to_owned());
    let name = pick(&["won", "result", "X wins", "Ergebnis"], random);
    let [win, draw, loss] = spelling;
    let codes = if draw == loss {
        ResultCodes::default()
    } else {
        codes(win, draw)
    };
    (ColumnGroup::single(name, cells), codes)
}

/// With one game a field, a result that comes only once or never cannot be told from a garbled one.
fn has_every_result_twice(games: &[PlayedGame]) -> bool {
    let with = |result: &str| {
        games
            .iter()
            .filter(|game| game.result(["w", "d", "l"]) == result)
            .count()
    };
    with("w") > 1 && with("d") > 1 && with("l") > 1
}

#[test]
fn rows_from_a_csv_writer_are_read_rightly_or_refused() {
    const SPELLINGS: [[&str; 3]; 5] = [
        ["1", "0", "0"],
        ["1.0", "0.0", "0.0"],
        ["True", "False", "False"],
        ["2", "1", "0"],
        ["X", "tie", "O"],
    ];
    let mut read_without_header = 0;
    for seed in 0..CASES {
        let random = &mut Pcg64::seed_from_u64(seed);
        let games = any_games(random);
        let fields = games.iter().map(|game| game.field().to_string());
        let (results, codes) = any_results(&games, &SPELLINGS, random);
        let mut groups = any_extras(&games, random);
        groups.push(ColumnGroup::single(
            pick(&["field", "first_move", "Startfeld"], random),
            fields,
        ));
        groups.push(results);
        groups.shuffle(random);
        let has_header = random.random_bool(0.7);
        let file = written(&groups, has_header, random);

        let text = String::from_utf8_lossy(&file);
        let options = ReadOptions {
            codes,
            ..ReadOptions::default()
        };
        match read_rows(&file, &options) {
            Ok(counts) => {
                assert_eq!(counts, counts_of(&games), "seed {seed}:\n{text}");
                read_without_header += u64::from(!has_header);
            }
            // A few games beside a column of numbers may just as well be counts.
            Err(message) if message.contains("seems to count") && games.len() <= 18 => {}
            Err(message) => assert!(
                !has_header || !has_every_result_twice(&games),
                "seed {seed}: {message}\n{text}"
            ),
        }
    }
    assert!(read_without_header > CASES / 50);
}

/// The moves as one list, as a column for each, or as cells that end with the game.
fn any_moves(games: &[PlayedGame], random: &mut Pcg64) -> ColumnGroup {
    let name = pick(&["moves", "move_list", "Züge"], random);
    match random.random_range(0..3) {
        0 => {
            let [open, between, close] = pick(
                &[
                    ["", " ", ""],
                    ["[", ", ", "]"],
                    ["", ",", ""],
                    ["", ";", ""],
                ],
                random,
            );
            let list =
                |game: &PlayedGame| format!("{open}{}{close}", game.cells(None).join(between));
            ColumnGroup::single(name, games.iter().map(list))
        }
        1 => {
            let prefix = pick(&["", "m", "move_"], random);
            let padding = pick(&["", "-1", "NaN"], random);
            ColumnGroup {
                names: (0..9).map(|number| format!("{prefix}{number}")).collect(),
                cells: games.iter().map(|game| game.cells(Some(padding))).collect(),
            }
        }
        _ => ColumnGroup {
            names: vec![name.to_owned()],
            cells: games.iter().map(|game| game.cells(None)).collect(),
        },
    }
}

#[test]
fn a_log_from_a_csv_writer_is_read_rightly_or_refused() {
    const SPELLINGS: [[&str; 3]; 4] = [
        ["win", "draw", "loss"],
        ["X", "draw", "O"],
        ["1", "0", "0"],
        ["1", "0", "-1"],
    ];
    let mut read_without_header = 0;
    for seed in 0..CASES {
        let random = &mut Pcg64::seed_from_u64(seed);
        let games = any_games(random);
        let moves = any_moves(&games, random);
        let has_name_for_each_cell = moves
            .cells
            .iter()
            .all(|cells| cells.len() == moves.names.len());
        let mut groups = any_extras(&games, random);
        groups.push(moves);
        let (results, mut codes) = any_results(&games, &SPELLINGS, random);
        let has_results = random.random_bool(0.7);
        if !has_results || results.cells[0][0].contains(char::is_alphabetic) {
            codes = ResultCodes::default();
        }
        groups.extend(has_results.then_some(results));
        groups.shuffle(random);
        let has_header = random.random_bool(0.7);
        let file = written(&groups, has_header, random);

        match read_log_of(&games, &file, &codes) {
            Ok(()) => read_without_header += u64::from(!has_header),
            Err(message) => {
                let text = String::from_utf8_lossy(&file);
                assert!(
                    !has_header || !has_name_for_each_cell,
                    "seed {seed}: {message}\n{text}"
                );
            }
        }
    }
    assert!(read_without_header > CASES / 20);
}
