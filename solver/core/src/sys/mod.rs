//! The processor and the operating system: vector instructions, memory, threads, the clock and files.
//!
//! All `unsafe` is here, behind safe functions. So is all that differs under WebAssembly, and `clippy.toml`
//! keeps the rest of the library from going round it.

#![allow(unsafe_code, clippy::disallowed_methods, clippy::disallowed_types)]
#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

#[cfg(target_arch = "x86_64")]
mod avx512;
mod clock;
mod file;
#[cfg(any(unix, windows))]
pub(crate) mod folder;
mod free_memory;
mod lanes;
#[cfg(unix)]
mod mapping;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_feature = "simd128", target_arch = "aarch64"))]
mod pair;
mod portable;
#[cfg(any(unix, windows))]
mod shorts;
#[cfg(target_feature = "simd128")]
mod simd128;
mod threads;
#[cfg(target_arch = "x86_64")]
mod vbmi2;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use self::clock::Moment;
pub(crate) use self::file::ReadOnlyFile;
pub use self::free_memory::free_memory;
pub(crate) use self::lanes::{Bits, Cpu, LANES, Lanes, Vectors, WIDE, Weight};
#[cfg(unix)]
pub(crate) use self::mapping::{Mapping, zeroed_words};
pub(crate) use self::memory::{Bucket, Buckets, bucket_of, place_of, prefetch};
#[cfg(target_arch = "aarch64")]
pub(crate) use self::neon::Neon;
#[cfg(not(target_feature = "simd128"))]
pub(crate) use self::portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use self::simd128::{Simd128, swap_bytes};
pub(crate) use self::threads::{cores, lock, share_out, with_helpers};
#[cfg(target_arch = "x86_64")]
pub(crate) use self::x86::{Avx2, Avx512, Vbmi2};
#[cfg(any(unix, windows))]
pub(crate) use self::{
    memory::Zeroed,
    shorts::{SHORTS, Shorts, Sifter},
};

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(crate) fn swap_bytes(bits: u64) -> u64 {
    bits.swap_bytes()
}
