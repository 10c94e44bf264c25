//! The positions of one ply, in any kind of section.

use std::cmp::Ordering;
use std::ops::Range;

use super::score_byte::{ABSENT, decode_score};
use super::slots::Slots;
use super::sparse::{ReadRange, Sparse};
use crate::connect4::rules::{Position, Score, Size};
use crate::storage::{Fault, Storage};

const KEY_BYTES: usize = size_of::<u128>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// For each position its score byte and its key, in rising order of the keys.
    Sorted = 1,
    /// A score byte for each of the [`Slots`].
    Dense = 2,
    /// A code for each of a [selection](super::Selection) of the slots.
    Sparse = 3,
}

impl Kind {
    /// From one score byte to the next.
    pub(super) fn stride(self, size: Size) -> usize {
        if self == Self::Sorted { 1 + size.bits().div_ceil(8) } else { 1 }
    }

    /// The position in `place` of a section's `bytes`, if there is one. Sparse sections have no places.
    pub(super) fn position_at(self, bytes: &[u8], slots: &Slots, place: usize) -> Option<Position> {
        let stride = self.stride(slots.size());
        match self {
            Self::Dense => (bytes[place] != ABSENT).then(|| slots.position(place)),
            Self::Sorted => Position::from_key(slots.rules, key_in(&bytes[place * stride..][..stride])),
            Self::Sparse => None,
        }
    }
}

fn key_in(entry: &[u8]) -> u128 {
    let mut key = [0; KEY_BYTES];
    key[..entry.len() - 1].copy_from_slice(&entry[1..]);
    u128::from_le_bytes(key)
}

/// The place of `position` among the sorted entries in `bytes`.
pub(super) fn place_in_sorted(bytes: &[u8], position: Position) -> Option<usize> {
    let (key, stride) = (position.canonical_key(), Kind::Sorted.stride(position.size()));
    let (mut low, mut high) = (0, bytes.len() / stride);
    while low < high {
        let middle = low.midpoint(high);
        match key_in(&bytes[middle * stride..][..stride]).cmp(&key) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return Some(middle),
            Ordering::Greater => high = middle,
        }
    }
    None
}

pub(super) type Entries<'a> = Box<dyn Iterator<Item = (Position, Score)> + Send + 'a>;

pub(super) struct Section {
    pub kind: Kind,
    pub slots: Slots,
    /// Counted from the start of the data.
    pub bytes: Range<usize>,
}

impl Section {
    pub(super) fn find(&self, storage: &Storage, position: Position) -> Result<Option<Score>, Fault> {
        let size = self.slots.size();
        let score_byte = match self.kind {
            Kind::Dense => storage.byte(self.bytes.start + self.slots.index(position))?,
            Kind::Sorted => {
                let (key, stride) = (position.canonical_key(), self.kind.stride(size));
                match storage.last_entry_where(self.bytes.clone(), stride, |entry| key_in(entry) <= key)? {
                    Some((_, entry)) if key_in(&entry) == key => entry[0],
                    _ => ABSENT,
                }
            }
            Kind::Sparse => return self.sparse(storage).find(self.slots.index(position)),
        };
        decode_score(self.slots.rules, score_byte)
    }

    fn sparse<'a>(&self, storage: &'a Storage) -> Sparse<impl ReadRange<'a>> {
        let start = self.bytes.start;
        let read = move |range: Range<usize>| storage.range(start + range.start..start + range.end);
        Sparse { rules: self.slots.rules, len: self.bytes.len(), read }
    }

    pub(super) fn entries<'a>(&'a self, storage: &'a Storage) -> Result<Entries<'a>, Fault> {
        if self.kind == Kind::Sparse {
            let entries = self.sparse(storage).entries(self.slots.count() as usize)?;
            return Ok(Box::new(entries.into_iter().map(|(slot, score)| (self.slots.position(slot), score))));
        }
        let Self { kind, slots, .. } = self;
        let bytes = storage.range(self.bytes.clone())?;
        let stride = kind.stride(slots.size());
        let places = 0..bytes.len() / stride;
        for place in places.clone() {
            let score = decode_score(slots.rules, bytes[place * stride])?;
            let is_of_this_ply =
                || kind.position_at(&bytes, slots, place).is_some_and(|found| found.ply() == slots.ply);
            if *kind == Kind::Sorted && !(score.is_some() && is_of_this_ply()) {
                return Err(Fault::damaged("it holds an impossible entry"));
            }
        }
        Ok(Box::new(places.filter_map(move |place| {
            let score = decode_score(slots.rules, bytes[place * stride]).ok()??;
            Some((kind.position_at(&bytes, slots, place)?, score))
        })))
    }
}
