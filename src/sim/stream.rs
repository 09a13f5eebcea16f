//! How a seed becomes moves. Everything here is fixed for good: a change would alter the games
//! of every seed.
//!
//! A block of 64 games of one opening has its own generator. Each output is a *plane*: one bit
//! for each game of the block. Successive planes, lowest bit first, give every game a fraction
//! in [0, 1). To choose among n candidates, a game multiplies its fraction by n: the whole part
//! is the choice, and the rest serves the next move.

use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::bots::{Bot, BotError, legal_candidates};
use crate::rules::{Field, Position};

pub(crate) const BLOCK_GAMES: u64 = 64;

/// One fraction serves as many moves as have at most 2^40 continuations together.
const CHOICE_BITS: u32 = 40;

/// Bits of a fraction beyond those that its choices use up. They keep the chance of any run of
/// choices within a factor of 1 ± 2^-24 of fair, and that of a whole game within 1 ± 10^-6.
pub(super) const SPARE_BITS: u32 = 24;

pub(crate) const WIDEST_FRACTION: usize = (CHOICE_BITS + SPARE_BITS) as usize;

/// The number from which all games of a run follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) u64);

#[derive(Debug, thiserror::Error)]
#[error("the system has no random numbers to give: {0}")]
pub(crate) struct NoSeed(SysError);

impl Seed {
    pub(crate) fn or_fresh(given: Option<Self>) -> Result<Self, NoSeed> {
        given.map_or_else(|| SysRng.try_next_u64().map(Self).map_err(NoSeed), Ok)
    }
}

/// The random bits of one block.
#[derive(Clone)]
pub(crate) struct Stream(Pcg64);

impl Stream {
    /// Neighbouring PCG states and streams are correlated, so both are hashed.
    #[inline(always)]
    pub(crate) fn new(seed: Seed, opening: usize, block: u64) -> Self {
        let key = mix(seed.0);
        let low = mix(key ^ ((opening as u64) << 56 | block));
        let high = mix(key.wrapping_add(low));
        let join = |high: u64, low: u64| u128::from(high) << 64 | u128::from(low);
        Self(Pcg64::new(join(high, low), join(mix(high), mix(low))))
    }

    #[inline(always)]
    pub(crate) fn next_plane(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, planes: usize) {
        self.0.advance(planes as u128);
    }
}

/// One step of SplitMix64, a bijection.
#[inline(always)]
fn mix(input: u64) -> u64 {
    let mut word = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The moves that share one fraction, named by the number of free fields before each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) most_free: usize,
    pub(crate) fewest_free: usize,
    /// The bits of the fraction.
    pub(crate) width: usize,
}

/// Divides the moves of a game with `free` free fields among fractions. Only the board decides
/// this, never the play, so that all games of a block draw in step.
pub(crate) fn stretches(mut free: usize) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    while free > 0 {
        let most_free = free;
        let mut continuations: u64 = 1;
        while free > 0 && continuations * free as u64 <= 1 << CHOICE_BITS {
            continuations *= free as u64;
            free -= 1;
        }
        let width = (continuations.next_power_of_two().ilog2() + SPARE_BITS) as usize;
        stretches.push(Stretch {
            most_free,
            fewest_free: free + 1,
            width,
        });
    }
    stretches
}

/// The fractions of the 64 games of a block, for the plain path.
pub(crate) struct BlockDice {
    /// Per stretch, each game's fraction, scaled to 2^64.
    fractions: Vec<(Stretch, [u64; 64])>,
}

impl BlockDice {
    pub(crate) fn new(seed: Seed, opening: usize, block: u64, stretches: &[Stretch]) -> Self {
        let mut stream = Stream::new(seed, opening, block);
        let fractions = stretches.iter().map(|stretch| {
            let mut planes = [0; 64];
            planes[64 - stretch.width..].fill_with(|| stream.next_plane());
            (*stretch, transposed(planes))
        });
        Self {
            fractions: fractions.collect(),
        }
    }

    /// The fractions of the stretch that begins with `free` fields free, if one does.
    pub(super) fn fresh_at(&self, free: usize) -> Option<&[u64; 64]> {
        self.fractions
            .iter()
            .find(|(stretch, _)| stretch.most_free == free)
            .map(|(_, fractions)| fractions)
    }

    /// For game number `game`, which begins with `free` fields free.
    pub(crate) fn dice(&self, game: u64, free: usize) -> Dice<'_> {
        Dice {
            ahead: &self.fractions,
            lane: (game % BLOCK_GAMES) as usize,
            fraction: 0,
            serves_down_to: usize::MAX,
            free,
        }
    }
}

/// Swaps rows and columns, in ever smaller squares.
fn transposed(mut bits: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for square in bits.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> side ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differ << side, *lower ^ differ);
            }
        }
    }
    bits
}

/// The random choices of a single game.
pub(crate) struct Dice<'a> {
    ahead: &'a [(Stretch, [u64; 64])],
    lane: usize,
    fraction: u64,
    serves_down_to: usize,
    /// The free fields before the next move. Whoever moves without the dice must count that off.
    pub(crate) free: usize,
}

impl Dice<'_> {
    /// The one picker: the dice count off the bot's candidates in ascending order.
    #[inline(always)]
    pub(crate) fn pick(&mut self, bot: &dyn Bot, position: &Position) -> Result<Field, BotError> {
        let candidates = legal_candidates(bot, position)?;
        let field = candidates.pick(|count| self.below(count));
        self.free -= 1;
        Ok(field)
    }

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        while self.free < self.serves_down_to
            && let Some(((stretch, fractions), rest)) = self.ahead.split_first()
        {
            (self.serves_down_to, self.fraction, self.ahead) =
                (stretch.fewest_free, fractions[self.lane], rest);
        }
        choose_below(&mut self.fraction, bound)
    }
}

/// Multiplies a fraction, scaled to 2^64, by `bound`, and takes the whole part out.
#[inline(always)]
pub(super) fn choose_below(fraction: &mut u64, bound: usize) -> usize {
    let product = u128::from(*fraction) * bound as u128;
    *fraction = product as u64;
    (product >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bias_of_a_game_stays_below_a_millionth_on_every_board() {
        for free in 0..=100 {
            let bias: f64 = (stretches(free).iter())
                .map(|stretch| {
                    let bounds =
                        (stretch.fewest_free..=stretch.most_free).map(|bound| bound as f64);
                    bounds.product::<f64>() / 2_f64.powi(stretch.width as i32)
                })
                .sum();
            assert!(bias < 1e-6, "{free} free fields: {bias}");
        }
    }

    #[test]
    fn neighbouring_seeds_openings_blocks_and_games_are_independent() {
        let first_draw = |seed, opening, game| {
            BlockDice::new(Seed(seed), opening, game / BLOCK_GAMES, &stretches(9))
                .dice(game, 9)
                .below(9)
        };
        for (next_seed, next_opening, next_game) in
            [(1, 0, 0), (0, 1, 0), (0, 0, BLOCK_GAMES), (0, 0, 1)]
        {
            let mut pairs = [0.0_f64; 81];
            for seed in (0..81_000).step_by(2) {
                pairs[9 * first_draw(seed, 0, 0)
                    + first_draw(seed + next_seed, next_opening, next_game)] += 1.0;
            }
            let chi_square: f64 = pairs
                .iter()
                .map(|count| (count - 500.0).powi(2) / 500.0)
                .sum();
            // The 0.1% and 99.9% points for 80 degrees of freedom.
            assert!((46.5..124.8).contains(&chi_square), "{chi_square}");
        }
    }
}
