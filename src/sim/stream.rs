//! How a seed becomes moves. Everything here is fixed for good, because a change would alter the
//! games of every seed.
//!
//! 1. Each block of 64 games of one opening has its own random generator, a [`Stream`].
//! 2. Each output of the generator is a *plane*: one random bit for each game of the block.
//! 3. Successive planes are the binary digits, lowest first, of a *fraction* in [0, 1) per game.
//! 4. To choose among n candidates, a game multiplies its fraction by n. The whole part of the
//!    product is the choice, and the rest is the fraction for the next move. For example, 0.7 among
//!    4 candidates gives 2.8, so candidate number 2 is chosen and 0.8 is left.
//! 5. Each choice uses up some digits. So a fraction serves only a [`Stretch`] of moves, and the
//!    next stretch gets a fresh one.

use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::bots::{Bot, BotError, legal_candidates};
use crate::rules::{Field, Position};

/// The number of games in a block.
pub(crate) const BLOCK_GAMES: u64 = 64;

/// The most bits that the choices of one stretch may use up.
const CHOICE_BITS: u32 = 40;

/// The bits that a fraction has beyond those that its choices use up. They keep the chance of any
/// run of choices within a factor of 1 ± 2^-24 of fair, and that of a whole game within
/// 1 ± 2·10^-6.
pub(super) const SPARE_BITS: u32 = 24;

/// The most bits that a fraction has.
pub(crate) const MAX_FRACTION_BITS: usize = (CHOICE_BITS + SPARE_BITS) as usize;

/// A fraction for each game of a block, multiplied by 2^64.
type BlockFractions = [u64; BLOCK_GAMES as usize];

/// The number from which all games of a run follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) u64);

/// The operating system could not supply a fresh seed.
#[derive(Debug, thiserror::Error)]
#[error("the system has no random numbers to give: {0}")]
pub(crate) struct NoSeed(SysError);

impl Seed {
    /// The given seed, or else a random one from the operating system.
    pub(crate) fn or_fresh(given: Option<Self>) -> Result<Self, NoSeed> {
        match given {
            Some(seed) => Ok(seed),
            None => SysRng.try_next_u64().map(Self).map_err(NoSeed),
        }
    }
}

/// The random bits of one block.
#[derive(Clone)]
pub(crate) struct Stream(Pcg64);

impl Stream {
    /// The stream of block number `block` of the games that open on field number `opening`.
    #[inline(always)]
    pub(crate) fn new(seed: Seed, opening: usize, block: u64) -> Self {
        // No run has 2^56 blocks, so the top byte is free for the opening.
        let opening_and_block = ((opening as u64) << 56) | block;
        // Generators with neighbouring states or sequences are correlated, so both are hashed.
        let key = mix(seed.0);
        let low = mix(key ^ opening_and_block);
        let high = mix(key.wrapping_add(low));
        let state = join(high, low);
        let sequence = join(mix(high), mix(low));
        Self(Pcg64::new(state, sequence))
    }

    /// The next random bit of each game.
    #[inline(always)]
    pub(crate) fn next_plane(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, planes: usize) {
        self.0.advance(planes as u128);
    }
}

/// Hashes a word by one step of SplitMix64. No two words have the same hash.
#[inline(always)]
fn mix(input: u64) -> u64 {
    let mut word = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[inline(always)]
fn join(high: u64, low: u64) -> u128 {
    (u128::from(high) << 64) | u128::from(low)
}

/// Consecutive moves that share one fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// The number of free fields before its first move.
    pub(crate) most_free: usize,
    /// The number of free fields before its last move.
    pub(crate) fewest_free: usize,
    /// The number of bits of the fraction.
    pub(crate) width: usize,
}

/// Divides the moves of a game that begins with `free` free fields into stretches.
///
/// A stretch takes as many moves as can be played in at most 2^40 ways. Only the board decides
/// this, never the play, so that all games of a block draw their fresh fractions at the same move.
pub(crate) fn stretches(mut free: usize) -> Vec<Stretch> {
    const MAX_WAYS: u64 = 1 << CHOICE_BITS;
    let mut stretches = Vec::new();
    while free > 0 {
        let most_free = free;
        let mut ways: u64 = 1;
        while free > 0 && ways * free as u64 <= MAX_WAYS {
            ways *= free as u64;
            free -= 1;
        }
        let choice_bits = ways.next_power_of_two().ilog2();
        stretches.push(Stretch {
            most_free,
            fewest_free: free + 1,
            width: (choice_bits + SPARE_BITS) as usize,
        });
    }
    stretches
}

/// The fractions with which the games of a block begin one stretch.
struct FreshFractions {
    stretch: Stretch,
    by_lane: BlockFractions,
}

impl FreshFractions {
    fn draw(stream: &mut Stream, stretch: Stretch) -> Self {
        // The planes are the highest digits, and the digits below them stay zero.
        let mut planes = [0; MAX_FRACTION_BITS];
        for plane in &mut planes[MAX_FRACTION_BITS - stretch.width..] {
            *plane = stream.next_plane();
        }
        Self {
            stretch,
            by_lane: transposed(planes),
        }
    }
}

/// All the random numbers of a block, drawn ahead for games that are played one at a time.
pub(crate) struct BlockDice {
    per_stretch: Vec<FreshFractions>,
}

impl BlockDice {
    /// The dice of block number `block` of the games that open on field number `opening`.
    pub(crate) fn new(seed: Seed, opening: usize, block: u64, stretches: &[Stretch]) -> Self {
        let mut stream = Stream::new(seed, opening, block);
        let per_stretch = stretches
            .iter()
            .map(|&stretch| FreshFractions::draw(&mut stream, stretch))
            .collect();
        Self { per_stretch }
    }

    /// The fractions of the stretch that begins when `free` fields are free, if one begins then.
    pub(super) fn fresh_at(&self, free: usize) -> Option<&BlockFractions> {
        self.per_stretch
            .iter()
            .find(|fresh| fresh.stretch.most_free == free)
            .map(|fresh| &fresh.by_lane)
    }

    /// The dice of game number `game`, which is in this block and begins with `free` free fields.
    pub(crate) fn dice(&self, game: u64, free: usize) -> Dice<'_> {
        Dice {
            later_stretches: &self.per_stretch,
            lane: (game % BLOCK_GAMES) as usize,
            fraction: 0,
            // No move is served yet, so the first choice takes a fresh fraction.
            serves_down_to: usize::MAX,
            free,
        }
    }
}

/// Transposes a square of 64 by 64 bits: bit `j` of word `i` becomes bit `i` of word `j`.
///
/// Two opposite quarters of the square change places, and then the same is done within each
/// quarter, down to single bits.
fn transposed(mut words: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        // From the lowest bit up, this has `side` ones and `side` zeros in turn.
        let low_halves = u64::MAX / ((1 << side) + 1);
        for band in words.chunks_exact_mut(2 * side) {
            let (upper_words, lower_words) = band.split_at_mut(side);
            for (upper, lower) in upper_words.iter_mut().zip(lower_words) {
                // Flipping two bits where they differ swaps them.
                let differences = ((*upper >> side) ^ *lower) & low_halves;
                *upper ^= differences << side;
                *lower ^= differences;
            }
        }
    }
    words
}

/// The random choices of a single game.
pub(crate) struct Dice<'a> {
    later_stretches: &'a [FreshFractions],
    /// The game's place in its block.
    lane: usize,
    /// What is left of the current fraction, multiplied by 2^64.
    fraction: u64,
    /// The current fraction serves the moves before which at least this many fields are free.
    serves_down_to: usize,
    /// The number of free fields before the next move. A caller who makes a move without
    /// [`Self::pick`] must lower it.
    pub(crate) free: usize,
}

impl Dice<'_> {
    /// Picks one of the bot's candidates at random. They are numbered in ascending order. The
    /// board must have at most `ROOM` fields.
    #[inline(always)]
    pub(crate) fn pick<const ROOM: usize>(
        &mut self,
        bot: &dyn Bot,
        position: &Position,
    ) -> Result<Field, BotError> {
        let candidates = legal_candidates::<ROOM>(bot, position)?;
        let field = candidates.pick::<ROOM>(|count| self.roll_below(count));
        self.free -= 1;
        Ok(field)
    }

    /// Chooses a number below `bound` for the next move.
    #[inline(always)]
    fn roll_below(&mut self, bound: usize) -> usize {
        // Moves that were made without the dice may have passed over whole stretches.
        while self.free < self.serves_down_to
            && let Some((next, later)) = self.later_stretches.split_first()
        {
            self.serves_down_to = next.stretch.fewest_free;
            self.fraction = next.by_lane[self.lane];
            self.later_stretches = later;
        }
        choose_below(&mut self.fraction, bound)
    }
}

/// Chooses a number below `bound`: multiplies the fraction by it, returns the whole part and keeps
/// the rest. The fraction is held multiplied by 2^64.
#[inline(always)]
pub(super) fn choose_below(fraction: &mut u64, bound: usize) -> usize {
    let product = u128::from(*fraction) * bound as u128;
    *fraction = product as u64;
    (product >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far from fair, at most, the chance of one way to play the stretch is, as a share of it.
    fn bias(stretch: Stretch) -> f64 {
        let ways: f64 = (stretch.fewest_free..=stretch.most_free)
            .map(|free| free as f64)
            .product();
        ways / 2_f64.powi(stretch.width as i32)
    }

    #[test]
    fn the_bias_of_a_game_stays_below_two_millionths_on_every_board() {
        for free in 0..=225 {
            let total_bias: f64 = stretches(free).into_iter().map(bias).sum();
            assert!(total_bias < 2e-6, "{free} free fields: {total_bias}");
        }
    }

    /// The first choice of a game among nine fields.
    fn first_choice(seed: u64, opening: usize, game: u64) -> usize {
        let block_dice = BlockDice::new(Seed(seed), opening, game / BLOCK_GAMES, &stretches(9));
        block_dice.dice(game, 9).roll_below(9)
    }

    /// Asserts, by a chi-square test over many seeds, that the first choice of a seed's very first
    /// game says nothing about the choice that `neighbour` gives for that seed.
    #[track_caller]
    fn assert_independent(neighbour: impl Fn(u64) -> usize) {
        const EXPECTED_PER_PAIR: f64 = 500.0;
        let mut counts = [[0.0_f64; 9]; 9];
        for seed in (0..81_000).step_by(2) {
            counts[first_choice(seed, 0, 0)][neighbour(seed)] += 1.0;
        }
        let chi_square: f64 = counts
            .as_flattened()
            .iter()
            .map(|count| (count - EXPECTED_PER_PAIR).powi(2) / EXPECTED_PER_PAIR)
            .sum();
        // These are the 0.1% and 99.9% points for 80 degrees of freedom.
        assert!((46.5..124.8).contains(&chi_square), "{chi_square}");
    }

    #[test]
    fn neighbouring_seeds_openings_blocks_and_games_are_independent() {
        assert_independent(|seed| first_choice(seed + 1, 0, 0));
        assert_independent(|seed| first_choice(seed, 1, 0));
        assert_independent(|seed| first_choice(seed, 0, BLOCK_GAMES));
        assert_independent(|seed| first_choice(seed, 0, 1));
    }
}
