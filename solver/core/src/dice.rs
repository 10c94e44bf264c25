//! Chance that a seed reproduces.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Random choices that depend on the seed alone, on every machine.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of many unrelated seeds that follow from `seed`.
    pub(crate) fn derive_seed(seed: u64, index: u64) -> u64 {
        let mut dice = Self::new(seed);
        dice.set_stream(index);
        dice.seed()
    }

    /// Changes to one of the many unrelated series of rolls that a seed has. New dice are on stream 0.
    pub(crate) fn set_stream(&mut self, stream: u64) {
        self.0.set_stream(stream);
    }

    /// A seed for other dice.
    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to `count`, which is left out. Meant for counts far below 2³².
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        // Not `rand`'s ranges, which are free to change between its versions.
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// One of `choices`, unless there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// Puts `choices` in a random order.
    pub fn shuffle<T>(&mut self, choices: &mut [T]) {
        for last in (1..choices.len()).rev() {
            choices.swap(last, self.below(last + 1));
        }
    }
}
