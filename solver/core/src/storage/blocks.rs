//! The bytes of a book or a table, handed out only after their blocks have passed their checksums.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Fault;
use crate::frame::WORD;
use crate::sys::ReadOnlyFile;

/// The data is checksummed in blocks of this many bytes.
pub(super) const BLOCK: usize = 1 << 14;
/// So many bytes of a file are kept once they are checked. The rest are read again for each use.
const KEPT_BYTES: usize = 256 << 20;

/// Files up to this size are checked whole on opening, which takes a few milliseconds.
const CHECKED_ON_OPENING: u64 = 16 << 20;

/// Where the bytes are.
pub(crate) enum Origin {
    Memory(Cow<'static, [u8]>),
    File(ReadOnlyFile),
    /// Only its first piece. The others are [supplied](Storage::supply).
    Arriving {
        first: Vec<u8>,
        len: usize,
    },
}

impl Origin {
    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(file) => file.len(),
            Self::Arriving { len, .. } => *len as u64,
        }
    }

    /// Bytes that have not been checked. They lie within its [length](Self::len).
    pub(crate) fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        match self {
            Self::Memory(bytes) => Ok(bytes[range].into()),
            Self::Arriving { first, .. } => first.get(range).map(Cow::from).ok_or(Fault::NotYet),
            Self::File(file) => file
                .read(range.start, range.len())
                .map(Cow::from)
                .map_err(|cause| self.blame(Fault::Io(cause))),
        }
    }

    /// `fault`, unless it comes of the file having been overwritten.
    pub(crate) fn blame(&self, fault: Fault) -> Fault {
        if matches!(self, Self::File(file) if file.has_changed()) { Fault::Overwritten } else { fault }
    }
}

enum Blocks {
    /// For bytes that cannot change: which blocks have passed.
    Marked(Box<[AtomicBool]>),
    /// For a file or a download: a copy of those that have, while there is room for so many more.
    Copied(Box<[OnceLock<Box<[u8]>>]>, AtomicUsize),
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
        let checksums: Vec<_> = origin
            .read(checksums)?
            .as_chunks::<WORD>()
            .0
            .iter()
            .map(|word| u32::from_le_bytes(*word))
            .collect();
        let blocks = match origin {
            Origin::Memory(_) => Blocks::Marked(checksums.iter().map(|_| AtomicBool::new(false)).collect()),
            Origin::File(_) | Origin::Arriving { .. } => Blocks::Copied(
                checksums.iter().map(|_| OnceLock::new()).collect(),
                (KEPT_BYTES / BLOCK).into(),
            ),
        };
        Ok(Self { origin, data, checksums, blocks })
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn verify(&self) -> Result<(), Fault> {
        (0..self.checksums.len()).try_for_each(|index| self.block(index).map(drop))
    }

    pub(crate) fn verify_if_small(&self) -> Result<(), Fault> {
        if self.origin.len() <= CHECKED_ON_OPENING { self.verify() } else { Ok(()) }
    }

    /// The data at a place that lies within a section.
    #[inline]
    pub(crate) fn byte(&self, at: usize) -> Result<u8, Fault> {
        Ok(self.block(at / BLOCK)?[at % BLOCK])
    }

    /// The data in `range`, which lies within a section.
    pub(crate) fn range(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        let mut indices = range.start / BLOCK..range.end.div_ceil(BLOCK);
        if indices.len() == 1 {
            let within = range.start % BLOCK..range.start % BLOCK + range.len();
            return Ok(match self.block(indices.start)? {
                Cow::Borrowed(block) => block[within].into(),
                Cow::Owned(block) => block[within].to_vec().into(),
            });
        }
        if let Blocks::Marked(_) = self.blocks {
            indices.try_for_each(|index| self.block(index).map(drop))?;
            return self.origin.read(self.data.start + range.start..self.data.start + range.end);
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(range.len()).map_err(|cause| Fault::Io(cause.into()))?;
        for index in indices {
            let (block, start) = (self.block(index)?, index * BLOCK);
            bytes.extend_from_slice(
                &block[range.start.saturating_sub(start)..block.len().min(range.end - start)],
            );
        }
        Ok(bytes.into())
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
    use super::*;

    #[test]
    fn a_file_reads_the_same_across_blocks_whether_or_not_they_are_kept() {
        let data: Vec<u8> = (0..3 * BLOCK - 5).map(|at| (at % 251) as u8).collect();
        let checksums = data.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes());
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, checksums.chain(data.iter().copied()).collect::<Vec<_>>()).unwrap();
        for kept in 0..=3 {
            let storage =
                Storage::new(Origin::File(ReadOnlyFile::open(file.path()).unwrap()), 0..3 * WORD).unwrap();
            let Blocks::Copied(copies, room) = &storage.blocks else { panic!("a file is copied") };
            room.store(kept, Relaxed);
            for range in [BLOCK - 3..BLOCK + 5, BLOCK + 5..BLOCK + 13] {
                assert_eq!(*storage.range(range.clone()).unwrap(), data[range]);
            }
            assert_eq!(*storage.range(7..data.len()).unwrap(), data[7..]);
            assert_eq!(copies.iter().filter(|copy| copy.get().is_some()).count(), kept);
        }
    }
}
