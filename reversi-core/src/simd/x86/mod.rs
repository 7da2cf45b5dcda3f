//! The kernels of x86-64, and how they are detected.
//!
//! # Safety
//!
//! The intrinsics here touch no memory, so their only demand is that the CPU
//! has their instructions. A token can only come from its `detect`, which makes
//! holding one the proof.

mod avx2;
mod avx512;
mod eight;

use core::{
    arch::x86_64::__m256i,
    mem::transmute,
    sync::atomic::{AtomicU8, Ordering},
};

use super::sealed::Sealed;

/// Defines a token, with detection and code generation drawn from one list of features.
macro_rules! token {
    ($name:ident: $($feature:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) struct $name(());

        impl $name {
            #[inline]
            pub(super) fn detect() -> Option<$name> {
                static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

                #[cold]
                fn ask_cpu() -> bool {
                    #[cfg(feature = "std")]
                    let present = $(std::is_x86_feature_detected!($feature))&&*;
                    #[cfg(not(feature = "std"))]
                    let present = cfg!(all($(target_feature = $feature),*));
                    ANSWER.store(if present { PRESENT } else { ABSENT }, Ordering::Relaxed);
                    present
                }

                let answer = ANSWER.load(Ordering::Relaxed);
                (answer == PRESENT || (answer == UNKNOWN && ask_cpu())).then_some($name(()))
            }

            #[inline(always)]
            fn with_features<R>(self, body: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn frame<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }

                // SAFETY: `self` proves that every feature in the list was detected.
                unsafe { frame(body) }
            }
        }

        impl Sealed for $name {}
    };
}

const UNKNOWN: u8 = 0;
const ABSENT: u8 = 1;
const PRESENT: u8 = 2;

token!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
token!(Avx512: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt" "avx512f" "avx512cd" "avx512vl" "avx512bw" "avx512dq" "avx512vbmi2" "avx512vpopcntdq");

#[inline(always)]
const fn lanes(values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { transmute(values) }
}
