//! Memory from the operating system.

use std::fs::File;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::{io, slice};

use memmap2::{Mmap, MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

/// Maps a file that nobody writes to.
pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while mapped. Books are only ever replaced by renaming, which
    // leaves the mapped file as it was, and `Book::open` asks the same of its callers.
    unsafe { Mmap::map(file) }
}

/// Table entries that share a cache line.
#[repr(align(16))]
pub(crate) struct Bucket(pub [AtomicU64; 2]);

/// Zeroed buckets that take up no memory until they are touched, on huge pages where those can be had.
#[derive(Debug)]
pub(crate) struct Buckets {
    map: MmapRaw,
    /// From the start of the mapping to the first bucket.
    padding: usize,
    len: usize,
}

impl Buckets {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let bytes = len.checked_mul(size_of::<Bucket>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let alignment = if bytes < HUGE_PAGE { align_of::<Bucket>() } else { HUGE_PAGE };
        let map = MmapRaw::from(MmapMut::map_anon(bytes.saturating_add(alignment))?);
        #[cfg(target_os = "linux")]
        // Without huge pages the search is slower, and no less right.
        let _ = map.advise(memmap2::Advice::HugePage);
        let address = map.as_ptr().addr();
        Ok(Self { padding: address.next_multiple_of(alignment) - address, map, len })
    }
}

impl Deref for Buckets {
    type Target = [Bucket];

    fn deref(&self) -> &[Bucket] {
        // SAFETY: `new` mapped room for the padding and `len` aligned buckets. Zeros are valid atomics,
        // and nothing else refers to the mapping.
        unsafe { slice::from_raw_parts(self.map.as_mut_ptr().add(self.padding).cast(), self.len) }
    }
}

/// Starts loading `bucket` into the cache.
#[inline(always)]
pub(crate) fn prefetch(bucket: &Bucket) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = bucket;
}
