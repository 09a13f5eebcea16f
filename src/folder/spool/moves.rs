//! The spool with the moves of slow players' games.
//!
//! An entry is one game: a byte for the outcome, a byte for each move, and zeros up to the length
//! of the longest game. Outcomes and fields count from 1, so that a game never written is all zeros.

use std::io;
use std::ops::Range;
use std::path::Path;

use super::paged_file::PagedFile;
use crate::experiment::Stage;
use crate::rules::{Field, Outcome, Question, Rules};
use crate::sim::Record;
use crate::storage::FileError;

pub(in crate::folder) struct MovesSpool {
    pub(super) file: PagedFile,
    question: Question,
    /// Per field, the numbers of the games that the run may play. A shard's do not begin at 0.
    game_numbers: Vec<Range<u64>>,
}

impl MovesSpool {
    /// An empty spool for the run of `stage`.
    pub(in crate::folder) fn create(path: &Path, stage: &Stage) -> Result<Self, FileError> {
        let question = stage.question();
        let rules = question.rules();
        Ok(Self {
            file: PagedFile::create(path, question.fields(), entry_bytes(rules))?,
            question,
            game_numbers: stage.game_numbers(),
        })
    }

    /// Opens the spool that another process wrote for the run of `stage`, for reading only.
    pub(in crate::folder) fn open(path: &Path, stage: &Stage) -> io::Result<Self> {
        let question = stage.question();
        let rules = question.rules();
        Ok(Self {
            file: PagedFile::open(path, question.fields(), entry_bytes(rules))?,
            question,
            game_numbers: stage.game_numbers(),
        })
    }

    /// Writes the game that has the number `game` among those of its opening.
    pub(in crate::folder) fn write(&self, game: u64, record: &Record) -> Result<(), FileError> {
        let opening = record.moves[self.question.moves().len()];
        let mut bytes: Vec<u8> = vec![outcome_byte(record.outcome)];
        bytes.extend(record.moves.iter().map(|field| field.index() as u8 + 1));
        bytes.resize(entry_bytes(self.question.rules()), 0);
        self.file.write(opening, self.entry(opening, game), &bytes)
    }

    /// The game with this opening and number, if it is wholly in the spool.
    pub(in crate::folder) fn read(&self, opening: Field, game: u64) -> Option<Record> {
        let bytes = self.read_entry(opening, game).ok()?;
        self.decode(opening, &bytes)
    }

    /// Every game of an opening that is wholly in the spool, with its number.
    pub(in crate::folder) fn games(&self, opening: Field) -> impl Iterator<Item = (u64, Record)> {
        let game_numbers = self.game_numbers[opening.index()].clone();
        game_numbers
            .map_while(move |game| Some((game, self.read_entry(opening, game).ok()?)))
            .filter_map(move |(game, bytes)| Some((game, self.decode(opening, &bytes)?)))
    }

    fn entry(&self, opening: Field, game: u64) -> u64 {
        game - self.game_numbers[opening.index()].start
    }

    fn read_entry(&self, opening: Field, game: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; entry_bytes(self.question.rules())];
        self.file
            .read(opening, self.entry(opening, game), &mut bytes)?;
        Ok(bytes)
    }

    fn decode(&self, opening: Field, entry: &[u8]) -> Option<Record> {
        let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win]
            .into_iter()
            .find(|&outcome| outcome_byte(outcome) == entry[0])?;
        let mut moves: Vec<Field> = Vec::new();
        for &byte in entry[1..].iter().take_while(|&&byte| byte != 0) {
            moves.push(self.question.rules().board().field(usize::from(byte) - 1)?);
        }
        let record = Record { moves, outcome };
        // A write that was cut short leaves the beginning of a game.
        let given_moves = [self.question.moves(), &[opening]].concat();
        let is_whole =
            record.is_whole_game(self.question.rules()) && record.moves.starts_with(&given_moves);
        is_whole.then_some(record)
    }
}

fn entry_bytes(rules: Rules) -> usize {
    1 + rules.board().field_count()
}

fn outcome_byte(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Loss => 1,
        Outcome::Draw => 2,
        Outcome::Win => 3,
    }
}
