//! Outlining, the opposite of inlining: a step of the kernel is compiled as a function of its own.
//!
//! With everything inlined, each board size would be one huge function that takes minutes to
//! compile. An ordinary function will not do for a step, because it would be compiled without the
//! vector instructions that were picked at run time.

use fearless_simd::Simd;

/// Evaluates `$step` in a function of its own that has the vector instructions of `$simd`. The type
/// of `$simd` must be called `S` where this is used.
macro_rules! outlined {
    ($simd:expr, $step:expr) => {
        super::outline::call(
            $simd,
            #[inline(always)]
            || {
                // A vector on the stack makes the compiler align the stack. Without it, registers
                // that are spilled there may straddle two cache lines, which is slow.
                std::hint::black_box(&mut std::mem::MaybeUninit::<S::u64s>::uninit());
                $step
            },
        )
    };
}

/// The function that `outlined!` puts a step into.
#[inline(never)]
pub(super) fn call<S: Simd, T>(simd: S, step: impl FnOnce() -> T) -> T {
    simd.vectorize(step)
}
