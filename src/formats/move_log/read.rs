//! Opens a log, and hands out its games with their fields numbered from 0.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::vec;

use super::calls::Call;
use super::choice;
use super::doubts::{self, Trial};
use super::fast_path;
use super::forms;
use super::game::LoggedGame;
use super::harness::HarnessLog;
use super::layout::{self, LogLayout};
use super::numbering;
use crate::formats::table::{
    Asides, Head, Problem, ReadError, ResultCodes, SplitHead, TableReader, TextSource, Warning,
};
use crate::rules::{Board, Rules};

/// The board and the numbering are decided from the first games, which have about this many moves.
const LOOKAHEAD_MOVES: usize = 100_000;

/// A log that is being read.
pub(crate) struct MoveLog<'a> {
    board: Board,
    is_board_inferred: bool,
    habits: NumberHabits,
    /// The games that were read ahead, and are yet to be handed out.
    first_games: vec::IntoIter<LoggedGame>,
    source: LogSource<'a>,
}

enum LogSource<'a> {
    Table(Box<GameRecords<'a>>),
    Harness(Box<HarnessLog<'a>>),
}

/// How the numbers of a log differ from the fields as played.
#[derive(Clone, Copy, Default)]
struct NumberHabits {
    begin_with_game_number: bool,
    /// What fills up the shorter games.
    padding: Option<i64>,
    count_from_one: bool,
}

impl NumberHabits {
    fn undo(self, game: &mut LoggedGame) {
        let numbers = &mut game.numbers;
        if self.begin_with_game_number && numbers.len() > 1 {
            numbers.remove(0);
        }
        while numbers.len() > 1 && numbers.last() == self.padding.as_ref() {
            numbers.pop();
        }
        if self.count_from_one {
            *game = game.shifted_by(-1);
        }
    }
}

impl<'a> MoveLog<'a> {
    /// Reads the start of a log. Its board is the one that the user has `stated`, or else the one
    /// that its numbers suggest, down to the `smallest` if that is given.
    pub(crate) fn open(
        bytes: impl Read + 'a,
        codes: &ResultCodes,
        stated: Option<Board>,
        smallest: Option<Board>,
    ) -> Result<Self, ReadError> {
        let source = TextSource::open(bytes)?;
        if source.is_of_harness {
            return Self::of_harness(source, stated);
        }
        let mut records = GameRecords::open(source, codes)?;
        let mut written = Vec::new();
        let mut moves = 0;
        while moves < LOOKAHEAD_MOVES
            && let Some(game) = records.next_game()?
        {
            moves += game.numbers.len();
            written.push(game);
        }
        let as_played = |habits: NumberHabits| {
            let mut games = written.clone();
            games.iter_mut().for_each(|game| habits.undo(game));
            games
        };

        let mut habits = NumberHabits {
            begin_with_game_number: forms::are_numbered(&written),
            ..NumberHabits::default()
        };
        let games = as_played(habits);
        forms::check_form(&games, records.layout.has_margins())?;
        // Only a negative number is no field on any board.
        habits.padding = forms::padding_of(&games).filter(|&padding| padding < 0);
        let games = as_played(habits);
        let board = stated.unwrap_or_else(|| numbering::likeliest_board(&games, smallest));
        habits.count_from_one = numbering::is_numbered_from_one(&games, board);
        Ok(Self {
            board,
            is_board_inferred: stated.is_none(),
            habits,
            first_games: as_played(habits).into_iter(),
            source: LogSource::Table(Box::new(records)),
        })
    }

    fn of_harness(source: TextSource<'a>, stated: Option<Board>) -> Result<Self, ReadError> {
        if stated.is_some_and(|board| board != Board::CLASSIC) {
            return Err(Problem::RulesOfHarness.into());
        }
        Ok(Self {
            board: Board::CLASSIC,
            is_board_inferred: false,
            habits: NumberHabits::default(),
            first_games: Vec::new().into_iter(),
            source: LogSource::Harness(Box::new(HarnessLog::open(source)?)),
        })
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn is_board_inferred(&self) -> bool {
        self.is_board_inferred
    }

    /// The games that were read ahead, and are yet to be handed out.
    pub(crate) fn first_games(&self) -> &[LoggedGame] {
        self.first_games.as_slice()
    }

    /// Refuses the log if another reading suits its first games much better than this one, which is
    /// to be judged by these `rules`. It may also be of the `other_rules`.
    pub(crate) fn check_understood(
        &self,
        rules: Rules,
        other_rules: &[Rules],
    ) -> Result<(), ReadError> {
        let records = match &self.source {
            LogSource::Table(records) => records,
            LogSource::Harness(_) if rules.is_classic() => return Ok(()),
            LogSource::Harness(_) => return Err(Problem::RulesOfHarness.into()),
        };
        let games = self.first_games();
        // Numbers that are no moves may have suggested a larger board.
        let classic = self.is_board_inferred.then(Rules::default);
        let all_rules = [rules]
            .into_iter()
            .chain(other_rules.iter().copied())
            .chain(classic);
        let as_written = |game: &LoggedGame| game.shifted_by(self.habits.count_from_one.into());
        let trial = Trial::new(
            doubts::some_of(games).map(as_written).collect(),
            all_rules.collect(),
        );
        if trial.is_doubtful() {
            trial.check_padding()?;
            trial.check_order()?;
            if !records.layout.are_moves_named {
                trial.check_ends()?;
            }
            let used: BTreeSet<&i64> = games.iter().flat_map(|game| &game.numbers).collect();
            if self.is_board_inferred && used.len() != self.board.field_count() {
                trial.check_board(used.len())?;
            }
        }
        let are_plain = records.has_plain_results;
        Ok(doubts::check_results(
            games,
            rules,
            &records.codes,
            are_plain,
        )?)
    }

    /// Reads the next game, or gives `None` at the end of the log.
    pub(crate) fn next_game(&mut self) -> Result<Option<LoggedGame>, ReadError> {
        let mut next = self.first_games.next();
        if next.is_none() {
            next = match &mut self.source {
                LogSource::Table(records) => records.next_game()?,
                LogSource::Harness(log) => log.next_game()?,
            };
            next.iter_mut().for_each(|game| self.habits.undo(game));
        }
        // The opening is given and not chosen by a bot, so one off the board is no fault of play.
        if let Some(game) = &next
            && game.fields(self.board).next() == Some(None)
        {
            let problem = Problem::OffTheBoard {
                field: game.numbers[0].saturating_add(self.habits.count_from_one.into()),
                board: self.board,
            };
            return Err(ReadError::at_line(game.line, "", problem));
        }
        Ok(next)
    }

    /// The calls of a student's functions, once all games are read. Only course.c logs any.
    pub(crate) fn calls(&self) -> &[Call] {
        match &self.source {
            LogSource::Table(_) => &[],
            LogSource::Harness(log) => &log.calls,
        }
    }

    /// What the user should know about the log, once all its games are read.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let shifted = self
            .habits
            .count_from_one
            .then_some(Warning::Shifted(self.board));
        let footer = match &self.source {
            LogSource::Table(records) => records.asides.footer(),
            LogSource::Harness(_) => None,
        };
        let footer = footer.map(|footer| Warning::Footer(footer.first.line));
        shifted.into_iter().chain(footer).collect()
    }
}

/// Hands out the games of a table with their numbers as they are written.
struct GameRecords<'a> {
    table: TableReader<'a>,
    layout: LogLayout,
    codes: ResultCodes,
    /// Whether the head has our own words for results.
    has_plain_results: bool,
    asides: Asides,
    games: usize,
}

impl<'a> GameRecords<'a> {
    fn open(source: TextSource<'a>, codes: &ResultCodes) -> Result<Self, ReadError> {
        if source.is_json {
            return Err(Problem::JsonAsLog.into());
        }
        let head = Head::read(source)?;
        let ends_in_text = false;
        let samples = head.samples(ends_in_text);
        let layout = choice::best_layout(&samples, codes)?;

        let sample = samples
            .iter()
            .find(|sample| sample.dialect == layout.dialect);
        let sample = sample.expect("a layout is that of one of the samples");
        check_has_games(sample, &layout, codes)?;
        Ok(Self {
            has_plain_results: layout.has_plain_results(sample, codes),
            table: head.into_table(layout.dialect),
            layout,
            codes: codes.clone(),
            asides: Asides::default(),
            games: 0,
        })
    }

    /// Reads the next game, or gives `None` at the end of the text.
    fn next_game(&mut self) -> Result<Option<LoggedGame>, ReadError> {
        if let Some(game) = self.next_plain_game()? {
            return self.accept(game).map(Some);
        }
        while let Some(record) = self.table.next_record()? {
            if self.layout.numbered_header.as_ref() == Some(&record.text) {
                continue;
            }
            if record.is_comment {
                if self.layout.begins_with_remark() && self.layout.read(record, &self.codes).is_ok()
                {
                    return Err(record.error(Problem::GameInComment));
                }
                continue;
            }
            match self.layout.read(record, &self.codes) {
                Ok(game) => return self.accept(game).map(Some),
                Err(problem) if layout::is_like_game(record) => return Err(record.error(problem)),
                Err(problem) => self.asides.skip(record, problem)?,
            }
        }
        self.check_end()?;
        Ok(None)
    }

    /// Reads the next line if it is as plain as those that we write.
    fn next_plain_game(&mut self) -> io::Result<Option<LoggedGame>> {
        if !self.layout.is_plain() || self.codes.are_given() {
            return Ok(None);
        }
        let separator = self.layout.dialect.separator;
        let mut next = None;
        self.table.take_lines(|bytes, line| {
            let Some((game, length)) = fast_path::plain_game(bytes, separator, line) else {
                return (0, 0);
            };
            next = Some(game);
            (length, 1)
        })?;
        Ok(next)
    }

    fn accept(&mut self, game: LoggedGame) -> Result<LoggedGame, ReadError> {
        self.games += 1;
        match self.asides.note_game() {
            // Blocks of games number their titles, as in `Field 3`.
            Some(gap) if !gap.has_only_numbered_titles => Err(gap.error()),
            _ => Ok(game),
        }
    }

    /// Refuses a file without games, and prose that has a few lines of numbers in it.
    fn check_end(&self) -> Result<(), ReadError> {
        if self.games == 0 {
            return Err(Problem::NoGames.into());
        }
        match self.asides.footer() {
            Some(footer) if self.asides.title_count() + footer.length > self.games => {
                Err(footer.error())
            }
            _ => Ok(()),
        }
    }
}

/// Explains a head in which no record is a game, though most seem to be meant so.
fn check_has_games(
    sample: &SplitHead,
    layout: &LogLayout,
    codes: &ResultCodes,
) -> Result<(), ReadError> {
    if sample
        .content()
        .any(|record| layout.read(record, codes).is_ok())
    {
        return Ok(());
    }
    if let Some(comment) = sample.comment_like_a_game() {
        return Err(comment.error(Problem::GameInComment));
    }
    let with_digits = sample.with_digits();
    match with_digits.get(with_digits.len() / 2) {
        Some(typical) if 2 * with_digits.len() > sample.content().count() => layout
            .read(typical, codes)
            .map(drop)
            .map_err(|problem| typical.error(problem)),
        _ => Ok(()),
    }
}
