//! The memory of one search: a main table for all threads, and a near one for each.

use std::io;
use std::sync::Mutex;

use super::store::Store;
use crate::sys::lock;

/// Each thread's near table fits in a second-level cache, and all of them together in [`ALL_NEAR_BYTES`].
const NEAR_BYTES: usize = 256 << 10;
const ALL_NEAR_BYTES: usize = 16 << 20;
/// The near tables take at most one part in so many of the memory.
const MEMORY_PER_NEAR: usize = 4;

/// A thread keeps its `History` from one question to the next.
pub(crate) struct Tables<History> {
    pub main: Store,
    near_bytes: usize,
    /// The near tables and histories that no thread is using.
    spare: Mutex<Vec<(Store, Box<History>)>>,
}

impl<History: Default> Tables<History> {
    /// The main table gets what the near ones leave of `bytes`.
    pub(crate) fn new(bytes: u64, threads: usize) -> io::Result<Self> {
        let bytes = usize::try_from(bytes).map_err(|_| io::ErrorKind::OutOfMemory)?;
        // While one search has all threads, a server may start a search for each of the others.
        let near_tables = 2 * threads - 1;
        let near_bytes = NEAR_BYTES.min(ALL_NEAR_BYTES / threads).min(bytes / MEMORY_PER_NEAR / near_tables);
        Ok(Self { main: Store::new(bytes - near_tables * near_bytes)?, near_bytes, spare: Mutex::default() })
    }

    /// Lends `work` a near table and a history; the main table, if there is no memory left for another.
    pub(crate) fn with_own<T>(&self, work: impl FnOnce(&Store, &mut History) -> T) -> T {
        let spare = lock(&self.spare).pop();
        let (near, mut history) = match spare {
            Some((near, history)) => (Some(near), history),
            None => (Store::new(self.near_bytes).ok(), Box::default()),
        };
        let result = work(near.as_ref().unwrap_or(&self.main), &mut history);
        if let Some(near) = near {
            lock(&self.spare).push((near, history));
        }
        result
    }

    /// Also claims the memory that one thread will touch.
    pub(crate) fn clear(&self) {
        self.main.clear();
        self.with_own(|_, _| {});
        for (near, history) in lock(&self.spare).iter_mut() {
            near.clear();
            **history = History::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes of the near tables that so many searches hold at once.
    fn near_bytes(tables: &Tables<()>, searches: usize) -> usize {
        if searches == 0 {
            return 0;
        }
        tables.with_own(|near, ()| size_of_val(near.buckets()) + near_bytes(tables, searches - 1))
    }

    #[test]
    fn the_near_tables_count_against_the_memory() {
        for (bytes, threads) in [(64 << 10, 1), (1 << 20, 8), (64 << 20, 2), (16 << 20, 16)] {
            let tables: Tables<()> = Tables::new(bytes as u64, threads).unwrap();
            let main = size_of_val(tables.main.buckets());
            assert!(main + near_bytes(&tables, 2 * threads - 1) <= bytes, "{bytes} on {threads} threads");
            assert!(2 * main > bytes);
        }
    }
}
