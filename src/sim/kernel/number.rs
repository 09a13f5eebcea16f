//! The kernel's basic types, and arithmetic on a small number per game.
//!
//! A number is held as one vector per binary digit. For four games with the numbers 5, 2, 3 and 0:
//!
//! ```text
//! game             a b c d
//! digit 0 (ones)   1 0 1 0
//! digit 1 (twos)   0 1 1 0
//! digit 2 (fours)  1 0 0 0
//! ```
//!
//! Numbers are added and subtracted as on paper, digit by digit with a carry. Each step is a few
//! logical operations, and serves all games at once. Callers pass only the digits that can be in
//! use. That count is a constant at every call, so the loops are unrolled.

use fearless_simd::{Simd, prelude::*};

use crate::rules::Board;

/// One bit for each game: a yes-or-no fact, or the set of the games in which it holds. Each 64-bit
/// element of the vector is a block.
pub(super) type Bits<S> = <S as Simd>::u64s;

/// A set of fields in each game. `grid[row][column]` is the games whose set has that field.
pub(super) type Grid<S, const N: usize> = [[Bits<S>; N]; N];

/// The binary digits that a count of fields can need.
pub(super) const MAX_DIGITS: usize = digits(Board::LARGEST.field_count());

/// A number in each game, as a vector per binary digit, lowest first.
pub(super) type Number<S> = [Bits<S>; MAX_DIGITS];

/// A number of at most the fields in a row, which needs fewer digits.
pub(super) type RowCount<S> = [Bits<S>; digits(Board::MAX_SIDE)];

/// How many binary digits the numbers up to `largest` need.
pub(super) const fn digits(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

/// The empty set of games. Its negation is the set of all games.
#[inline(always)]
pub(super) fn no_games<S: Simd>(simd: S) -> Bits<S> {
    Bits::<S>::splat(simd, 0)
}

/// The number 0 in every game.
#[inline(always)]
pub(super) fn zero<S: Simd>(simd: S) -> Number<S> {
    [no_games(simd); MAX_DIGITS]
}

/// The number `value` in every game.
#[inline(always)]
pub(super) fn constant<S: Simd>(simd: S, value: usize) -> Number<S> {
    let mut number = zero(simd);
    for (digit, bits) in number.iter_mut().enumerate() {
        let bit = (value as u64 >> digit) & 1;
        // The negative of 1 has all bits set.
        *bits = Bits::<S>::splat(simd, bit.wrapping_neg());
    }
    number
}

/// The digits of a `number` that counts fields of one row.
#[inline(always)]
pub(super) fn shortened<S: Simd>(number: &Number<S>) -> RowCount<S> {
    let [ones, twos, fours, eights, ..] = *number;
    [ones, twos, fours, eights]
}

/// For each game, the index of the one entry of `one_hot` in which it has its bit. A game that has
/// none gets 0.
#[inline(always)]
pub(super) fn from_one_hot<S: Simd, const N: usize>(simd: S, one_hot: &[Bits<S>; N]) -> Number<S> {
    let mut number = zero(simd);
    for (digit, bits) in number[..digits(N - 1)].iter_mut().enumerate() {
        for (index, &games) in one_hot.iter().enumerate() {
            if (index >> digit) & 1 == 1 {
                *bits |= games;
            }
        }
    }
    number
}

/// Fills `one_hot` so that each of the `games` has its bit in the entry whose index is its
/// `number`, and no other bit is set. There may be at most 32 entries.
#[inline(always)]
pub(super) fn to_one_hot<S: Simd>(games: Bits<S>, number: &Number<S>, one_hot: &mut [Bits<S>]) {
    let [ones, twos, fours, eights, sixteens, ..] = *number;
    // The digits are decoded in three groups, so that the entries share most of the work.
    let low = [!twos & !ones, !twos & ones, twos & !ones, twos & ones];
    let middle = [
        !eights & !fours,
        !eights & fours,
        eights & !fours,
        eights & fours,
    ];
    let high = [games & !sixteens, games & sixteens];
    // Nested short loops are unrolled, where one long loop would look the groups up in memory.
    for (sixteen, high) in one_hot.chunks_mut(16).zip(high) {
        for (four, middle) in sixteen.chunks_mut(4).zip(middle) {
            for (entry, low) in four.iter_mut().zip(low) {
                *entry = high & middle & low;
            }
        }
    }
}

/// Adds three bits, and returns the two digits of the result as `(sum, carry)`.
#[inline(always)]
pub(super) fn full_adder<S: Simd>(
    first: Bits<S>,
    second: Bits<S>,
    third: Bits<S>,
) -> (Bits<S>, Bits<S>) {
    let differ = first ^ second;
    let sum = differ ^ third;
    // The carry is the majority of the three. Where the first two differ, the third decides.
    let carry = (differ & third) | (!differ & second);
    (sum, carry)
}

/// Adds `addend` to `sum`, and 1 more in the games of `carry`. A carry out of the last digit of
/// `sum` is lost.
#[inline(always)]
pub(super) fn add<S: Simd>(sum: &mut [Bits<S>], addend: &Number<S>, mut carry: Bits<S>) {
    for (sum_digit, &addend_digit) in sum.iter_mut().zip(addend) {
        (*sum_digit, carry) = full_adder::<S>(*sum_digit, addend_digit, carry);
    }
}

/// Subtracts `amount` from `number`, and returns the games in which that went below zero. In those
/// the number wraps round. The `amount` may have fewer digits than the `number`.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, number: &mut [Bits<S>], amount: &[Bits<S>]) -> Bits<S> {
    let mut borrow = no_games(simd);
    for (index, digit) in number.iter_mut().enumerate() {
        let amount_digit = if index < amount.len() {
            amount[index]
        } else {
            no_games(simd)
        };
        let differ = *digit ^ amount_digit;
        let difference = differ ^ borrow;
        // Taking 1 from 0 borrows, and equal digits pass an earlier borrow on.
        borrow = (differ & amount_digit) | (!differ & borrow);
        *digit = difference;
    }
    borrow
}
