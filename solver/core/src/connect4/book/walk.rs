//! Visiting each position of a book once, with moves that reach it.

use super::layer::Layer;
use crate::connect4::rules::Moves;

/// Depth first and centre first, so that positions that share most of their discs come close together.
/// Checkpoints and shards hold their scores in this order: it must never change.
pub(super) struct Walk {
    root_ply: usize,
    /// Games to look at, the next one last.
    pending: Vec<Moves>,
    /// For each layer, a bit per place.
    seen: Vec<Vec<u64>>,
}

impl Walk {
    pub(super) fn new(root: Moves, layers: &[Layer]) -> Self {
        let seen = layers.iter().map(|layer| vec![0; layer.places().div_ceil(64)]).collect();
        Self { root_ply: root.columns().len(), pending: vec![root], seen }
    }

    /// The next position, and its place in its layer.
    pub(super) fn next(&mut self, layers: &[Layer]) -> Option<(Moves, usize)> {
        loop {
            let moves = self.pending.pop()?;
            let level = moves.columns().len() - self.root_ply;
            let place = layers[level].place(moves.position());
            let (word, bit) = (&mut self.seen[level][place / 64], 1 << (place % 64));
            if *word & bit != 0 {
                continue;
            }
            *word |= bit;
            if level + 1 < layers.len() {
                self.pending.extend(moves.size().centre_first().rev().filter_map(|column| {
                    let mut next = moves;
                    next.try_push(column).ok().map(|()| next)
                }));
            }
            return Some((moves, place));
        }
    }
}
