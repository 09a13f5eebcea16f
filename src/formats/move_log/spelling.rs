//! Reads the moves and the result in the cells of a log.

use super::game::StatedResult;
use crate::formats::table::{GamePart, Problem, ResultCode, ResultCodes, values};
use crate::rules::Outcome;

/// The words for X's result that need no code.
const RESULT_WORDS: [(Outcome, &[&str]); 3] = [
    (Outcome::Win, &["win", "x", "won", "x wins", "x won"]),
    (Outcome::Draw, &["draw", "d", "tie"]),
    (
        Outcome::Loss,
        &["loss", "o", "lost", "lose", "o wins", "o won"],
    ),
];

/// The moves in some cells, with the result if a word for it stands at either end.
pub(super) struct SpelledMoves {
    pub(super) result: Option<Outcome>,
    pub(super) numbers: Vec<i64>,
}

/// Reads cells that each hold one move or a list of them. Separators may be mixed, as in
/// `win: [4, 0, 8]`.
pub(super) fn moves_in(cells: &[&str], codes: &ResultCodes) -> Result<SpelledMoves, Problem> {
    if has_hole(cells) {
        return Err(Problem::Missing(GamePart::Move));
    }
    // Between other separators a comma may be a decimal comma, as in `4,0;8,0`.
    if cells.len() > 1
        && let Ok(moves) = moves_of_words(cells, codes)
    {
        return Ok(moves);
    }
    let words: Vec<&str> = cells.iter().flat_map(|cell| values::words(cell)).collect();
    moves_of_words(&words, codes)
}

/// Whether an empty cell, or an empty place in a list, stands before a move.
fn has_hole(cells: &[&str]) -> bool {
    let is_list_with_hole =
        |cell: &&str| cell.len() > 1 && has_empty_before_number(cell.split([',', ';', '|']));
    has_empty_before_number(cells.iter().copied()) || cells.iter().any(is_list_with_hole)
}

fn has_empty_before_number<'a>(places: impl Iterator<Item = &'a str>) -> bool {
    let mut from_first_empty = places.skip_while(|place| !place.is_empty());
    from_first_empty.any(|place| place.bytes().any(|byte| byte.is_ascii_digit()))
}

fn moves_of_words(words: &[&str], codes: &ResultCodes) -> Result<SpelledMoves, Problem> {
    let words = without_missing_end(words);
    let is_text = |word: &&&str| {
        values::number(word).is_none() && (!values::is_missing(word) || codes.is_text_code(word))
    };
    let front = words.iter().take_while(is_text).count();
    let back = words[front..].iter().rev().take_while(is_text).count();
    // A letter is a result only in a column of them. Here it may be a mistyped number.
    let result_in = |text: &[&str]| match *text {
        [] => None,
        [letter] if letter.len() == 1 && !codes.is_text_code(letter) => None,
        [word] => result_word(word, codes),
        _ => result_word(&text.join(" "), codes),
    };
    let end = words.len() - back;
    let (result, moves) = if let Some(outcome) = result_in(&words[..front]) {
        (Some(outcome), &words[front..])
    } else if let Some(outcome) = result_in(&words[end..]) {
        (Some(outcome), without_missing_end(&words[..end]))
    } else {
        (None, words)
    };
    if moves.is_empty() {
        return Err(Problem::Missing(GamePart::Move));
    }

    let mut numbers = Vec::with_capacity(moves.len());
    for &word in moves {
        let number = values::whole_number(word);
        numbers.push(number.ok_or_else(|| Problem::NotAMove(word.to_owned()))?);
    }
    Ok(SpelledMoves { result, numbers })
}

/// A table fills up its shorter games with missing values.
fn without_missing_end<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    let is_there = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_digit()) || !values::is_missing(word)
    };
    &words[..words.iter().rposition(is_there).map_or(0, |last| last + 1)]
}

/// The result that `text` stands for, if it is a word for one or a code that is no number.
pub(super) fn result_word(text: &str, codes: &ResultCodes) -> Option<Outcome> {
    if values::number(text).is_some() {
        return None;
    }
    let value = values::number_or_truth(text);
    if codes.is_draw(text, value) {
        return Some(Outcome::Draw);
    }
    if codes.is_win(text, value) && codes.win.is_some() {
        return Some(Outcome::Win);
    }
    let outcome = known_word(text)?;
    // A code says whose wins are counted, so no word may say otherwise.
    let agrees_with_code = match &codes.win {
        None => true,
        Some(ResultCode::Text(code)) => known_word(code) == Some(Outcome::Win),
        Some(ResultCode::Number(_)) => false,
    };
    (outcome == Outcome::Draw || agrees_with_code).then_some(outcome)
}

fn known_word(text: &str) -> Option<Outcome> {
    let has_text = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    let (outcome, _) = RESULT_WORDS
        .into_iter()
        .find(|(_, words)| has_text(words))?;
    Some(outcome)
}

/// Whether `word` is one of those that `run --moves` writes for results.
pub(super) fn is_our_word(word: &str) -> bool {
    RESULT_WORDS
        .iter()
        .any(|(outcome, _)| outcome.name() == word)
}

/// Reads a cell in the column of results. One without a value states nothing.
pub(super) fn result_in_column(
    cell: &str,
    codes: &ResultCodes,
) -> Result<Option<StatedResult>, Problem> {
    let value = values::number_or_truth(cell);
    let outcome = codes
        .outcome_of(cell, value)
        .or_else(|| result_word(cell, codes));
    if outcome.is_some() || values::is_missing(cell) {
        return Ok(outcome.map(StatedResult::Outcome));
    }
    match value {
        Some(value) if value != 0.0 && codes.win.is_none() => Err(Problem::OtherResult(value)),
        None if codes.win.is_none() => Err(Problem::NotAMove(cell.to_owned())),
        _ if codes.draw.is_some() => Ok(Some(StatedResult::Outcome(Outcome::Loss))),
        _ => Ok(Some(StatedResult::NoWin)),
    }
}
