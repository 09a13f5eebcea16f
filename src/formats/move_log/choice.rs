//! Chooses the layout of a log from its head. A header may name the columns, and else they show by
//! what they hold. The layout by which most records are games is taken.

use std::collections::BTreeSet;

use super::layout::{LogLayout, is_like_game};
use super::margins::{MoveMargins, SHORTEST_GAME, SideColumn, numbers_in};
use super::numbered_header::numbered_header_in;
use super::spelling::result_word;
use crate::formats::table::{
    Dialect, Header, MAX_TITLES, Meaning, Problem, ResultCodes, SplitHead, TableRecord, values,
};

/// The records of a head may suggest many margins, of which only the first are tried.
const MAX_MARGINS: usize = 5;

/// What a header may call the number of a game.
const GAME_NUMBER: [&str; 6] = ["", "game", "spiel", "id", "nr", "no"];

/// How well a layout suits a head.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Aptness {
    /// Whether a plain header names the columns. A line that does not suit it is then damaged, and
    /// no reason to read the log in another way.
    is_certain: bool,
    games: usize,
    /// Whether a header or a code accounts for some cells, which would else pass for moves.
    is_told: bool,
}

/// The layout by which most records of the `samples` are games.
pub(super) fn best_layout(
    samples: &[SplitHead],
    codes: &ResultCodes,
) -> Result<LogLayout, Problem> {
    let numbered_header = samples.iter().find_map(numbered_header_in);
    let mut best = LogLayout::plain(samples[0].dialect);
    let mut best_aptness = None;
    let mut has_rival = false;
    for sample in samples {
        let is_content = |record: &&TableRecord| Some(&record.text) != numbered_header.as_ref();
        let records: Vec<&TableRecord> = sample.content().filter(is_content).collect();
        let has_whole_games = records
            .iter()
            .any(|record| record.words().into_iter().flat_map(numbers_in).count() >= SHORTEST_GAME);
        let mut layouts = Vec::from_iter(by_header(sample, &records, numbered_header.as_deref()));
        layouts.extend(by_content(sample.dialect, &records, codes));
        for mut layout in layouts {
            layout.has_whole_games = has_whole_games;
            let aptness = aptness_of(&layout, &records, codes);
            if aptness > best_aptness {
                best = layout;
                best_aptness = aptness;
                has_rival = false;
            } else if aptness == best_aptness && aptness.is_some_and(|aptness| aptness.is_told) {
                has_rival |= best.named_columns.is_none() && layout.results != best.results;
            }
        }
    }
    if has_rival || best.results.len() > 1 {
        return Err(Problem::WhichMoves);
    }
    Ok(LogLayout {
        numbered_header,
        ..best
    })
}

/// It is `None` if the layout is too unlikely to be taken at all.
fn aptness_of(
    layout: &LogLayout,
    records: &[&TableRecord],
    codes: &ResultCodes,
) -> Option<Aptness> {
    let is_game = |record: &&&TableRecord| layout.read(record, codes).is_ok();
    let games = records.iter().filter(is_game).count();
    let with_digits = records.iter().filter(|record| record.has_digit()).count();
    let is_named = layout.named_columns.is_some();
    if !is_named && layout.has_margins() && 2 * games <= with_digits {
        return None;
    }
    let suits_header = layout.named_columns.is_some_and(|names| {
        let with_all_columns = records
            .iter()
            .filter(|record| record.written_width() >= names);
        2 * with_all_columns.count() > records.len()
    });
    Some(Aptness {
        is_certain: suits_header && layout.has_margins() && !layout.dialect.is_blanks(),
        games,
        is_told: is_named || !layout.with_numbers.is_empty(),
    })
}

/// The layout of the last header above the games that names their moves.
fn by_header(
    sample: &SplitHead,
    games: &[&TableRecord],
    numbered: Option<&str>,
) -> Option<LogLayout> {
    let is_title = |record: &&TableRecord| {
        record.is_comment || Some(&*record.text) == numbered || !is_like_game(record)
    };
    let titles: Vec<&TableRecord> = sample.records.iter().take_while(is_title).collect();
    let nearest = titles.into_iter().rev().take(MAX_TITLES);
    let mut headers = nearest.filter_map(|title| Header::of(title, sample.dialect));
    headers.find_map(|header| below(&header, sample.dialect, games))
}

/// The layout of the `records` below `header`, if that names their moves.
fn below(header: &Header, dialect: Dialect, records: &[&TableRecord]) -> Option<LogLayout> {
    let names = &header.names;
    let margins = MoveMargins::around_names(names)?;
    let games: Vec<Vec<&str>> = records
        .iter()
        .filter(|record| record.line > header.line && is_like_game(record))
        .map(|record| record.cells(names.len()))
        .collect();
    let cells: Vec<&str> = names.iter().map(String::as_str).collect();
    let name_of = |side: SideColumn| side.cell(&cells).unwrap_or_default();
    let named = |meaning: Meaning| {
        margins
            .sides()
            .find(|&side| Meaning::of(name_of(side)) == meaning)
    };
    let result = named(Meaning::ResultOfX).or_else(|| named(Meaning::Result));

    // A title such as `Game moves` must not cost each game its first move.
    let is_known = |side: SideColumn| {
        Some(side) == result || GAME_NUMBER.contains(&&*name_of(side).to_lowercase())
    };
    let is_like_title = result.is_none() && names[0].starts_with(char::is_uppercase);
    let names_all = margins.sides().all(is_known) && (names.len() == 1 || !is_like_title);
    let has_a_name_per_cell = games.iter().all(|cells| cells.len() == names.len());
    if header.may_be_prose && !names_all && !has_a_name_per_cell {
        return None;
    }

    let has_numbers = |&side: &SideColumn| {
        let has_number = |cells: &Vec<&str>| {
            side.cell(cells)
                .is_some_and(|cell| numbers_in(cell).count() > 0)
        };
        games.iter().all(has_number)
    };
    Some(LogLayout {
        margins,
        results: result.into_iter().collect(),
        with_numbers: margins.innermost().filter(has_numbers).collect(),
        named_columns: Some(names.len()),
        are_moves_named: cells[margins.front].contains(char::is_alphabetic),
        ..LogLayout::plain(dialect)
    })
}

/// The layouts that the cells of the `records` suggest, the plain one first.
fn by_content(dialect: Dialect, records: &[&TableRecord], codes: &ResultCodes) -> Vec<LogLayout> {
    let games: Vec<Vec<&str>> = records
        .iter()
        .filter(|record| is_like_game(record))
        .map(|record| record.cells(usize::MAX))
        .collect();
    let mut all_margins = vec![MoveMargins::default()];
    for margins in games.iter().map(|cells| MoveMargins::around_numbers(cells)) {
        if !all_margins.contains(&margins) && all_margins.len() < MAX_MARGINS {
            all_margins.push(margins);
        }
    }

    let mut layouts = Vec::new();
    let holds_results = |side: &SideColumn| holds_results(*side, &games, codes);
    for MoveMargins { front, back } in all_margins {
        let mut add = |margins: MoveMargins, with_numbers: Option<SideColumn>| {
            layouts.push(LogLayout {
                margins,
                results: margins.sides().filter(holds_results).collect(),
                with_numbers: with_numbers.into_iter().collect(),
                ..LogLayout::plain(dialect)
            });
        };
        add(MoveMargins { front, back }, None);
        // A result that is a number stands among the moves, and only its code betrays it.
        if codes.have_number() && holds_results(&SideColumn::Front(front)) {
            add(
                MoveMargins {
                    front: front + 1,
                    back,
                },
                Some(SideColumn::Front(front)),
            );
        }
        if codes.have_number() && holds_results(&SideColumn::Back(back)) {
            add(
                MoveMargins {
                    front,
                    back: back + 1,
                },
                Some(SideColumn::Back(back)),
            );
        }
    }
    layouts
}

/// Whether a column has few different cells, of which a good part stand for results.
fn holds_results(side: SideColumn, games: &[Vec<&str>], codes: &ResultCodes) -> bool {
    let cells = || games.iter().filter_map(|cells| side.cell(cells));
    let is_result = |cell: &&str| {
        let value = values::number_or_truth(cell);
        let is_code = codes.outcome_of(cell, value).is_some();
        result_word(cell, codes).is_some() || (is_code && codes.are_given())
    };
    let different: BTreeSet<&str> = cells().filter(|cell| !values::is_missing(cell)).collect();
    let results = cells().filter(is_result).count();
    let is_good_part = if codes.are_given() {
        results > 0
    } else {
        5 * results >= games.len()
    };
    different.len() <= values::MAX_DISTINCT_RESULTS && is_good_part
}
