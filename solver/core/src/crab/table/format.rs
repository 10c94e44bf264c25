//! The header of a table file. docs/internals/crab-tables.md gives it byte by byte.

use serde::{Deserialize, Serialize};

use super::pages::{Coding, PAGE, Pages};
use crate::crab::index::Numbering;
use crate::crab::{CRABS, Census};
use crate::frame::{self, Frame};
use crate::storage::{self, Fault, Origin, Storage};

const FRAME: Frame = Frame { magic: *b"FOURCRAB", latest: 1 };
/// The data begins with the first key of each page.
pub(super) const KEY: usize = size_of::<u64>();
/// Past these, the search that goes with a table would take minutes.
const MAX_SHALLOWEST: usize = 20;
pub(super) const MAX_REACH: usize = 12;

#[derive(Debug)]
pub(super) struct Header {
    pub version: u32,
    pub census: Census,
    /// For an opening table: it has the losses within so many plies of the start.
    pub reach: Option<usize>,
    pub coding: Coding,
    pub pages: usize,
    pub losses: u64,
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

/// Checks everything about a table but its data blocks.
pub(super) fn read(origin: Origin) -> Result<(Header, Storage), Fault> {
    storage::read(FRAME, origin, |version, bytes| {
        let (stored, _): (StoredHeader, _) = frame::decode_header(bytes)?;
        let numbering = Numbering { crabs: stored.crabs.into() };
        let coding = Coding { shallowest: stored.shallowest.into(), gap_order: stored.gap_order.into() };
        let (reach, pages) = (stored.reach.map(usize::from), usize::try_from(stored.pages).ok()?);
        let makes_sense = (4..=CRABS).contains(&numbering.crabs)
            && (2..=MAX_SHALLOWEST).step_by(2).any(|plies| plies == coding.shallowest)
            && coding.gap_order <= Coding::MAX_GAP_ORDER
            && reach.is_none_or(|reach| reach <= MAX_REACH)
            && !stored.census.is_empty();
        let census = Census { numbering, counts: stored.census, longest_win: stored.longest_win };
        let header = Header { version, census, reach, coding, pages, losses: stored.losses };
        makes_sense.then_some((header, pages.checked_mul(KEY + PAGE)?))
    })
}

/// The bytes of a table, in pieces. There is at least one of `pages`, and all are coded alike.
pub(in crate::crab) fn assemble(census: &Census, reach: Option<usize>, pages: Vec<Pages>) -> Vec<Vec<u8>> {
    let first_keys: Vec<_> =
        pages.iter().flat_map(|pages| &pages.first_keys).flat_map(|key| key.to_le_bytes()).collect();
    let header = StoredHeader {
        crabs: census.crabs() as u8,
        shallowest: pages[0].coding.shallowest as u8,
        gap_order: pages[0].coding.gap_order as u8,
        reach: reach.map(|reach| reach as u8),
        pages: (first_keys.len() / KEY) as u64,
        losses: pages.iter().map(|pages| pages.losses).sum(),
        longest_win: census.longest_win,
        census: census.counts.clone(),
    };
    let mut pieces: Vec<_> =
        [first_keys].into_iter().chain(pages.into_iter().map(|pages| pages.bytes)).collect();
    let data: Vec<_> = pieces.iter().map(Vec::as_slice).collect();
    pieces.insert(0, storage::front(FRAME, FRAME.latest, &header, &data));
    pieces
}
