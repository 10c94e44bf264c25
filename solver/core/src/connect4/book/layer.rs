//! The positions of one ply of a book in the making, held as the section that they will become.

use super::score_byte::{ABSENT, decode_score, encode_score};
use super::section::{Kind, place_in_sorted};
use super::slots::Slots;
use crate::connect4::rules::{Position, Score};

/// Stands in for the score of a position that has none yet.
const UNSCORED: u8 = u8::MAX;
/// Keys are gathered this many at a time at the least, before their repeats are dropped.
const LEAST_BATCH: usize = 1 << 16;

pub(super) struct Layer {
    slots: Slots,
    count: usize,
    kind: Kind,
    bytes: Vec<u8>,
}

impl Layer {
    pub(super) fn of_root(root: Position) -> Self {
        Self::of(Slots::new(root.rules(), root.ply()), 1, [root].into_iter())
    }

    /// The positions one move on.
    pub(super) fn next(&self) -> Self {
        let Slots { rules, ply, .. } = self.slots;
        let children = self.positions().flat_map(Position::children).map(|(_, child)| child);
        Self::of(Slots::new(rules, ply + 1), rules.size().width() * self.count, children)
    }

    /// Holds `positions`, of which there are `at_most` so many, in the smaller kind of section.
    fn of(slots: Slots, at_most: usize, positions: impl Iterator<Item = Position>) -> Self {
        let Slots { rules, ply, .. } = slots;
        let is_dense = |count: usize| {
            Slots::new(rules, ply).count() < (count * Kind::Sorted.stride(rules.size())) as u64
        };
        if !is_dense(at_most) {
            return Self::sorted(slots, positions);
        }
        let mut bytes = vec![ABSENT; slots.count() as usize];
        positions.for_each(|position| bytes[slots.index(position)] = UNSCORED);
        let count = bytes.iter().filter(|&&byte| byte != ABSENT).count();
        let dense = Self { slots, count, kind: Kind::Dense, bytes };
        if is_dense(count) { dense } else { Self::sorted(Slots::new(rules, ply), dense.positions()) }
    }

    fn sorted(slots: Slots, positions: impl Iterator<Item = Position>) -> Self {
        let mut positions = positions.peekable();
        let mut keys = Vec::new();
        while positions.peek().is_some() {
            // A quarter more at a time, which is what a draft's estimate allows for repeats.
            let batch = LEAST_BATCH.max(keys.len() / 4);
            keys.reserve_exact(batch);
            keys.extend(positions.by_ref().take(batch).map(Position::canonical_key));
            keys.sort_unstable();
            keys.dedup();
        }
        let stride = Kind::Sorted.stride(slots.size());
        let mut bytes = Vec::with_capacity(keys.len() * stride);
        for key in &keys {
            bytes.push(UNSCORED);
            bytes.extend_from_slice(&key.to_le_bytes()[..stride - 1]);
        }
        Self { slots, count: keys.len(), kind: Kind::Sorted, bytes }
    }

    /// How many positions it holds.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// One more than the highest [place](Self::place).
    pub(super) fn places(&self) -> usize {
        self.bytes.len() / self.stride()
    }

    /// A number that only `position` and its mirror image have. The layer must hold it.
    pub(super) fn place(&self, position: Position) -> usize {
        if self.kind == Kind::Dense {
            return self.slots.index(position);
        }
        place_in_sorted(&self.bytes, position).expect("the layer holds the position")
    }

    pub(super) fn position_at(&self, place: usize) -> Option<Position> {
        self.kind.position_at(&self.bytes, &self.slots, place)
    }

    fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.places()).filter_map(|place| self.position_at(place))
    }

    fn stride(&self) -> usize {
        self.kind.stride(self.slots.size())
    }

    fn score(&self, position: Position) -> Option<Score> {
        decode_score(self.slots.rules, self.bytes[self.place(position) * self.stride()]).ok().flatten()
    }

    pub(super) fn set_score(&mut self, place: usize, score: Score) {
        let at = place * self.stride();
        self.bytes[at] = encode_score(self.slots.rules, score);
    }

    /// Gives each position the score of its best move, from a `next` layer that has all its scores.
    pub(super) fn score_from(&mut self, next: &Self) {
        for place in 0..self.places() {
            let Some(position) = self.position_at(place) else { continue };
            let best =
                position.children().filter_map(|(_, child)| next.score(child)).map(|score| -score).max();
            if let Some(score) = best.or_else(|| position.final_score()) {
                self.set_score(place, score);
            }
        }
    }

    pub(super) fn section(&self) -> (Kind, &[u8]) {
        (self.kind, &self.bytes)
    }
}
