//! Arithmetic on a number per game, held as one vector per binary digit, lowest first.

use fearless_simd::{Simd, prelude::*};

use crate::rules::Board;

/// One bit for each game. Each 64-bit element is a block.
pub(super) type Bits<S> = <S as Simd>::u64s;

/// A fact about every field, by row and column.
pub(super) type Grid<S, const N: usize> = [[Bits<S>; N]; N];

pub(super) const MAX_DIGITS: usize = digits(Board::LARGEST.field_count());

/// A count of fields. Operations take the number of digits in use, a constant at every call.
pub(super) type Number<S> = [Bits<S>; MAX_DIGITS];

/// The binary digits that numbers up to `largest` need.
pub(super) const fn digits(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

#[inline(always)]
pub(super) fn none<S: Simd>(simd: S) -> Bits<S> {
    Bits::<S>::splat(simd, 0)
}

#[inline(always)]
pub(super) fn zero<S: Simd>(simd: S) -> Number<S> {
    [none(simd); MAX_DIGITS]
}

/// The same number in every game.
#[inline(always)]
pub(super) fn constant<S: Simd>(simd: S, value: usize) -> Number<S> {
    let mut number = zero(simd);
    for (digit, bits) in number.iter_mut().enumerate() {
        *bits = Bits::<S>::splat(simd, (value as u64 >> digit & 1).wrapping_neg());
    }
    number
}

/// The place in `places` at which each game has its bit.
#[inline(always)]
pub(super) fn place_among<S: Simd, const N: usize>(simd: S, places: &[Bits<S>; N]) -> Number<S> {
    let mut number = zero(simd);
    for (digit, bits) in number[..digits(N - 1)].iter_mut().enumerate() {
        for (place, &games) in places.iter().enumerate() {
            if place >> digit & 1 == 1 {
                *bits |= games;
            }
        }
    }
    number
}

/// The reverse: gives each of the `games` a bit at the place `number` of at most 32 `places`.
#[inline(always)]
pub(super) fn set_place<S: Simd>(games: Bits<S>, number: &Number<S>, places: &mut [Bits<S>]) {
    let [ones, twos, fours, eights, sixteens, ..] = *number;
    let low = [!twos & !ones, !twos & ones, twos & !ones, twos & ones];
    let middle = [
        !eights & !fours,
        !eights & fours,
        eights & !fours,
        eights & fours,
    ];
    let high = [games & !sixteens, games & sixteens];
    for (place, found) in places.iter_mut().enumerate() {
        *found = high[place / 16] & middle[place / 4 % 4] & low[place % 4];
    }
}

/// A full adder: the sum and the carry.
#[inline(always)]
pub(super) fn add_bits<S: Simd>(
    first: Bits<S>,
    second: Bits<S>,
    third: Bits<S>,
) -> (Bits<S>, Bits<S>) {
    let differ = first ^ second;
    (differ ^ third, (differ & third) | (!differ & second))
}

/// Adds `addend` and the bit `carry` to `sum`.
#[inline(always)]
pub(super) fn add<S: Simd>(sum: &mut [Bits<S>], addend: &Number<S>, mut carry: Bits<S>) {
    for (sum, &addend) in sum.iter_mut().zip(addend) {
        (*sum, carry) = add_bits::<S>(*sum, addend, carry);
    }
}

/// Takes `amount` from `rest`, and returns the games in which it was too much.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, rest: &mut [Bits<S>], amount: &[Bits<S>]) -> Bits<S> {
    let mut borrow = none(simd);
    for (digit, rest) in rest.iter_mut().enumerate() {
        let amount = if digit < amount.len() {
            amount[digit]
        } else {
            none(simd)
        };
        let differ = *rest ^ amount;
        (*rest, borrow) = (differ ^ borrow, (differ & amount) | (!differ & borrow));
    }
    borrow
}
