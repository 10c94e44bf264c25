//! Lanes in plain integers, for any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::{Bits, Cpu, LANES, Lanes, Vectors, WIDE, Weight};

#[derive(Clone, Copy)]
#[cfg_attr(target_feature = "simd128", expect(dead_code, reason = "such a build runs its own kernel"))]
pub(crate) struct Portable;

/// Stands in for the wide vectors of instruction sets that have none.
#[derive(Clone, Copy)]
pub(super) struct Wide;

impl Vectors<WIDE> for Wide {
    type Lanes = Array<WIDE>;

    fn lanes(self, bits: [u64; WIDE]) -> Self::Lanes {
        Array(bits)
    }
}

impl Vectors for Portable {
    type Lanes = Array<LANES>;

    #[inline(always)]
    fn lanes(self, bits: [u64; LANES]) -> Self::Lanes {
        Array(bits)
    }
}

impl Cpu for Portable {
    const IS_WORTH_EXTRA_BUILDS: bool = false;

    #[inline(never)]
    fn run<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Array<const N: usize>([u64; N]);

impl<const N: usize> Array<N> {
    #[inline(always)]
    fn map(self, operation: impl Fn(u64) -> u64) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |bits, _| operation(bits),
        )
    }

    /// The search has thousands of copies of this, and a plain loop compiles far sooner than an iterator.
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut lane = 0;
        while lane < N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $scalar:ident),*) => {$(
        impl<const N: usize> $name for Array<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$scalar)
            }
        }
    )*};
}

operators!(BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);
operators!(Add add wrapping_add, Sub sub wrapping_sub);

impl<const N: usize> Not for Array<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

impl<const N: usize> Bits for Array<N> {
    #[inline(always)]
    fn splat(self, bits: u64) -> Self {
        Self([bits; N])
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.map(|bits| bits << count)
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.map(|bits| bits >> count)
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.map(u64::where_zero)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self.map(u64::without_lowest_bit)
    }

    #[inline(always)]
    fn where_byte_set(self) -> Self {
        self.map(u64::where_byte_set)
    }
}

impl<const N: usize> Lanes<N> for Array<N> {
    #[inline(always)]
    fn as_array(&self) -> &[u64; N] {
        &self.0
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..N).fold(0, |mask, lane| mask | u32::from(self.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn add_where_byte_set(self, cells: Self, weight: &Weight) -> Self {
        let (mut sums, cells) = (self.0.map(u64::to_le_bytes), cells.0.map(u64::to_le_bytes));
        for ((sum, &cells), &weight) in
            sums.as_flattened_mut().iter_mut().zip(cells.as_flattened()).zip(&[weight.0[0]; 8 * WIDE])
        {
            *sum = (*sum as i8).saturating_add(if cells == 0 { 0 } else { weight }) as u8;
        }
        Self(sums.map(u64::from_le_bytes))
    }

    #[inline(always)]
    fn add_where_byte_nonzero(self, cells: Self, weight: &Weight) -> Self {
        self.add_where_byte_set(cells, weight)
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        self.map(|bytes| bytes.to_le_bytes().into_iter().map(|byte| u64::from(byte ^ 0x80)).sum())
    }

    #[inline(always)]
    fn where_greater(self, other: Self) -> Self {
        self.zip(other, |own, other| u64::from(own as i64 > other as i64).wrapping_neg())
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u64::max)
    }

    #[inline(always)]
    fn greatest(self) -> u64 {
        self.0.into_iter().fold(0, u64::max)
    }
}
