//! Compiles a step as a function of its own, with the vector instructions. One huge function per
//! board would take minutes to build.

use fearless_simd::Simd;

/// For use where `S` is the level.
macro_rules! apart {
    ($simd:expr, $step:expr) => {
        super::apart::call(
            $simd,
            #[inline(always)]
            || {
                // A vector on the stack aligns it. Else spilled registers may straddle cache lines.
                std::hint::black_box(&mut std::mem::MaybeUninit::<S::u64s>::uninit());
                $step
            },
        )
    };
}

#[inline(never)]
pub(super) fn call<S: Simd, T>(simd: S, step: impl FnOnce() -> T) -> T {
    simd.vectorize(step)
}
