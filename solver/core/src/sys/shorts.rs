//! The operations that solving backwards is written in, and their meaning in plain arrays.

use std::array;

use super::{Cpu, Portable};

/// How many 16-bit numbers a vector holds.
pub(crate) const SHORTS: usize = 32;

/// 16-bit numbers side by side. A mask has a bit for each lane.
pub(crate) trait Shorts: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, bits: u16) -> Self;
    fn shr(self, count: u16) -> Self;
    /// Sets `bits` in the lanes where `other` has one of `tested`.
    fn set_where(self, bits: u16, other: Self, tested: u16) -> Self;
    /// The entries of `table` that the six lowest bits pick.
    fn look_up(self, table: &[u16; 64]) -> Self;
    /// The mask of the bits of `words` that the ten lowest bits pick.
    fn pick_bits(self, words: &[u64; 16]) -> u32;
    /// The mask of the lanes that have one of `bits`.
    fn having(self, bits: u16) -> u32;
    /// The lanes of `mask` in their order, and then anything.
    fn keep(self, mask: u32) -> [u16; SHORTS];
}

/// An instruction set with the means to sift lists of small numbers.
pub(crate) trait Sifter: Cpu {
    #[inline(always)]
    fn shorts(self, lanes: [u16; SHORTS]) -> impl Shorts {
        lanes
    }

    /// The `bits` that lie under `mask`, packed together.
    #[inline(always)]
    fn extract(self, bits: u64, mask: u64) -> u64 {
        let (mut packed, mut left) = (0, bits & mask);
        while left != 0 {
            packed |= 1 << (mask & (left - 1) & !left).count_ones();
            left &= left - 1;
        }
        packed
    }

    /// The opposite of [`extract`](Self::extract).
    #[inline(always)]
    fn deposit(self, mut packed: u64, mut mask: u64) -> u64 {
        let mut bits = 0;
        while mask != 0 {
            bits |= mask & mask.wrapping_neg() & (packed & 1).wrapping_neg();
            (packed, mask) = (packed >> 1, mask & (mask - 1));
        }
        bits
    }
}

impl Sifter for Portable {}

#[inline(always)]
fn mask_where(lanes: &[u16; SHORTS], test: impl Fn(u16) -> bool) -> u32 {
    (0..SHORTS).fold(0, |mask, lane| mask | u32::from(test(lanes[lane])) << lane)
}

impl Shorts for [u16; SHORTS] {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane].wrapping_sub(other[lane]))
    }

    #[inline(always)]
    fn and(self, bits: u16) -> Self {
        array::from_fn(|lane| self[lane] & bits)
    }

    #[inline(always)]
    fn shr(self, count: u16) -> Self {
        array::from_fn(|lane| self[lane] >> count)
    }

    #[inline(always)]
    fn set_where(self, bits: u16, other: Self, tested: u16) -> Self {
        array::from_fn(|lane| self[lane] | if other[lane] & tested == 0 { 0 } else { bits })
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 64]) -> Self {
        array::from_fn(|lane| table[usize::from(self[lane] % 64)])
    }

    #[inline(always)]
    fn pick_bits(self, words: &[u64; 16]) -> u32 {
        mask_where(&self, |bit| words[usize::from(bit / 64 % 16)] >> (bit % 64) & 1 == 1)
    }

    #[inline(always)]
    fn having(self, bits: u16) -> u32 {
        mask_where(&self, |lane| lane & bits != 0)
    }

    #[inline(always)]
    fn keep(self, mut mask: u32) -> [u16; SHORTS] {
        let mut kept = [0; SHORTS];
        for place in kept.iter_mut().take(mask.count_ones() as usize) {
            *place = self[mask.trailing_zeros() as usize % SHORTS];
            mask &= mask - 1;
        }
        kept
    }
}
