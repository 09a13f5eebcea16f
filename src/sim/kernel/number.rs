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

/// Up to this size a move is so short that its steps are best not calls.
pub(super) const SMALL: usize = 4;

/// Compiles a step as a function of its own, with the vector instructions. One huge function per
/// board would take minutes to build.
#[inline(never)]
pub(super) fn apart<S: Simd, T>(simd: S, step: impl FnOnce() -> T) -> T {
    simd.vectorize(step)
}

/// The binary digits that numbers up to `largest` need.
pub(super) const fn digits(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

#[inline(always)]
pub(super) fn zero<S: Simd>(simd: S) -> Number<S> {
    [Bits::<S>::splat(simd, 0); MOST_DIGITS]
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

/// One digit of the sum of `terms`.
#[inline(always)]
fn add_terms<S: Simd, const TERMS: usize>(
    terms: &[&[Bits<S>]; TERMS],
    digit: usize,
    carries: &mut [Bits<S>; TERMS],
) -> Bits<S> {
    let mut sum = terms[0][digit];
    for term in 1..TERMS {
        (sum, carries[term]) = add_bits::<S>(sum, terms[term][digit], carries[term]);
    }
    sum
}

/// Each game's random fraction, as `stream::Dice` holds it for one game.
pub(super) struct Fraction<S: Simd> {
    simd: S,
    /// With `MOST_DIGITS` planes of zeros on either side. A product goes from one copy into the other.
    planes: [[Bits<S>; WIDEST_FRACTION + 2 * MOST_DIGITS]; 2],
    current: usize,
    width: usize,
}

impl<S: Simd> Fraction<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self {
            simd,
            planes: [[Bits::<S>::splat(simd, 0); WIDEST_FRACTION + 2 * MOST_DIGITS]; 2],
            current: 0,
            width: 0,
        }
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, streams: &mut [Stream], width: usize) {
        self.width = width;
        for planes in &mut self.planes {
            planes[MOST_DIGITS + width..][..MOST_DIGITS].fill(Bits::<S>::splat(self.simd, 0));
        }
        for (pair, [even, odd]) in streams[..Bits::<S>::LEN].as_chunks_mut().0.iter_mut().enumerate() {
            // Two generators at a time fit the registers and hide each other's latency.
            let mut local = (even.clone(), odd.clone());
            for plane in &mut self.planes[self.current][MOST_DIGITS..][..width] {
                plane[2 * pair] = local.0.next_plane();
                plane[2 * pair + 1] = local.1.next_plane();
            }
            (*even, *odd) = local;
        }
    }

    /// A number below `bound` in the `drawing` games; the others keep their fraction. One bound for
    /// all games takes an adder only for each of its set bits but one.
    #[inline(always)]
    pub(super) fn times(&mut self, bound: usize, drawing: Bits<S>) -> Number<S> {
        match bound.count_ones() {
            _ if bound == 1 => zero(self.simd),
            1 => self.add_shifted::<1>(bound, drawing),
            2 => self.add_shifted::<2>(bound, drawing),
            3 => self.add_shifted::<3>(bound, drawing),
            4 => self.add_shifted::<4>(bound, drawing),
            5 => self.add_shifted::<5>(bound, drawing),
            _ => self.add_shifted::<6>(bound, drawing),
        }
    }

    #[inline(always)]
    fn add_shifted<const TERMS: usize>(&mut self, mut bound: usize, drawing: Bits<S>) -> Number<S> {
        let (width, mut whole) = (self.width, zero(self.simd));
        let [old, new] =
            self.planes.get_disjoint_mut([self.current, 1 - self.current]).expect("there are two copies");
        let (mut terms, mut carries) = ([&old[..]; TERMS], [whole[0]; TERMS]);
        for term in &mut terms {
            *term = &old[MOST_DIGITS - bound.trailing_zeros() as usize..][..width + MOST_DIGITS];
            bound &= bound - 1;
        }
        let (kept, new) = (&old[MOST_DIGITS..][..width], &mut new[MOST_DIGITS..][..width]);
        for plane in 0..width {
            new[plane] =
                kept[plane] ^ (drawing & (kept[plane] ^ add_terms::<S, TERMS>(&terms, plane, &mut carries)));
        }
        for (digit, whole) in whole.iter_mut().enumerate() {
            *whole = add_terms::<S, TERMS>(&terms, width + digit, &mut carries);
        }
        self.current = 1 - self.current;
        whole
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

    /// `times` and `below`, compiled once for all larger boards.
    #[inline(always)]
    pub(super) fn times_apart(&mut self, bound: usize, drawing: Bits<S>) -> Number<S> {
        apart(
            self.simd,
            #[inline(always)]
            || self.times(bound, drawing),
        )
    }

    #[inline(always)]
    pub(super) fn below_apart(&mut self, bound: &Number<S>, largest: usize) -> Number<S> {
        apart(
            self.simd,
            #[inline(always)]
            || self.below(bound, largest),
        )
    }

    /// Long multiplication: keeps the product's fractional part and returns its whole part.
    /// Carries are saved for the next plane, so that no digit waits for the one below.
    #[inline(always)]
    fn multiply<const DIGITS: usize>(&mut self, factor: &Number<S>) -> Number<S> {
        let (mut whole, mut carries) = (zero(self.simd), zero(self.simd));
        for plane in &mut self.planes[self.current][MOST_DIGITS..][..self.width] {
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
