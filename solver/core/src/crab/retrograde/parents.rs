//! The parents of a list of positions, gathered by the block that they lie in.

use std::ops::Range;

use super::layout::{CELL_IMAGES, Home, Layout, MAX_SLOTS, PLACES, images, place_of};
use crate::crab::SYMMETRIES;
use crate::crab::bitboard::{BOARD, Bits, each_slide_back};
use crate::crab::index::{RING, RING_CELLS};
use crate::sys::Sifter;

/// So many vectors' parents are gathered at a time: few enough to stay in the cache until they are used.
const BATCH: usize = 48;
/// A slide begins at one of the ring's cells or inside, and so it ends. Those two tell the parent's block.
const ENDS: usize = RING_CELLS + 1;

/// By the places of a crab before and after its slide, and the child's slot: the parent's slot. If the crab
/// is not of the side that has just moved, it is a slot that stands for no position.
pub(super) struct Steps(Vec<[u16; MAX_SLOTS]>);

impl Steps {
    pub(super) fn new(layout: &Layout) -> Self {
        let last = layout.numbering.slots() - 1;
        let step = |step: usize| {
            let (from, to) = (1u16 << (step / PLACES), 1u16 << (step % PLACES));
            std::array::from_fn(|slot| match layout.colourings[slot] {
                child if child != 0 && child & to == 0 && from.max(to) >> layout.places() == 0 => {
                    let (raised, lowered) = (to.saturating_sub(from), 2 * from.saturating_sub(to));
                    let parent = child + (child & raised) - (child & lowered) / 2;
                    (last - layout.slot(parent.into())) as u16
                }
                // Two such slots, so that writes to them do not all wait for each other.
                _ => (slot % 2 * last) as u16,
            })
        };
        Self((0..PLACES * PLACES).map(step).collect())
    }
}

/// One slide taken back, in all the listed colourings of one set of filled cells.
pub(super) struct Undone {
    /// The parents' vector in its block.
    pub inner_rank: u16,
    step: u8,
    symmetry: u8,
    children: Range<u16>,
}

/// One thread's means to list parents.
pub(super) struct Parents<'a> {
    layout: &'a Layout,
    steps: &'a Steps,
    /// A bit for each group whose positions are wanted.
    groups: u32,
    /// The slot of each child of the batch, under each symmetry.
    slots: Vec<[u16; SYMMETRIES]>,
    /// By the two ends of the slide.
    undone: Vec<Vec<Undone>>,
    /// Those of `undone` that are not empty, and their blocks.
    reached: Vec<(usize, Home)>,
}

impl<'a> Parents<'a> {
    pub(super) fn new(layout: &'a Layout, steps: &'a Steps, groups: u32) -> Self {
        const { assert!(BATCH * MAX_SLOTS < 1 << u16::BITS) };
        let undone = (0..ENDS * ENDS).map(|_| Vec::new()).collect();
        Self { layout, steps, groups, slots: Vec::new(), undone, reached: Vec::new() }
    }

    /// Takes a batch from the front of `numbers`, which are in rising order and of one block, and gathers
    /// their parents. `expect` is told of each vector that they lie in.
    #[inline(always)]
    pub(super) fn gather<const W: usize>(
        &mut self,
        cpu: impl Sifter,
        (group, block): (usize, usize),
        numbers: &mut &[u32],
        expect: impl Fn(Home, usize),
    ) {
        self.slots.clear();
        self.reached.drain(..).for_each(|(ends, _)| self.undone[ends].clear());
        let (layout, group) = (self.layout, &self.layout.groups[group]);
        for _ in 0..BATCH {
            let Some(first) = numbers.first() else { break };
            let rank = *first as usize / (64 * W);
            let filled = images(group.rings[block].cells | group.inners[rank]);
            let (start, mut opponent_cells) = (self.slots.len() as u16, 0);
            while let Some((&number, rest)) = numbers.split_first()
                && number as usize / (64 * W) == rank
            {
                let mover = cpu.deposit(layout.colourings[number as usize % (64 * W)].into(), filled[0]);
                let (movers, mut slots) = (images(mover), [0; SYMMETRIES]);
                for symmetry in 0..SYMMETRIES {
                    slots[symmetry] = layout.slot(cpu.extract(movers[symmetry], filled[symmetry])) as u16;
                }
                self.slots.push(slots);
                (opponent_cells, *numbers) = (opponent_cells | (filled[0] ^ mover), rest);
            }
            let children = start..self.slots.len() as u16;
            each_slide_back(
                opponent_cells,
                BOARD ^ filled[0],
                #[inline(always)]
                |from, to| self.undo(cpu, &filled, (from, to), children.clone(), &expect),
            );
        }
    }

    #[inline(always)]
    fn undo(
        &mut self,
        cpu: impl Sifter,
        filled: &[Bits; SYMMETRIES],
        (from, to): (Bits, Bits),
        children: Range<u16>,
        expect: &impl Fn(Home, usize),
    ) {
        static END_OF_CELL: [u8; 64] = {
            let (mut ends, mut cell) = ([RING_CELLS as u8; 64], 0);
            while cell < 64 {
                if RING >> cell & 1 == 1 {
                    ends[cell] = (RING & ((1 << cell) - 1)).count_ones() as u8;
                }
                cell += 1;
            }
            ends
        };
        let home = self.layout.home(cpu, filled[0] ^ from ^ to);
        if self.groups >> home.group & 1 == 0 {
            return;
        }
        let (from, to) = (from.trailing_zeros() as usize % 64, to.trailing_zeros() as usize % 64);
        let ends = usize::from(END_OF_CELL[from]) * ENDS + usize::from(END_OF_CELL[to]);
        let undone = &mut self.undone[ends];
        if undone.is_empty() {
            self.reached.push((ends, home));
        }
        // A ring that is its own image keeps each image of the parent.
        let mut symmetries = home.symmetries;
        loop {
            let symmetry = symmetries.trailing_zeros() as usize % SYMMETRIES;
            let (after, from, to) =
                (filled[symmetry], CELL_IMAGES[symmetry][from], CELL_IMAGES[symmetry][to]);
            let before = after ^ from ^ to;
            let inner_rank = self.layout.inner_rank(cpu, before);
            expect(home, inner_rank);
            undone.push(Undone {
                inner_rank: inner_rank as u16,
                step: (place_of(from, before) * PLACES + place_of(to, after)) as u8,
                symmetry: symmetry as u8,
                children: children.clone(),
            });
            symmetries &= symmetries - 1;
            if symmetries == 0 {
                break;
            }
        }
    }

    /// The batch, by the parents' block.
    #[inline(always)]
    pub(super) fn by_block(&self) -> impl Iterator<Item = (Home, &[Undone])> {
        self.reached.iter().map(|&(ends, home)| (home, &self.undone[ends][..]))
    }

    /// The slots of the parents, among some that stand for no position.
    #[inline(always)]
    pub(super) fn slots(&self, undone: &Undone) -> impl Iterator<Item = usize> {
        let (step, symmetry) = (&self.steps.0[usize::from(undone.step)], usize::from(undone.symmetry));
        let children = &self.slots[undone.children.start.into()..undone.children.end.into()];
        children.iter().map(move |slots| step[usize::from(slots[symmetry % SYMMETRIES]) % MAX_SLOTS].into())
    }
}
