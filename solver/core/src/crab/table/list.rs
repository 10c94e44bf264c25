//! A list of entries within a table's data: the first key of each page, and then the pages.

use super::pages::{Coding, Entry, PAGE};
use crate::storage::{Fault, Storage};

const KEY: usize = size_of::<u64>();

#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    /// Where it lies in the data.
    pub start: usize,
    pub pages: usize,
    pub entries: u64,
    pub coding: Coding,
}

impl List {
    /// `None` if no file can be that long.
    pub(super) fn end(self) -> Option<usize> {
        self.pages.checked_mul(KEY + PAGE)?.checked_add(self.start)
    }

    fn page_at(self, page: usize) -> usize {
        self.start + self.pages * KEY + page * PAGE
    }

    /// The value of the entry with this `key`.
    pub(super) fn get(self, storage: &Storage, key: u64) -> Result<Option<usize>, Fault> {
        let first_key = |bytes: &[u8]| u64::from_le_bytes(bytes.as_chunks().0[0]);
        let found =
            storage.last_entry_where(self.start..self.page_at(0), KEY, |bytes| first_key(bytes) <= key)?;
        let Some((page, first)) = found else { return Ok(None) };
        let mut bytes = [0; PAGE];
        storage.fill(self.page_at(page), &mut bytes)?;
        let found = self.coding.decode(first_key(&first), &bytes).find(|entry| entry.key >= key);
        Ok(found.filter(|entry| entry.key == key).map(|entry| entry.value))
    }

    /// Calls `visit` with every entry, in the order of their keys.
    pub(super) fn each(
        self,
        storage: &Storage,
        mut visit: impl FnMut(Entry) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        /// Blocks are checked for each read, once the storage has no more room to keep them.
        const PAGES_PER_READ: usize = 1024;
        for first in (0..self.pages).step_by(PAGES_PER_READ) {
            let end = self.pages.min(first + PAGES_PER_READ);
            let keys = storage.range(self.start + first * KEY..self.start + end * KEY)?;
            let bytes = storage.range(self.page_at(first)..self.page_at(end))?;
            for (&key, page) in keys.as_chunks().0.iter().zip(bytes.chunks(PAGE)) {
                self.coding.decode(u64::from_le_bytes(key), page).try_for_each(&mut visit)?;
            }
        }
        Ok(())
    }
}
