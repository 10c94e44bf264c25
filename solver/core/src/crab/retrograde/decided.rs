//! One bit for each position: whether it is known to be won or lost.
//!
//! That is enough. A lost child would have made its parent won already, so an undecided position whose
//! children are all decided is lost. Slots that stand for no position, and positions in which the mover
//! already has four, count as decided from the start, so that no pass takes them up.

use std::sync::{Mutex, MutexGuard};

use super::layout::{GROUPS, Home, Layout, Vector, images};
use crate::crab::bitboard::Bits;
use crate::sys::{self, Sifter, Zeroed};

/// The groups that are in memory, each with the number of levels that it knows.
pub(super) type Resident<const W: usize> = [Option<(Zeroed<Vector<W>>, usize)>; GROUPS];

const CACHE_LINE: usize = 64;

#[inline(always)]
pub(super) fn prefetch<const W: usize>(vector: *const Vector<W>) {
    for line in 0..size_of::<Vector<W>>().div_ceil(CACHE_LINE) {
        sys::prefetch(vector.cast::<u8>().wrapping_add(line * CACHE_LINE));
    }
}

/// For reading from all threads.
pub(super) struct Reader<'a, const W: usize> {
    layout: &'a Layout,
    /// The vectors of each group, and how many a block has.
    groups: [(&'a [Vector<W>], usize); GROUPS.next_power_of_two()],
}

impl<'a, const W: usize> Reader<'a, W> {
    pub(super) fn new(layout: &'a Layout, resident: &'a Resident<W>) -> Self {
        let group = |group: usize| match resident.get(group) {
            Some(Some((vectors, _))) => (vectors.as_slice(), layout.groups[group].inners.len()),
            _ => (&[][..], 0),
        };
        Self { layout, groups: std::array::from_fn(group) }
    }

    #[inline(always)]
    pub(super) fn vector(&self, home: Home, inner_rank: usize) -> &'a Vector<W> {
        let (vectors, in_block) = self.groups[usize::from(home.group) % self.groups.len()];
        &vectors[usize::from(home.block) * in_block + inner_rank]
    }

    /// The vectors of the block of `home`.
    pub(super) fn block(&self, home: Home) -> &'a [Vector<W>] {
        let (vectors, in_block) = self.groups[usize::from(home.group)];
        &vectors[usize::from(home.block) * in_block..][..in_block]
    }

    /// The word that holds a position's bit, and which bit that is.
    #[inline(always)]
    pub(super) fn find(&self, cpu: impl Sifter, mover: Bits, filled: Bits) -> (&'a u64, u32) {
        let home = self.layout.home(cpu, filled);
        let symmetry = home.symmetries.trailing_zeros() as usize % 8;
        // A branch on the symmetry would cost more than making all the images.
        let (mover, filled) = (images(mover)[symmetry], images(filled)[symmetry]);
        let slot = self.layout.slot(cpu.extract(mover, filled));
        (&self.vector(home, self.layout.inner_rank(cpu, filled))[slot / 64 % W], slot as u32 % 64)
    }
}

/// A block that one thread at a time may change.
pub(super) struct Block<'a, const W: usize> {
    pub vectors: &'a mut [Vector<W>],
    /// The numbers of the positions that were decided in this pass, if those are listed.
    pub new_wins: Vec<u32>,
}

/// For writing from all threads.
pub(super) struct Writer<'a, const W: usize> {
    blocks: [Vec<Mutex<Block<'a, W>>>; GROUPS],
    /// Where each group starts and how many vectors a block has, to prefetch without a lock.
    addresses: [(usize, usize); GROUPS.next_power_of_two()],
}

impl<'a, const W: usize> Writer<'a, W> {
    pub(super) fn new(layout: &Layout, resident: &'a mut Resident<W>) -> Self {
        let mut writer = Self { blocks: Default::default(), addresses: Default::default() };
        for (group, held) in resident.iter_mut().enumerate() {
            if let Some((vectors, _)) = held {
                let (vectors, in_block) = (vectors.as_mut_slice(), layout.groups[group].inners.len());
                writer.addresses[group] = (vectors.as_ptr().addr(), in_block);
                let block = |vectors| Mutex::new(Block { vectors, new_wins: Vec::new() });
                writer.blocks[group] = vectors.chunks_mut(in_block).map(block).collect();
            }
        }
        writer
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, home: Home, inner_rank: usize) {
        let (start, in_block) = self.addresses[usize::from(home.group) % self.addresses.len()];
        let start = std::ptr::without_provenance::<Vector<W>>(start);
        prefetch(start.wrapping_add(usize::from(home.block) * in_block + inner_rank));
    }

    #[inline(always)]
    pub(super) fn lock(&self, group: usize, block: usize) -> MutexGuard<'_, Block<'a, W>> {
        sys::lock(&self.blocks[group][block])
    }
}
