//! The numbering of positions that tables and solving backwards share. See docs/internals/crab-tables.md.
//!
//! Where a crab stops depends only on which cells are filled. So a position is numbered by those, first on
//! the *ring* of border cells and then inside it, and last by its *colouring*: which of the filled cells, in
//! reading order, hold the mover's crabs. The board is turned so that its ring is the *standard* one of its
//! images.

use super::SYMMETRIES;
use super::bitboard::{BOARD, Bits, each, image};

pub(super) const INNER: Bits = 0x0000_3c3c_3c3c_0000;
pub(super) const RING: Bits = BOARD ^ INNER;
#[cfg(any(unix, windows))]
pub(super) const INNER_CELLS: usize = INNER.count_ones() as usize;
pub(super) const RING_CELLS: usize = RING.count_ones() as usize;
/// The bits of a [number](Numbering::number).
const NUMBER_BITS: u32 = 24;

/// The ways to choose `k` of `n`.
pub(super) const fn choose(n: usize, k: usize) -> usize {
    const TABLE: [[u32; RING_CELLS + 1]; RING_CELLS + 1] = {
        let mut table = [[0; RING_CELLS + 1]; RING_CELLS + 1];
        let mut n = 0;
        while n <= RING_CELLS {
            table[n][0] = 1;
            let mut k = 1;
            while k <= n {
                table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
                k += 1;
            }
            n += 1;
        }
        table
    };
    TABLE[n][k] as usize
}

/// For each of `cells`, how many cells of `within` come before it.
fn places(cells: Bits, within: Bits) -> impl Iterator<Item = usize> {
    each(cells & within).map(move |cell| (within & (cell - 1)).count_ones() as usize)
}

/// The place of `cells` among the sets of as many cells of `within`, ordered as numbers.
pub(super) fn rank(cells: Bits, within: Bits) -> usize {
    places(cells, within).zip(1..).map(|(place, count)| choose(place, count)).sum()
}

/// The set of `count` cells of `within` that has this [`rank`], if there are so many sets.
fn unrank(mut rank: usize, mut count: usize, mut within: Bits) -> Option<Bits> {
    let mut cells = 0;
    while within != 0 && count != 0 {
        let last = 1 << within.ilog2();
        within ^= last;
        if let Some(rest) = rank.checked_sub(choose(within.count_ones() as usize, count)) {
            (cells, rank, count) = (cells | last, rest, count - 1);
        }
    }
    (rank == 0 && count == 0).then_some(cells)
}

/// The filled cells of the ring as 20 bits, in reading order.
pub(super) fn pack_ring(filled: Bits) -> u64 {
    places(filled, RING).fold(0, |packed, place| packed | 1 << place)
}

fn unpack_ring(packed: u64) -> Bits {
    each(RING).zip(0..).filter(|&(_, place)| packed >> place & 1 == 1).map(|(cell, _)| cell).sum()
}

/// What the keys of the positions with the ring of `filled` add their numbers to.
pub(super) fn ring_key(filled: Bits) -> u64 {
    (u64::from((filled & RING).count_ones()) << RING_CELLS | pack_ring(filled)) << NUMBER_BITS
}

/// The part of `key` that tells its ring.
pub(super) const fn ring_key_of(key: u64) -> u64 {
    key >> NUMBER_BITS << NUMBER_BITS
}

/// The symmetries that make the ring of `filled` the standard one, a bit each. Mostly there is just one.
///
/// The standard ring is the one whose crabs lean most to the top and then to the left. A move seldom changes
/// which way that is, and a child that needs no turning is cheaper to look at.
pub(super) fn standardisers(filled: Bits) -> u8 {
    const COLUMN_DIGITS: [Bits; 3] = [0xaaaa_aaaa_aaaa_aaaa, 0xcccc_cccc_cccc_cccc, 0xf0f0_f0f0_f0f0_f0f0];
    const ROW_DIGITS: [Bits; 3] = [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000];
    let order: [_; SYMMETRIES] = std::array::from_fn(|symmetry| {
        let ring = image(filled & RING, symmetry);
        let sum = |digits: [Bits; 3]| (0..3).map(|at| (ring & digits[at]).count_ones() << at).sum::<u32>();
        (2 * sum(ROW_DIGITS) + sum(COLUMN_DIGITS), ring)
    });
    let least = order.into_iter().min();
    order.into_iter().rev().fold(0, |bits, place| bits << 1 | u8::from(Some(place) == least))
}

/// The numbering for so many crabs a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbering {
    pub crabs: usize,
}

impl Numbering {
    pub(super) const fn colourings(self) -> usize {
        choose(2 * self.crabs, self.crabs)
    }

    /// How many numbers the colourings of one set of filled cells take up.
    pub(super) const fn slots(self) -> usize {
        self.colourings().next_power_of_two()
    }

    /// The slot of the first colouring. They lie in the middle, so that swapping sides reverses the slots.
    pub(super) const fn first_slot(self) -> usize {
        (self.slots() - self.colourings()) / 2
    }

    /// The number of a position among those with its ring.
    fn number(self, mover: Bits, filled: Bits) -> u64 {
        (rank(filled, INNER) * self.slots() + self.first_slot() + rank(mover, filled)) as u64
    }

    /// One number for a position and its images, and for no other position.
    pub(super) fn key(self, mover: Bits, other: Bits) -> u64 {
        let keys = each(standardisers(mover | other).into()).map(|symmetry| {
            let [mover, filled] =
                [mover, mover | other].map(|cells| image(cells, symmetry.trailing_zeros() as usize));
            ring_key(filled) + self.number(mover, filled)
        });
        keys.fold(u64::MAX, u64::min)
    }

    /// The mover's crabs and the other side's in the position that `key` stands for, if it does for one.
    pub(super) fn position(self, key: u64) -> Option<(Bits, Bits)> {
        let (ring, number) = (unpack_ring(key >> NUMBER_BITS), key as usize % (1 << NUMBER_BITS));
        let inside = (2 * self.crabs).checked_sub(ring.count_ones() as usize)?;
        let filled = ring | unrank(number / self.slots(), inside, INNER)?;
        let mover = unrank((number % self.slots()).checked_sub(self.first_slot())?, self.crabs, filled)?;
        (ring_key(ring) + number as u64 == key).then_some((mover, filled ^ mover))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn images_share_a_key_that_leads_back_to_one_of_them() {
        let (mut cells, mut random) = (each(BOARD).collect::<Vec<_>>(), ChaCha8Rng::seed_from_u64(1));
        for crabs in (4..=6).cycle().take(30_000) {
            cells.shuffle(&mut random);
            let [mover, other] = [0, crabs].map(|first| cells[first..first + crabs].iter().sum::<Bits>());
            let images: [_; SYMMETRIES] =
                std::array::from_fn(|symmetry| (image(mover, symmetry), image(other, symmetry)));
            let numbering = Numbering { crabs };
            let key = numbering.key(mover, other);
            assert!(images.iter().all(|&(mover, other)| numbering.key(mover, other) == key));
            assert!(images.contains(&numbering.position(key).unwrap()));
        }
    }

    #[test]
    fn numbers_past_the_last_position_stand_for_none() {
        let numbering = Numbering { crabs: 6 };
        let last = (choose(INNER_CELLS, 12) * 1024 - 51) as u64;
        assert!(numbering.position(last).is_some());
        for key in [49, last + 1, last + 1024, ring_key(RING) + 50, (1 << NUMBER_BITS) + 50] {
            assert_eq!(numbering.position(key), None, "{key}");
        }
    }
}
