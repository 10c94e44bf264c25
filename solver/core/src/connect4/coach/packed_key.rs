//! Keys of 64 bits for the positions that follow from one root.

use crate::connect4::rules::Position;

/// Shortens keys by leaving out the root's own discs.
pub(super) struct KeyPacker {
    /// For each column: the bits of its empty cells and of the one above them, and how far down they move.
    fields: Vec<(u128, u32)>,
}

impl KeyPacker {
    /// `None` if `root` has too many empty cells.
    pub(super) fn new(root: Position) -> Option<Self> {
        let (size, mut fields, mut packed_bits) = (root.size(), Vec::new(), 0);
        for column in size.columns() {
            let cells = size.column_cells(column);
            let field = (cells | cells << 1) & !root.occupied();
            fields.push((field, field.trailing_zeros() - packed_bits));
            packed_bits += field.count_ones();
        }
        (packed_bits <= u64::BITS).then_some(Self { fields })
    }

    /// `key` is as [`Position::key`] makes it.
    pub(super) fn pack(&self, key: u128) -> u64 {
        self.fields.iter().fold(0, |packed, &(field, shift)| packed | ((key & field) >> shift) as u64)
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::connect4::rules::{Moves, Numbering};

    fn position(size: &str, moves: &str) -> Position {
        Moves::parse(moves, size.parse().unwrap(), Numbering::FromOne).unwrap().position()
    }

    #[test]
    fn different_positions_have_different_packed_keys() {
        for (size, moves) in [("7x6", "44444412"), ("12x4", ""), ("9x7", "99991111"), ("4x15", "aaaabb")] {
            let root = position(size, moves);
            let mut all = FxHashSet::from_iter([root]);
            for _ in 0..4 {
                let next: Vec<_> =
                    all.iter().flat_map(|each| each.children()).map(|(_, next)| next).collect();
                all.extend(next);
            }
            let packer = KeyPacker::new(root).unwrap();
            let keys: FxHashSet<_> = all.iter().map(|position| packer.pack(position.key())).collect();
            assert_eq!(keys.len(), all.len(), "{size}");
        }
        assert!(KeyPacker::new(position("9x7", "9999111")).is_none());
    }
}
