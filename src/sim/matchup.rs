//! Plays single games with the plain bots, and many with the kernel where there is one.

use std::ops::Range;

use super::kernel::{Kernel, MOST_BLOCKS};
use super::stream::{BLOCK_GAMES, Dice, Seed};
use super::tally::{Block, Tally};
use crate::bots::{Bot, BotError, BotKind, Pairing};
use crate::rules::{Field, Outcome, PerPlayer, Position, Rules};

/// One game, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) moves: Vec<Field>,
    pub(crate) outcome: Outcome,
}

/// Consecutive games from one opening.
#[derive(Debug, PartialEq)]
pub(crate) struct Played {
    pub(crate) opening: Field,
    /// The number of the first game.
    pub(crate) first: u64,
    pub(crate) tally: Tally,
    /// The blocks that hold these games, with no bit set for any other game.
    pub(crate) blocks: Vec<Block>,
}

/// A board with two bots at it, and the seed of their games.
pub(crate) struct Matchup<'a> {
    pub(super) rules: Rules,
    bots: PerPlayer<&'a dyn Bot>,
    seed: Seed,
    kernel: Option<Kernel>,
}

impl<'a> Matchup<'a> {
    pub(crate) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>, seed: Seed) -> Result<Self, BotError> {
        [bots.x, bots.o]
            .into_iter()
            .filter_map(BotKind::of)
            .try_for_each(|kind| kind.check_board(rules.board()))?;
        Ok(Self {
            rules,
            bots,
            seed,
            kernel: Pairing::of(bots).and_then(|pairing| Kernel::new(rules, pairing)),
        })
    }

    /// Game number `game` from `opening`, as the plain bots play it.
    pub(crate) fn replay(&self, opening: Field, game: u64) -> Result<Record, BotError> {
        let mut position = Position::empty(self.rules).after(opening);
        let mut dice = Dice::new(self.seed, opening.index(), game, position.free().len());
        let mut moves = Vec::with_capacity(self.rules.board().field_count());
        moves.push(opening);
        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(Record { moves, outcome });
            }
            let field = dice.pick(self.bots[position.to_move()], &position)?;
            position = position.after(field);
            moves.push(field);
        }
    }

    /// Enough games to be worth handing to a thread, yet done within a millisecond or so.
    pub(super) fn games_per_task(&self) -> u64 {
        let vectors = 2048 / self.rules.board().field_count();
        BLOCK_GAMES * if self.kernel.is_some() { (MOST_BLOCKS * vectors) as u64 } else { 1 }
    }

    /// Plays these games, of which there is at least one.
    pub(super) fn play(&self, opening: Field, games: Range<u64>) -> Result<Played, BotError> {
        let first = games.start / BLOCK_GAMES;
        let mut blocks = vec![Block::default(); (games.end.div_ceil(BLOCK_GAMES) - first) as usize];
        if let Some(kernel) = &self.kernel {
            kernel.play(self.seed, opening, first, &mut blocks);
            let head = (0, u64::MAX << (games.start % BLOCK_GAMES));
            let tail = (blocks.len() - 1, u64::MAX >> (games.end.wrapping_neg() % BLOCK_GAMES));
            for (place, asked_for) in [head, tail] {
                blocks[place].wins &= asked_for;
                blocks[place].losses &= asked_for;
            }
        } else {
            for game in games.clone() {
                let (block, outcome) =
                    (&mut blocks[(game / BLOCK_GAMES - first) as usize], self.replay(opening, game)?.outcome);
                block.wins |= u64::from(outcome == Outcome::Win) << (game % BLOCK_GAMES);
                block.losses |= u64::from(outcome == Outcome::Loss) << (game % BLOCK_GAMES);
            }
        }
        let wins: u64 = blocks.iter().map(|block| u64::from(block.wins.count_ones())).sum();
        let losses: u64 = blocks.iter().map(|block| u64::from(block.losses.count_ones())).sum();
        Ok(Played {
            opening,
            first: games.start,
            tally: Tally { wins, draws: games.end - games.start - wins - losses, losses },
            blocks,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Roster;

    #[test]
    fn the_kernel_gives_each_game_the_result_of_the_plain_bots_at_every_level() {
        let roster = Roster::default();
        let cases = Rules::all().flat_map(|rules| Pairing::all().map(move |pairing| (rules, pairing)));
        for (case, (rules, pairing)) in
            cases.filter(|(_, pairing)| !pairing.has(BotKind::Perfect)).enumerate()
        {
            let mut matchup = Matchup::new(rules, pairing.bots(&roster), Seed(case as u64)).unwrap();
            assert_eq!(matchup.kernel.is_some(), rules.win() > 1);
            // More blocks than a vector holds, the first and the last of them in part.
            let (board, games) = (rules.board(), 200..730);
            for opening in [0, case * 7 % board.field_count()].map(|index| board.field(index).unwrap()) {
                matchup.kernel = None;
                let expected = matchup.play(opening, games.clone());
                for kernel in Kernel::at_every_level(rules, pairing) {
                    matchup.kernel = Some(kernel);
                    assert_eq!(matchup.play(opening, games.clone()), expected, "{rules}, {pairing}");
                }
            }
        }
    }
}
