//! Games that have been played: one with its moves, or many as a bit each.

use std::collections::BTreeMap;
use std::ops::Range;

use super::stream::BLOCK_GAMES;
use super::tally::{Block, Tally};
use crate::rules::{Field, Outcome, Player, Position, Rules};

/// One game, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// The fields in the order in which they were taken, from the empty board on.
    pub(crate) moves: Vec<Field>,
    /// The end as X sees it, whoever took the start field.
    pub(crate) outcome: Outcome,
}

impl Record {
    /// This one game, counted for `player`.
    pub(crate) fn tally(&self, player: Player) -> Tally {
        let outcome = self.outcome.seen_by(player);
        Tally {
            wins: u64::from(outcome == Outcome::Win),
            draws: u64::from(outcome == Outcome::Draw),
            losses: u64::from(outcome == Outcome::Loss),
        }
    }

    /// Whether the moves are legal, and end the game with this outcome.
    pub(crate) fn is_whole_game(&self, rules: Rules) -> bool {
        let mut position = Position::empty(rules);
        for &field in &self.moves {
            match position.play(field) {
                Some(next) => position = next,
                None => return false,
            }
        }
        position.outcome() == Some(self.outcome)
    }
}

/// Games of slow players that need not be played again, by their opening and their number.
pub(crate) type KnownGames = BTreeMap<(Field, u64), Record>;

/// Consecutive games from one opening.
#[derive(Debug, PartialEq)]
pub(crate) struct Played {
    pub(crate) opening: Field,
    /// The number of the first game.
    pub(crate) first: u64,
    pub(crate) tally: Tally,
    /// The blocks that hold these games, with no bit set for any other game.
    pub(crate) blocks: Vec<Block>,
    /// The moves, if this is one game of slow players, which is costly to play again.
    pub(crate) record: Option<Record>,
}

impl Played {
    /// Takes `games` from the blocks that hold them. The first and the last may hold others too.
    pub(super) fn of_blocks(opening: Field, games: Range<u64>, mut blocks: Vec<Block>) -> Self {
        let games_before = games.start % BLOCK_GAMES;
        let games_after = games.end.next_multiple_of(BLOCK_GAMES) - games.end;
        let last = blocks.len() - 1;
        keep_only(&mut blocks[0], u64::MAX << games_before);
        keep_only(&mut blocks[last], u64::MAX >> games_after);

        let mut tally = Tally::default();
        for block in &blocks {
            tally.wins += u64::from(block.wins.count_ones());
            tally.losses += u64::from(block.losses.count_ones());
        }
        tally.draws = games.end - games.start - tally.wins - tally.losses;
        Self {
            opening,
            first: games.start,
            tally,
            blocks,
            record: None,
        }
    }

    /// The single game with the number `game`, in which `player` took the field `opening`.
    pub(super) fn of_record(player: Player, opening: Field, game: u64, record: Record) -> Self {
        let mut block = Block::default();
        block.note(game % BLOCK_GAMES, record.outcome.seen_by(player));
        let played = Self::of_blocks(opening, game..game + 1, vec![block]);
        Self {
            record: Some(record),
            ..played
        }
    }
}

/// Clears the results of the games whose bit is not set in `games`.
fn keep_only(block: &mut Block, games: u64) {
    block.wins &= games;
    block.losses &= games;
}
