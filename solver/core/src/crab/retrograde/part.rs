//! A file of the work folder: checksummed chunks, then a frame that says what and where they are, then its
//! length. docs/internals/crab-tables.md has the format.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::RunError;
use crate::frame::{self, Flaw, Frame, WORD};
use crate::sys::folder::NewFile;
use crate::sys::{self, ReadOnlyFile};

const FRAME: Frame = Frame { magic: *b"FOURWORK", latest: 1 };
/// No frame is longer: it lists a chunk for each block.
const LONGEST_FRAME: usize = 1 << 20;
/// How much is read before the system is told that it need not be kept in memory.
const FORGET_EVERY: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Contents {
    /// A chunk for each block that has positions of the level: the gaps between their numbers.
    Listed,
    /// No chunks: wins too many to be worth listing.
    Counted,
    /// The group's vectors, with all the levels before `plies` decided.
    Vectors,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Label {
    pub crabs: u8,
    pub group: u8,
    pub plies: u16,
    pub contents: Contents,
    /// Images counted apart.
    pub positions: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Chunk {
    /// Its block, or for vectors its place in the order.
    pub id: u32,
    start: u64,
    pub len: u32,
    checksum: u32,
}

/// A part that any thread may add chunks to.
pub(super) struct NewPart<'a> {
    folder: &'a Path,
    file: Mutex<(NewFile, Vec<Chunk>)>,
}

impl<'a> NewPart<'a> {
    pub(super) fn create(folder: &'a Path) -> Result<Self, RunError> {
        Ok(Self {
            folder,
            file: Mutex::new((NewFile::create(folder).map_err(RunError::io(folder))?, Vec::new())),
        })
    }

    pub(super) fn add(&self, id: usize, bytes: &[u8]) -> Result<(), RunError> {
        let checksum = crc32fast::hash(bytes);
        let (file, chunks) = &mut *sys::lock(&self.file);
        let start = file.append(bytes).map_err(RunError::io(self.folder))?;
        chunks.push(Chunk { id: id as u32, start, len: bytes.len() as u32, checksum });
        Ok(())
    }

    /// Adds a block's rising `numbers`, if there are any. `bytes` is scratch.
    pub(super) fn add_list(
        &self,
        block: usize,
        numbers: &[u32],
        bytes: &mut Vec<u8>,
    ) -> Result<(), RunError> {
        bytes.clear();
        let mut next = 0;
        for &number in numbers {
            let mut gap = number - next;
            while gap >= 0x80 {
                bytes.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            bytes.push(gap as u8);
            next = number + 1;
        }
        if numbers.is_empty() { Ok(()) } else { self.add(block, bytes) }
    }

    pub(super) fn finish(self, label: Label, name: &str) -> Result<(), RunError> {
        let (mut file, mut chunks) =
            self.file.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        chunks.sort_unstable_by_key(|chunk| chunk.id);
        let body =
            frame::encode_header(&label).into_iter().chain(chunks.iter().flat_map(frame::encode_header));
        let mut end = FRAME.seal(FRAME.latest, body);
        end.extend((end.len() as u32).to_le_bytes());
        file.append(&end).and_then(|_| file.finish(name)).map_err(RunError::io(self.folder))
    }
}

/// What a part's frame says. It holds no file open, since there can be thousands.
pub(super) struct Part {
    path: PathBuf,
    pub label: Label,
    /// In rising order.
    pub chunks: Vec<Chunk>,
}

impl Part {
    pub(super) fn read(path: PathBuf) -> Result<Self, RunError> {
        let file = ReadOnlyFile::open(&path).map_err(RunError::io(&path))?;
        let damaged = || RunError::damaged(&path, "is cut short or altered");
        let tail_len = file.len().min(LONGEST_FRAME as u64) as usize;
        let mut tail = vec![0; tail_len];
        file.fill(&mut tail, file.len() - tail_len as u64).map_err(RunError::io(&path))?;
        let end = tail_len.checked_sub(WORD).ok_or_else(damaged)?;
        let len = frame::word(&tail, end).map_err(|_| damaged())? as usize;
        let (_, body) = match FRAME.open(&tail[end.checked_sub(len).ok_or_else(damaged)?..end], len) {
            Err(Flaw::Later { version, .. }) => return Err(RunError::LaterVersion { file: path, version }),
            opened => opened.map_err(|_| damaged())?,
        };
        let (label, mut rest) = frame::decode_header(body).ok_or_else(damaged)?;
        let mut chunks: Vec<Chunk> = Vec::new();
        while let Some((chunk, after)) = frame::decode_header(rest) {
            chunks.push(chunk);
            rest = after;
        }
        let data_len: u64 = chunks.iter().map(|chunk| u64::from(chunk.len)).sum();
        if data_len + (len + WORD) as u64 != file.len() {
            return Err(damaged());
        }
        Ok(Self { path, label, chunks })
    }

    pub(super) fn open(&self) -> Result<OpenPart<'_>, RunError> {
        let file = ReadOnlyFile::open(&self.path).map_err(RunError::io(&self.path))?;
        Ok(OpenPart { part: self, file, read: AtomicU64::new(0) })
    }
}

pub(super) struct OpenPart<'a> {
    pub part: &'a Part,
    file: ReadOnlyFile,
    read: AtomicU64,
}

impl OpenPart<'_> {
    /// `bytes` is as long as the chunk.
    pub(super) fn fill(&self, chunk: Chunk, bytes: &mut [u8]) -> Result<(), RunError> {
        self.file.fill(bytes, chunk.start).map_err(RunError::io(&self.part.path))?;
        let before = self.read.fetch_add(chunk.len.into(), Relaxed);
        if before / FORGET_EVERY != (before + u64::from(chunk.len)) / FORGET_EVERY {
            self.file.forget();
        }
        let is_intact = crc32fast::hash(bytes) == chunk.checksum;
        is_intact.then_some(()).ok_or_else(|| RunError::damaged(&self.part.path, "fails its checksum"))
    }

    /// The numbers in a chunk of a list.
    pub(super) fn list<'a>(&self, chunk: Chunk, scratch: &'a mut Scratch) -> Result<&'a [u32], RunError> {
        let Scratch { bytes, numbers } = scratch;
        bytes.resize(chunk.len as usize, 0);
        self.fill(chunk, bytes)?;
        // A number is written at each byte, and kept at its last, so that nothing branches on the length.
        numbers.resize(bytes.len(), 0);
        let (mut count, mut number, mut shift) = (0, 0u32, 0);
        for &byte in &*bytes {
            let is_last = u32::from(byte < 0x80);
            number = number.wrapping_add(u32::from(byte & 0x7f).wrapping_shl(shift));
            numbers[count] = number;
            (count, number) = (count + is_last as usize, number.wrapping_add(is_last));
            shift = (shift + 7) * (1 - is_last);
        }
        Ok(&numbers[..count])
    }
}

impl Drop for OpenPart<'_> {
    fn drop(&mut self) {
        if *self.read.get_mut() >= FORGET_EVERY / 4 {
            self.file.forget();
        }
    }
}

/// Room for one block's list.
#[derive(Default)]
pub(super) struct Scratch {
    pub bytes: Vec<u8>,
    pub numbers: Vec<u32>,
}
