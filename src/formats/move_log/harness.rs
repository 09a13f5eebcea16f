//! Reads the log that course.c writes. Its form is known, so nothing about it is inferred.

use std::io::Read;

use rustc_hash::FxHashMap;

use super::calls::{Call, Function, Mishap};
use super::game::{LoggedGame, StatedResult};
use crate::formats::table::{HARNESS_SIGNATURE, Problem, ReadError, TextSource};
use crate::rules::{Board, Field, Outcome, Player, Position, Rules};
use crate::text::LineReader;

const VERSION: &str = "1";
const LAST_LINE: &str = "# end";

/// These are well above what course.c writes, and bound the memory.
const MAX_LINE_BYTES: usize = 1000;
const MAX_CALLS: usize = 30_000;

const LEGAL_BOARDS: usize = 5478;
const UNFINISHED_BOARDS: usize = 4520;
const LINES_OF_NUMBERS: usize = 600;

/// Hands out the games of the log, and keeps the calls that stand among them.
pub(super) struct HarnessLog<'a> {
    lines: LineReader<Box<dyn Read + 'a>>,
    lines_read: u64,
    has_ended: bool,
    /// Moves that lead to each legal board.
    ways: FxHashMap<String, Vec<Field>>,
    pub(super) calls: Vec<Call>,
}

impl<'a> HarnessLog<'a> {
    pub(super) fn open(source: TextSource<'a>) -> Result<Self, ReadError> {
        let mut lines = LineReader::new(source.text, MAX_LINE_BYTES);
        let first_line = lines.next_line()?.map(|line| line.text).unwrap_or_default();
        if first_line.strip_prefix(HARNESS_SIGNATURE).map(str::trim) != Some(VERSION) {
            return Err(Problem::OtherHarness.into());
        }
        let mut ways = FxHashMap::default();
        add_ways(
            Position::empty(Rules::default()),
            &mut Vec::new(),
            &mut ways,
        );
        Ok(Self {
            lines,
            lines_read: 1,
            has_ended: false,
            ways,
            calls: Vec::new(),
        })
    }

    /// Reads the next game, or gives `None` at the end of the log.
    pub(super) fn next_game(&mut self) -> Result<Option<LoggedGame>, ReadError> {
        while let Some(line) = self.lines.next_line()? {
            self.lines_read += 1;
            let number = self.lines_read;
            let text = line.text.trim();
            let damage = || ReadError::at_line(number, text, Problem::NotOfHarness);
            if text.is_empty() {
                continue;
            }
            if line.is_cut || self.has_ended || self.calls.len() == MAX_CALLS {
                return Err(damage());
            }
            if text == LAST_LINE {
                self.has_ended = true;
                continue;
            }
            let Some(words) = text.strip_prefix('#') else {
                return parse_game(number, text).map(Some).ok_or_else(damage);
            };
            let (mut call, board) = parse_call(number, words).ok_or_else(damage)?;
            // A game that goes on after an unseen win has boards that no function needs to handle.
            if let Some(moves) = self.ways.get(board) {
                call.moves.clone_from(moves);
                self.calls.push(call);
            }
        }
        let has_all_calls = Function::ALL
            .iter()
            .all(|&function| self.has_all_of(function));
        if !self.has_ended || !has_all_calls {
            return Err(Problem::UnfinishedHarness.into());
        }
        Ok(None)
    }

    fn has_all_of(&self, function: Function) -> bool {
        let expected = match function {
            Function::CheckWin => LEGAL_BOARDS,
            Function::Policy => Player::BOTH.len() * UNFINISHED_BOARDS,
            Function::RandomV => LINES_OF_NUMBERS,
            Function::HardBot | Function::EasyBot => UNFINISHED_BOARDS,
        };
        let calls = self.calls.iter().filter(|call| call.function == function);
        let mut mishaps = calls.clone().filter_map(|call| call.mishap.as_ref());
        calls.count() >= expected || mishaps.any(Mishap::is_final)
    }
}

/// A board as the log spells it.
pub(crate) fn spelled(position: &Position) -> String {
    let symbol = |field| {
        position
            .owner(field)
            .map_or('.', |owner| owner.choose('x', 'o'))
    };
    Board::CLASSIC.fields().map(symbol).collect()
}

/// Notes the `moves` as the way to `position`, and a way to each board that can follow it.
fn add_ways(position: Position, moves: &mut Vec<Field>, ways: &mut FxHashMap<String, Vec<Field>>) {
    let board = spelled(&position);
    if ways.contains_key(&board) {
        return;
    }
    ways.insert(board, moves.clone());
    for field in position.free() {
        if let Some(next) = position.play(field) {
            moves.push(field);
            add_ways(next, moves, ways);
            moves.pop();
        }
    }
}

fn parse_game(line: u64, text: &str) -> Option<LoggedGame> {
    let mut words = text.split_whitespace().peekable();
    let first_word = *words.peek()?;
    let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
    let outcome = outcomes
        .into_iter()
        .find(|outcome| outcome.name() == first_word);
    if outcome.is_some() {
        words.next();
    }
    let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let result = outcome.map(StatedResult::Outcome);
    (!numbers.is_empty()).then(|| LoggedGame::new(line, result, numbers))
}

/// The call in the `words` of a line, still without its moves, and its board.
fn parse_call(line: u64, words: &str) -> Option<(Call, &str)> {
    let mut words = words.split_whitespace();
    let id = words.next()?;
    let function = Function::ALL
        .into_iter()
        .find(|function| function.id() == id)?;
    let sign = match function {
        Function::Policy => Some(parse_sign(words.next()?)?),
        _ => None,
    };
    let board = match function {
        Function::RandomV => ".........",
        _ => words.next().filter(|board| is_board(board))?,
    };
    let mut call = Call {
        line,
        function,
        moves: Vec::new(),
        sign,
        numbers: Vec::new(),
        mishap: None,
    };
    for word in words {
        match word.parse() {
            Ok(number) => call.numbers.push(number),
            Err(_) => call.mishap = call.mishap.or(Some(parse_mishap(word)?)),
        }
    }
    let has_answer = !call.numbers.is_empty() || call.mishap.is_some();
    has_answer.then_some((call, board))
}

fn parse_sign(word: &str) -> Option<Player> {
    Player::BOTH
        .into_iter()
        .find(|player| player.choose("x", "o") == word)
}

fn parse_mishap(word: &str) -> Option<Mishap> {
    Some(match word {
        "absent" => Mishap::Absent,
        "crashes" => Mishap::Crashes,
        "exits" => Mishap::Exits,
        "hangs" => Mishap::Hangs,
        "outside" => Mishap::WritesOutside,
        _ => {
            let board = word.strip_prefix("left=").filter(|board| is_board(board))?;
            Mishap::Leaves(board.to_owned())
        }
    })
}

fn is_board(word: &str) -> bool {
    word.len() == Board::CLASSIC.field_count() && word.chars().all(|mark| "xo.?".contains(mark))
}
