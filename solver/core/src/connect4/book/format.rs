//! The frame of a book file: prefix, header, block checksums, data. docs/book.md gives it byte by byte.

use std::io::{self, Write};
use std::ops::Range;

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::error::Fault;
use super::{Slots, sorted};
use crate::connect4::{CELLS, HEIGHT, Moves, Score, WIDTH};

pub(super) const VERSION: u32 = 1;
/// The data is checksummed in blocks of this many bytes.
pub(super) const BLOCK: usize = 1 << 14;

const MAGIC: [u8; 8] = *b"FOURFOLD";
/// The magic, the version and the length of the header.
const PREFIX: usize = 16;
const CHECKSUM: usize = 4;
const MAX_HEADER: usize = 4096;
const CONNECT_FOUR: u8 = 1;

/// The byte of a dense slot that holds no position. Scores are stored above it.
pub(super) const ABSENT: u8 = 0;
const SCORE_OFFSET: i8 = 19;

pub(super) fn encode_score(score: Score) -> u8 {
    (score.get() + SCORE_OFFSET) as u8
}

pub(super) fn decode_score(byte: u8) -> Result<Option<Score>, Fault> {
    match Score::new((byte as i8).wrapping_sub(SCORE_OFFSET)) {
        None if byte != ABSENT => Err(Fault::damaged("it holds an impossible score")),
        score => Ok(score),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sorted = 1,
    Dense = 2,
}

/// The positions of one ply.
pub(super) struct Section {
    pub kind: Kind,
    /// Counted from the start of the data.
    pub bytes: Range<usize>,
}

pub(super) struct Header {
    pub root: Moves,
    /// One for each ply from the root's on; never empty.
    pub sections: Vec<Section>,
}

impl Header {
    pub(super) fn depth(&self) -> usize {
        self.root.columns().len() + self.sections.len() - 1
    }
}

/// Where the block checksums and the data start in the file.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub checksums: usize,
    pub data: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    game: u8,
    width: u8,
    height: u8,
    root: String,
    depth: u8,
    /// The kind and length of each section.
    sections: Vec<(u8, u64)>,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<MAX_HEADER>()
}

/// The little-endian word at `at`.
pub(super) fn word(bytes: &[u8], at: usize) -> Result<u32, Fault> {
    let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
    let truncated = || Fault::Truncated { found: bytes.len() as u64, expected: at as u64 + 4 };
    word.map(|word| u32::from_le_bytes(*word)).ok_or_else(truncated)
}

/// Checks everything about `file` but its data blocks.
pub(super) fn read(file: &[u8]) -> Result<(Header, Layout), Fault> {
    if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
        return Err(Fault::NotABook);
    }
    match word(file, MAGIC.len())? {
        VERSION => {}
        0 => return Err(Fault::damaged("its format version is 0")),
        later => return Err(Fault::LaterVersion(later)),
    }
    let header_len = word(file, MAGIC.len() + 4)? as usize;
    if header_len > MAX_HEADER {
        return Err(Fault::damaged("its header has an impossible length"));
    }
    let header_end = PREFIX + header_len;
    if word(file, header_end)? != crc32fast::hash(&file[..header_end]) {
        return Err(Fault::damaged("its header fails its checksum"));
    }
    let header =
        decode(&file[PREFIX..header_end]).ok_or_else(|| Fault::damaged("its header makes no sense"))?;

    let data_len = header.sections.last().map_or(0, |section| section.bytes.end);
    let checksums = header_end + CHECKSUM;
    let layout = Layout { checksums, data: checksums + data_len.div_ceil(BLOCK) * CHECKSUM };
    let (found, expected) = (file.len() as u64, (layout.data as u64).saturating_add(data_len as u64));
    match found.cmp(&expected) {
        std::cmp::Ordering::Less => Err(Fault::Truncated { found, expected }),
        std::cmp::Ordering::Equal => Ok((header, layout)),
        std::cmp::Ordering::Greater => {
            Err(Fault::Damaged(format!("it has {found} bytes instead of {expected}")))
        }
    }
}

fn decode(bytes: &[u8]) -> Option<Header> {
    let (stored, _): (StoredHeader, _) = bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
    let root: Moves = stored.root.parse().ok()?;
    let plies = root.columns().len()..usize::from(stored.depth) + 1;
    let board = (stored.game, stored.width.into(), stored.height.into());
    if board != (CONNECT_FOUR, WIDTH, HEIGHT)
        || plies.is_empty()
        || plies.end > CELLS + 1
        || plies.len() != stored.sections.len()
    {
        return None;
    }
    let mut sections = Vec::new();
    let mut end = 0usize;
    for (ply, (kind, len)) in plies.zip(stored.sections) {
        let kind = [Kind::Sorted, Kind::Dense].into_iter().find(|&known| known as u8 == kind)?;
        let whole = match kind {
            Kind::Sorted => len.is_multiple_of(sorted::ENTRY as u64),
            Kind::Dense => len == Slots::count(ply),
        };
        let start = end;
        end = start.checked_add(len.try_into().ok()?).filter(|_| whole)?;
        sections.push(Section { kind, bytes: start..end });
    }
    Some(Header { root, sections })
}

/// Writes a whole book, given the bytes of each ply from the root's on.
pub(super) fn write(out: &mut dyn Write, root: &Moves, sections: &[(Kind, &[u8])]) -> io::Result<()> {
    let stored = StoredHeader {
        game: CONNECT_FOUR,
        width: WIDTH as u8,
        height: HEIGHT as u8,
        root: root.to_string(),
        depth: (root.columns().len() + sections.len() - 1) as u8,
        sections: sections.iter().map(|&(kind, bytes)| (kind as u8, bytes.len() as u64)).collect(),
    };
    let header = bincode::serde::encode_to_vec(&stored, encoding()).map_err(io::Error::other)?;
    let front = [&MAGIC[..], &VERSION.to_le_bytes(), &(header.len() as u32).to_le_bytes(), &header].concat();
    out.write_all(&front)?;
    out.write_all(&crc32fast::hash(&front).to_le_bytes())?;

    let mut data = sections.iter().flat_map(|&(_, bytes)| bytes).copied().peekable();
    while data.peek().is_some() {
        let block: Vec<u8> = data.by_ref().take(BLOCK).collect();
        out.write_all(&crc32fast::hash(&block).to_le_bytes())?;
    }
    sections.iter().try_for_each(|(_, bytes)| out.write_all(bytes))
}
