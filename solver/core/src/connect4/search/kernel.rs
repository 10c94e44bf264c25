//! The instruction sets that the search is compiled for.

use std::fmt;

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
}

impl Kernel {
    /// Every kernel, whether or not this processor can run it.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The fastest kernel that this processor can run, of those that have been tested on real hardware.
    pub fn detect() -> Self {
        if Self::Avx2.is_supported() { Self::Avx2 } else { Self::Portable }
    }

    /// Whether this processor can run it.
    pub fn is_supported(self) -> bool {
        Proven::of(self).is_some()
    }

    /// `portable`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A kernel, with the proof that this processor can run it.
#[derive(Clone, Copy)]
pub(super) enum Proven {
    Portable(sys::Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(sys::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(sys::Avx512),
}

impl Proven {
    pub(super) fn of(kernel: Kernel) -> Option<Self> {
        match kernel {
            Kernel::Portable => Some(Self::Portable(sys::Portable)),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => sys::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => sys::Avx512::detect().map(Self::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Avx512 => None,
        }
    }
}
