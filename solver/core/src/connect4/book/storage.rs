//! A book's bytes, handed out only after their blocks have passed their checksums.

use std::fs::{self, File};
use std::io;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::Fault;
use super::format::{self, BLOCK, Layout};
use crate::sys;

pub(super) enum Bytes {
    Static(&'static [u8]),
    Mapped(memmap2::Mmap),
}

impl Bytes {
    pub(super) fn map(path: &Path) -> Result<Self, Fault> {
        // Asked first, since opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(Fault::Io)?.is_file() {
            return Err(Fault::Io(io::Error::other("it is not a regular file")));
        }
        File::open(path).and_then(|file| sys::map_file(&file)).map(Self::Mapped).map_err(Fault::Io)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Static(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

pub(super) struct Storage {
    file: Bytes,
    layout: Layout,
    verified: Box<[AtomicBool]>,
}

impl Storage {
    pub(super) fn new(file: Bytes, layout: Layout) -> Self {
        let blocks = (file.len() - layout.data).div_ceil(BLOCK);
        Self { file, layout, verified: (0..blocks).map(|_| AtomicBool::new(false)).collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.file.len()
    }

    /// The data in `range`, which lies within a section.
    pub(super) fn get(&self, range: Range<usize>) -> Result<&[u8], Fault> {
        for block in range.start / BLOCK..range.end.div_ceil(BLOCK) {
            if !self.verified[block].load(Ordering::Relaxed) {
                self.verify(block)?;
            }
        }
        Ok(&self.file[self.layout.data..][range])
    }

    #[cold]
    fn verify(&self, block: usize) -> Result<(), Fault> {
        let start = self.layout.data + block * BLOCK;
        let end = self.len().min(start + BLOCK);
        if crc32fast::hash(&self.file[start..end])
            != format::word(&self.file, self.layout.checksums + 4 * block)?
        {
            return Err(Fault::Damaged(format!("bytes {start} to {} fail their checksum", end - 1)));
        }
        self.verified[block].store(true, Ordering::Relaxed);
        Ok(())
    }
}
