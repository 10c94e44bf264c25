//! The tables in which the searches for a reason or a plan keep their results.
//!
//! Those searches are given up after a count of nodes, so what a table forgets decides which reasons are
//! found. Every table therefore has the same size and starts empty. A solver's memory sets only how many
//! there are.

use std::mem;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::{Limits, sys};

const BUCKET_BITS: u32 = 14;
const WAYS: usize = 4;

/// An entry is `| 8 bits: generation | 5: log of the work | 50: tag | 1: result |`. So the least entry of a
/// bucket is one of an earlier search, or else the one that is cheapest to find again.
const TAG_BITS: u32 = u64::BITS - BUCKET_BITS;
const WORK_SHIFT: u32 = TAG_BITS + 1;
const GENERATION_SHIFT: u32 = WORK_SHIFT + 5;
const WORK_AND_RESULT: u64 = 0b1_1111 << WORK_SHIFT | 1;
const LAST_GENERATION: u64 = u64::MAX >> GENERATION_SHIFT;

/// A search that waits for a table looks at its limits so often.
const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

#[derive(Default)]
struct Table {
    /// Empty until the table is first lent.
    buckets: Vec<[u64; WAYS]>,
    /// Counts the searches, so that a short one need not clear the whole table.
    generation: u64,
}

impl Table {
    fn forget_all(&mut self) {
        if self.generation == LAST_GENERATION {
            self.buckets.clear();
            self.generation = 0;
        }
        self.buckets.resize(1 << BUCKET_BITS, [0; WAYS]);
        self.generation += 1;
    }
}

/// A solver's tables, which its threads take turns to use.
pub(crate) struct Memos {
    spare: Mutex<Vec<Table>>,
    returned: Condvar,
}

impl Memos {
    const TABLE_BYTES: u64 = (size_of::<[u64; WAYS]>() << BUCKET_BITS) as u64;
    /// The memory of each table, with the clauses that a search for a plan collects while it holds one.
    /// The most that has been measured is 3 MiB.
    pub(crate) const BYTES_EACH: u64 = 8 * Self::TABLE_BYTES;

    pub(crate) fn new(count: u64) -> Self {
        Self { spare: Mutex::new((0..count).map(|_| Table::default()).collect()), returned: Condvar::new() }
    }

    /// An empty table, as soon as one is free. `None` if `limits` are reached first.
    pub(crate) fn lend(&self, limits: &Limits) -> Option<Memo<'_>> {
        let mut spare = sys::lock(&self.spare);
        while !limits.reached() {
            if let Some(mut table) = spare.pop() {
                drop(spare);
                table.forget_all();
                return Some(Memo { table, owner: self });
            }
            let woken = self.returned.wait_timeout(spare, WAIT_BETWEEN_CHECKS);
            spare = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }
}

impl std::fmt::Debug for Memos {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Memos").finish_non_exhaustive()
    }
}

/// A table on loan. A bucket and a tag together tell the whole key, so a result is never another key's.
pub(crate) struct Memo<'a> {
    table: Table,
    owner: &'a Memos,
}

impl Memo<'_> {
    pub(crate) fn get(&self, key: u64) -> Option<bool> {
        let (bucket, wanted) = (&self.table.buckets[bucket_of(key)], self.entry(key));
        bucket.iter().find(|&entry| entry & !WORK_AND_RESULT == wanted).map(|entry| entry & 1 == 1)
    }

    /// Records the `result` that took so many `nodes` to find.
    pub(crate) fn insert(&mut self, key: u64, result: bool, nodes: u32) {
        let entry = self.entry(key) | u64::from((nodes | 1).ilog2()) << WORK_SHIFT | u64::from(result);
        if let Some(least) = self.table.buckets[bucket_of(key)].iter_mut().min() {
            *least = entry;
        }
    }

    pub(crate) fn forget_all(&mut self) {
        self.table.forget_all();
    }

    fn entry(&self, key: u64) -> u64 {
        let tag = scrambled(key) & ((1 << TAG_BITS) - 1);
        self.table.generation << GENERATION_SHIFT | tag << 1
    }
}

impl Drop for Memo<'_> {
    fn drop(&mut self) {
        sys::lock(&self.owner.spare).push(mem::take(&mut self.table));
        self.owner.returned.notify_one();
    }
}

/// The factor is odd, so different keys stay different.
fn scrambled(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn bucket_of(key: u64) -> usize {
    (scrambled(key) >> TAG_BITS) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_its_size_and_its_dearest_results_and_is_never_wrong() {
        let memos = Memos::new(1);
        let mut memo = memos.lend(&Limits::none()).unwrap();
        let (keys, dearest) = (0..1_000_000, u64::MAX);
        memo.insert(dearest, true, u32::MAX);
        keys.clone().for_each(|key| memo.insert(key, key % 3 == 0, 1));
        assert_eq!(memo.get(dearest), Some(true));
        assert!(keys.into_iter().all(|key| memo.get(key).is_none_or(|result| result == (key % 3 == 0))));
        assert_eq!(memo.table.buckets.capacity() * size_of::<[u64; WAYS]>(), Memos::TABLE_BYTES as usize);
    }

    #[test]
    fn no_search_sees_the_results_of_an_earlier_one() {
        let (memos, searches) = (Memos::new(1), 2 * LAST_GENERATION + 1);
        for search in 0..searches {
            let mut memo = memos.lend(&Limits::none()).unwrap();
            assert!((0..searches).all(|key| memo.get(key).is_none()), "search {search}");
            memo.insert(search, true, 1);
        }
    }

    #[test]
    fn a_search_waits_for_a_table_only_within_its_limits() {
        let memos = Memos::new(1);
        let lent = memos.lend(&Limits::none());
        assert!(memos.lend(&Limits::none().with_time(Duration::from_millis(20))).is_none());
        drop(lent);
        assert!(memos.lend(&Limits::none()).is_some());
    }
}
