//! Critical values of the standard normal distribution.
//!
//! The functions come from libm, so that every platform reaches the same verdict.

use std::f64::consts::{SQRT_2, TAU};

/// Far out in the tail a step gains little, and this many reach every level that is in use.
const NEWTON_STEPS: usize = 60;

/// The z that a standard normal variable exceeds with the probability `level`, by Newton's method.
pub(super) fn critical_z(level: f64) -> f64 {
    let mut z = 0.0;
    for _ in 0..NEWTON_STEPS {
        let upper_tail = libm::erfc(z / SQRT_2) / 2.0;
        // The last two factors divide by the density at z.
        z += (upper_tail - level) * TAU.sqrt() * libm::exp(z * z / 2.0);
    }
    z
}
