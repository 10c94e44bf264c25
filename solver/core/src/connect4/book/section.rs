//! The positions of one ply, in either kind of section.

use std::cmp::Ordering;
use std::ops::Range;

use super::error::Fault;
use super::score_byte::{ABSENT, decode_score};
use super::slots::Slots;
use super::storage::Storage;
use crate::connect4::{Position, Score};

/// The bytes of a position in a sorted section.
pub(super) const ENTRY: usize = size_of::<u64>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A word for each position, its key above its score, in rising order.
    Sorted = 1,
    /// A byte for each of the [`Slots`].
    Dense = 2,
}

impl Kind {
    /// From one score byte to the next. In a sorted entry the score is the first byte.
    pub(super) fn stride(self) -> usize {
        if self == Self::Dense { 1 } else { ENTRY }
    }

    /// The position in `place` of a section's `bytes`, if there is one.
    pub(super) fn position_at(self, bytes: &[u8], ply: usize, place: usize) -> Option<Position> {
        match self {
            Self::Dense => (bytes[place] != ABSENT).then(|| Slots::of(ply).position(place)),
            Self::Sorted => Position::from_key(u64::from_le_bytes(bytes.as_chunks().0[place]) >> 8),
        }
    }
}

pub(super) fn sorted_entry(position: Position, score_byte: u8) -> u64 {
    position.canonical_key() << 8 | u64::from(score_byte)
}

pub(super) struct Section {
    pub kind: Kind,
    /// Counted from the start of the data.
    pub bytes: Range<usize>,
}

impl Section {
    pub(super) fn find(&self, storage: &Storage, position: Position) -> Result<Option<Score>, Fault> {
        if self.kind == Kind::Dense {
            let [byte] = storage.array(self.bytes.start + Slots::of(position.ply()).index(position))?;
            return decode_score(byte);
        }
        let key = position.canonical_key();
        let (mut low, mut high) = (0, self.bytes.len() / ENTRY);
        while low < high {
            let middle = low.midpoint(high);
            let entry = u64::from_le_bytes(storage.array(self.bytes.start + middle * ENTRY)?);
            match (entry >> 8).cmp(&key) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return decode_score(entry as u8),
                Ordering::Greater => high = middle,
            }
        }
        Ok(None)
    }

    pub(super) fn entries<'a>(
        &self,
        storage: &'a Storage,
        ply: usize,
    ) -> Result<impl Iterator<Item = (Position, Score)> + Send + use<'a>, Fault> {
        let (kind, bytes) = (self.kind, storage.range(self.bytes.clone())?);
        let places = 0..bytes.len() / kind.stride();
        for place in places.clone() {
            let score = decode_score(bytes[place * kind.stride()])?;
            let is_of_this_ply =
                || kind.position_at(&bytes, ply, place).is_some_and(|found| found.ply() == ply);
            if kind == Kind::Sorted && !(score.is_some() && is_of_this_ply()) {
                return Err(Fault::damaged("it holds an impossible entry"));
            }
        }
        Ok(places.filter_map(move |place| {
            let score = decode_score(bytes[place * kind.stride()]).ok()??;
            Some((kind.position_at(&bytes, ply, place)?, score))
        }))
    }
}
