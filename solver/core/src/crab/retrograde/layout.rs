//! Where each position's bit lies, and the tables that find it quickly.
//!
//! A *vector* has a bit for each colouring of one set of filled cells. A *block* has the vectors of one
//! standard ring, and a *group* the blocks whose rings have as many crabs. A ring that is its own image keeps
//! all the images of its positions, so a block stands for as many others as its ring has images.

use crate::crab::bitboard::{self, Bits, each};
use crate::crab::index::{self, INNER, INNER_CELLS, Numbering, RING, RING_CELLS, choose};
use crate::crab::{CRABS, SYMMETRIES};
use crate::sys::{Portable, SHORTS, Sifter};

/// The most filled cells.
pub(super) const PLACES: usize = 2 * CRABS;
/// A ring has from 0 to [`PLACES`] crabs.
pub(super) const GROUPS: usize = PLACES + 1;
pub(super) const MAX_SLOTS: usize = Numbering { crabs: CRABS }.slots();
/// A colouring is looked up in two halves of this many bits.
pub(super) const HALF: u16 = 6;

/// `W` words with a bit for each slot.
pub(super) type Vector<const W: usize> = [u64; W];

/// The bit of the cell numbered by the second index, under the symmetry of the first.
pub(super) static CELL_IMAGES: [[Bits; 64]; SYMMETRIES] = {
    let mut images = [[0; 64]; SYMMETRIES];
    let mut at = 0;
    while at < 64 * SYMMETRIES {
        images[at / 64][at % 64] = bitboard::image(1 << (at % 64), at / 64);
        at += 1;
    }
    images
};

#[inline(always)]
pub(super) fn images(cells: Bits) -> [Bits; SYMMETRIES] {
    let image = |symmetry| bitboard::image(cells, symmetry);
    [image(0), image(1), image(2), image(3), image(4), image(5), image(6), image(7)]
}

/// How many of the `filled` cells come before `cell`.
#[inline(always)]
pub(super) fn place_of(cell: Bits, filled: Bits) -> usize {
    (filled & cell.wrapping_sub(1)).count_ones() as usize
}

/// The same colourings with the sides exchanged.
#[inline(always)]
pub(super) fn exchanged<const W: usize>(vector: &Vector<W>) -> Vector<W> {
    let mut reversed = [0; W];
    for word in 0..W {
        reversed[word] = vector[W - 1 - word].reverse_bits();
    }
    reversed
}

/// A standard ring.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub cells: Bits,
    /// How many different images it has.
    pub images: u64,
}

#[derive(Default)]
pub(super) struct Group {
    /// One for each block, in rising order.
    pub rings: Vec<Ring>,
    /// The filled inner cells of each vector of a block, in rising order.
    pub inners: Vec<Bits>,
}

impl Group {
    pub(super) fn vectors(&self) -> usize {
        self.rings.len() * self.inners.len()
    }
}

/// Where the positions with some ring are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub block: u16,
    pub group: u8,
    /// See [`index::standardisers`].
    pub symmetries: u8,
}

pub(super) struct Layout {
    pub numbering: Numbering,
    pub groups: Vec<Group>,
    /// By packed ring.
    homes: Box<[Home; 1 << RING_CELLS]>,
    /// By packed inner cells.
    inner_ranks: Box<[u16; 1 << INNER_CELLS]>,
    /// By slot; 0 in those that stand for none.
    pub colourings: [u16; MAX_SLOTS],
    /// A colouring's slot is the sum of what its lower and its upper half pick from these.
    pub half_slots: [[u16; 1 << HALF]; 2],
}

fn boxed<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

impl Layout {
    pub(super) fn new(numbering: Numbering) -> Self {
        let places = 2 * numbering.crabs;
        let mut groups: Vec<_> = (0..=places).map(|_| Group::default()).collect();
        let mut homes: Box<[Home; 1 << RING_CELLS]> = boxed();
        for packed in (0..1u64 << RING_CELLS).filter(|packed| packed.count_ones() as usize <= places) {
            let (cells, group) = (Portable.deposit(packed, RING), packed.count_ones() as usize);
            let own = index::standardisers(cells);
            if own & 1 == 1 {
                let rings = &mut groups[group].rings;
                for image in images(cells) {
                    let symmetries = index::standardisers(image);
                    homes[index::pack_ring(image) as usize] =
                        Home { block: rings.len() as u16, group: group as u8, symmetries };
                }
                rings.push(Ring { cells, images: SYMMETRIES as u64 / u64::from(own.count_ones()) });
            }
        }

        let mut inner_ranks: Box<[u16; 1 << INNER_CELLS]> = boxed();
        for (packed, rank) in inner_ranks.iter_mut().enumerate() {
            if let Some(group) = places.checked_sub(packed.count_ones() as usize) {
                *rank = groups[group].inners.len() as u16;
                groups[group].inners.push(Portable.deposit(packed as u64, INNER));
            }
        }

        let (mut colourings, mut half_slots) = ([0; MAX_SLOTS], [[0; 1 << HALF]; 2]);
        let all = (0..1u16 << places).filter(|colouring| colouring.count_ones() as usize == numbering.crabs);
        for (colouring, slot) in all.zip(numbering.first_slot()..) {
            colourings[slot] = colouring;
            let (lower, upper) = (colouring % (1 << HALF), colouring >> HALF);
            let lower_rank = index::rank(lower.into(), (1 << HALF) - 1);
            half_slots[0][usize::from(lower)] = lower_rank as u16;
            half_slots[1][usize::from(upper)] = (slot - lower_rank) as u16;
        }
        const { assert!(MAX_SLOTS.is_multiple_of(SHORTS) && choose(RING_CELLS, 10) / 4 < 1 << u16::BITS) };
        Self { numbering, groups, homes, inner_ranks, colourings, half_slots }
    }

    pub(super) fn places(&self) -> usize {
        2 * self.numbering.crabs
    }

    pub(super) fn vectors(&self) -> usize {
        self.groups.iter().map(Group::vectors).sum()
    }

    #[inline(always)]
    pub(super) fn home(&self, cpu: impl Sifter, filled: Bits) -> Home {
        self.homes[cpu.extract(filled, RING) as usize % (1 << RING_CELLS)]
    }

    /// The place in its block of the vector for `filled`, whose ring is standard.
    #[inline(always)]
    pub(super) fn inner_rank(&self, cpu: impl Sifter, filled: Bits) -> usize {
        self.inner_ranks[cpu.extract(filled, INNER) as usize % (1 << INNER_CELLS)].into()
    }

    #[inline(always)]
    pub(super) fn slot(&self, colouring: u64) -> usize {
        let half = |half: usize, bits: u64| usize::from(self.half_slots[half][bits as usize % (1 << HALF)]);
        half(0, colouring) + half(1, colouring >> HALF)
    }

    /// The slots that pass `test`, which is given 0 for those that stand for no colouring.
    pub(super) fn slots_where<const W: usize>(&self, test: impl Fn(u16) -> bool) -> Vector<W> {
        std::array::from_fn(|word| {
            (0..64).filter(|bit| test(self.colourings[64 * word + bit])).map(|bit| 1 << bit).sum()
        })
    }

    /// For each place, the colourings that give its crab to the mover.
    pub(super) fn owners<const W: usize>(&self) -> [Vector<W>; PLACES] {
        std::array::from_fn(|place| self.slots_where(|colouring| colouring >> place & 1 == 1))
    }
}

/// The colourings of `filled` in which the mover has four in a row, given [`Layout::owners`].
#[inline(always)]
pub(super) fn with_four<const W: usize>(filled: Bits, owners: &[Vector<W>; PLACES]) -> Vector<W> {
    let mut any = [0; W];
    for (starts, step) in bitboard::fours(filled).into_iter().zip([1, 8]) {
        for start in each(starts) {
            let mut all = [u64::MAX; W];
            for cell in each(bitboard::spread(start, step)) {
                let owned = &owners[place_of(cell, filled)];
                (0..W).for_each(|word| all[word] &= owned[word]);
            }
            (0..W).for_each(|word| any[word] |= all[word]);
        }
    }
    any
}
