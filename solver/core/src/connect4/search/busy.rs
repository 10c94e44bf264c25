//! What the threads of one search are working on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::Hash;

/// The positions that some thread is searching. It is only a hint: a wrong one costs time, never exactness.
pub(super) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(super) fn for_threads(threads: usize) -> Self {
        Self((0..(256 * threads).next_power_of_two()).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, hash: Hash) -> &AtomicU64 {
        &self.0[(hash.0 >> 32) as usize & (self.0.len() - 1)]
    }

    pub(super) fn contains(&self, hash: Hash) -> bool {
        self.slot(hash).load(Relaxed) == hash.0
    }

    pub(super) fn mark(&self, hash: Hash, is_busy: bool) {
        self.slot(hash).store(if is_busy { hash.0 } else { 0 }, Relaxed);
    }
}
