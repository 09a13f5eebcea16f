//! Plays single games with the plain bots, and blocks with the kernel where there is one.

use super::Block;
use super::kernel::{Kernel, MOST_BLOCKS};
use crate::bot::{self, Bot, BotError, Pairing};
use crate::rules::{Field, Outcome, Position, Rules};
use crate::solve::{BuiltIn, TooLarge};
use crate::stream::{BLOCK_GAMES, Draws, Seed};

/// One game, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) moves: Vec<Field>,
    pub(crate) outcome: Outcome,
}

enum Bots<'a> {
    BuiltIn(BuiltIn),
    Borrowed([&'a dyn Bot; 2]),
}

/// A board with two bots at it.
pub(crate) struct Engine<'a> {
    rules: Rules,
    bots: Bots<'a>,
    pub(super) kernel: Option<Kernel>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(rules: Rules, pairing: Pairing) -> Result<Self, TooLarge> {
        Ok(Self {
            rules,
            bots: Bots::BuiltIn(BuiltIn::new(rules, pairing)?),
            kernel: Kernel::new(rules, pairing),
        })
    }

    pub(crate) fn with_bots(rules: Rules, x: &'a dyn Bot, o: &'a dyn Bot) -> Self {
        Self { rules, bots: Bots::Borrowed([x, o]), kernel: None }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Game number `game` from `opening`, as the plain bots play it.
    pub(crate) fn replay(&self, seed: Seed, opening: Field, game: u64) -> Result<Record, BotError> {
        let mut position = Position::empty(self.rules).after(opening);
        let mut draws = Draws::new(seed, opening.index(), game, position.free().len());
        let mut moves = Vec::with_capacity(self.rules.board().field_count());
        moves.push(opening);
        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(Record { moves, outcome });
            }
            let bot: &dyn Bot = match &self.bots {
                Bots::BuiltIn(both) => both,
                Bots::Borrowed([x, o]) => position.to_move().choose(*x, *o),
            };
            let field = bot::pick(bot, &position, &mut draws)?;
            position = position.after(field);
            moves.push(field);
        }
    }

    /// Enough blocks to be worth handing to a thread, yet done within a millisecond or so.
    pub(super) fn blocks_per_task(&self) -> u64 {
        match self.kernel {
            Some(_) => (MOST_BLOCKS * (512 / self.rules.board().field_count())) as u64,
            None => 2,
        }
    }

    /// Fills `blocks` with the results of the blocks from number `first` on.
    pub(super) fn play(
        &self,
        seed: Seed,
        opening: Field,
        first: u64,
        blocks: &mut [Block],
    ) -> Result<(), BotError> {
        if let Some(kernel) = &self.kernel {
            kernel.play(seed, opening, first, blocks);
            return Ok(());
        }
        for (number, block) in (first..).zip(blocks) {
            for game in 0..BLOCK_GAMES {
                let outcome = self.replay(seed, opening, number * BLOCK_GAMES + game)?.outcome;
                block.wins |= u64::from(outcome == Outcome::Win) << game;
                block.losses |= u64::from(outcome == Outcome::Loss) << game;
            }
        }
        Ok(())
    }
}
