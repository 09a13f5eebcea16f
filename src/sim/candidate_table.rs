//! Plays the built-in bots on a board of up to 16 fields, asking them only once about each position
//! and keeping their candidates in a table.
//!
//! The table of 4x4 is too large for the processor's fastest caches. So the 64 games of a block are
//! played side by side, a move at a time, which lets the processor wait for many look-ups at once.
//! A game's place in its block is its *lane*.

use std::sync::atomic::{AtomicU16, Ordering};

use super::stream::{BLOCK_GAMES, BlockDice, choose_below};
use super::tally::{Block, lanes};
use crate::bots::Bot;
use crate::rules::{
    Board, Field, FieldSet, Mirror, PerPlayer, Player, Position, PositionIndex, Rules,
    SmallPosition, SmallSet,
};

const LANES: usize = BLOCK_GAMES as usize;

/// Stands for candidates that have not been asked for yet. A bot never offers the empty set.
const UNKNOWN: SmallSet = 0;

/// Two bots, and the candidates that they have given so far.
pub(super) struct CandidateTable<'a> {
    rules: Rules,
    bots: PerPlayer<&'a dyn Bot>,
    index: PositionIndex,
    /// The candidates of each position, by its number and as its mirror shows them. Threads that
    /// race for an entry do no harm, as they store the same set.
    candidates: Vec<AtomicU16>,
    /// The `Rules::completions` of each set of marks.
    completions: Vec<SmallSet>,
}

/// Where the candidates of one position are kept.
#[derive(Clone, Copy)]
struct CandidateEntry<'a> {
    candidates: &'a AtomicU16,
    /// Takes the fields of the position to those that are stored.
    mirror: &'a Mirror,
}

/// The games of one block while they are played. Each array has an item for each lane.
struct TabledGames<'a> {
    marks: [PerPlayer<SmallSet>; LANES],
    /// The random numbers from which the games take their choices.
    fractions: [u64; LANES],
    /// The entry that each game has looked up last.
    entries: [CandidateEntry<'a>; LANES],
    /// Has a bit for each game that nobody has won yet.
    running: u64,
    /// Has a bit for each game that the player has won.
    won: PerPlayer<u64>,
}

impl<'a> CandidateTable<'a> {
    /// An empty table for `bots`, which must play alike in mirror positions and never fail.
    ///
    /// There is none for a board of more than 16 fields.
    pub(super) fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Option<Self> {
        let board = rules.board();
        if !board.is_small() {
            return None;
        }
        // Merging mirror images makes the table smaller, but each look-up takes more steps. Up to
        // 3x3 the table is tiny anyway.
        let index = if board.is_tiny() {
            PositionIndex::keeping_mirrors_apart(board)
        } else {
            PositionIndex::merging_mirrors(board)
        };
        let candidates = (0..index.slot_count())
            .map(|_| AtomicU16::new(UNKNOWN))
            .collect();
        let completions = (0..=board.all().to_small())
            .map(FieldSet::from_small)
            .map(|marks| rules.completions(marks, board.all() - marks).to_small())
            .collect();
        Some(Self {
            rules,
            bots,
            index,
            candidates,
            completions,
        })
    }

    /// Plays the block of games that `dice` belongs to, all from the unfinished position `start`.
    /// The results are those of the player who has made its last move.
    pub(super) fn play(&self, start: &Position, dice: &BlockDice) -> Block {
        let opened = PerPlayer {
            x: start.marks(Player::X).to_small(),
            o: start.marks(Player::O).to_small(),
        };
        let mut games = TabledGames {
            marks: [opened; LANES],
            fractions: [0; LANES],
            entries: [self.entry(opened); LANES],
            running: u64::MAX,
            won: PerPlayer::default(),
        };
        let mut mover = start.to_move();
        for free_count in (1..=start.free().len()).rev() {
            if let Some(fresh) = dice.fresh_at(free_count) {
                games.fractions = *fresh;
            }
            self.move_in_running_games(&mut games, mover);
            if games.running == 0 {
                break;
            }
            mover = mover.opponent();
        }
        Block {
            wins: games.won[start.to_move().opponent()],
            losses: games.won[start.to_move()],
        }
    }

    /// Lets `mover` make one move in each game that is still running.
    #[inline(always)]
    fn move_in_running_games<'t>(&'t self, games: &mut TabledGames<'t>, mover: Player) {
        for lane in lanes(games.running) {
            games.entries[lane] = self.entry(games.marks[lane]);
        }
        // The loads have a loop of their own, so that many of them are under way at once.
        let stored: [SmallSet; LANES] =
            std::array::from_fn(|lane| games.entries[lane].candidates.load(Ordering::Relaxed));

        let mut won_by_this_move = 0;
        for lane in lanes(games.running) {
            let candidates = match stored[lane] {
                UNKNOWN => self.fill_entry(games.marks[lane], mover),
                mirrored => games.entries[lane].mirror.undo(mirrored),
            };
            let fraction = &mut games.fractions[lane];
            let field = FieldSet::from_small(candidates)
                .pick::<{ Board::MAX_SMALL_FIELDS }>(|count| choose_below(fraction, count));

            let own_marks = &mut games.marks[lane][mover];
            let wins = self.completes_a_line(*own_marks, field);
            won_by_this_move |= u64::from(wins) << lane;
            *own_marks |= 1 << field.index();
        }
        games.won[mover] |= won_by_this_move;
        games.running &= !won_by_this_move;
    }

    /// Whether a player who has `marks` wins by taking the free `field`.
    #[inline(always)]
    fn completes_a_line(&self, marks: SmallSet, field: Field) -> bool {
        let completions = self.completions[usize::from(marks)];
        (completions >> field.index()) & 1 == 1
    }

    #[inline(always)]
    fn entry(&self, marks: PerPlayer<SmallSet>) -> CandidateEntry<'_> {
        let slot = self.index.slot(SmallPosition {
            taken: marks.x | marks.o,
            x: marks.x,
        });
        CandidateEntry {
            candidates: &self.candidates[slot.number],
            mirror: slot.mirror,
        }
    }

    /// Asks the mover's bot about a position that is not in the table, and keeps its candidates.
    /// It also hands them back, to spare the caller a second look-up.
    #[cold]
    fn fill_entry(&self, marks: PerPlayer<SmallSet>, mover: Player) -> SmallSet {
        let position = Position::unfinished(self.rules, marks.map(FieldSet::from_small), mover);
        let candidates = self.bots[mover].candidates(&position).to_small();
        let entry = self.entry(marks);
        let mirrored = entry.mirror.apply(candidates);
        entry.candidates.store(mirrored, Ordering::Relaxed);
        candidates
    }
}
