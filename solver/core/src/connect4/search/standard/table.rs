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
use std::sync::atomic::Ordering::Relaxed;

use crate::connect4::search::store::{MIN_BUCKETS, Store};
use crate::sys::{self, Bits, Bucket, Vectors};

const DATA: u64 = 0xffff;
const WORK: u64 = 0xf000;
const HIGH: u64 = 0x0fc0;
const LOW: u64 = 0x003f;
/// Bounds are stored as their distance from this, so that zero bits say nothing.
pub(super) const FAR: i32 = 32;

/// Stands for one position and its mirror image. Never zero.
#[derive(Clone, Copy)]
pub(crate) struct Hash(pub u64);

impl Hash {
    #[inline(always)]
    pub(super) fn of(canonical_key: u64) -> Self {
        debug_assert!(canonical_key != 0 && canonical_key >> 56 == 0, "the hash is a bijection on 56 bits");
        Self(canonical_key.wrapping_mul(0x9e37_79b9_7f4a_7c15 << 8))
    }
}

/// What the table knows about a position, or about one in each lane.
#[derive(Clone, Copy)]
pub(super) struct Known<B = u64>(B);

impl<B: Bits> Known<B> {
    /// Picks from a bucket's two entries the one that matches `hash`, if either does.
    #[inline(always)]
    fn from_entries(hash: B, a: B, b: B) -> Self {
        let (a, b) = (a ^ hash.shl(8), b ^ hash.shl(8));
        let (is_a, is_b) = ((a & a.splat(!DATA)).where_zero(), (b & b.splat(!DATA)).where_zero());
        Self((a & is_a) | (b & is_b & !is_a))
    }

    /// The lower bound plus [`FAR`].
    #[inline(always)]
    pub(super) fn low_from_far(self) -> B {
        self.0 & self.0.splat(LOW)
    }

    /// [`FAR`] minus the upper bound.
    #[inline(always)]
    pub(super) fn high_from_far(self) -> B {
        self.0.shr(6) & self.0.splat(LOW)
    }
}

impl Known {
    /// The lower and the upper bound.
    #[inline(always)]
    pub(super) fn bounds(self) -> (i32, i32) {
        (self.low_from_far() as i32 - FAR, FAR - self.high_from_far() as i32)
    }

    /// The bound that tells whether the score is at least `target`, if there is one.
    #[inline(always)]
    pub(super) fn answer(self, target: i32) -> Option<i32> {
        let (low, high) = self.bounds();
        if low >= target { Some(low) } else { (high < target).then_some(high) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(&'a [Bucket]);

impl<'a> Table<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        Self(store.buckets())
    }

    /// Finds the place of `hash` and starts loading it into the cache.
    #[inline(always)]
    pub(crate) fn slot(self, hash: Hash) -> Slot<'a> {
        debug_assert!(self.0.len() >= MIN_BUCKETS);
        let bucket = sys::bucket_of(hash.0, self.0);
        sys::prefetch(bucket);
        Slot { bucket, hash }
    }
}

/// Where one position's entry is, or would be.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    bucket: &'a Bucket,
    pub hash: Hash,
}

impl Slot<'_> {
    #[inline(always)]
    fn entry(self, way: usize) -> u64 {
        self.bucket.0[way].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn read(self) -> Known {
        Known::from_entries(self.hash.0, self.entry(0), self.entry(1))
    }

    #[inline(always)]
    pub(super) fn read_each<V: Vectors<N>, const N: usize>(maker: V, slots: [Self; N]) -> Known<V::Lanes> {
        Known::from_entries(
            maker.each(slots, |slot| slot.hash.0),
            maker.each(slots, |slot| slot.entry(0)),
            maker.each(slots, |slot| slot.entry(1)),
        )
    }

    /// Records the `bound` that a search for `target` found in `nodes` nodes. It goes into the position's
    /// own entry, or else replaces the one that took less work.
    #[inline(always)]
    pub(super) fn write(self, target: i32, bound: i32, nodes: u64) {
        debug_assert!(bound.abs() < FAR, "a bound fits its six bits");
        let tag = self.hash.0 << 8;
        let (a, b) = (self.entry(0) ^ tag, self.entry(1) ^ tag);
        let is_known = a.min(b) <= DATA;
        let way = select_unpredictable(is_known, b < a, (b as u16) < (a as u16));
        let old = select_unpredictable(is_known, a.min(b), 0);
        let bounds = select_unpredictable(
            bound >= target,
            (old & HIGH) | u64::from((FAR + bound) as u32),
            (old & LOW) | u64::from((FAR - bound) as u32) << 6,
        );
        let work = u64::from((nodes | 1).ilog2().min(15)) << WORK.trailing_zeros();
        self.bucket.0[usize::from(way)].store(tag | work | bounds, Relaxed);
    }
}

#[cfg(feature = "tuning")]
impl Slot<'_> {
    pub(crate) fn entries(self) -> [u64; 2] {
        [self.entry(0), self.entry(1)]
    }

    pub(crate) fn restore(self, entries: [u64; 2]) {
        self.bucket.0.iter().zip(entries).for_each(|(entry, old)| entry.store(old, Relaxed));
    }
}
