//! Reading a mapped file, whose bytes may change after their block has passed its checksum.
//!
//! So every read is checked again. To make that cheap, a block that passes leaves a checksum for each of its
//! chunks, and a read copies and checks only the chunks that it needs.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Fault;
use super::blocks::BLOCK;
use crate::sys::{self, Mapping};

/// Smaller chunks are quicker to check, but each process keeps four bytes for each: with these, 1.6% of what
/// it reads.
const CHUNK: usize = 256;
/// The checksum of a chunk whose block has not passed. If it is a chunk's true one, that only costs time.
const UNKNOWN: u32 = 0;

pub(super) struct Mapped {
    mapping: Mapping,
    /// Where the data is in the file.
    data: Range<usize>,
    chunk_checksums: Box<[AtomicU32]>,
}

impl Mapped {
    pub(super) fn new(mapping: Mapping, data: Range<usize>) -> Self {
        Self { mapping, chunk_checksums: sys::zeroed_words(data.len().div_ceil(CHUNK)), data }
    }

    /// Records what a `block` that has passed its checksum holds.
    pub(super) fn remember(&self, index: usize, block: &[u8]) {
        let checksums = &self.chunk_checksums[index * (BLOCK / CHUNK)..];
        for (checksum, chunk) in checksums.iter().zip(block.chunks(CHUNK)) {
            checksum.store(crc32fast::hash(chunk), Relaxed);
        }
    }

    /// Fills `bytes` with the data from `at` on. `load_block` checks a block and has it
    /// [remembered](Self::remember).
    #[inline]
    pub(super) fn fill(
        &self,
        mut at: usize,
        mut bytes: &mut [u8],
        load_block: impl Fn(usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut buffer = [0; CHUNK];
        while !bytes.is_empty() {
            let (index, within) = (at / CHUNK, at % CHUNK);
            let checksum = &self.chunk_checksums[index];
            if checksum.load(Relaxed) == UNKNOWN {
                load_block(at / BLOCK)?;
            }
            let chunk = &mut buffer[..CHUNK.min(self.data.len() - index * CHUNK)];
            self.fill_unchecked(index * CHUNK, chunk);
            if crc32fast::hash(chunk) != checksum.load(Relaxed) {
                return Err(Fault::Overwritten);
            }
            let count = bytes.len().min(CHUNK - within);
            bytes[..count].copy_from_slice(&chunk[within..within + count]);
            (at, bytes) = (at + count, &mut bytes[count..]);
        }
        Ok(())
    }

    /// Fills `bytes` with whatever the file now has in the place of that data.
    #[inline]
    pub(super) fn fill_unchecked(&self, at: usize, bytes: &mut [u8]) {
        self.mapping.copy(self.data.start + at, bytes);
    }
}
