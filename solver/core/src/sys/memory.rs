//! The memory of the search tables, and of solving backwards.

use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

/// Table entries that share a cache line.
#[derive(Debug, Default)]
#[repr(align(16))]
pub(crate) struct Bucket(pub [AtomicU64; 2]);

/// A type without padding, of which any bytes are a value.
///
/// # Safety
/// It must be so, and a cache line must be aligned enough for it.
#[cfg(any(unix, windows))]
pub(crate) unsafe trait Plain {}

// SAFETY: it is two integers.
#[cfg(any(unix, windows))]
unsafe impl Plain for Bucket {}
// SAFETY: it is an array of integers.
#[cfg(any(unix, windows))]
unsafe impl<const N: usize> Plain for [u64; N] {}

/// Zeroed items that take up no memory until they are touched, on huge pages where those can be had.
#[cfg(any(unix, windows))]
#[derive(Debug)]
pub(crate) struct Zeroed<T> {
    map: memmap2::MmapRaw,
    /// From the start of the mapping to the first item.
    padding: usize,
    len: usize,
    items: std::marker::PhantomData<T>,
}

#[cfg(any(unix, windows))]
pub(crate) type Buckets = Zeroed<Bucket>;

#[cfg(any(unix, windows))]
impl<T: Plain> Zeroed<T> {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        const CACHE_LINE: usize = 64;
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let alignment = if bytes < HUGE_PAGE { CACHE_LINE } else { HUGE_PAGE };
        let map = memmap2::MmapRaw::from(memmap2::MmapMut::map_anon(bytes.saturating_add(alignment))?);
        let address = map.as_ptr().addr();
        let padding = address.next_multiple_of(alignment) - address;
        #[cfg(target_os = "linux")]
        // Without huge pages the search is slower, and no less right. Only the items get them, or the last
        // one would take more memory than was asked for.
        let _ = map.advise_range(memmap2::Advice::HugePage, padding, bytes);
        Ok(Self { map, padding, len, items: std::marker::PhantomData })
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        // SAFETY: `new` mapped room for the padding and `len` aligned items. Any bytes are valid ones,
        // and nothing else refers to the mapping.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.padding).cast(), self.len) }
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as in `as_slice`, and `self` is borrowed alone.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.padding).cast(), self.len) }
    }

    pub(crate) fn as_mut_bytes(&mut self) -> &mut [u8] {
        let items = self.as_mut_slice();
        // SAFETY: plain items have no padding, and stay valid whatever is written into them.
        unsafe { std::slice::from_raw_parts_mut(items.as_mut_ptr().cast(), size_of_val(items)) }
    }
}

/// Zeroed buckets, where there are no pages to map.
#[cfg(not(any(unix, windows)))]
#[derive(Debug)]
pub(crate) struct Buckets(Vec<Bucket>);

#[cfg(not(any(unix, windows)))]
impl Buckets {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len)?;
        buckets.resize_with(len, Bucket::default);
        Ok(Self(buckets))
    }

    fn as_slice(&self) -> &[Bucket] {
        &self.0
    }
}

impl Deref for Buckets {
    type Target = [Bucket];

    fn deref(&self) -> &[Bucket] {
        self.as_slice()
    }
}

/// The place among `len` that the high bits of `hash` pick.
#[inline(always)]
pub(crate) fn place_of(hash: u64, len: usize) -> usize {
    // With narrow addresses, a product of 128 bits would be a call.
    if usize::BITS <= 32 {
        (((hash >> 32) * len as u64) >> 32) as usize
    } else {
        ((u128::from(hash) * len as u128) >> 64) as usize
    }
}

/// The [place](place_of) of `hash` among `buckets`, of which there is at least one.
#[inline(always)]
pub(crate) fn bucket_of(hash: u64, buckets: &[Bucket]) -> &Bucket {
    assert!(!buckets.is_empty());
    // SAFETY: a place lies below any length but zero.
    unsafe { buckets.get_unchecked(place_of(hash, buckets.len())) }
}

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
