//! The header of a table file. docs/internals/crab-tables.md gives it byte by byte.

use serde::{Deserialize, Serialize};

use super::list::List;
use super::pages::{Coding, Pages};
use crate::crab::index::Numbering;
use crate::crab::{CRABS, Census};
use crate::frame::{self, Frame};
use crate::storage::{self, Fault, Origin, Storage};

const FRAME: Frame = Frame { magic: *b"FOURCRAB", latest: 2 };
/// The version that adds the coach's lines. A table without them is written in the one before.
const WITH_LINES: u32 = 2;
/// Past these, the search that goes with a table would take minutes.
const MAX_SHALLOWEST: usize = 20;
pub(super) const MAX_REACH: usize = 12;
pub(super) const MAX_FOLLOWED_PLIES: usize = 40;

#[derive(Debug)]
pub(super) struct Header {
    pub version: u32,
    pub census: Census,
    /// For an opening table: it has the losses within so many plies of the start.
    pub reach: Option<usize>,
    /// The fewest plies of a loss.
    pub shallowest: usize,
    /// The value of each is the number of moves that it lasts beyond the shallowest.
    pub losses: List,
    pub lines: Option<Lines>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lines {
    pub followed_plies: usize,
    pub list: List,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    crabs: u8,
    shallowest: u8,
    gap_order: u8,
    reach: Option<u8>,
    pages: u64,
    losses: u64,
    longest_win: Option<u64>,
    census: Vec<u64>,
}

/// It follows the [`StoredHeader`].
#[derive(Serialize, Deserialize)]
struct StoredLines {
    followed_plies: u8,
    gap_order: u8,
    pages: u64,
    positions: u64,
}

/// Checks everything about a table but its data blocks.
pub(super) fn read(origin: Origin) -> Result<(Header, Storage), Fault> {
    storage::read(FRAME, origin, |version, bytes| {
        let (stored, rest): (StoredHeader, _) = frame::decode_header(bytes)?;
        let losses = list(0, stored.gap_order, stored.pages, stored.losses)?;
        let mut lines = None;
        if version >= WITH_LINES {
            let (stored, _): (StoredLines, _) = frame::decode_header(rest)?;
            let list = list(losses.end()?, stored.gap_order, stored.pages, stored.positions)?;
            lines = Some(Lines { followed_plies: stored.followed_plies.into(), list });
        }
        let numbering = Numbering { crabs: stored.crabs.into() };
        let (shallowest, reach) = (usize::from(stored.shallowest), stored.reach.map(usize::from));
        let makes_sense = (4..=CRABS).contains(&numbering.crabs)
            && (2..=MAX_SHALLOWEST).step_by(2).any(|plies| plies == shallowest)
            && reach.is_none_or(|reach| reach <= MAX_REACH)
            && !stored.census.is_empty();
        let census = Census { numbering, counts: stored.census, longest_win: stored.longest_win };
        let data_len = lines.map_or(losses, |lines| lines.list).end()?;
        makes_sense.then_some((Header { version, census, reach, shallowest, losses, lines }, data_len))
    })
}

fn list(start: usize, gap_order: u8, pages: u64, entries: u64) -> Option<List> {
    let gap_order = Some(gap_order.into()).filter(|&order| order <= Coding::MAX_GAP_ORDER)?;
    Some(List { start, pages: pages.try_into().ok()?, entries, coding: Coding { gap_order } })
}

/// The bytes of a table, in pieces. There is at least one of `losses`, and all are coded alike. The `lines`
/// come with the plies that they follow.
pub(in crate::crab) fn assemble(
    census: &Census,
    shallowest: usize,
    reach: Option<usize>,
    losses: Vec<Pages>,
    lines: Option<(usize, Pages)>,
) -> Vec<Vec<u8>> {
    let header = StoredHeader {
        crabs: census.crabs() as u8,
        shallowest: shallowest as u8,
        gap_order: losses[0].coding.gap_order as u8,
        reach: reach.map(|reach| reach as u8),
        pages: losses.iter().map(|pages| pages.first_keys.len() as u64).sum(),
        losses: losses.iter().map(|pages| pages.entries).sum(),
        longest_win: census.longest_win,
        census: census.counts.clone(),
    };
    let stored_lines = lines.as_ref().map(|(followed_plies, pages)| StoredLines {
        followed_plies: *followed_plies as u8,
        gap_order: pages.coding.gap_order as u8,
        pages: pages.first_keys.len() as u64,
        positions: pages.entries,
    });
    let mut pieces = pieces_of(losses);
    pieces.extend(lines.into_iter().flat_map(|(_, pages)| pieces_of(vec![pages])));
    let data: Vec<_> = pieces.iter().map(Vec::as_slice).collect();
    let front = match stored_lines {
        Some(lines) => storage::front(FRAME, WITH_LINES, &(header, lines), &data),
        None => storage::front(FRAME, WITH_LINES - 1, &header, &data),
    };
    pieces.insert(0, front);
    pieces
}

/// The bytes of one list.
fn pieces_of(pages: Vec<Pages>) -> Vec<Vec<u8>> {
    let first_keys =
        pages.iter().flat_map(|pages| &pages.first_keys).flat_map(|key| key.to_le_bytes()).collect();
    [first_keys].into_iter().chain(pages.into_iter().map(|pages| pages.bytes)).collect()
}
