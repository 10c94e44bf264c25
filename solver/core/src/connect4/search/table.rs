//! The transposition table: bounds on the scores of positions already searched.
//!
//! An entry is one word, so threads cannot tear it:
//!
//! ```text
//! | 48 bits: the hash without its top byte | 4: log of the work | 6: upper bound | 6: lower bound |
//! ```
//!
//! The hash is a bijection on 56-bit keys, and hashes that differ in the top byte alone never share a
//! bucket. So an entry that matches belongs to the very position asked for.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

use crate::sys::{self, Bucket, Buckets};

/// With fewer, two hashes could share a bucket and all but their top byte.
const MIN_BUCKETS: usize = 256;
const DATA: u64 = 0xffff;
const WORK: u64 = 0xf000;
/// Bounds are stored as their distance from this, so that zero bits say nothing.
const FAR: i32 = 32;

/// Stands for one position and its mirror image. Never zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Hash(pub u64);

impl Hash {
    #[inline(always)]
    pub(super) fn of(canonical_key: u64) -> Self {
        Self(canonical_key.wrapping_mul(0x9e37_79b9_7f4a_7c15 << 8))
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 << 8
    }
}

/// What the table knows about a position. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Known(u64);

impl Known {
    #[inline(always)]
    pub(super) fn low(self) -> i32 {
        (self.0 & 63) as i32 - FAR
    }

    #[inline(always)]
    pub(super) fn high(self) -> i32 {
        FAR - (self.0 >> 6 & 63) as i32
    }

    /// The bound that tells whether the score is at least `target`, if there is one.
    #[inline(always)]
    pub(super) fn answer(self, target: i32) -> Option<i32> {
        if self.low() >= target { Some(self.low()) } else { (self.high() < target).then(|| self.high()) }
    }

    /// Adds the `bound` that a search for `target` returned after `nodes` nodes.
    #[inline(always)]
    fn with(self, target: i32, bound: i32, nodes: u64) -> u64 {
        let (low, high) = select_unpredictable(bound >= target, (bound, self.high()), (self.low(), bound));
        let work = u64::from((nodes | 1).ilog2().min(15)) << 12;
        work.max(self.0 & WORK) | ((FAR - high) as u64) << 6 | (FAR + low) as u64
    }
}

/// The memory of a table.
#[derive(Debug)]
pub(super) struct Store(Buckets);

impl Store {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        Buckets::new((bytes / size_of::<Bucket>()).max(MIN_BUCKETS)).map(Self)
    }

    pub(super) fn table(&self) -> Table<'_> {
        Table(&self.0)
    }

    pub(super) fn clear(&self) {
        self.0.iter().flat_map(|bucket| &bucket.0).for_each(|entry| entry.store(0, Relaxed));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a [Bucket]);

impl<'a> Table<'a> {
    #[inline(always)]
    fn bucket(self, hash: Hash) -> &'a Bucket {
        &self.0[((u128::from(hash.0) * self.0.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(self, hash: Hash) {
        sys::prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub(super) fn read(self, hash: Hash) -> Known {
        let [a, b] = &self.bucket(hash).0;
        let data = (a.load(Relaxed) ^ hash.tag()).min(b.load(Relaxed) ^ hash.tag());
        Known(select_unpredictable(data <= DATA, data, 0))
    }

    /// Updates the position's entry, or else replaces the one that took less work.
    #[inline(always)]
    pub(super) fn write(self, hash: Hash, target: i32, bound: i32, nodes: u64) {
        let entries = &self.bucket(hash).0;
        let [a, b] = [entries[0].load(Relaxed) ^ hash.tag(), entries[1].load(Relaxed) ^ hash.tag()];
        let is_known = a.min(b) <= DATA;
        let second = select_unpredictable(is_known, b < a, (b & WORK) < (a & WORK));
        let known = Known(select_unpredictable(is_known, a.min(b), 0));
        entries[usize::from(second)].store(hash.tag() | known.with(target, bound, nodes), Relaxed);
    }
}
