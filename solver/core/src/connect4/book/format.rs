//! The header of a book file. docs/internals/book.md gives it byte by byte.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::section::{Kind, Section};
use super::slots::Slots;
use super::sparse;
use crate::connect4::rules::{Moves, Numbering, Size};
use crate::frame::{self, Frame};
use crate::storage::{self, Fault, Origin, Storage};

const FRAME: Frame = Frame { magic: *b"FOURFOLD", latest: 3 };
const CONNECT_FOUR: u8 = 1;
/// The first that has sparse sections.
const SPARSE_VERSION: u32 = 3;

/// The standard board's files stay in the version that every release reads.
pub(super) fn version_for(size: Size) -> u32 {
    if size == Size::STANDARD { 1 } else { 2 }
}

pub(super) struct Header {
    pub version: u32,
    pub root: Moves,
    /// One for each ply from the root's on; never empty.
    pub sections: Vec<Section>,
}

impl Header {
    pub(super) fn depth(&self) -> usize {
        self.root.columns().len() + self.sections.len() - 1
    }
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

/// Checks everything about a book but its data blocks.
pub(super) fn read(origin: Origin) -> Result<(Header, Storage), Fault> {
    storage::read(FRAME, origin, |version, bytes| {
        let header = decode(version, bytes)?;
        let data_len = header.sections.last().map_or(0, |section| section.bytes.end);
        Some((header, data_len))
    })
}

fn decode(version: u32, bytes: &[u8]) -> Option<Header> {
    let (stored, _): (StoredHeader, _) = frame::decode_header(bytes)?;
    let size = Size::new(stored.width.into(), stored.height.into()).ok()?;
    let root = Moves::parse(&stored.root, size, Numbering::FromOne).ok()?;
    let plies = root.columns().len()..usize::from(stored.depth) + 1;
    if stored.game != CONNECT_FOUR
        || version < version_for(size)
        || plies.is_empty()
        || plies.end > size.cells() + 1
        || plies.len() != stored.sections.len()
    {
        return None;
    }
    let mut sections = Vec::new();
    let mut end = 0usize;
    for (ply, (kind, len)) in plies.zip(stored.sections) {
        let kind =
            [Kind::Sorted, Kind::Dense, Kind::Sparse].into_iter().find(|&known| known as u8 == kind)?;
        let slots = Slots::new(size, ply);
        let is_whole = match kind {
            Kind::Sorted => len.is_multiple_of(kind.stride(size) as u64),
            Kind::Dense => len == slots.count(),
            Kind::Sparse => {
                version >= SPARSE_VERSION
                    && ply == usize::from(stored.depth)
                    && len >= sparse::index_len(&slots)
            }
        };
        if !is_whole {
            return None;
        }
        let start = end;
        end = start.checked_add(len.try_into().ok()?)?;
        sections.push(Section { kind, slots, bytes: start..end });
    }
    Some(Header { version, root, sections })
}

/// Writes a whole book, given the bytes of each ply from the root's on.
pub(super) fn write(out: &mut dyn Write, root: &Moves, sections: &[(Kind, &[u8])]) -> io::Result<()> {
    let stored = StoredHeader {
        game: CONNECT_FOUR,
        width: root.size().width() as u8,
        height: root.size().height() as u8,
        root: root.to_string(),
        depth: (root.columns().len() + sections.len() - 1) as u8,
        sections: sections.iter().map(|&(kind, bytes)| (kind as u8, bytes.len() as u64)).collect(),
    };
    let is_sparse = sections.iter().any(|&(kind, _)| kind == Kind::Sparse);
    let version = if is_sparse { SPARSE_VERSION } else { version_for(root.size()) };
    let data: Vec<_> = sections.iter().map(|&(_, bytes)| bytes).collect();
    out.write_all(&storage::front(FRAME, version, &stored, &data))?;
    data.iter().try_for_each(|bytes| out.write_all(bytes))
}
