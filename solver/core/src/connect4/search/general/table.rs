//! The transposition table for keys of up to 128 bits, shared by games of all rules.
//!
//! A bucket is one cache line of eight words:
//!
//! ```text
//! | stamp | bounds of three entries, 21 bits each | three whole keys, two words each |
//! ```
//!
//! The stamp names the rules that the entries are for, and counts the writes to the bucket; it is odd
//! during one. A reader takes only what it found between two equal, even stamps of its own rules. Since keys
//! are stored whole, a hit is then never false, however small the table.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::connect4::rules::{Cells, Rules};
use crate::connect4::search::store::Store;
use crate::sys::{self, Bucket};

const WAYS: usize = 3;
const STAMP: usize = 0;
const BOUNDS: usize = 1;
const KEYS: usize = 2;
/// A stamp's count takes its bits below this.
const OWNER_SHIFT: u32 = 52;
const COUNT: u64 = (1 << OWNER_SHIFT) - 1;

/// An entry's bounds are `| 7 bits: log of the work | 7: upper bound | 7: lower bound |`.
const FIELD_BITS: usize = 7;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const ENTRY_BITS: usize = 3 * FIELD_BITS;
const ENTRY: u64 = (1 << ENTRY_BITS) - 1;
/// Bounds are stored as their distance from this, so that zero bits say nothing.
const FAR: i32 = 64;

type Line = [Bucket; 4];

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    lines: &'a [Line],
    /// The stamp of its rules, with a count of zero.
    owner: u64,
}

impl<'a> Table<'a> {
    pub(super) fn new(store: &'a Store, rules: Rules) -> Self {
        Self { lines: store.buckets().as_chunks().0, owner: rules.id() << OWNER_SHIFT }
    }

    /// Finds the place of `key` and starts loading it into the cache.
    #[inline(always)]
    pub(super) fn slot<const N: usize>(self, key: Cells<N>) -> Slot<'a, N> {
        let line = &self.lines[sys::place_of(hash(key), self.lines.len())];
        sys::prefetch(&raw const line[0]);
        Slot { line, key }
    }

    #[inline(always)]
    pub(super) fn read<const N: usize>(self, slot: Slot<N>) -> Known {
        let stamp = slot.word(STAMP).load(Acquire);
        let (bounds, mut found) = (slot.word(BOUNDS).load(Relaxed), 0);
        for way in 0..WAYS {
            found = select_unpredictable(slot.holds(way), bounds >> (way * ENTRY_BITS), found);
        }
        fence(Acquire);
        let is_whole = (slot.word(STAMP).load(Relaxed) ^ stamp) | (stamp & (!COUNT | 1) ^ self.owner) == 0;
        Known(select_unpredictable(is_whole, found, 0))
    }

    /// Records the `bound` that a search for `target` found in `nodes` nodes. It goes into the position's own
    /// entry, or else replaces the one that took least work. If another thread is writing there, it is lost.
    #[inline(always)]
    pub(super) fn write<const N: usize>(self, slot: Slot<N>, target: i32, bound: i32, nodes: u64) {
        debug_assert!(bound.abs() < FAR, "a bound fits its seven bits");
        let stamp = slot.word(STAMP).load(Relaxed) & !1;
        if slot.word(STAMP).compare_exchange(stamp, stamp | 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let bounds = select_unpredictable(stamp & !COUNT == self.owner, slot.word(BOUNDS).load(Relaxed), 0);
        // The position's own entry comes before any other, and its way is in the lowest bits.
        let mut choice = u64::MAX;
        for way in 0..WAYS {
            let entry = bounds >> (way * ENTRY_BITS) & ENTRY;
            choice = choice.min(select_unpredictable(slot.holds(way), 0, entry + 1) << 2 | way as u64);
        }
        let way = choice as usize % 4 % WAYS;
        let shift = way * ENTRY_BITS;
        let old = select_unpredictable(choice < 4, bounds >> shift, 0);
        let new = select_unpredictable(
            bound >= target,
            (old & FIELD << FIELD_BITS) | (FAR + bound) as u64,
            (old & FIELD) | ((FAR - bound) as u64) << FIELD_BITS,
        );
        let work = u64::from((nodes | 1).ilog2()) << (2 * FIELD_BITS);
        slot.word(BOUNDS).store(bounds & !(ENTRY << shift) | (work | new) << shift, Relaxed);
        for word in 0..N {
            slot.word(KEYS + 2 * way + word).store(slot.key.0[word], Relaxed);
        }
        slot.word(STAMP).store(self.owner | (stamp + 2) & COUNT, Release);
    }
}

#[inline(always)]
pub(super) fn hash<const N: usize>(key: Cells<N>) -> u64 {
    let high = if N == 1 { 0 } else { key.0[N - 1].wrapping_mul(0xd6e8_feb8_6659_fd93) };
    key.0[0].wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(high)
}

/// Where one position's entry is, or would be.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a, const N: usize> {
    line: &'a Line,
    pub key: Cells<N>,
}

impl<const N: usize> Slot<'_, N> {
    #[inline(always)]
    fn word(&self, index: usize) -> &AtomicU64 {
        &self.line[index / 2].0[index % 2]
    }

    #[inline(always)]
    fn holds(self, way: usize) -> bool {
        let mut difference = 0;
        for word in 0..N {
            difference |= self.word(KEYS + 2 * way + word).load(Relaxed) ^ self.key.0[word];
        }
        difference == 0
    }
}

/// What the table knows about a position.
#[derive(Clone, Copy)]
pub(super) struct Known(u64);

impl Known {
    #[inline(always)]
    pub(super) fn low(self) -> i32 {
        (self.0 & FIELD) as i32 - FAR
    }

    #[inline(always)]
    pub(super) fn high(self) -> i32 {
        FAR - (self.0 >> FIELD_BITS & FIELD) as i32
    }

    /// The bound that tells whether the score is at least `target`, if there is one.
    #[inline(always)]
    pub(super) fn answer(self, target: i32) -> Option<i32> {
        if self.low() >= target { Some(self.low()) } else { (self.high() < target).then_some(self.high()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::rules::Size;

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_what_was_not_written() {
        let store = Store::new(0).unwrap();
        let rules = [4, 5].map(|connect| Rules::new(Size::new(9, 9).unwrap(), connect).unwrap());
        let fight = |thread: usize| {
            let table =
                Table { lines: &store.buckets().as_chunks().0[..1], ..Table::new(&store, rules[thread % 2]) };
            let hits = (0..200_000u64).filter(|round| {
                // Keys share their halves, and the same key has another bound under the other rules.
                let (low, high) = (round % 2 + 1, round / 2 % 3);
                let (slot, bound) =
                    (table.slot(Cells([low, high])), (low + 3 * high) as i32 + 10 * (thread % 2) as i32);
                table.write(slot, bound, bound, 1);
                let found = table.read(slot).low();
                assert!(found == -FAR || found == bound, "{found} for {bound}");
                found == bound
            });
            hits.count()
        };
        let (own, others) = sys::with_helpers(1..4, fight, |_| fight(0));
        assert!(own + others.iter().sum::<usize>() > 1000);
    }
}
