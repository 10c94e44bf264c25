//! The bytes of a book or a table, handed out only after their blocks have passed their checksums.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

#[cfg(unix)]
use super::mapped::Mapped;
use super::{Access, Fault, Origin};
use crate::frame::WORD;

/// The data is checksummed in blocks of this many bytes.
pub(super) const BLOCK: usize = 1 << 14;
/// So many bytes of a file are kept once they are checked. The rest are read again for each use.
const KEPT_BYTES: usize = 256 << 20;

/// Bytes that will be copied anyway are checked whole on opening, if that takes only a few milliseconds.
const CHECKED_ON_OPENING: u64 = 16 << 20;
/// A mapped file is, if that adds next to nothing to the start of a program.
const MAPPED_CHECKED_ON_OPENING: u64 = 1 << 20;

enum Blocks {
    /// For bytes that cannot change: which blocks have passed.
    Marked(Box<[AtomicBool]>),
    /// For a file or a download: a copy of those that have, while there is room for so many more.
    Copied(Box<[OnceLock<Box<[u8]>>]>, AtomicUsize),
    /// For a mapped file: enough to tell that what is read is still what passed.
    #[cfg(unix)]
    Mapped(Mapped),
}

impl Blocks {
    fn new(origin: &Origin, data: &Range<usize>) -> Self {
        let each_block = 0..data.len().div_ceil(BLOCK);
        match origin {
            Origin::Memory(_) => Self::Marked(each_block.map(|_| AtomicBool::new(false)).collect()),
            #[cfg(unix)]
            Origin::File(file, Access::Mapped) if let Ok(mapping) = file.map() => {
                Self::Mapped(Mapped::new(mapping, data.clone()))
            }
            Origin::File(..) | Origin::Arriving { .. } => {
                Self::Copied(each_block.map(|_| OnceLock::new()).collect(), (KEPT_BYTES / BLOCK).into())
            }
        }
    }
}

pub(crate) struct Storage {
    origin: Origin,
    /// Where the data is in the origin.
    data: Range<usize>,
    /// As they were on opening, so that the blocks of another file fail.
    checksums: Vec<u32>,
    blocks: Blocks,
}

impl Storage {
    /// `checksums` is where those of the blocks lie. The data follows them, to the end.
    pub(super) fn new(origin: Origin, checksums: Range<usize>) -> Result<Self, Fault> {
        let data = checksums.end..origin.len() as usize;
        let word = |bytes: &[u8; WORD]| u32::from_le_bytes(*bytes);
        let checksums = origin.read(checksums)?.as_chunks().0.iter().map(word).collect();
        Ok(Self { blocks: Blocks::new(&origin, &data), origin, data, checksums })
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The length of the whole file.
    pub(crate) fn len(&self) -> u64 {
        self.origin.len()
    }

    pub(crate) fn verify(&self) -> Result<(), Fault> {
        (0..self.checksums.len()).try_for_each(|index| self.block(index).map(drop))
    }

    pub(crate) fn verify_if_small(&self) -> Result<(), Fault> {
        let small = match self.origin {
            Origin::File(_, Access::Mapped) => MAPPED_CHECKED_ON_OPENING,
            _ => CHECKED_ON_OPENING,
        };
        if self.len() <= small { self.verify() } else { Ok(()) }
    }

    /// The data at a place that lies within a section.
    #[inline]
    pub(crate) fn byte(&self, at: usize) -> Result<u8, Fault> {
        let mut byte = [0];
        self.fill(at, &mut byte).map(|()| byte[0])
    }

    /// Fills `bytes` with the data from `at` on, which lies within a section.
    #[inline]
    pub(crate) fn fill(&self, mut at: usize, mut bytes: &mut [u8]) -> Result<(), Fault> {
        #[cfg(unix)]
        if let Blocks::Mapped(mapped) = &self.blocks {
            return mapped.fill(at, bytes, |index| self.load(index).map(drop));
        }
        while !bytes.is_empty() {
            let (block, within) = (self.block(at / BLOCK)?, at % BLOCK);
            let count = bytes.len().min(BLOCK - within);
            bytes[..count].copy_from_slice(&block[within..within + count]);
            (at, bytes) = (at + count, &mut bytes[count..]);
        }
        Ok(())
    }

    /// As [`fill`](Self::fill), but from a mapping the bytes are not checked. No answer may rest on them.
    #[inline]
    pub(super) fn fill_as_a_hint(&self, at: usize, bytes: &mut [u8]) -> Result<(), Fault> {
        #[cfg(unix)]
        if let Blocks::Mapped(mapped) = &self.blocks {
            mapped.fill_unchecked(at, bytes);
            return Ok(());
        }
        self.fill(at, bytes)
    }

    /// The data in `range`, which lies within a section.
    pub(crate) fn range(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        if let Blocks::Marked(_) = self.blocks {
            let mut indices = range.start / BLOCK..range.end.div_ceil(BLOCK);
            indices.try_for_each(|index| self.block(index).map(drop))?;
            return self.origin.read(self.data.start + range.start..self.data.start + range.end);
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(range.len()).map_err(|cause| Fault::Io(cause.into()))?;
        bytes.resize(range.len(), 0);
        self.fill(range.start, &mut bytes).map(|()| bytes.into())
    }

    #[inline]
    fn block(&self, index: usize) -> Result<Cow<'_, [u8]>, Fault> {
        match (&self.blocks, &self.origin) {
            (Blocks::Marked(passed), Origin::Memory(bytes)) if passed[index].load(Relaxed) => {
                Ok(bytes[self.place_of(index)].into())
            }
            (Blocks::Copied(copies, _), _) if let Some(copy) = copies[index].get() => Ok(Cow::from(&**copy)),
            _ => self.load(index),
        }
    }

    #[cold]
    fn load(&self, index: usize) -> Result<Cow<'_, [u8]>, Fault> {
        let block = self.origin.read(self.place_of(index))?;
        self.check(index, &block)?;
        match &self.blocks {
            Blocks::Marked(passed) => passed[index].store(true, Relaxed),
            Blocks::Copied(copies, room) => {
                if room.try_update(Relaxed, Relaxed, |room| room.checked_sub(1)).is_ok() {
                    return Ok(Cow::from(&**copies[index].get_or_init(|| block.into())));
                }
            }
            #[cfg(unix)]
            Blocks::Mapped(mapped) => mapped.remember(index, &block),
        }
        Ok(block)
    }

    fn check(&self, index: usize, block: &[u8]) -> Result<(), Fault> {
        if crc32fast::hash(block) == self.checksums[index] {
            return Ok(());
        }
        let place = self.place_of(index);
        let cause = format!("bytes {} to {} fail their checksum", place.start, place.end - 1);
        Err(self.origin.blame(Fault::Damaged(cause)))
    }

    /// The origin cut between blocks: after at least `first` bytes of the data, and then about every `rest`.
    pub(crate) fn pieces(&self, first: usize, rest: usize) -> Vec<Range<usize>> {
        let first_end = self.data.start + first.max(1).next_multiple_of(BLOCK);
        let cuts = (first_end..self.data.end).step_by((rest / BLOCK).max(1) * BLOCK);
        let cuts: Vec<_> = [0].into_iter().chain(cuts).chain([self.data.end]).collect();
        cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Checks and keeps one of the [pieces](Self::pieces) of a download.
    pub(crate) fn supply(&self, at: usize, piece: &[u8]) -> Result<(), Fault> {
        let start = at.max(self.data.start) - self.data.start;
        let data = piece.get(self.data.start.saturating_sub(at)..).unwrap_or_default();
        let fits =
            start.is_multiple_of(BLOCK) && (1..=self.data.len().saturating_sub(start)).contains(&data.len());
        let (Blocks::Copied(copies, _), true) = (&self.blocks, fits) else {
            return Err(Fault::Damaged(format!("it has no piece of {} bytes at byte {at}", piece.len())));
        };
        for (index, block) in (start / BLOCK..).zip(data.chunks(BLOCK)) {
            self.check(index, block)?;
            copies[index].get_or_init(|| block.into());
        }
        Ok(())
    }

    fn place_of(&self, index: usize) -> Range<usize> {
        let start = self.data.start + index * BLOCK;
        start..self.data.end.min(start + BLOCK)
    }
}

#[cfg(test)]
mod tests {
    use tempfile::NamedTempFile;

    use super::*;

    /// A file of three blocks, and its data.
    fn three_blocks() -> (NamedTempFile, Vec<u8>) {
        let data: Vec<u8> = (0..3 * BLOCK - 5).map(|at| (at % 251) as u8).collect();
        let checksums = data.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes());
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, checksums.chain(data.iter().copied()).collect::<Vec<_>>()).unwrap();
        (file, data)
    }

    fn open(file: &NamedTempFile, access: Access) -> Storage {
        Storage::new(Origin::file(file.path(), access).unwrap(), 0..3 * WORD).unwrap()
    }

    fn assert_reads_as(storage: &Storage, data: &[u8]) {
        for range in [BLOCK - 3..BLOCK + 5, BLOCK + 5..BLOCK + 13, 7..data.len()] {
            assert_eq!(*storage.range(range.clone()).unwrap(), data[range]);
        }
    }

    #[test]
    fn a_file_reads_the_same_across_blocks_whether_or_not_they_are_kept() {
        let (file, data) = three_blocks();
        for kept in 0..=3 {
            let storage = open(&file, Access::Copied);
            let Blocks::Copied(copies, room) = &storage.blocks else { panic!("a file is copied") };
            room.store(kept, Relaxed);
            assert_reads_as(&storage, &data);
            assert_eq!(copies.iter().filter(|copy| copy.get().is_some()).count(), kept);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_mapped_file_gives_no_byte_that_has_changed_since_its_block_passed() {
        use std::os::unix::fs::FileExt;

        let (file, data) = three_blocks();
        let storage = open(&file, Access::Mapped);
        assert_reads_as(&storage, &data);
        for at in (0..data.len()).step_by(97).chain([data.len() - 1]) {
            let write = |byte| file.as_file().write_all_at(&[byte], (3 * WORD + at) as u64).unwrap();
            write(data[at] ^ 1);
            assert!(matches!(storage.byte(at), Err(Fault::Overwritten)), "byte {at}");
            write(data[at]);
            assert_eq!(storage.byte(at).unwrap(), data[at]);
        }
    }
}
