//! Plays several vectors of games side by side, and merges them as their games end.
//!
//! ```text
//! for each stretch of moves:
//!     for each vector: draw fresh fractions, and make the moves
//!     put aside the vectors whose games have all ended
//!     while the running games of two vectors fit into one: merge them
//! ```
//!
//! A merge costs about as much as three moves. It comes between two stretches, where the fractions
//! are used up and need not be moved.

use fearless_simd::{Simd, prelude::*};

use super::fraction::Fraction;
use super::games::{GamePlan, Games};
use super::last_move::LastMove;
use super::number::Bits;
use super::origin::{MAX_BLOCKS_PER_VECTOR, StartPosition};
use super::packing::Merger;
use super::status::{Ended, LaneStatus};
use super::whole_board::{MAX_SMALL_SIZE, WholeBoard};
use crate::rules::{Field, Player, Position};
use crate::sim::stream::{BLOCK_GAMES, Seed, Stretch};
use crate::sim::tally::{Block, lanes};

/// The most blocks in a pool. Their boards should stay within the processor's second cache.
pub(super) const MAX_BLOCKS: usize = 16 * MAX_BLOCKS_PER_VECTOR;

/// With fewer free fields, the games end before a merge could pay.
const MIN_FREE_TO_MERGE: usize = 18;

/// What all games from one start field have in common.
pub(in crate::sim) struct Start<'a> {
    pub(in crate::sim) seed: Seed,
    pub(in crate::sim) opening: Field,
    /// The position after the opening, which must not end the game.
    pub(in crate::sim) position: Position,
    /// The stretches of the moves after the opening.
    pub(in crate::sim) stretches: &'a [Stretch],
}

/// Does the work of `Kernel::play` for one level and one size.
#[inline(always)]
pub(super) fn play<S: Simd, const N: usize>(
    simd: S,
    plan: &GamePlan,
    start: &Start<'_>,
    first_block: u64,
    blocks: &mut [Block],
) -> Vec<u64> {
    if const { N <= MAX_SMALL_SIZE } {
        play_pools::<S, WholeBoard<S, N>, false>(simd, plan, start, first_block, blocks)
    } else if plan.are_both_hard() {
        outlined!(
            simd,
            play_pools::<S, LastMove<S, N>, true>(simd, plan, start, first_block, blocks)
        )
    } else {
        outlined!(
            simd,
            play_pools::<S, WholeBoard<S, N>, true>(simd, plan, start, first_block, blocks)
        )
    }
}

/// Plays the blocks a pool at a time. On a small board the games are over before a merge could
/// pay, so without `MERGES` a pool is a single vector.
#[inline(always)]
fn play_pools<S: Simd, G: Games<S>, const MERGES: bool>(
    simd: S,
    plan: &GamePlan,
    start: &Start<'_>,
    first_block: u64,
    blocks: &mut [Block],
) -> Vec<u64> {
    let blocks_per_pool = if MERGES { MAX_BLOCKS } else { Bits::<S>::LEN };
    let first_games = G::new(simd, plan, &start.position);
    let mut pool = Pool::<S, G, MERGES>::new(simd, plan, start);
    let mut doubtful_games = Vec::new();
    let pool_starts = (first_block..).step_by(blocks_per_pool);
    for (pool_start, blocks) in pool_starts.zip(blocks.chunks_mut(blocks_per_pool)) {
        // A whole vector is played even if fewer blocks are wanted.
        let vector_count = blocks.len().div_ceil(Bits::<S>::LEN);
        pool.fill(&first_games, pool_start, vector_count);
        pool.play();
        for (index, block) in blocks.iter_mut().enumerate() {
            let ended = &pool.origins[index / Bits::<S>::LEN].ended;
            let word = index % Bits::<S>::LEN;
            *block = block_of(ended, word, start.position.to_move().opponent());
            let first_game = (pool_start + index as u64) * BLOCK_GAMES;
            for lane in lanes(ended.doubtful[word]) {
                doubtful_games.push(first_game + lane as u64);
            }
        }
    }
    doubtful_games
}

/// The results of `player` in the block that is this `word` of a vector, without the doubtful games.
#[inline(always)]
fn block_of<S: Simd>(ended: &Ended<S>, word: usize, player: Player) -> Block {
    let sure = !ended.doubtful[word];
    Block {
        wins: ended.won[player as usize][word] & sure,
        losses: ended.won[player.opponent() as usize][word] & sure,
    }
}

/// Vectors that are all at the same move. It is used again and again, so that nothing is allocated.
struct Pool<'a, S: Simd, G: Games<S>, const MERGES: bool> {
    simd: S,
    plan: &'a GamePlan,
    start: &'a Start<'a>,
    fraction: Fraction<S>,
    scratch: G::Scratch,
    vectors: Vec<G>,
    /// The blocks with which the vector of the same index began.
    origins: Vec<StartPosition<S>>,
    /// For each vector, the indexes of the origins whose games it holds, in the order in which
    /// they are packed. A vector that is put aside has none.
    members: Vec<Vec<usize>>,
}

impl<'a, S: Simd, G: Games<S>, const MERGES: bool> Pool<'a, S, G, MERGES> {
    #[inline(always)]
    fn new(simd: S, plan: &'a GamePlan, start: &'a Start<'a>) -> Self {
        Self {
            simd,
            plan,
            start,
            fraction: Fraction::new(simd),
            scratch: G::scratch(simd),
            vectors: Vec::new(),
            origins: Vec::new(),
            members: Vec::new(),
        }
    }

    /// Sets `count` vectors to the `first_games`, with the blocks from number `first_block` on.
    #[inline(always)]
    fn fill(&mut self, first_games: &G, first_block: u64, count: usize) {
        self.vectors.truncate(count);
        for games in &mut self.vectors {
            *games = *first_games;
        }
        if self.vectors.len() < count {
            self.vectors.resize(count, *first_games);
        }
        self.members.resize(count, Vec::new());
        while self.origins.len() < count {
            self.origins.push(StartPosition::new(self.simd));
        }
        for index in 0..count {
            let block = first_block + (index * Bits::<S>::LEN) as u64;
            self.origins[index].reset(
                self.simd,
                self.start.seed,
                self.start.opening.index(),
                block,
            );
            self.members[index].push(index);
        }
    }

    /// Plays all games to their end, and leaves the results with their origins.
    #[inline(always)]
    fn play(&mut self) {
        for stretch in self.start.stretches {
            let is_last = stretch.fewest_free <= self.plan.free_in_a_draw() + 1;
            for index in 0..self.vectors.len() {
                if self.members[index].is_empty() {
                    continue;
                }
                self.play_stretch(index, stretch);
                if is_last || self.vectors[index].status().have_all_ended() {
                    self.collect_results(index);
                    self.members[index].clear();
                }
            }
            if self.members.iter().all(Vec::is_empty) {
                return;
            }
            if MERGES && stretch.fewest_free >= MIN_FREE_TO_MERGE {
                outlined!(self.simd, self.merge_where_there_is_room());
            }
        }
    }

    #[inline(always)]
    fn play_stretch(&mut self, index: usize, stretch: &Stretch) {
        let fraction = &mut self.fraction;
        outlined!(
            self.simd,
            fraction.draw(&mut self.origins, &self.members[index], stretch)
        );

        let games = &mut self.vectors[index];
        let running_before = games.status().running;
        let fewest_free = stretch.fewest_free.max(self.plan.free_in_a_draw() + 1);
        for free in (fewest_free..stretch.most_free + 1).rev() {
            games.make_move(self.plan, self.plan.turn(free), fraction, &mut self.scratch);
            if games.status().have_all_ended() {
                break;
            }
        }
        games
            .status()
            .record_doubts(running_before & fraction.doubtful());
    }

    #[inline(always)]
    fn running(&mut self, index: usize) -> Bits<S> {
        self.vectors[index].status().running
    }

    #[inline(always)]
    fn collect_results(&mut self, index: usize) {
        for &member in &self.members[index] {
            self.origins[member].collect(&self.vectors[index].status().ended);
        }
    }

    #[inline(always)]
    fn merge_where_there_is_room(&mut self) {
        for first in 0..self.vectors.len() {
            for second in first + 1..self.vectors.len() {
                let are_in_use =
                    !self.members[first].is_empty() && !self.members[second].is_empty();
                if are_in_use && Merger::<S>::has_room(self.running(first), self.running(second)) {
                    self.merge(first, second);
                }
            }
        }
    }

    /// Moves the running games of the `second` vector into the `first`, which has a lower index.
    #[inline(always)]
    fn merge(&mut self, first: usize, second: usize) {
        let mut placed = Bits::<S>::splat(self.simd, 0);
        for index in [first, second] {
            self.collect_results(index);
            let running = self.running(index);
            for &member in &self.members[index] {
                self.origins[member].follow_merge(self.simd, running, &mut placed);
            }
        }
        let moved = std::mem::take(&mut self.members[second]);
        self.members[first].extend(moved);

        let first_running = self.running(first);
        let second_running = self.running(second);
        let merger = Merger::new(self.simd, first_running, second_running);
        let (lower, higher) = self.vectors.split_at_mut(second);
        lower[first].merge(&higher[0], &merger);
        *lower[first].status() = LaneStatus {
            running: merger.merge(first_running, second_running),
            ended: Ended::none(self.simd),
        };
    }
}
