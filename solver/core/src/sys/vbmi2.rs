//! Sifting on x86-64: bit fields with BMI2, and 32 lanes in a register with AVX-512 VBMI2.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_and_si512, _mm512_mask_blend_epi16, _mm512_maskz_compress_epi16,
    _mm512_or_si512, _mm512_permutex2var_epi16, _mm512_set1_epi16, _mm512_shrdv_epi16, _mm512_srlv_epi16,
    _mm512_sub_epi16, _mm512_test_epi16_mask, _pdep_u64, _pext_u64,
};
use std::mem::transmute;

use super::{Avx2, SHORTS, Shorts, Sifter, Vbmi2};

/// For intrinsics that touch no memory, and for casts between vectors and arrays.
macro_rules! proven {
    ($intrinsics:expr) => {{
        // SAFETY: `self` proves the instruction set. The sizes of a cast match, and any bits are valid for
        // both types.
        unsafe { $intrinsics }
    }};
}

macro_rules! bit_fields {
    () => {
        #[inline(always)]
        fn extract(self, bits: u64, mask: u64) -> u64 {
            proven!(_pext_u64(bits, mask))
        }

        #[inline(always)]
        fn deposit(self, packed: u64, mask: u64) -> u64 {
            proven!(_pdep_u64(packed, mask))
        }
    };
}

impl Sifter for Avx2 {
    bit_fields!();
}

impl Sifter for Vbmi2 {
    bit_fields!();

    #[inline(always)]
    fn shorts(self, lanes: [u16; SHORTS]) -> impl Shorts {
        Vector(proven!(transmute::<[u16; SHORTS], __m512i>(lanes)))
    }
}

/// Made only by [`Vbmi2`] or from another vector, so holding one proves its instructions.
#[derive(Clone, Copy)]
struct Vector(__m512i);

impl Shorts for Vector {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(proven!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(proven!(_mm512_sub_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn and(self, bits: u16) -> Self {
        Self(proven!(_mm512_and_si512(self.0, _mm512_set1_epi16(bits as i16))))
    }

    #[inline(always)]
    fn shr(self, count: u16) -> Self {
        Self(proven!(_mm512_srlv_epi16(self.0, _mm512_set1_epi16(count as i16))))
    }

    #[inline(always)]
    fn set_where(self, bits: u16, other: Self, tested: u16) -> Self {
        let set = proven!(_mm512_or_si512(self.0, _mm512_set1_epi16(bits as i16)));
        Self(proven!(_mm512_mask_blend_epi16(other.having(tested), self.0, set)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u16; 64]) -> Self {
        let [low, high] = proven!(transmute::<[u16; 64], [__m512i; 2]>(*table));
        Self(proven!(_mm512_permutex2var_epi16(low, self.0, high)))
    }

    #[inline(always)]
    fn pick_bits(self, words: &[u64; 16]) -> u32 {
        let Self(picked) = self.shr(4).look_up(&proven!(transmute::<[u64; 16], [u16; 64]>(*words)));
        // A rotation takes its count modulo 16 by itself.
        Self(proven!(_mm512_shrdv_epi16(picked, picked, self.0))).having(1)
    }

    #[inline(always)]
    fn having(self, bits: u16) -> u32 {
        proven!(_mm512_test_epi16_mask(self.0, _mm512_set1_epi16(bits as i16)))
    }

    #[inline(always)]
    fn keep(self, mask: u32) -> [u16; SHORTS] {
        proven!(transmute::<__m512i, [u16; SHORTS]>(_mm512_maskz_compress_epi16(mask, self.0)))
    }
}
