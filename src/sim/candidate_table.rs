//! Plays the built-in bots on a board up to 4x4, asking them only once about each position.
//!
//! The games of a block make each move in turn. They do not wait for each other, so the processor
//! looks up several at once.

use std::sync::atomic::{AtomicU16, Ordering};

use super::stream::{BLOCK_GAMES, BlockDice, choose_below};
use super::tally::{Block, lanes};
use crate::bots::Bot;
use crate::rules::{
    Board, Field, FieldSet, Mirror, PerPlayer, Places, Player, Position, Rules, SmallSet,
};

const LANES: usize = BLOCK_GAMES as usize;

pub(super) struct CandidateTable<'a> {
    rules: Rules,
    bots: PerPlayer<&'a dyn Bot>,
    places: Places,
    /// Per place the candidates, as its mirror turns them; 0 until they are known. Threads that race
    /// store the same set.
    candidates: Vec<AtomicU16>,
    /// Per set of a player's marks, its `Rules::completions`.
    winning: Vec<SmallSet>,
}

impl<'a> CandidateTable<'a> {
    /// For `bots` that play alike in mirror positions, and never fail. None on a larger board, and
    /// for lines of 1, where the opening ends the game.
    pub(super) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Option<Self> {
        (rules.board() <= Board::LARGEST_SOLVED && rules.win() > 1).then(|| {
            let places = Places::merging_mirrors(rules.board());
            let candidates = (0..places.count).map(|_| AtomicU16::new(0)).collect();
            let winning = (0..=rules.board().all().small())
                .map(|marks| rules.completions(FieldSet::of_small(marks)).small());
            Self {
                rules,
                bots,
                places,
                candidates,
                winning: winning.collect(),
            }
        })
    }

    /// The results of the block of the `dice`.
    pub(super) fn play(&self, opening: Field, dice: &BlockDice) -> Block {
        let opening = FieldSet::from(opening).small();
        let (mut marks, mut fractions) = ([PerPlayer { x: opening, o: 0 }; LANES], [0; LANES]);
        let (mut running, mut won, mut mover) = (u64::MAX, PerPlayer::<u64>::default(), Player::O);
        let mut entries = [self.entry(marks[0]); LANES];
        for free in (1..self.rules.board().field_count()).rev() {
            if let Some(fresh) = dice.fresh_at(free) {
                fractions = *fresh;
            }
            lanes(running).for_each(|lane| entries[lane] = self.entry(marks[lane]));
            // A loop of its own, so that many loads from slow memory are under way at once.
            let known = entries
                .each_ref()
                .map(|(cell, _)| cell.load(Ordering::Relaxed));
            let mut winners = 0;
            for lane in lanes(running) {
                let candidates = match known[lane] {
                    0 => self.ask(marks[lane], mover),
                    known => entries[lane].1.back(known),
                };
                let field = FieldSet::of_small(candidates)
                    .pick(|count| choose_below(&mut fractions[lane], count));
                let own = &mut marks[lane][mover];
                winners |= u64::from(self.winning[usize::from(*own)] >> field.index() & 1) << lane;
                *own |= 1 << field.index();
            }
            won[mover] |= winners;
            (running, mover) = (running & !winners, mover.opponent());
            if running == 0 {
                break;
            }
        }
        Block {
            wins: won.x,
            losses: won.o,
        }
    }

    #[inline(always)]
    fn entry(&self, marks: PerPlayer<SmallSet>) -> (&AtomicU16, &Mirror) {
        let (place, mirror) = self.places.of(marks.x, marks.x | marks.o);
        (&self.candidates[place], mirror)
    }

    #[cold]
    fn ask(&self, marks: PerPlayer<SmallSet>, mover: Player) -> SmallSet {
        let position = Position::unfinished(self.rules, marks.map(FieldSet::of_small), mover);
        let (candidates, (cell, mirror)) = (
            self.bots[mover].candidates(&position).small(),
            self.entry(marks),
        );
        cell.store(mirror.there(candidates), Ordering::Relaxed);
        candidates
    }
}
