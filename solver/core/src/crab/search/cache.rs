//! What has been proven so far, shared by all threads.

use std::sync::atomic::Ordering::Relaxed;

use super::key::KEY_BITS;
use crate::sys::{self, Bucket, Buckets};

const SLOTS: usize = size_of::<Bucket>() / size_of::<u64>();

/// What is known about a position with the attacker to move, counted in the attacker's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Known {
    /// There is no forced win within this many.
    pub safe: u8,
    /// There is a forced win within this many; 0 if none has been found.
    pub win: u8,
}

impl Known {
    /// Whether there is a forced win within `moves`, if that is known.
    pub(super) fn wins_within(self, moves: u8) -> Option<bool> {
        if moves <= self.safe { Some(false) } else { (self.win != 0 && self.win <= moves).then_some(true) }
    }

    fn of(entry: u64) -> Self {
        Self { safe: (entry >> 8) as u8, win: entry as u8 }
    }
}

/// An entry is one word, so threads cannot tear it: the whole key, then `safe`, then `win`.
/// With the whole key stored, no position is ever taken for another.
#[derive(Debug)]
pub(in crate::crab) struct Cache(Buckets);

const _: () = assert!(KEY_BITS + 16 <= u64::BITS);

impl Cache {
    /// `None` if the memory cannot be had.
    pub(in crate::crab) fn new(bytes: u64) -> Option<Self> {
        let buckets = usize::try_from(bytes).ok()? / size_of::<Bucket>();
        Buckets::new(buckets).ok().map(Self)
    }

    fn bucket(&self, key: u64) -> &Bucket {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.0[sys::place_of(hash, self.0.len())]
    }

    pub(super) fn prefetch(&self, key: u64) {
        sys::prefetch(self.bucket(key));
    }

    pub(super) fn get(&self, key: u64) -> Known {
        let entries = self.bucket(key).0.iter().map(|slot| slot.load(Relaxed));
        Known::of(entries.fold(0, |found, entry| if entry >> 16 == key { entry } else { found }))
    }

    /// Records whether the attacker wins within `moves`. A race may lose a fact, but never makes one up.
    pub(super) fn record(&self, key: u64, moves: u8, wins: bool) {
        let bucket = &self.bucket(key).0;
        let entries = bucket.each_ref().map(|slot| slot.load(Relaxed));
        let own = entries.iter().position(|entry| entry >> 16 == key);
        let mut known = own.map_or_else(Known::default, |slot| Known::of(entries[slot]));
        if !wins {
            known.safe = known.safe.max(moves);
        } else if known.win == 0 || moves < known.win {
            known.win = moves;
        }
        let slot = own.unwrap_or_else(|| victim(&entries, key));
        bucket[slot].store(key << 16 | u64::from(known.safe) << 8 | u64::from(known.win), Relaxed);
    }
}

/// The entry that was cheapest to find. Now and then a full bucket loses another one instead, or the deep
/// entries of searches long past would come to fill the cache.
fn victim(entries: &[u64; SLOTS], key: u64) -> usize {
    let worth = |&slot: &usize| {
        let known = Known::of(entries[slot]);
        known.safe.max(known.win)
    };
    let cheapest = (0..SLOTS).min_by_key(worth).unwrap_or(0);
    // From 0 to 63, so it names a slot only now and then.
    let random = (key.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 58) as usize;
    if random < SLOTS && entries[cheapest] != 0 { random } else { cheapest }
}
