use core::{fmt, str::FromStr};

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512};
use super::{Job, Kernel, portable::Portable};

/// The name of a code path, which this CPU may or may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain integer code for every CPU.
    Portable,
    /// x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Those and AVX-512 F, CD, VL, BW, DQ, VBMI2 and VPOPCNTDQ: Ice Lake, Zen 4 and later.
    Avx512,
    /// aarch64 with NEON.
    Neon,
}

impl Backend {
    const SLOWEST_FIRST: [Backend; 4] =
        [Backend::Portable, Backend::Neon, Backend::Avx2, Backend::Avx512];

    fn name(self) -> &'static str {
        match self {
            Backend::Portable => "portable",
            Backend::Avx2 => "avx2",
            Backend::Avx512 => "avx512",
            Backend::Neon => "neon",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Backend, BackendError> {
        Backend::SLOWEST_FIRST
            .into_iter()
            .find(|backend| backend.name().eq_ignore_ascii_case(name))
            .ok_or(BackendError::UnknownName)
    }
}

/// A code path that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No code path has this name.
    #[error("the code paths are portable, neon, avx2 and avx512")]
    UnknownName,
    /// The CPU lacks its instructions.
    #[error("this CPU cannot run the {backend} code path")]
    #[non_exhaustive]
    Unsupported {
        /// The code path asked for.
        backend: Backend,
    },
}

/// A code path that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(AnyKernel);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AnyKernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Simd {
    /// The fastest code path. Cheap enough to call for each move.
    #[inline]
    pub fn detect() -> Simd {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = Avx512::detect() {
            return Simd(AnyKernel::Avx512(kernel));
        } else if let Some(kernel) = Avx2::detect() {
            return Simd(AnyKernel::Avx2(kernel));
        }
        Simd::new(Backend::Neon).unwrap_or(Simd(AnyKernel::Portable))
    }

    /// A chosen code path.
    ///
    /// # Errors
    ///
    /// If the CPU lacks it.
    #[inline]
    pub fn new(backend: Backend) -> Result<Simd, BackendError> {
        let kernel = match backend {
            Backend::Portable => Some(AnyKernel::Portable),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => Avx2::detect().map(AnyKernel::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => Avx512::detect().map(AnyKernel::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Backend::Neon => Some(AnyKernel::Neon),
            _ => None,
        };
        kernel.map(Simd).ok_or(BackendError::Unsupported { backend })
    }

    /// Every code path that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        Backend::SLOWEST_FIRST.into_iter().filter_map(|backend| Simd::new(backend).ok())
    }

    /// Which code path this is.
    pub fn backend(self) -> Backend {
        match self.0 {
            AnyKernel::Portable => Backend::Portable,
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(_) => Backend::Avx512,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            AnyKernel::Neon => Backend::Neon,
        }
    }

    /// Runs a job on this code path, inside [`Kernel::enter`].
    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[inline(always)]
        fn start<K: Kernel, J: Job>(kernel: K, job: J) -> J::Output {
            kernel.enter(
                #[inline(always)]
                || job.run(kernel),
            )
        }

        match self.0 {
            AnyKernel::Portable => start(Portable, job),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(kernel) => start(kernel, job),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(kernel) => start(kernel, job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            AnyKernel::Neon => start(Neon, job),
        }
    }
}

impl Default for Simd {
    fn default() -> Simd {
        Simd::detect()
    }
}
