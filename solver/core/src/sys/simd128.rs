//! Lanes in pairs of WebAssembly's 128-bit vectors. A module cannot ask for them at run time, so they are
//! there when it is compiled with `-C target-feature=+simd128`.

use std::arch::wasm32::{
    i8x16_add_sat, i8x16_eq, i8x16_gt, i8x16_swizzle, i32x4_extadd_pairwise_i16x8, i64x2_add, i64x2_bitmask,
    i64x2_eq, i64x2_gt, i64x2_shl, i64x2_sub, u8x16, u16x8_extadd_pairwise_u8x16, u32x4_max, u64x2,
    u64x2_extract_lane, u64x2_shr, u64x2_shuffle, u64x2_splat, v128, v128_and, v128_andnot, v128_or,
    v128_xor,
};

use super::pair::{Half, Pair};
use super::{Cpu, LANES, Vectors};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl Vectors for Simd128 {
    type Lanes = Pair<v128>;

    #[inline(always)]
    fn lanes(self, bits: [u64; LANES]) -> Self::Lanes {
        Pair::new(bits)
    }
}

impl Cpu for Simd128 {
    const IS_WORTH_EXTRA_BUILDS: bool = false;

    #[inline(never)]
    fn run<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

/// WebAssembly has no instruction for this but in a vector.
#[inline(always)]
pub(crate) fn swap_bytes(bits: u64) -> u64 {
    let backwards = u8x16(7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    u64x2_extract_lane::<0>(i8x16_swizzle(u64x2_splat(bits), backwards))
}

// SAFETY: it is 16 bytes, with the first lane first.
unsafe impl Half for v128 {
    #[inline(always)]
    fn new([a, b]: [u64; 2]) -> Self {
        u64x2(a, b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        v128_and(self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        v128_or(self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        v128_xor(self, other)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        i64x2_add(self, other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        i64x2_sub(self, other)
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        i64x2_shl(self, count)
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        u64x2_shr(self, count)
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        i64x2_eq(self, u64x2_splat(0))
    }

    #[inline(always)]
    fn where_greater(self, other: Self) -> Self {
        i64x2_gt(self, other)
    }

    #[inline(always)]
    fn where_byte_set(self) -> Self {
        i8x16_gt(self, u64x2_splat(0))
    }

    #[inline(always)]
    fn add_where_byte_nonzero(self, cells: Self, weight: Self) -> Self {
        i8x16_add_sat(self, v128_andnot(weight, i8x16_eq(cells, u64x2_splat(0))))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let halves = i32x4_extadd_pairwise_i16x8(u16x8_extadd_pairwise_u8x16(self));
        halves.add(halves.shl(32)).shr(32)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        u32x4_max(self, other)
    }

    #[inline(always)]
    fn greatest(self) -> u64 {
        u64x2_extract_lane::<0>(u32x4_max(self, u64x2_shuffle::<1, 0>(self, self)))
    }

    #[inline(always)]
    fn full_lanes([low, high]: [Self; 2]) -> u32 {
        u32::from(i64x2_bitmask(low)) | u32::from(i64x2_bitmask(high)) << 2
    }
}
