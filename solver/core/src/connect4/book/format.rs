//! The header of a book file. docs/internals/book.md gives it byte by byte.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::section::{Kind, Section};
use super::slots::Slots;
use super::sparse;
use crate::connect4::rules::{Moves, Numbering, Rules, Size};
use crate::frame::{self, Frame};
use crate::storage::{self, Fault, Origin, Storage};

const FRAME: Frame = Frame { magic: *b"FOURFOLD", latest: 4 };
/// The first that has sparse sections.
const SPARSE_VERSION: u32 = 3;

/// The codes of the games. Any other is the length of a line, on a board that starts empty.
pub(super) const CONNECT_FOUR: u8 = 1;
const FIVE_IN_A_ROW: u8 = 2;

/// A book has the earliest version that holds its rules, so that as many releases as possible read it.
fn version_for(rules: Rules) -> u32 {
    match game_code(rules) {
        _ if rules == Rules::STANDARD => 1,
        CONNECT_FOUR => 2,
        _ => 4,
    }
}

pub(crate) fn game_code(rules: Rules) -> u8 {
    match rules.connect() {
        _ if rules == Rules::FIVE_IN_A_ROW => FIVE_IN_A_ROW,
        4 => CONNECT_FOUR,
        connect => connect as u8,
    }
}

pub(crate) fn decode_rules(game: u8, width: u8, height: u8) -> Option<Rules> {
    let size = Size::new(width.into(), height.into()).ok()?;
    let rules = match game {
        CONNECT_FOUR => size.into(),
        FIVE_IN_A_ROW => Rules::FIVE_IN_A_ROW,
        connect => Rules::new(size, connect.into()).ok()?,
    };
    (rules.size() == size && game_code(rules) == game).then_some(rules)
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
    let rules = decode_rules(stored.game, stored.width, stored.height)?;
    let root = Moves::parse_with_rules(&stored.root, rules, Numbering::FromOne).ok()?;
    let plies = root.columns().len()..usize::from(stored.depth) + 1;
    if version < version_for(rules)
        || plies.is_empty()
        || plies.end > rules.longest_game() + 1
        || plies.len() != stored.sections.len()
    {
        return None;
    }
    let mut sections = Vec::new();
    let mut end = 0usize;
    for (ply, (kind, len)) in plies.zip(stored.sections) {
        let kind =
            [Kind::Sorted, Kind::Dense, Kind::Sparse].into_iter().find(|&known| known as u8 == kind)?;
        let slots = Slots::new(rules, ply);
        let is_whole = match kind {
            Kind::Sorted => len.is_multiple_of(kind.stride(rules.size()) as u64),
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
        game: game_code(root.rules()),
        width: root.size().width() as u8,
        height: root.size().height() as u8,
        root: root.to_string(),
        depth: (root.columns().len() + sections.len() - 1) as u8,
        sections: sections.iter().map(|&(kind, bytes)| (kind as u8, bytes.len() as u64)).collect(),
    };
    let is_sparse = sections.iter().any(|&(kind, _)| kind == Kind::Sparse);
    let version = version_for(root.rules()).max(if is_sparse { SPARSE_VERSION } else { 1 });
    let data: Vec<_> = sections.iter().map(|&(_, bytes)| bytes).collect();
    out.write_all(&storage::front(FRAME, version, &stored, &data))?;
    data.iter().try_for_each(|bytes| out.write_all(bytes))
}
