//! Keeps the games of a run on the disk while it lasts, so that it can be resumed.
//!
//! The journal is the only writer of the progress file and its spools, and holds to one rule: a
//! game is counted in the progress only once it, and every earlier game of its field, is in the
//! spools that the run's files will be written from.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::error::{FolderError, WriteCause};
use super::note::Note;
use super::options::Folder;
use super::progress_file::ProgressFile;
use super::spool::Spools;
use crate::analysis::DifferentGames;
use crate::experiment::{CountedGames, Plan, Round, Stage};
use crate::formats::progress::Checkpoint;
use crate::sim::{Played, Tally};
use crate::storage::FileError;

/// A run of fast players that is over sooner leaves no progress file.
const FIRST_SAVE_AFTER: Duration = Duration::from_secs(2);
const SAVE_EVERY: Duration = Duration::from_secs(5);

pub(super) struct Journal<'a> {
    folder: &'a Folder,
    plan: &'a Plan,
    progress_file: ProgressFile,
    spools: Spools,
    fields: Vec<FieldProgress>,
    /// The round of the games that were counted last.
    round: Option<Round>,
    /// The first game that a needed spool did not take. No game is counted from then on.
    spool_error: Option<FileError>,
    /// Whether this process has any game to save, counted or not.
    has_new_games: bool,
    has_saved: bool,
    has_warned: bool,
    next_save: Instant,
}

/// Counts the games of one field in their order, though threads finish them in any.
struct FieldProgress {
    /// The games up to the first that is missing.
    counted: GameBatch,
    /// The number of the first game that is missing.
    next_game: u64,
    /// The runs of games that lie behind a missing one, by the number of their first game.
    waiting: BTreeMap<u64, GameBatch>,
}

/// What the progress file keeps of consecutive games of one field.
struct GameBatch {
    tally: Tally,
    different: DifferentGames,
}

impl FieldProgress {
    fn add(&mut self, first: u64, games: GameBatch) {
        self.waiting.insert(first, games);
        while let Some(games) = self.waiting.remove(&self.next_game) {
            self.counted.tally += games.tally;
            self.counted.different += &games.different;
            self.next_game += games.tally.games();
        }
    }
}

impl<'a> Journal<'a> {
    /// Opens the journal of a run whose `spools` hold the games of the plan's stage.
    pub(super) fn open(
        folder: &'a Folder,
        plan: &'a Plan,
        progress_file: ProgressFile,
        spools: Spools,
    ) -> Self {
        let results = &plan.stage.results;
        let next_games = plan.stage.next_games();
        let fields = next_games
            .into_iter()
            .enumerate()
            .map(|(field, next_game)| FieldProgress {
                counted: GameBatch {
                    tally: results.tallies()[field],
                    different: results.counts.games().different[field].clone(),
                },
                next_game,
                waiting: BTreeMap::new(),
            })
            .collect();
        Self {
            folder,
            plan,
            progress_file,
            spools,
            fields,
            round: plan.stage.round,
            spool_error: None,
            has_new_games: false,
            has_saved: false,
            has_warned: false,
            next_save: (folder.clock)() + FIRST_SAVE_AFTER,
        }
    }

    /// Takes finished games, and saves the progress if that is due.
    ///
    /// No failure here ends the run, so that at least its result can be shown.
    pub(super) fn append(&mut self, round: Round, played: &Played) {
        self.has_new_games = true;
        if let Err(error) = self.spool(played) {
            self.warn_once(&error);
            self.spool_error.get_or_insert(error);
        }
        if self.spool_error.is_none() {
            let games = GameBatch {
                tally: played.tally,
                different: self.plan.stage.different_games_in(played),
            };
            self.fields[played.opening.index()].add(played.first, games);
            self.round = Some(round);
        }
        if self.is_save_due() {
            self.save();
        }
    }

    /// Ends the playing, and gives the spools to write the run's files from.
    ///
    /// It saves first, since writing the files may take long and may fail.
    pub(super) fn complete(&mut self) -> Result<&Spools, FolderError> {
        self.save_if_worthwhile();
        if let Some(error) = &self.spool_error {
            return Err(error.clone().into());
        }
        if self.is_continued_elsewhere() {
            let path = self.progress_file.path().to_owned();
            return Err(WriteCause::ContinuedElsewhere(path).into());
        }
        Ok(&self.spools)
    }

    /// Closes the journal of a run whose files are in place, and leaves nothing behind.
    pub(super) fn finish(self) {
        // The progress file goes first, so that a kill cannot leave it without its spools.
        self.progress_file.remove();
        self.spools.remove();
    }

    /// Closes the journal of a run that ends early, and tells the user how to go on.
    pub(super) fn suspend(mut self) {
        self.save_if_worthwhile();
        if self.progress_file.is_ours() {
            let stage = &self.plan.stage;
            (self.folder.notify)(Note::Resumable {
                progress: self.progress_file.path().to_owned(),
                shard: stage.goal.shard,
                has_engine: stage.results.setup.has_engine(),
            });
        }
        if !self.has_saved {
            // No progress file names them.
            self.spools.remove();
        }
    }

    /// Writes the games to the spools. It fails only if the run's files need what was not written.
    fn spool(&self, played: &Played) -> Result<(), FileError> {
        if let Some(spool) = &self.spools.moves
            && let Some(record) = &played.record
            && let Err(error) = spool.write(played.first, record)
            && self.plan.needs_spooled_moves()
        {
            return Err(error);
        }
        if let Some(spool) = &self.spools.wins {
            let wins: Vec<u64> = played.blocks.iter().map(|block| block.wins).collect();
            spool.add(played.opening, played.first, &wins)?;
        }
        Ok(())
    }

    /// Whether a second process has resumed the same run of an engine, which only a file system
    /// without locks allows. It has other games than we have, so only one may write the files.
    fn is_continued_elsewhere(&self) -> bool {
        let setup = self.plan.stage.results.setup;
        let is_same_run = |rival: Checkpoint| rival.plan.stage.results.setup == setup;
        setup.has_engine() && self.progress_file.rival().is_some_and(is_same_run)
    }

    fn is_save_due(&self) -> bool {
        (self.folder.clock)() >= self.next_save
    }

    /// Saves, unless the run is so young that playing it again costs nothing.
    fn save_if_worthwhile(&mut self) {
        let has_slow_players = self.spools.moves.is_some();
        let is_costly = has_slow_players || self.is_save_due();
        if self.progress_file.was_written() || (self.has_new_games && is_costly) {
            self.save();
        }
    }

    fn save(&mut self) {
        match self.write_checkpoint() {
            Ok(()) => self.has_saved = true,
            Err(error) => self.warn_once(&error),
        }
        self.next_save = (self.folder.clock)() + SAVE_EVERY;
    }

    fn write_checkpoint(&mut self) -> Result<(), FileError> {
        self.progress_file.claim(&*self.folder.notify)?;
        let number = self.spools.number;
        let checkpoint = Checkpoint {
            plan: Plan {
                stage: self.counted_stage(),
                outputs: self.plan.outputs.clone(),
                continues: self.plan.continues,
            },
            wins_spool: self.spools.wins.is_some().then_some(number),
            moves_spool: self.spools.moves.is_some().then_some(number),
        };
        self.progress_file
            .write(&checkpoint, || self.spools.persist())
    }

    /// The run as far as its games are counted.
    fn counted_stage(&self) -> Stage {
        let counted = self.fields.iter().map(|field| &field.counted);
        let games = CountedGames {
            tallies: counted.clone().map(|games| games.tally).collect(),
            different: counted.map(|games| games.different.clone()).collect(),
        };
        self.plan.stage.with_games(games).in_round(self.round)
    }

    fn warn_once(&mut self, error: &FileError) {
        if !self.has_warned {
            (self.folder.notify)(Note::NoProgress(error.clone()));
            self.has_warned = true;
        }
    }
}
