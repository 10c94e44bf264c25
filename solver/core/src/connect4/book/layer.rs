//! The positions of one ply of a book in the making, held as the section that they will become.

use super::score_byte::{ABSENT, decode_score, encode_score};
use super::section::{ENTRY, Kind, sorted_entry};
use super::slots::Slots;
use crate::connect4::{Position, Score, WIDTH};

/// Stands in for the score of a position that has none yet.
const UNSCORED: u8 = u8::MAX;

pub(super) struct Layer {
    ply: usize,
    count: usize,
    kind: Kind,
    bytes: Vec<u8>,
}

impl Layer {
    pub(super) fn of_root(root: Position) -> Self {
        Self::of(root.ply(), 1, [root].into_iter())
    }

    /// The positions one move on.
    pub(super) fn next(&self) -> Self {
        let children = self.positions().flat_map(Position::children).map(|(_, child)| child);
        Self::of(self.ply + 1, WIDTH * self.count, children)
    }

    /// Holds `positions`, of which there are `at_most` so many, in the smaller kind of section.
    fn of(ply: usize, at_most: usize, positions: impl Iterator<Item = Position>) -> Self {
        let is_dense = |count: usize| Slots::count(ply) < (count * ENTRY) as u64;
        if !is_dense(at_most) {
            return Self::sorted(ply, positions);
        }
        let mut bytes = vec![ABSENT; Slots::count(ply) as usize];
        positions.for_each(|position| bytes[Slots::of(ply).index(position)] = UNSCORED);
        let count = bytes.iter().filter(|&&byte| byte != ABSENT).count();
        let dense = Self { ply, count, kind: Kind::Dense, bytes };
        if is_dense(count) { dense } else { Self::sorted(ply, dense.positions()) }
    }

    fn sorted(ply: usize, positions: impl Iterator<Item = Position>) -> Self {
        let mut entries: Vec<_> =
            positions.map(|position| sorted_entry(position, UNSCORED).to_le_bytes()).collect();
        entries.sort_unstable_by_key(|entry| u64::from_le_bytes(*entry));
        entries.dedup();
        entries.shrink_to_fit();
        Self { ply, count: entries.len(), kind: Kind::Sorted, bytes: entries.into_flattened() }
    }

    /// How many positions it holds.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// One more than the highest [place](Self::place).
    pub(super) fn places(&self) -> usize {
        self.bytes.len() / self.kind.stride()
    }

    /// A number that only `position` and its mirror image have. The layer must hold it.
    pub(super) fn place(&self, position: Position) -> usize {
        match self.kind {
            Kind::Dense => Slots::of(self.ply).index(position),
            Kind::Sorted => {
                let least = sorted_entry(position, 0);
                self.bytes.as_chunks().0.partition_point(|&entry| u64::from_le_bytes(entry) < least)
            }
        }
    }

    fn position_at(&self, place: usize) -> Option<Position> {
        self.kind.position_at(&self.bytes, self.ply, place)
    }

    fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.places()).filter_map(|place| self.position_at(place))
    }

    fn score(&self, position: Position) -> Option<Score> {
        decode_score(self.bytes[self.place(position) * self.kind.stride()]).ok().flatten()
    }

    pub(super) fn set_score(&mut self, place: usize, score: Score) {
        let at = place * self.kind.stride();
        self.bytes[at] = encode_score(score);
    }

    /// Gives each position the score of its best move, from a `next` layer that has all its scores.
    pub(super) fn score_from(&mut self, next: &Self) {
        for place in 0..self.places() {
            let Some(position) = self.position_at(place) else { continue };
            let best =
                position.children().filter_map(|(_, child)| next.score(child)).map(|score| -score).max();
            if let Some(score) = best.or_else(|| Score::of_finished(position)) {
                self.set_score(place, score);
            }
        }
    }

    pub(super) fn section(&self) -> (Kind, &[u8]) {
        (self.kind, &self.bytes)
    }
}
