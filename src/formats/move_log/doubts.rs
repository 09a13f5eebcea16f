//! Makes sure that a log has been understood, before its games are counted or blamed.
//!
//! A faulty program breaks the rules in some games. A misread log breaks them in most, and another
//! reading of it does not.

use std::collections::BTreeSet;

use super::forms::{MIN_GAMES, padding_of, repeats_in};
use super::game::{LoggedGame, StatedResult};
use crate::formats::table::{Problem, ResultCodes};
use crate::rules::{Board, Outcome, Player, Rules};

/// Other readings are tried on about this many games.
const TRIED_GAMES: usize = 100;

/// At either end of a game, up to this many numbers are tried as other columns.
const MAX_NUMBERS_ASIDE: usize = 4;

/// The lengths of a line that are tried on another board.
const USUAL_LINES: std::ops::RangeInclusive<usize> = 3..=6;

/// Some of the first games of a log, and all rules that they may be played by.
pub(super) struct Trial {
    /// Their numbers may still count from 1, since a misread log may be given the wrong numbering.
    games: Vec<LoggedGame>,
    rules: Vec<Rules>,
    /// How many of the games are no whole games, by the best of the rules.
    breaches: usize,
}

impl Trial {
    pub(super) fn new(games: Vec<LoggedGame>, rules: Vec<Rules>) -> Self {
        let breaches = fewest_breaches(&games, &rules);
        Self {
            games,
            rules,
            breaches,
        }
    }

    /// Refuses the games if a number that may also be a field fills them up.
    pub(super) fn check_padding(&self) -> Result<(), Problem> {
        let Some(padding) = padding_of(&self.games) else {
            return Ok(());
        };
        let unpadded = self.games_with(|game| {
            let last = game.numbers.iter().rposition(|&number| number != padding);
            game.numbers[..last.map_or(0, |last| last + 1)].to_vec()
        });
        if self.is_explained(&unpadded, &self.rules) {
            return Err(Problem::Padded(padding));
        }
        Ok(())
    }

    /// Refuses the games if their moves do not stand together in the order of play.
    pub(super) fn check_order(&self) -> Result<(), Problem> {
        let in_turns = self.games_with(|game| {
            let (of_x, of_o) = game.numbers.split_at(game.numbers.len().div_ceil(2));
            (0..game.numbers.len())
                .map(|turn| [of_x, of_o][turn % 2][turn / 2])
                .collect()
        });
        if self.is_explained(&in_turns, &self.rules) {
            return Err(Problem::SidesApart);
        }
        let completed = self.games_with(|game| {
            game.number_before
                .iter()
                .chain(&game.numbers)
                .copied()
                .collect()
        });
        if self.is_explained(&completed, &self.rules) {
            return Err(Problem::OpeningAside);
        }
        Ok(())
    }

    /// Refuses the games if numbers at either end are no moves.
    pub(super) fn check_ends(&self) -> Result<(), Problem> {
        let shortened = |front, back| self.games_with(|game| without_ends(game, front, back));
        for back in 0..=MAX_NUMBERS_ASIDE {
            if back > 0 && self.is_explained(&shortened(0, back), &self.rules) {
                // A program that plays on after a win takes a free field, which a code hardly is.
                let mut broken_rules = self.rules.clone();
                broken_rules.retain(|rules| self.has_illegal_moves(rules.board()));
                if self.is_explained(&shortened(0, back), &broken_rules) {
                    return Err(Problem::NumberAside("last"));
                }
                return Ok(());
            }
            if (1..=MAX_NUMBERS_ASIDE)
                .any(|front| self.is_explained(&shortened(front, back), &self.rules))
            {
                return Err(Problem::NumberAside("first"));
            }
        }
        Ok(())
    }

    /// Whether a good part of the games has a taken field or one off the `board`. Games with more
    /// moves than it has fields cannot help that, and so count only if there are no others.
    fn has_illegal_moves(&self, board: Board) -> bool {
        let field_numbers = 0..=board.field_count() as i64;
        let is_illegal = |game: &&LoggedGame| {
            repeats_in(game) > 0
                || !game
                    .numbers
                    .iter()
                    .all(|number| field_numbers.contains(number))
        };
        let short_games = self
            .games
            .iter()
            .filter(|game| game.numbers.len() <= board.field_count());
        4 * short_games.clone().filter(is_illegal).count() >= short_games.count()
    }

    /// Refuses the games if they suit a board with `field_count` fields, as many as the log uses.
    pub(super) fn check_board(&self, field_count: usize) -> Result<(), Problem> {
        let breaches_of = |&rules: &Rules| fewest_breaches(&self.games, &[rules]);
        match rules_with_fields(field_count)
            .into_iter()
            .min_by_key(breaches_of)
        {
            Some(other) if self.is_explained(&self.games, &[other]) => {
                Err(Problem::OtherBoard(other))
            }
            _ => Ok(()),
        }
    }

    /// Whether so many games break the rules that another reading is worth a try.
    pub(super) fn is_doubtful(&self) -> bool {
        is_doubtful(self.breaches, self.games.len())
    }

    fn games_with(&self, numbers: impl Fn(&LoggedGame) -> Vec<i64>) -> Vec<LoggedGame> {
        self.games
            .iter()
            .map(|game| game.with_numbers(numbers(game)))
            .collect()
    }

    /// Whether most breaches go away if the log is read as these `games` of one of these `rules`.
    fn is_explained(&self, games: &[LoggedGame], rules: &[Rules]) -> bool {
        2 * fewest_breaches(games, rules) < self.breaches
    }
}

/// Different games that are spread over the whole of `games`. Copies of one game would all suit a
/// reading that it suits by accident.
pub(super) fn some_of(games: &[LoggedGame]) -> impl Iterator<Item = &LoggedGame> {
    let mut seen: BTreeSet<&[i64]> = BTreeSet::new();
    let spread = games
        .iter()
        .step_by(games.len().div_ceil(TRIED_GAMES).max(1));
    spread.filter(move |game| seen.insert(&game.numbers))
}

/// Whether so many `flawed` games among `all` are enough to ask for another reading.
fn is_doubtful(flawed: usize, all: usize) -> bool {
    flawed >= MIN_GAMES && 4 * flawed >= all
}

/// How many `games` are no whole games, by the best of the `rules` and of the two numberings.
fn fewest_breaches(games: &[LoggedGame], rules: &[Rules]) -> usize {
    let from_one: Vec<LoggedGame> = games.iter().map(|game| game.shifted_by(-1)).collect();
    let mut fewest = games.len();
    for numbered in [games, &from_one] {
        for &rules in rules {
            let broken = numbered
                .iter()
                .filter(|game| game.outcome_by(rules).is_none());
            fewest = fewest.min(broken.count());
        }
    }
    fewest
}

/// Refuses results that the `codes` miss, or that may mean something else than we take them for.
/// Nothing else is meant by results that `are_plain`.
pub(super) fn check_results(
    games: &[LoggedGame],
    rules: Rules,
    codes: &ResultCodes,
    are_plain: bool,
) -> Result<(), Problem> {
    let claims_win = |game: &LoggedGame| game.result == Some(StatedResult::Outcome(Outcome::Win));
    let is_won = |game: &LoggedGame| game.outcome_by(rules) == Some(Outcome::Win);
    let has_no_results = games.iter().all(|game| game.result.is_none());
    let misses_wins =
        codes.win.is_some() && !games.iter().any(claims_win) && games.iter().any(is_won);
    if misses_wins || (codes.are_given() && has_no_results) {
        return Err(Problem::UnusedCodes);
    }
    if are_plain || codes.win.is_some() {
        return Ok(());
    }
    let whole_games: Vec<(StatedResult, Outcome)> = games
        .iter()
        .filter_map(|game| game.result.zip(game.outcome_by(rules)))
        .collect();
    let contradicted = |reading: fn(Outcome) -> Outcome| {
        whole_games
            .iter()
            .filter(|&&(claim, outcome)| !claim.allows(reading(outcome)))
            .count()
    };
    let as_they_are = contradicted(|outcome| outcome);
    // The column may tell of O's wins, of who has begun, or of whether anybody has won.
    let are_those_of_o = 2 * contradicted(|outcome| outcome.seen_by(Player::O)) < as_they_are;
    let are_all_alike = whole_games.windows(2).all(|pair| pair[0].0 == pair[1].0);
    let are_flags = whole_games
        .iter()
        .any(|&(claim, _)| claim == StatedResult::NoWin);
    if is_doubtful(as_they_are, games.len()) && (are_those_of_o || are_all_alike || are_flags) {
        return Err(Problem::WhichResults);
    }
    Ok(())
}

/// The numbers of a game without so many at its `front` and its `back`, and without padding.
fn without_ends(game: &LoggedGame, front: usize, back: usize) -> Vec<i64> {
    let end = game.numbers.len().saturating_sub(back);
    let numbers = game.numbers.get(front..end).unwrap_or_default().iter();
    numbers.copied().take_while(|&number| number >= 0).collect()
}

/// The usual rules on all boards with so many fields.
fn rules_with_fields(field_count: usize) -> Vec<Rules> {
    let boards = (1..=Board::MAX_SIDE)
        .filter(|&rows| field_count.is_multiple_of(rows))
        .filter_map(|rows| Board::new(rows, field_count / rows));
    let exactly =
        boards.flat_map(|board| USUAL_LINES.filter_map(move |win| Rules::on(board, win).ok()));
    exactly
        .flat_map(|rules| [rules, rules.with_at_least(true)])
        .collect()
}
