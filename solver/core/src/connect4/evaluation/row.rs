//! The numbers that the evaluator computes with, a vector at a time.

use std::ops::{Deref, DerefMut};

/// How many units a column has.
pub const UNITS: usize = 32;

/// A number for each unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; UNITS]);

impl Row {
    /// All zeros.
    pub const ZERO: Self = Self([0.0; UNITS]);

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        for unit in 0..UNITS {
            self[unit] += factor * other[unit];
        }
    }

    #[inline(always)]
    pub(super) fn cut_off_below_zero(&mut self) {
        for unit in 0..UNITS {
            self[unit] = if self[unit] > 0.0 { self[unit] } else { 0.0 };
        }
    }

    #[inline(always)]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        // The compiler may not reorder a sum by itself, so this one is given the shape of a vector.
        let mut sums = [0.0; 8];
        for unit in 0..UNITS {
            sums[unit % 8] += self[unit] * other[unit];
        }
        sums.iter().sum()
    }
}

impl Deref for Row {
    type Target = [f32; UNITS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
