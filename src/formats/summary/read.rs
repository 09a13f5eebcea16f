//! Turns a summary back into counts, and refuses one that contradicts itself.

use super::different_games::DifferentGamesEntry;
use super::keys::{FieldEntry, Summary};
use crate::analysis::{Metric, Race, Tolerance};
use crate::experiment::{CountedGames, Counts, Detail, Judging, Origin, Results, Share, Stated};
use crate::formats::damage::{Damage, by_name};
use crate::rules::{Board, Openings};
use crate::sim::{MAX_GAMES, Shard, Tally};

/// The games of a summary.
pub(in crate::formats) enum Counted {
    /// All their settings and outcomes are known.
    Run(Box<Results>),
    /// The summary was made of rows or of a log.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "no run goes on from these")
    )]
    File(Box<Counts>),
}

impl Summary {
    pub(in crate::formats) fn read(&self) -> Result<Counted, Damage> {
        let stated = self.stated()?;
        let judging = self.judging()?;
        let tallies = self.tallies(stated.board())?;
        let games = CountedGames {
            different: DifferentGamesEntry::read_list(&self.different_games, &tallies)?,
            tallies,
        };
        let mut entries = self.fields.iter();
        let knows_draws = entries.all(|entry| entry.draws.is_some() || entry.losses.is_some());
        let Some(setup) = stated.setup().filter(|_| knows_draws) else {
            if self.shard.is_some() {
                return Err(Damage::IncompleteShard);
            }
            let origin = Origin::File(stated, Detail::of_rows(knows_draws));
            return Ok(Counted::File(Box::new(Counts::new(origin, games, judging))));
        };
        let share = match self.shard {
            Some(shard) => Some(self.share(shard, setup.openings(), &games.tallies)?),
            None => None,
        };
        Ok(Counted::Run(Box::new(Results::new(
            setup, share, games, judging,
        ))))
    }

    fn stated(&self) -> Result<Stated, Damage> {
        let fields: Vec<usize> = self.fields.iter().map(|entry| entry.field).collect();
        self.question.check_fields(self.version, &fields)?;
        Ok(Stated {
            openings: self.question.openings(&fields)?,
            is_board_inferred: self.board_inferred,
            rules: self.question.rules()?,
            bots: self.players.bots()?,
            seed: self.players.seed()?,
            revision: self.players.master_revision,
        })
    }

    fn judging(&self) -> Result<Judging, Damage> {
        let metric = match &self.metric {
            Some(name) => by_name(name, Metric::ALL, Metric::name, "a metric")?,
            None => Metric::default(),
        };
        Ok(Judging {
            metric,
            race: self.race()?,
        })
    }

    /// A tally for each field of `board`, which must have the fields of all entries.
    fn tallies(&self, board: Board) -> Result<Vec<Tally>, Damage> {
        let mut tallies = vec![Tally::default(); board.field_count()];
        for entry in &self.fields {
            tallies[entry.field] = entry.to_tally()?;
        }
        Ok(tallies)
    }

    fn race(&self) -> Result<Option<Race>, Damage> {
        let Some(tolerance) = self.tolerance.map(Tolerance) else {
            return Ok(None);
        };
        if !tolerance.is_valid() {
            return Err(Damage::Tolerance);
        }
        Ok(Some(Race {
            tolerance,
            by_this_metric: self.stop.is_some(),
        }))
    }

    /// The part of a run that this summary claims to be, if `tallies` have just its games.
    fn share(&self, shard: Shard, openings: &Openings, tallies: &[Tally]) -> Result<Share, Damage> {
        if !shard.is_valid() {
            return Err(Damage::NoSuchShard(shard));
        }
        let games = self.games.unwrap_or(0);
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Damage::IncompleteShard);
        }
        let game_numbers = shard.games(openings, games);
        let due = game_numbers.iter().map(|games| games.end - games.start);
        let played = tallies.iter().map(|tally| tally.games());
        if !due.eq(played) {
            return Err(Damage::ShardCounts { shard, games });
        }
        Ok(Share { shard, games })
    }
}

impl FieldEntry {
    /// The counts of this entry. Draws and losses follow from each other, and where neither is
    /// known, all games that were not won stand as losses.
    fn to_tally(&self) -> Result<Tally, Damage> {
        if self.games > MAX_GAMES {
            return Err(Damage::TooManyGames { field: self.field });
        }
        let contradiction = || Damage::Counts {
            field: self.field,
            games: self.games,
        };
        let not_won = self.games.checked_sub(self.wins);
        let not_won = not_won.ok_or_else(contradiction)?;
        let draws = match (self.draws, self.losses) {
            (Some(draws), _) => draws,
            (None, Some(losses)) => not_won.checked_sub(losses).ok_or_else(contradiction)?,
            (None, None) => 0,
        };
        let losses = not_won.checked_sub(draws).ok_or_else(contradiction)?;
        if self.losses.is_some_and(|stated| stated != losses) {
            return Err(contradiction());
        }
        Ok(Tally {
            wins: self.wins,
            draws,
            losses,
        })
    }
}
