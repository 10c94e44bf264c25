//! The instruction sets that the search is compiled for.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::sys;

/// A build of the search for one instruction set. All kernels visit the same nodes and give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Runs on any processor.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// AVX-512 on x86-64.
    Avx512,
    /// 128-bit vectors in WebAssembly, in a build with `-C target-feature=+simd128`.
    Simd128,
    /// 128-bit vectors on 64-bit ARM.
    Neon,
}

impl Kernel {
    /// Every kernel, whether or not this processor can run it.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512, Self::Simd128, Self::Neon];

    /// The fastest kernel that this processor can run.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if sys::Avx512::detect().is_some_and(sys::Avx512::keeps_its_clock) {
            return Self::Avx512;
        }
        let vector_kernels = [Self::Avx2, Self::Simd128, Self::Neon];
        vector_kernels.into_iter().find(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    /// Whether this processor can run it.
    pub fn is_supported(self) -> bool {
        Proven::of(self).is_some()
    }

    /// `portable`, `avx2`, `avx512`, `simd128` or `neon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Simd128 => "simd128",
            Self::Neon => "neon",
        }
    }
}

/// A text names no [`Kernel`].
#[derive(Clone, Debug, Error)]
#[error("the kernels are auto, portable, avx2, avx512, simd128 and neon")]
#[non_exhaustive]
pub struct ParseKernelError;

impl FromStr for Kernel {
    type Err = ParseKernelError;

    /// Reads a [name](Self::name), or `auto` for the one that [`detect`](Self::detect) picks.
    fn from_str(name: &str) -> Result<Self, ParseKernelError> {
        let named = Self::ALL.iter().copied().find(|kernel| kernel.name() == name);
        named.or_else(|| (name == "auto").then(Self::detect)).ok_or(ParseKernelError)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A kernel, with the proof that this processor can run it.
#[derive(Clone, Copy)]
pub(crate) enum Proven {
    #[cfg(not(target_feature = "simd128"))]
    Portable(sys::Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(sys::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(sys::Avx512),
    #[cfg(target_feature = "simd128")]
    Simd128(sys::Simd128),
    #[cfg(target_arch = "aarch64")]
    Neon(sys::Neon),
}

impl Proven {
    #[allow(clippy::match_wildcard_for_single_variants, reason = "which are left depends on the target")]
    pub(crate) fn of(kernel: Kernel) -> Option<Self> {
        match kernel {
            #[cfg(not(target_feature = "simd128"))]
            Kernel::Portable => Some(Self::Portable(sys::Portable)),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => sys::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => sys::Avx512::detect().map(Self::Avx512),
            // A module built with SIMD does not load without it, so the portable search would be dead weight.
            #[cfg(target_feature = "simd128")]
            Kernel::Portable | Kernel::Simd128 => Some(Self::Simd128(sys::Simd128)),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => Some(Self::Neon(sys::Neon)),
            _ => None,
        }
    }
}
