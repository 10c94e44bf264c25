//! The operations that the search is written in, so that one text compiles for every instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// How many bitboards a vector holds.
pub(crate) const LANES: usize = 4;
/// How many a [wide](Cpu::wide) one does.
pub(crate) const WIDE: usize = 8;

/// A number repeated in every byte of a vector.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Weight(pub(super) [i8; 8 * LANES]);

impl Weight {
    pub(crate) const fn new(weight: i8) -> Self {
        Self([weight; 8 * LANES])
    }
}

/// One bitboard, or several side by side.
pub(crate) trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    /// `bits` in every lane. It takes `self` as proof that the processor has the instructions.
    fn splat(self, bits: u64) -> Self;
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    #[inline(always)]
    fn wrapping_minus(self, other: Self) -> Self {
        self - other
    }

    /// All ones in the lanes that are zero, and zero in the rest.
    fn where_zero(self) -> Self;
    fn without_lowest_bit(self) -> Self;
    /// All ones in the bytes that are not zero, and zero in the rest. No byte may have its top bit set.
    fn where_byte_set(self) -> Self;
}

impl Bits for u64 {
    #[inline(always)]
    fn splat(self, bits: u64) -> Self {
        bits
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self << count
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self >> count
    }

    #[inline(always)]
    fn wrapping_minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        Self::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn where_byte_set(self) -> Self {
        let tops = (self + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
        tops | (tops - (tops >> 7))
    }
}

/// `N` bitboards side by side.
pub(crate) trait Lanes<const N: usize = LANES>: Bits {
    fn as_array(&self) -> &[u64; N];
    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u32;
    /// All ones in the lanes that are greater than those of `other`, as signed numbers.
    fn where_greater(self, other: Self) -> Self;
    /// The greater of each pair of lanes. All must be below 2³².
    fn max(self, other: Self) -> Self;
    /// The greatest lane. All must be below 2³².
    fn greatest(self) -> u64;
    /// Adds `weight` to each signed byte whose byte in `cells` is not zero, saturating. No byte of `cells`
    /// may have its top bit set.
    fn add_where_byte_set(self, cells: Self, weight: &Weight) -> Self;
    /// The same for any `cells`, at the cost of one more instruction.
    fn add_where_byte_nonzero(self, cells: Self, weight: &Weight) -> Self;

    /// In each lane, the sum of its signed bytes plus 1,024, which keeps it from going below zero.
    fn sum_bytes(self) -> Self;
}

/// Makes vectors of `N` lanes. Holding a value proves that this processor has them.
pub(crate) trait Vectors<const N: usize = LANES>: Copy {
    type Lanes: Lanes<N>;

    fn lanes(self, bits: [u64; N]) -> Self::Lanes;

    /// Applies a scalar `operation` to each of `items`.
    #[inline(always)]
    fn each<T: Copy>(self, items: [T; N], operation: impl Fn(T) -> u64) -> Self::Lanes {
        let mut lanes = [0; N];
        for lane in 0..N {
            lanes[lane] = operation(items[lane]);
        }
        self.lanes(lanes)
    }
}

/// An instruction set.
pub(crate) trait Cpu: Vectors + Send + Sync {
    /// Whether it has [`wide`](Self::wide) vectors. Code that this rules out is not even compiled.
    const IS_WIDE: bool = false;
    /// Whether a little speed is worth compiling a search twice. It is not for a fallback, or for a download.
    const IS_WORTH_EXTRA_BUILDS: bool = true;

    #[inline(always)]
    fn wide(self) -> impl Vectors<WIDE> {
        super::portable::Wide
    }

    /// Calls `body` from a function compiled for this instruction set. Only what is inlined there benefits.
    fn run<T>(self, body: impl FnOnce() -> T) -> T;
}
