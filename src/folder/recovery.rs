//! Takes over the games of a stored run, by copying them into spools of this process's own.
//!
//! The stored spools are only read. So two processes never share a spool, even where no lock can
//! keep them apart, and a resume that fails leaves the stored run as it was.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::backup;
use super::error::{FolderError, ResumeCause};
use super::note::Note;
use super::options::Folder;
use super::paths;
use super::rows;
use super::spool::{MovesSpool, Spools, WinsSpool};
use super::stored_run::StoredRun;
use crate::analysis::DifferentGames;
use crate::cancellation::Cancellation;
use crate::experiment::{CountedGames, Plan, Stage};
use crate::sim::{KnownGames, Tally};

/// A run that is ready to go on.
pub(super) struct Recovered {
    pub(super) plan: Plan,
    /// They hold the games of the plan's stage.
    pub(super) spools: Spools,
    /// Games beyond that stage, which were finished ahead of their turn.
    pub(super) known_games: KnownGames,
}

/// What it takes to recover the games of one stored run.
pub(super) struct Recovery<'a> {
    pub(super) folder: &'a Folder,
    pub(super) stored: &'a StoredRun,
    /// The progress file, after which the spools are named.
    pub(super) progress: &'a Path,
    pub(super) cancellation: &'a Cancellation<'a>,
}

impl Recovery<'_> {
    /// Gathers what is on the disk of the games of `plan`, into the empty `spools` of its run.
    ///
    /// Where the run's files need a game that the spools have lost, it starts over from the first
    /// game. That is quick, because every game whose moves are still there is known.
    pub(super) fn recover(
        &self,
        mut plan: Plan,
        mut spools: Spools,
    ) -> Result<Recovered, FolderError> {
        let has_all_moves = match &spools.moves {
            Some(spool) => self.copy_moves(&plan.stage, spool)? == plan.stage.results.tallies(),
            None => false,
        };
        let lacks_moves = plan.needs_spooled_moves() && !has_all_moves;
        if lacks_moves && self.stored.checkpoint.plan.outputs.moves.is_none() {
            // The user asks for the moves only now, and may rather keep the games.
            return Err(ResumeCause::NoMoves.at(&self.stored.path));
        }

        let lost_wins = self.recover_wins(&mut plan, &mut spools)?;
        if let Some(path) = &lost_wins
            && !has_all_moves
            && !lacks_moves
        {
            // Without moves to rebuild it from, every game would have to be played again.
            return Err(ResumeCause::Spool(path.clone()).at(&self.stored.path));
        }
        if lacks_moves || lost_wins.is_some() {
            self.start_over(&mut plan, &mut spools)?;
        }

        if let Some(spool) = &spools.moves
            && plan.stage.results.setup.has_engine()
        {
            let games = CountedGames {
                tallies: plan.stage.results.tallies().to_vec(),
                different: different_games_within(&plan.stage, spool),
            };
            plan.stage = plan.stage.with_games(games).in_round(plan.stage.round);
        }
        let known_games = match &spools.moves {
            Some(spool) => games_beyond(&plan.stage, spool),
            None => KnownGames::new(),
        };
        Ok(Recovered {
            plan,
            spools,
            known_games,
        })
    }

    /// Fills the spool of wins, in a run with rows. Returns the path of the stored spool if that is
    /// missing or damaged.
    fn recover_wins(
        &self,
        plan: &mut Plan,
        spools: &mut Spools,
    ) -> Result<Option<PathBuf>, FolderError> {
        let Some(empty) = spools.wins.take() else {
            return Ok(None);
        };
        let Some(number) = self.stored.checkpoint.wins_spool else {
            // A finished run has no spool, and goes on without rows if they are gone.
            spools.wins = self.read_rows(&plan.stage, empty)?;
            plan.outputs.has_rows = spools.wins.is_some();
            return Ok(None);
        };
        let path = paths::wins_spool(self.progress, number);
        spools.wins = self.copy_wins(&path, &plan.stage, empty)?;
        Ok(spools.wins.is_none().then_some(path))
    }

    /// Copies each whole game of the stored moves into `spool`. Returns the tallies of those among
    /// them that `stage` has counted.
    fn copy_moves(&self, stage: &Stage, spool: &MovesSpool) -> Result<Vec<Tally>, FolderError> {
        let board = stage.results.setup.board();
        let mut tallies = vec![Tally::default(); board.field_count()];
        let Some(number) = self.stored.checkpoint.moves_spool else {
            return Ok(tallies);
        };
        let Ok(stored) = MovesSpool::open(&paths::moves_spool(self.progress, number), stage) else {
            return Ok(tallies);
        };
        let player = stage.results.setup.openings().player();
        for (opening, next_game) in board.fields().zip(stage.next_games()) {
            for (game, record) in stored.games(opening) {
                self.cancellation.check()?;
                spool.write(game, &record)?;
                if game < next_game {
                    tallies[opening.index()] += record.tally(player);
                }
            }
        }
        Ok(tallies)
    }

    /// Fills the `empty` spool from the one at `path`, unless that is missing or damaged.
    fn copy_wins(
        &self,
        path: &Path,
        stage: &Stage,
        empty: WinsSpool,
    ) -> Result<Option<WinsSpool>, FolderError> {
        let Ok(stored) = WinsSpool::open(path, stage.question().fields()) else {
            return Ok(None);
        };
        rows::fill_spool(empty, &stage.results, self.cancellation, |field, games| {
            stored.read(field, games).ok()
        })
    }

    /// Fills the `empty` spool from the statistics.txt of a finished run, if the folder has it.
    fn read_rows(&self, stage: &Stage, empty: WinsSpool) -> Result<Option<WinsSpool>, FolderError> {
        let path = self.folder.paths.rows();
        let Ok(file) = File::open(&path) else {
            return Ok(None);
        };
        // Equal counts do not prove that the rows are this run's, so the summary that came with
        // them is checked too.
        let outlived = [self.folder.paths.summary_of_rows()];
        let writer = backup::run_that_wrote(&path, &outlived, self.cancellation)?;
        let spool = match writer {
            Some(other) if other.setup != stage.results.setup => None,
            _ => rows::read_into_spool(file, empty, &stage.results, self.cancellation)?,
        };
        if spool.is_none() {
            (self.folder.notify)(Note::OtherRows(path));
        }
        Ok(spool)
    }

    /// Takes the run back to before its first game. The moves stay in their spool.
    fn start_over(&self, plan: &mut Plan, spools: &mut Spools) -> Result<(), FolderError> {
        let board = plan.stage.results.setup.board();
        plan.stage = plan.stage.with_games(CountedGames::none(board));
        if plan.outputs.has_rows {
            let path = paths::wins_spool(self.progress, spools.number);
            spools.wins = Some(WinsSpool::create(&path, plan.stage.question().fields())?);
        }
        Ok(())
    }
}

/// Per field, the different games among those that `stage` has counted. They are taken from
/// `spool` where that knows more games, since not every progress file holds them.
fn different_games_within(stage: &Stage, spool: &MovesSpool) -> Vec<DifferentGames> {
    let mut fields = stage.results.counts.games().different.to_vec();
    let openings = stage.results.setup.board().fields();
    for (opening, next_game) in openings.zip(stage.next_games()) {
        let mut spooled = DifferentGames::default();
        for (_, record) in spool.games(opening).filter(|&(game, _)| game < next_game) {
            spooled += &DifferentGames::of_game(&record.moves);
        }
        if spooled.among > fields[opening.index()].among {
            fields[opening.index()] = spooled;
        }
    }
    fields
}

/// The games in `spool` that `stage` has not counted.
fn games_beyond(stage: &Stage, spool: &MovesSpool) -> KnownGames {
    let mut known_games = KnownGames::new();
    let openings = stage.results.setup.board().fields();
    for (opening, next_game) in openings.zip(stage.next_games()) {
        for (game, record) in spool.games(opening) {
            if game >= next_game {
                known_games.insert((opening, game), record);
            }
        }
    }
    known_games
}
