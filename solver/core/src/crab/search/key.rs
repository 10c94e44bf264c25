//! One number for a position and its seven mirror images, and for no other position.

use crate::crab::bitboard::{Bits, image};
use crate::crab::{CRABS, SIZE, SYMMETRIES};

/// There are 1,947,792 ways to place six crabs.
const RANK_BITS: u32 = 21;
pub(super) const KEY_BITS: u32 = 2 * RANK_BITS;

/// `CHOOSE[k][bit]`: the ways to put `k + 1` crabs on the cells before `bit`.
static CHOOSE: [[u32; 64]; CRABS] = {
    let mut table = [[0; 64]; CRABS];
    let mut cell = 0;
    while cell < SIZE * SIZE {
        let (mut k, mut ways) = (0, 1);
        while k < CRABS && k < cell {
            ways = ways * (cell - k) / (k + 1);
            table[k][(cell / SIZE + 1) * 8 + cell % SIZE + 1] = ways as u32;
            k += 1;
        }
        cell += 1;
    }
    table
};

/// The place of six crabs in the combinatorial number system, or of the fewer in a table that is being
/// verified.
fn rank(mut crabs: Bits) -> u64 {
    let mut rank = 0;
    for ways in &CHOOSE {
        rank += ways[crabs.trailing_zeros() as usize % 64];
        crabs &= crabs.wrapping_sub(1);
    }
    rank.into()
}

/// The keys of the positions in which the attacker's crabs stand on the same cells.
pub(super) struct Keys {
    rank: u64,
    /// The symmetries that give the attacker's crabs their least image, a bit each. Mostly there is one.
    symmetries: u8,
}

impl Keys {
    pub(super) fn new(attacker: Bits) -> Self {
        let images: [_; SYMMETRIES] = std::array::from_fn(|symmetry| image(attacker, symmetry));
        let least = images.into_iter().fold(Bits::MAX, Bits::min);
        let symmetries = images.iter().rev().fold(0, |bits, &image| bits << 1 | u8::from(image == least));
        Self { rank: rank(least) << RANK_BITS, symmetries }
    }

    /// The key with the defender's crabs on these cells. It is never 0.
    pub(super) fn with(&self, defender: Bits) -> u64 {
        let (mut least, mut symmetries) = (Bits::MAX, self.symmetries);
        while symmetries != 0 {
            least = least.min(image(defender, symmetries.trailing_zeros() as usize));
            symmetries &= symmetries - 1;
        }
        self.rank | rank(least)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::crab::{Board, Position};

    #[test]
    fn positions_share_a_key_exactly_when_they_are_images_of_each_other() {
        let mut positions = vec![Board::start().position()];
        for _ in 0..4 {
            positions = positions.into_iter().flat_map(Position::successors).collect();
        }
        let mut owners = HashMap::new();
        for position in positions {
            let images =
                (0..8).map(|symmetry| [position.mover, position.other].map(|side| image(side, symmetry)));
            let key = Keys::new(position.mover).with(position.other);
            assert!(key != 0 && key >> KEY_BITS == 0);
            assert!(images.clone().all(|[attacker, defender]| Keys::new(attacker).with(defender) == key));
            let least = images.min();
            assert_eq!(*owners.entry(key).or_insert(least), least);
        }
    }

    #[test]
    fn ranks_run_from_the_first_six_cells_to_the_last() {
        assert_eq!((rank(0x7e << 8), rank(0x7e << 48)), (0, 1_947_791));
    }
}
