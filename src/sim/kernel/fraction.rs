//! Each game's random fraction, as `stream::Dice` holds it for one game, but with fewer digits.
//!
//! A choice uses up the leading bits of a fraction, and the lowest bits almost never carry into it.
//! So they are left out from the start, and each multiplication drops as many as it uses up. What
//! remains is a little less than the plain path's remainder, and a choice is wrong only if that
//! little would have taken it past 1. It then stays that near to 1 under every later multiplication,
//! so one look at the end of a stretch tells. Such a game is *doubtful*, and the plain path plays it.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::number::{self, Bits, MAX_DIGITS, Number, add_bits, digits};
use crate::sim::stream::{SPARE_BITS, Stream, Stretch, MAX_FRACTION_BITS};

/// The lowest bits of a fresh fraction, which are left out.
const UNUSED_BITS: usize = 6;

/// At the end of a stretch, a remainder is short of the plain path's by less than 2 to the minus this.
/// Four bits make room for what all its moves drop; the test below adds that up.
const SURE_BITS: usize = SPARE_BITS as usize - UNUSED_BITS - 4;

pub(super) struct Fraction<S: Simd> {
    simd: S,
    /// A vector per binary digit, lowest first. Those above `kept` are zero.
    planes: [Bits<S>; MAX_FRACTION_BITS + MAX_DIGITS],
    kept: Range<usize>,
    /// The whole part of the last product.
    pub(super) choice: Number<S>,
}

impl<S: Simd> Fraction<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let planes = [number::none(simd); MAX_FRACTION_BITS + MAX_DIGITS];
        Self {
            simd,
            planes,
            kept: 0..0,
            choice: number::zero(simd),
        }
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, streams: &mut [Stream], stretch: &Stretch) {
        self.kept = MAX_FRACTION_BITS - stretch.width + UNUSED_BITS..MAX_FRACTION_BITS;
        for (pair, [even, odd]) in streams[..Bits::<S>::LEN]
            .as_chunks_mut()
            .0
            .iter_mut()
            .enumerate()
        {
            // Two generators at a time fit the registers and hide each other's latency.
            let mut local = (even.clone(), odd.clone());
            local.0.skip(UNUSED_BITS);
            local.1.skip(UNUSED_BITS);
            for plane in &mut self.planes[self.kept.clone()] {
                plane[2 * pair] = local.0.next_plane();
                plane[2 * pair + 1] = local.1.next_plane();
            }
            (*even, *odd) = local;
        }
    }

    /// The games in which a choice since the last `draw` may be wrong.
    #[inline(always)]
    pub(super) fn doubtful(&self) -> Bits<S> {
        let mut near_one = !number::none(self.simd);
        for &plane in &self.planes[self.kept.end - SURE_BITS..][..SURE_BITS] {
            near_one &= plane;
        }
        near_one
    }

    /// Chooses a number below `bound` in the `drawing` games; the others keep their fraction. The
    /// product is the sum of a shifted copy of the fraction for each set bit of `bound`.
    #[inline(always)]
    pub(super) fn choose_below(&mut self, bound: usize, drawing: Bits<S>) {
        apart!(
            self.simd,
            match bound.count_ones() {
                1 => self.add_shifted::<1>(bound, drawing),
                2 => self.add_shifted::<2>(bound, drawing),
                3 => self.add_shifted::<3>(bound, drawing),
                4 => self.add_shifted::<4>(bound, drawing),
                5 => self.add_shifted::<5>(bound, drawing),
                _ => self.add_shifted::<6>(bound, drawing),
            }
        )
    }

    /// The product takes the fraction's place, moved down by the planes that it drops.
    #[inline(always)]
    fn add_shifted<const TERMS: usize>(&mut self, mut bound: usize, drawing: Bits<S>) {
        let (dropped, none) = (bound.ilog2() as usize, number::none(self.simd));
        self.kept.end -= dropped;
        let (width, planes) = (self.kept.len(), &mut self.planes[self.kept.start..]);
        let planes = Cell::from_mut(planes).as_slice_of_cells();
        let (mut terms, mut carries) = ([planes; TERMS], [none; TERMS]);
        for term in &mut terms {
            *term = &planes[dropped - bound.trailing_zeros() as usize..][..width + dropped + 1];
            bound &= bound - 1;
        }
        let (old, new) = (&planes[dropped..][..width], &planes[..width + dropped + 1]);
        for plane in 0..width {
            let (old, sum) = (
                old[plane].get(),
                add_terms::<S, TERMS>(&terms, plane, &mut carries),
            );
            new[plane].set(old ^ (drawing & (old ^ sum)));
        }
        for (plane, digit) in (width..new.len()).zip(&mut self.choice) {
            *digit = add_terms::<S, TERMS>(&terms, plane, &mut carries);
            new[plane].set(none);
        }
        for digit in &mut self.choice[dropped + 1..] {
            *digit = none;
        }
    }

    /// Chooses a number below each game's own `bound`, which is at most `largest`.
    #[inline(always)]
    pub(super) fn choose_below_each(&mut self, bound: &Number<S>, largest: usize) {
        apart!(
            self.simd,
            match digits(largest) {
                1 | 2 => self.multiply::<2>(bound),
                3 => self.multiply::<3>(bound),
                4 => self.multiply::<4>(bound),
                5 => self.multiply::<5>(bound),
                6 => self.multiply::<6>(bound),
                _ => self.multiply::<MAX_DIGITS>(bound),
            }
        );
        // This product has not moved down, so its lowest planes are dropped where they lie.
        self.kept.start += largest.ilog2() as usize;
    }

    /// Long multiplication. Carries are saved for the next plane, so that no digit waits for the
    /// one below.
    #[inline(always)]
    fn multiply<const DIGITS: usize>(&mut self, factor: &Number<S>) {
        let none = number::none(self.simd);
        let (mut whole, mut carries) = (number::zero(self.simd), number::zero(self.simd));
        for plane in &mut self.planes[self.kept.clone()] {
            let multiplier = *plane;
            (*plane, carries[0]) = add_bits::<S>(factor[0] & multiplier, whole[0], carries[0]);
            for digit in 1..DIGITS {
                let sum = if digit + 1 < DIGITS {
                    whole[digit]
                } else {
                    none
                };
                (whole[digit - 1], carries[digit]) =
                    add_bits::<S>(factor[digit] & multiplier, sum, carries[digit]);
            }
        }
        number::add::<S>(&mut whole[..DIGITS], &carries, none);
        self.choice = whole;
    }
}

/// One digit of the sum of `terms`.
#[inline(always)]
fn add_terms<S: Simd, const TERMS: usize>(
    terms: &[&[Cell<Bits<S>>]; TERMS],
    digit: usize,
    carries: &mut [Bits<S>; TERMS],
) -> Bits<S> {
    let mut sum = terms[0][digit].get();
    for term in 1..TERMS {
        (sum, carries[term]) = add_bits::<S>(sum, terms[term][digit].get(), carries[term]);
    }
    sum
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::sim::stream::{BlockDice, Seed, choose_below, stretches};
    use crate::sim::tally::lanes;

    #[test]
    fn the_dropped_bits_stay_below_the_sure_ones_on_every_board() {
        for stretch in (0..100).flat_map(stretches) {
            let mut last_bit = 0.5_f64.powi((stretch.width - UNUSED_BITS) as i32);
            let mut shortfall = last_bit;
            for bound in (stretch.fewest_free..=stretch.most_free).rev() {
                // Each term of the sum is cut off below the product's last bit.
                last_bit *= f64::from(1 << bound.ilog2());
                shortfall = shortfall * bound as f64
                    + last_bit * f64::from((bound.count_ones() - 1).max(1));
            }
            assert!(
                shortfall < 0.5_f64.powi(SURE_BITS as i32),
                "{stretch:?}: {shortfall}"
            );
        }
    }

    #[test]
    fn every_game_with_a_wrong_choice_is_doubtful_and_few_others_are() {
        let (mut wrong, mut doubtful) = (0, 0);
        for first in (0..1 << 16).step_by(8) {
            for (is_wrong, is_doubtful) in dispatch!(Level::new(), simd => compare(simd, first)) {
                assert_eq!(is_wrong & !is_doubtful, 0);
                (wrong, doubtful) = (
                    wrong + is_wrong.count_ones(),
                    doubtful + is_doubtful.count_ones(),
                );
            }
        }
        // Of at most 2^22 games.
        assert!(
            wrong > 0 && doubtful < 2 << (22 - SURE_BITS),
            "{wrong} wrong, {doubtful} doubtful"
        );
    }

    /// Per block from `first` on, the games that choose otherwise than the plain path in the first
    /// stretch of 7x7, and the doubtful ones. Some games sit out a move, as forced ones do.
    #[inline(always)]
    fn compare<S: Simd>(simd: S, first: u64) -> Vec<(u64, u64)> {
        let (stretch, blocks) = (stretches(48)[0], first..first + Bits::<S>::LEN as u64);
        let mut streams: Vec<Stream> = blocks
            .clone()
            .map(|block| Stream::new(Seed(1), 0, block))
            .collect();
        let whole = |block: u64| {
            *BlockDice::new(Seed(1), 0, block, &[stretch])
                .fresh_at(48)
                .unwrap()
        };
        let mut plain: Vec<([u64; 64], u64)> = blocks.map(|block| (whole(block), 0)).collect();
        let mut fraction = Fraction::new(simd);
        fraction.draw(&mut streams, &stretch);
        for bound in (stretch.fewest_free..=stretch.most_free).rev() {
            let drawing = !(1 << bound);
            fraction.choose_below(bound, Bits::<S>::splat(simd, drawing));
            for (block, (fractions, wrong)) in plain.iter_mut().enumerate() {
                for lane in lanes(drawing) {
                    let choice = (0..MAX_DIGITS)
                        .map(|digit| (fraction.choice[digit][block] >> lane & 1) << digit);
                    *wrong |= u64::from(
                        choice.sum::<u64>() != choose_below(&mut fractions[lane], bound) as u64,
                    ) << lane;
                }
            }
        }
        plain
            .iter()
            .enumerate()
            .map(|(block, &(_, wrong))| (wrong, fraction.doubtful()[block]))
            .collect()
    }
}
