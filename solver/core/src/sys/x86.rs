//! Lanes in 256-bit registers, for AVX2 and AVX-512.
//!
//! Compiled for AVX-512, the same code gains three-input logic, mask registers and twice as many vector
//! registers.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi64, _mm256_adds_epi8, _mm256_and_si256, _mm256_castsi256_pd, _mm256_cmpeq_epi8,
    _mm256_cmpeq_epi64, _mm256_cmpgt_epi8, _mm256_cmpgt_epi64, _mm256_max_epu32, _mm256_movemask_pd,
    _mm256_or_si256, _mm256_sad_epu8, _mm256_sign_epi8, _mm256_sllv_epi64, _mm256_srlv_epi64,
    _mm256_sub_epi64, _mm256_xor_si256,
};
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::avx512::Wide;
use super::{Bits, Cpu, LANES, Lanes, Vectors, WIDE, Weight};

macro_rules! instruction_set {
    ($name:ident: $($feature:tt),* { $($more:item)* }) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            pub(crate) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Vectors for $name {
            type Lanes = Vector;

            #[inline(always)]
            fn lanes(self, bits: [u64; LANES]) -> Vector {
                Vector::new(bits)
            }
        }

        impl Cpu for $name {
            $($more)*

            #[inline(always)]
            fn run<T>(self, body: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn compiled<T>(body: impl FnOnce() -> T) -> T {
                    body()
                }
                // SAFETY: `self` comes from `detect`, which found the same features.
                unsafe { compiled(body) }
            }
        }
    };
}

instruction_set!(Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt" {});
instruction_set!(Avx512: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512dq" {
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn wide(self) -> impl Vectors<WIDE> {
        Wide(self)
    }
});

instruction_set!(Vbmi2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vbmi2", "avx512vpopcntdq", "gfni" {});

impl Avx512 {
    /// Intel's processors before Ice Lake, the first with VBMI2, slow down for 512-bit vectors by more than
    /// those gain.
    #[expect(clippy::unused_self, reason = "`self` is the proof")]
    pub(crate) fn keeps_its_clock(self) -> bool {
        is_x86_feature_detected!("avx512vbmi2")
    }

    /// Its features include those of AVX2.
    #[expect(clippy::unused_self, reason = "`self` is the proof")]
    pub(crate) fn avx2(self) -> Avx2 {
        Avx2(())
    }
}

/// Made only through an instruction set or from another vector, so holding one proves AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Vector(__m256i);

impl Vector {
    #[inline(always)]
    fn new(bits: [u64; LANES]) -> Self {
        // SAFETY: the sizes match, and any bits are valid for both types.
        Self(unsafe { transmute::<[u64; LANES], __m256i>(bits) })
    }

    #[inline(always)]
    fn of(weight: &Weight) -> Self {
        // SAFETY: the sizes match, and any bits are valid for both types.
        Self(unsafe { transmute::<[i8; 8 * LANES], __m256i>(weight.0) })
    }
}

macro_rules! apply {
    ($intrinsic:ident, $left:expr, $right:expr) => {{
        let (Vector(left), Vector(right)) = ($left, $right);
        // SAFETY: a `Vector` proves AVX2.
        Vector(unsafe { $intrinsic(left, right) })
    }};
}

macro_rules! operators {
    ($($name:ident $method:ident $intrinsic:ident),*) => {$(
        impl $name for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                apply!($intrinsic, self, other)
            }
        }
    )*};
}

operators!(
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64
);

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.splat(u64::MAX)
    }
}

impl Bits for Vector {
    #[inline(always)]
    fn splat(self, bits: u64) -> Self {
        Self::new([bits; LANES])
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        apply!(_mm256_sllv_epi64, self, self.splat(count.into()))
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        apply!(_mm256_srlv_epi64, self, self.splat(count.into()))
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        apply!(_mm256_cmpeq_epi64, self, self.splat(0))
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & (self - self.splat(1))
    }

    #[inline(always)]
    fn where_byte_set(self) -> Self {
        apply!(_mm256_cmpgt_epi8, self, self.splat(0))
    }
}

impl Lanes for Vector {
    #[inline(always)]
    fn as_array(&self) -> &[u64; LANES] {
        // SAFETY: the sizes match, a vector is aligned at least as strictly, and any bits are valid for both.
        unsafe { &*(&raw const self.0).cast() }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let zero = self.where_zero().0;
        // SAFETY: a `Vector` proves AVX2.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(zero)) as u32 }
    }

    #[inline(always)]
    fn add_where_byte_set(self, cells: Self, weight: &Weight) -> Self {
        apply!(_mm256_adds_epi8, self, apply!(_mm256_sign_epi8, Self::of(weight), cells))
    }

    #[inline(always)]
    fn add_where_byte_nonzero(self, cells: Self, weight: &Weight) -> Self {
        apply!(_mm256_adds_epi8, self, Self::of(weight) & !apply!(_mm256_cmpeq_epi8, cells, cells.splat(0)))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        apply!(_mm256_sad_epu8, self ^ self.splat(0x8080_8080_8080_8080), self.splat(0))
    }

    #[inline(always)]
    fn where_greater(self, other: Self) -> Self {
        apply!(_mm256_cmpgt_epi64, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        apply!(_mm256_max_epu32, self, other)
    }

    #[inline(always)]
    fn greatest(self) -> u64 {
        let [a, b, c, d] = *self.as_array();
        let pairs = self.max(Self::new([c, d, a, b]));
        let [a, b, c, d] = *pairs.as_array();
        pairs.max(Self::new([b, a, d, c])).as_array()[0]
    }
}
