//! Each game's random fraction, from which its choices are made.
//!
//! For one game, `stream::Dice` chooses a number below `bound` like this:
//!
//! ```text
//! product  = fraction * bound
//! choice   = the whole part of product
//! fraction = the rest of product
//! ```
//!
//! The kernel does the same by long multiplication, with a vector, or *plane*, per binary digit.
//!
//! # Shortened fractions
//!
//! Every plane costs time, and the lowest ones almost never carry into a choice. So some are left
//! out from the start, and each multiplication drops about as many more as its choice uses up.
//!
//! The fraction is therefore a little less than the true one. A choice is wrong only if that little
//! would have taken the product past a whole number, and then the rest is just below 1. It stays
//! just below 1 through all later multiplications, so one look at the end of the stretch finds
//! every game that may have gone wrong. Such a game is *doubtful*, and is played again without the
//! kernel.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;

use super::number::{self, Bits, MAX_DIGITS, Number, digits, full_adder};
use super::origin::StartPosition;
use crate::sim::stream::{MAX_FRACTION_BITS, SPARE_BITS, Stretch};

/// How many of the lowest bits of a fresh fraction are left out.
const UNUSED_BITS: usize = 6;

/// The bits of precision that the dropped planes of a whole stretch may cost. A test below adds
/// their errors up.
const ROUNDING_BITS: usize = 4;

/// At the end of a stretch, a fraction is less than 2^-SURE_BITS below the true one.
const SURE_BITS: usize = SPARE_BITS as usize - UNUSED_BITS - ROUNDING_BITS;

/// A number in [0, 1) in each game.
pub(super) struct Fraction<S: Simd> {
    simd: S,
    /// A vector per binary digit, lowest first. The planes above `kept` are zero.
    planes: [Bits<S>; MAX_FRACTION_BITS + MAX_DIGITS],
    /// The planes that hold the fraction. The last of them is worth one half.
    kept: Range<usize>,
    /// Holds the planes of one origin before they are packed.
    unpacked: [Bits<S>; MAX_FRACTION_BITS],
    /// The latest choice, which is the whole part of the latest product.
    pub(super) choice: Number<S>,
}

impl<S: Simd> Fraction<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let planes = [number::no_games(simd); MAX_FRACTION_BITS + MAX_DIGITS];
        Self {
            simd,
            planes,
            kept: 0..0,
            unpacked: [number::no_games(simd); MAX_FRACTION_BITS],
            choice: number::zero(simd),
        }
    }

    /// Draws fresh fractions for a `stretch`, for a vector that holds the games of those `origins`
    /// whose indexes are `members`.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        origins: &mut [StartPosition<S>],
        members: &[usize],
        stretch: &Stretch,
    ) {
        let lowest_plane = MAX_FRACTION_BITS - stretch.width + UNUSED_BITS;
        self.kept = lowest_plane..MAX_FRACTION_BITS;
        let planes = &mut self.planes[self.kept.clone()];
        if let &[only] = members {
            return origins[only].draw(UNUSED_BITS, planes);
        }
        planes.fill(number::no_games(self.simd));
        let unpacked = &mut self.unpacked[self.kept.clone()];
        for &member in members {
            origins[member].draw(UNUSED_BITS, unpacked);
            let packing = origins[member]
                .packing()
                .expect("a merge packs every member");
            for (plane, &drawn) in planes.iter_mut().zip(&*unpacked) {
                *plane |= packing.pack(drawn);
            }
        }
    }

    /// The games in which a choice since the last `draw` may be wrong. They are those whose
    /// fraction is so near to 1 that its leading bits are all set.
    #[inline(always)]
    pub(super) fn doubtful(&self) -> Bits<S> {
        let mut near_one = !number::no_games(self.simd);
        for &plane in &self.planes[self.kept.end - SURE_BITS..][..SURE_BITS] {
            near_one &= plane;
        }
        near_one
    }

    /// Sets `choice` to a number below `bound` in the `choosing` games. The others keep their
    /// fraction, and their `choice` is meaningless.
    #[inline(always)]
    pub(super) fn choose_below(&mut self, bound: usize, choosing: Bits<S>) {
        // No number of free fields has more than seven set bits.
        outlined!(
            self.simd,
            match bound.count_ones() {
                1 => self.multiply_by_shifts::<1>(bound, choosing),
                2 => self.multiply_by_shifts::<2>(bound, choosing),
                3 => self.multiply_by_shifts::<3>(bound, choosing),
                4 => self.multiply_by_shifts::<4>(bound, choosing),
                5 => self.multiply_by_shifts::<5>(bound, choosing),
                6 => self.multiply_by_shifts::<6>(bound, choosing),
                _ => self.multiply_by_shifts::<7>(bound, choosing),
            }
        )
    }

    /// Multiplies by a `factor` that is the same in all games and has `TERMS` set bits.
    ///
    /// The product is the sum of one shifted copy of the fraction per set bit, as in
    /// `6 * x = (x << 2) + (x << 1)`. A shift costs nothing, since it only means reading the planes
    /// from another offset. The lowest planes of the product are never worked out, and the others
    /// overwrite the fraction from its lowest plane up.
    #[inline(always)]
    fn multiply_by_shifts<const TERMS: usize>(&mut self, mut factor: usize, choosing: Bits<S>) {
        let dropped = factor.ilog2() as usize;
        let no_games = number::no_games(self.simd);
        self.kept.end -= dropped;
        let width = self.kept.len();
        // The whole part is below the factor, so it has at most `dropped + 1` digits.
        let product_width = width + dropped + 1;

        // Cells let the terms and the product be overlapping views of the same planes.
        let planes = &mut self.planes[self.kept.start..];
        let planes = Cell::from_mut(planes).as_slice_of_cells();
        let mut terms = [planes; TERMS];
        let mut carries = [no_games; TERMS];
        for term in &mut terms {
            let shift = factor.trailing_zeros() as usize;
            *term = &planes[dropped - shift..][..product_width];
            // This clears the lowest set bit.
            factor &= factor - 1;
        }
        let unchanged = &planes[dropped..][..width];
        let product = &planes[..product_width];

        for plane in 0..width {
            let old = unchanged[plane].get();
            let new = add_terms::<S, TERMS>(&terms, plane, &mut carries);
            // This is the new digit in the choosing games, and the old one in the others.
            product[plane].set(old ^ (choosing & (old ^ new)));
        }
        // The planes above the fraction are the whole part, which moves out into the choice.
        for (plane, digit) in (width..product.len()).zip(&mut self.choice) {
            *digit = add_terms::<S, TERMS>(&terms, plane, &mut carries);
            product[plane].set(no_games);
        }
        for digit in &mut self.choice[dropped + 1..] {
            *digit = no_games;
        }
    }

    /// Sets `choice` to a number below each game's own `bound`. No bound is above `max_bound`.
    #[inline(always)]
    pub(super) fn choose_below_each(&mut self, bound: &Number<S>, max_bound: usize) {
        outlined!(
            self.simd,
            match digits(max_bound) {
                1 | 2 => self.multiply_each::<2>(bound),
                3 => self.multiply_each::<3>(bound),
                4 => self.multiply_each::<4>(bound),
                5 => self.multiply_each::<5>(bound),
                6 => self.multiply_each::<6>(bound),
                7 => self.multiply_each::<7>(bound),
                _ => self.multiply_each::<MAX_DIGITS>(bound),
            }
        );
        // This product lies where the fraction lay, so planes are dropped by starting higher.
        self.kept.start += max_bound.ilog2() as usize;
    }

    /// Multiplies by each game's own `factor`, which has at most `DIGITS` digits. For one game:
    ///
    /// ```text
    /// whole = 0
    /// for each digit of the fraction, lowest first:
    ///     whole += digit * factor
    ///     digit = whole % 2
    ///     whole = whole / 2
    /// choice = whole
    /// ```
    ///
    /// The carries of each addition are saved for the next one, so that no digit of `whole` has to
    /// wait for the digit below it.
    #[inline(always)]
    fn multiply_each<const DIGITS: usize>(&mut self, factor: &Number<S>) {
        let no_games = number::no_games(self.simd);
        let mut whole = number::zero(self.simd);
        let mut carries = number::zero(self.simd);
        for plane in &mut self.planes[self.kept.clone()] {
            let multiplier = *plane;
            (*plane, carries[0]) = full_adder::<S>(factor[0] & multiplier, whole[0], carries[0]);
            for digit in 1..DIGITS {
                // The halving has left the highest digit empty.
                let so_far = if digit + 1 < DIGITS {
                    whole[digit]
                } else {
                    no_games
                };
                (whole[digit - 1], carries[digit]) =
                    full_adder::<S>(factor[digit] & multiplier, so_far, carries[digit]);
            }
        }
        number::add::<S>(&mut whole[..DIGITS], &carries, no_games);
        self.choice = whole;
    }
}

/// Works out one `digit` of the sum of `terms`. It must be called for the digits in ascending
/// order, because `carries` passes the carry of each addition on to the next digit.
#[inline(always)]
fn add_terms<S: Simd, const TERMS: usize>(
    terms: &[&[Cell<Bits<S>>]; TERMS],
    digit: usize,
    carries: &mut [Bits<S>; TERMS],
) -> Bits<S> {
    let mut sum = terms[0][digit].get();
    for term in 1..TERMS {
        (sum, carries[term]) = full_adder::<S>(sum, terms[term][digit].get(), carries[term]);
    }
    sum
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch, prelude::*};

    use super::*;
    use crate::sim::stream::{BlockDice, Seed, choose_below, stretches};
    use crate::sim::tally::lanes;

    /// How far below the true fraction the shortened one can be at the end of the `stretch`.
    fn max_shortfall(stretch: Stretch) -> f64 {
        let mut lowest_bit = 0.5_f64.powi((stretch.width - UNUSED_BITS) as i32);
        let mut shortfall = lowest_bit;
        for bound in (stretch.fewest_free..=stretch.most_free).rev() {
            lowest_bit *= f64::from(1 << bound.ilog2());
            // Every term but the highest is cut off below the product's lowest bit, and so is the
            // fraction of a game that does not choose.
            let cut_terms = (bound.count_ones() - 1).max(1);
            shortfall = shortfall * bound as f64 + lowest_bit * f64::from(cut_terms);
        }
        shortfall
    }

    #[test]
    fn the_dropped_bits_stay_below_the_sure_ones_on_every_board() {
        let limit = 0.5_f64.powi(SURE_BITS as i32);
        for stretch in (0..225).flat_map(stretches) {
            let shortfall = max_shortfall(stretch);
            assert!(shortfall < limit, "{stretch:?}: {shortfall}");
        }
    }

    #[test]
    fn every_game_with_a_wrong_choice_is_doubtful_and_few_others_are() {
        const MAX_GAMES: u32 = 1 << 22;
        let mut wrong = 0;
        let mut doubtful = 0;
        // The widest vector holds 8 blocks of 64 games.
        for first_block in (0..u64::from(MAX_GAMES) / 64).step_by(8) {
            let blocks =
                dispatch!(Level::new(), simd => compare_with_true_choices(simd, first_block));
            for block in blocks {
                assert_eq!(block.wrong & !block.doubtful, 0);
                wrong += block.wrong.count_ones();
                doubtful += block.doubtful.count_ones();
            }
        }
        let expected_doubtful = MAX_GAMES >> SURE_BITS;
        assert!(wrong > 0, "no wrong choice was met");
        assert!(doubtful < 2 * expected_doubtful, "{doubtful} doubtful");
    }

    /// One block, played with both whole and shortened fractions.
    struct ComparedBlock {
        true_fractions: [u64; 64],
        /// The games in which the shortened fraction gave another choice.
        wrong: u64,
        doubtful: u64,
    }

    /// Makes the choices of the first stretch of 7x7 in both ways, for a vector of blocks.
    #[inline(always)]
    fn compare_with_true_choices<S: Simd>(simd: S, first_block: u64) -> Vec<ComparedBlock> {
        const FREE: usize = 48;
        let stretch = stretches(FREE)[0];
        let mut origin = StartPosition::new(simd);
        origin.reset(simd, Seed(1), 0, first_block);
        let mut blocks = Vec::new();
        for number in first_block..first_block + Bits::<S>::LEN as u64 {
            let dice = BlockDice::new(Seed(1), 0, number, &[stretch]);
            blocks.push(ComparedBlock {
                true_fractions: *dice.fresh_at(FREE).unwrap(),
                wrong: 0,
                doubtful: 0,
            });
        }

        let mut fraction = Fraction::new(simd);
        fraction.draw(&mut [origin], &[0], &stretch);
        for bound in (stretch.fewest_free..=stretch.most_free).rev() {
            // One game of each block sits the move out, as a forced game does.
            let choosing = !(1 << bound);
            fraction.choose_below(bound, Bits::<S>::splat(simd, choosing));
            for (index, block) in blocks.iter_mut().enumerate() {
                for lane in lanes(choosing) {
                    let true_choice = choose_below(&mut block.true_fractions[lane], bound);
                    if choice_of_game(&fraction, index, lane) != true_choice {
                        block.wrong |= 1 << lane;
                    }
                }
            }
        }
        for (index, block) in blocks.iter_mut().enumerate() {
            block.doubtful = fraction.doubtful()[index];
        }
        blocks
    }

    #[inline(always)]
    fn choice_of_game<S: Simd>(fraction: &Fraction<S>, block: usize, lane: usize) -> usize {
        let mut choice = 0;
        for (digit, bits) in fraction.choice.iter().enumerate() {
            let bit = (bits[block] >> lane) & 1;
            choice |= bit << digit;
        }
        choice as usize
    }
}
