//! Everything `unsafe`, behind safe functions: vector instructions, prefetching and mapped memory.

#![allow(unsafe_code)]
#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

mod lanes;
mod memory;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use self::lanes::{Bits, Cpu, LANES, Lanes, Weight};
pub(crate) use self::memory::{Bucket, Buckets, map_file, prefetch};
pub(crate) use self::portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use self::x86::{Avx2, Avx512};
