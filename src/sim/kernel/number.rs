//! Arithmetic on a number per game, held as one vector per binary digit, lowest first.

use fearless_simd::{Simd, prelude::*};

use crate::rules::Board;
use crate::sim::stream::{Stream, WIDEST_FRACTION};

/// One bit for each game. Each 64-bit element is a block.
pub(super) type Bits<S> = <S as Simd>::u64s;

/// A fact about every field, by row and column.
pub(super) type Grid<S, const N: usize> = [[Bits<S>; N]; N];

const MOST_DIGITS: usize = digits(Board::LARGEST.field_count());

/// A count of fields. Operations take the number of digits in use, a constant at every call.
pub(super) type Number<S> = [Bits<S>; MOST_DIGITS];

/// The binary digits that numbers up to `largest` need.
pub(super) const fn digits(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

#[inline(always)]
pub(super) fn zero<S: Simd>(simd: S) -> Number<S> {
    [Bits::<S>::splat(simd, 0); MOST_DIGITS]
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add_bits<S: Simd>(first: Bits<S>, second: Bits<S>, third: Bits<S>) -> (Bits<S>, Bits<S>) {
    let differ = first ^ second;
    (differ ^ third, (differ & third) | (!differ & second))
}

/// Adds `addend` and the bit `carry` to `sum`, and returns the carry out of the top digit.
#[inline(always)]
pub(super) fn add<S: Simd>(
    sum: &mut Number<S>,
    addend: &Number<S>,
    mut carry: Bits<S>,
    digits: usize,
) -> Bits<S> {
    for (sum, &addend) in sum[..digits].iter_mut().zip(addend) {
        (*sum, carry) = add_bits::<S>(*sum, addend, carry);
    }
    carry
}

/// Takes `amount` from `rest`, and returns the games in which it was too much.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, rest: &mut [Bits<S>], amount: &[Bits<S>]) -> Bits<S> {
    let none = Bits::<S>::splat(simd, 0);
    let mut borrow = none;
    for (digit, rest) in rest.iter_mut().enumerate() {
        let amount = if digit < amount.len() { amount[digit] } else { none };
        let differ = *rest ^ amount;
        (*rest, borrow) = (differ ^ borrow, (differ & amount) | (!differ & borrow));
    }
    borrow
}

/// Each game's random fraction, as `stream::Dice` holds it for one game.
pub(super) struct Fraction<S: Simd> {
    simd: S,
    planes: [Bits<S>; WIDEST_FRACTION],
    width: usize,
}

impl<S: Simd> Fraction<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, planes: [Bits::<S>::splat(simd, 0); WIDEST_FRACTION], width: 0 }
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, streams: &mut [Stream], width: usize) {
        self.width = width;
        for (pair, [even, odd]) in streams[..Bits::<S>::LEN].as_chunks_mut().0.iter_mut().enumerate() {
            // Two generators at a time fit the registers and hide each other's latency.
            let mut local = (even.clone(), odd.clone());
            for plane in &mut self.planes[..width] {
                plane[2 * pair] = local.0.next_plane();
                plane[2 * pair + 1] = local.1.next_plane();
            }
            (*even, *odd) = local;
        }
    }

    /// A number below each game's `bound`, which is at most `largest`.
    #[inline(always)]
    pub(super) fn below(&mut self, bound: &Number<S>, largest: usize) -> Number<S> {
        match digits(largest) {
            1 => zero(self.simd),
            2 => self.multiply::<2>(bound),
            3 => self.multiply::<3>(bound),
            4 => self.multiply::<4>(bound),
            5 => self.multiply::<5>(bound),
            6 => self.multiply::<6>(bound),
            _ => self.multiply::<MOST_DIGITS>(bound),
        }
    }

    /// Long multiplication: keeps the product's fractional part and returns its whole part.
    /// Carries are saved for the next plane, so that no digit waits for the one below.
    #[inline(always)]
    fn multiply<const DIGITS: usize>(&mut self, factor: &Number<S>) -> Number<S> {
        let (mut whole, mut carries) = (zero(self.simd), zero(self.simd));
        for plane in &mut self.planes[..self.width] {
            let multiplier = *plane;
            (*plane, carries[0]) = add_bits::<S>(factor[0] & multiplier, whole[0], carries[0]);
            for digit in 1..DIGITS {
                let sum = if digit + 1 < DIGITS { whole[digit] } else { Bits::<S>::splat(self.simd, 0) };
                (whole[digit - 1], carries[digit]) =
                    add_bits::<S>(factor[digit] & multiplier, sum, carries[digit]);
            }
        }
        add::<S>(&mut whole, &carries, Bits::<S>::splat(self.simd, 0), DIGITS);
        whole
    }
}
