//! Arithmetic on a number per game, held as one vector per binary digit, lowest first.

use fearless_simd::{Simd, prelude::*};

use super::Bits;
use crate::rules::Board;
use crate::stream::{Stream, WIDEST_FRACTION};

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

/// Adds `addend` and the bit `carry` to `sum`, and returns the carry out of the top digit.
#[inline(always)]
pub(super) fn add<S: Simd>(
    sum: &mut Number<S>,
    addend: &Number<S>,
    mut carry: Bits<S>,
    digits: usize,
) -> Bits<S> {
    for (sum, &addend) in sum[..digits].iter_mut().zip(addend) {
        let differ = *sum ^ addend;
        (*sum, carry) = (differ ^ carry, (*sum & addend) | (differ & carry));
    }
    carry
}

/// Takes `amount` from `rest`, and returns the games in which it was too much.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, rest: &mut Number<S>, amount: &Number<S>, digits: usize) -> Bits<S> {
    let mut borrow = Bits::<S>::splat(simd, 0);
    for (rest, &amount) in rest[..digits].iter_mut().zip(amount) {
        let differ = *rest ^ amount;
        (*rest, borrow) = (differ ^ borrow, (differ & amount) | (!differ & borrow));
    }
    borrow
}

/// Each game's random fraction, as `stream::Draws` holds it for one game.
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
        for (block, stream) in streams[..Bits::<S>::LEN].iter_mut().enumerate() {
            for plane in &mut self.planes[..width] {
                plane[block] = stream.next_plane();
            }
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
    #[inline(always)]
    fn multiply<const DIGITS: usize>(&mut self, factor: &Number<S>) -> Number<S> {
        let none = Bits::<S>::splat(self.simd, 0);
        let mut whole = zero(self.simd);
        for plane in &mut self.planes[..self.width] {
            let mut partial = *factor;
            for digit in &mut partial[..DIGITS] {
                *digit &= *plane;
            }
            let carry = add::<S>(&mut whole, &partial, none, DIGITS);
            *plane = whole[0];
            for digit in 1..DIGITS {
                whole[digit - 1] = whole[digit];
            }
            whole[DIGITS - 1] = carry;
        }
        whole
    }
}
