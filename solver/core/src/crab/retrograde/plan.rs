//! What a run needs, and which groups it keeps in memory together.
//!
//! A slide changes the number of crabs on the ring by at most one. So a group's losses can be found with only
//! it and its two neighbours in memory.

use std::ops::RangeInclusive;

use super::RunError;
use super::layout::Layout;

/// The program, and the tables of the layout.
const FIXED_BYTES: u64 = 16 << 20;
/// For each slot of a vector: a thread's lists of one block.
const THREAD_BYTES: u64 = 16 << 10;
/// For each vector: the lists of a level that has few enough positions to be listed.
const LIST_BYTES: u64 = 4;
/// The most that a run takes unasked on a system that does not tell what is free.
const MODEST_BYTES: u64 = 1 << 30;

/// The memory and the disk that a run takes, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The most memory that it takes.
    pub memory: u64,
    /// The memory with which no group has to wait on the disk.
    pub ample_memory: u64,
    /// About how much the work folder has yet to grow, for a run to the end.
    pub disk: u64,
    /// About the size of the table.
    pub table: u64,
}

/// Groups that are in memory together.
#[derive(Clone)]
pub(super) struct Window {
    pub groups: RangeInclusive<usize>,
    /// Those whose losses are found meanwhile.
    pub pulled: RangeInclusive<usize>,
}

pub(super) struct Plan {
    pub windows: Vec<Window>,
    pub needs: Needs,
    pub least_memory: u64,
}

impl Plan {
    /// Without a limit on `memory`, it takes up to three quarters of what is `free`.
    pub(super) fn new(
        layout: &Layout,
        threads: usize,
        memory: Option<u64>,
        free: Option<u64>,
    ) -> Result<Self, RunError> {
        let (last_group, slots, vectors) =
            (layout.places(), layout.numbering.slots() as u64, layout.vectors() as u64);
        let beside = FIXED_BYTES + threads as u64 * slots * THREAD_BYTES + vectors * LIST_BYTES;
        let around = |pulled: &RangeInclusive<usize>| {
            pulled.start().saturating_sub(1)..=last_group.min(pulled.end() + 1)
        };
        let bytes = |pulled: RangeInclusive<usize>| {
            beside
                + layout.groups[around(&pulled)]
                    .iter()
                    .map(|group| group.vectors() as u64 * slots / 8)
                    .sum::<u64>()
        };
        let least = (0..=last_group).map(|group| bytes(group..=group)).fold(0, u64::max);
        let given = match (memory, free) {
            (Some(given), _) => given,
            (None, Some(free)) => least.max(free / 4 * 3),
            (None, None) if least <= MODEST_BYTES => MODEST_BYTES,
            (None, None) => return Err(RunError::FreeMemoryUnknown { least }),
        };
        if given < least {
            return Err(RunError::TooLittleMemory { given, least });
        }

        let (mut windows, mut first) = (Vec::new(), 0);
        while let Some(end) = (first..=last_group).rfind(|&end| bytes(first..=end) <= given) {
            windows.push(Window { groups: around(&(first..=end)), pulled: first..=end });
            first = end + 1;
        }
        let memory = windows.iter().map(|window| bytes(window.pulled.clone())).fold(0, u64::max);
        if free.is_some_and(|free| memory > free) {
            return Err(RunError::MemoryUnavailable { wanted: memory, least });
        }
        // Measured: the lists take less than one and a half times what the vectors do. All the vectors may be
        // saved, and the largest group twice for a moment.
        let all = vectors * slots / 8;
        let needs = Needs { memory, ample_memory: bytes(0..=last_group), disk: all * 14 / 5, table: all / 6 };
        Ok(Self { windows, needs, least_memory: least })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crab::index::Numbering;

    #[test]
    fn memory_that_may_not_be_free_is_taken_only_when_it_is_given() {
        let [five, six] = [5, 6].map(|crabs| Layout::new(Numbering { crabs }));
        let needs = Plan::new(&five, 2, None, None).unwrap().needs;
        assert!(needs.memory <= MODEST_BYTES && needs.memory < needs.ample_memory, "{needs:?}");
        assert!(matches!(Plan::new(&six, 2, None, None), Err(RunError::FreeMemoryUnknown { .. })));
        assert!(Plan::new(&six, 2, Some(16 << 30), None).unwrap().needs.memory <= 16 << 30);
        assert!(matches!(Plan::new(&six, 2, None, Some(1 << 30)), Err(RunError::MemoryUnavailable { .. })));
    }
}
