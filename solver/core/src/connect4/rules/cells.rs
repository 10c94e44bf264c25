//! Bitboards of one word or two, alone or side by side in vectors.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]
#![allow(
    clippy::needless_range_loop,
    reason = "plain loops over words unroll; iterator adapters may not be inlined"
)]

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::sys::Bits;

/// A set of cells in `N` words, the lowest first. `N` is 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells<const N: usize, B = u64>(pub [B; N]);

impl<const N: usize> Cells<N> {
    #[inline(always)]
    pub(crate) fn of(bits: u128) -> Self {
        let mut words = [bits as u64; N];
        words[N - 1] = (bits >> (64 * (N - 1))) as u64;
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[N - 1]) << (64 * (N - 1))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.folded() == 0
    }

    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        self.bits().count_ones() as usize
    }

    /// The bit of the lowest cell. There must be one.
    #[inline(always)]
    pub(crate) fn first(self) -> usize {
        if N == 1 { self.0[0].trailing_zeros() as usize } else { self.bits().trailing_zeros() as usize }
    }

    #[inline(always)]
    pub(crate) fn without_first(self) -> Self {
        Self::of(self.bits() & self.bits().wrapping_sub(1))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize, B: Bits> $name for Cells<N, B> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..N {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize, B: Bits> Not for Cells<N, B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([self.0[0].splat(u64::MAX); N])
    }
}

impl<const N: usize, B: Bits> Cells<N, B> {
    /// `cells` in every lane.
    #[inline(always)]
    pub(crate) fn splat(mut self, cells: Cells<N>) -> Self {
        for word in 0..N {
            self.0[word] = self.0[word].splat(cells.0[word]);
        }
        self
    }

    /// All its words in one, which is zero if they are.
    #[inline(always)]
    pub(crate) fn folded(self) -> B {
        if N == 1 { self.0[0] } else { self.0[0] | self.0[N - 1] }
    }

    /// Every cell in the lanes that are empty, and none in the rest.
    #[inline(always)]
    pub(crate) fn where_empty(self) -> Self {
        Self([self.folded().where_zero(); N])
    }

    /// Shifted towards the high bits by 1 to 63.
    #[inline(always)]
    pub(crate) fn shl(self, count: u32) -> Self {
        let mut words = [self.0[0].shl(count); N];
        if N == 2 {
            words[N - 1] = self.0[N - 1].shl(count) | self.0[0].shr(64 - count);
        }
        Self(words)
    }

    /// Shifted towards the low bits by 1 to 63.
    #[inline(always)]
    pub(crate) fn shr(self, count: u32) -> Self {
        let mut words = [self.0[N - 1].shr(count); N];
        if N == 2 {
            words[0] = self.0[0].shr(count) | self.0[N - 1].shl(64 - count);
        }
        Self(words)
    }

    /// The difference as numbers, wrapping.
    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        let (a, b) = (self.0[0], other.0[0]);
        let mut words = [a.wrapping_minus(b); N];
        if N == 2 {
            let borrow = ((!a & b) | (!(a ^ b) & words[0])).shr(63);
            words[N - 1] = self.0[N - 1].wrapping_minus(other.0[N - 1]).wrapping_minus(borrow);
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn without_lowest(mut self) -> Self {
        if N == 2 {
            let borrow = self.0[0].where_zero().shr(63);
            self.0[N - 1] = self.0[N - 1] & self.0[N - 1].wrapping_minus(borrow);
        }
        self.0[0] = self.0[0].without_lowest_bit();
        self
    }

    /// The first cell of every line of `length` along `step`.
    #[inline(always)]
    pub(crate) fn line_starts(self, step: u32, length: u32) -> Self {
        let mut starts = self;
        for _ in 1..length {
            starts = self & starts.shr(step);
        }
        starts
    }

    /// The first cell of every line of `length`, upwards or along one of the `slants`.
    #[inline(always)]
    pub(crate) fn lines(self, slants: [u32; 3], length: u32) -> Self {
        if length == 4 {
            return self.fours(slants);
        }
        let mut starts = self.line_starts(1, length);
        for step in slants {
            starts = starts | self.line_starts(step, length);
        }
        starts
    }

    /// The same for lines of four, as pairs of pairs.
    #[inline(always)]
    fn fours(self, slants: [u32; 3]) -> Self {
        let pairs = self & self.shr(1);
        let mut starts = pairs & pairs.shr(2);
        for step in slants {
            let pairs = self & self.shr(step);
            // In two words, twice a step may be more than one shift can do.
            starts = starts | (pairs & if N == 1 { pairs.shr(2 * step) } else { pairs.shr(step).shr(step) });
        }
        starts
    }
}
