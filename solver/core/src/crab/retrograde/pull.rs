//! Finding a level's losses by looking at every position: the undecided ones with no undecided child.
//!
//! The colourings of one set of filled cells share their slides. A slide along a row that needs no turning of
//! the board keeps the order of the crabs, so it rules out whole words at once. The colourings left after
//! those are listed, and sifted through the other children 32 at a time.
//!
//! Colourings here are those of the opponent, since it is the mover in every child.

use super::decided::{Reader, prefetch};
use super::layout::{CELL_IMAGES, HALF, Layout, MAX_SLOTS, PLACES, Vector, exchanged, images, place_of};
use crate::crab::SYMMETRIES;
use crate::crab::bitboard::{BOARD, Bits, MAX_MOVES, each, each_direction, movers, slide};
use crate::sys::{SHORTS, Shorts, Sifter};

/// Room for the slides of both sides' crabs.
const MAX_SLIDES: usize = (2 * MAX_MOVES).next_power_of_two();
/// The list of the children that keep the order of the crabs. The others are listed by their symmetry.
const IN_ORDER: usize = SYMMETRIES;

/// A slide, by the crab's place in the order before and after it, and where it leads.
#[derive(Clone, Copy)]
struct Child<'a, const W: usize> {
    decided: &'a Vector<W>,
    from: u8,
    to: u8,
}

struct Family<'a, const W: usize> {
    filled: [Bits; SYMMETRIES],
    children: [[Child<'a, W>; MAX_SLIDES]; SYMMETRIES + 1],
    counts: [usize; SYMMETRIES + 1],
    /// A bit for each symmetry whose list is not empty.
    turns: u64,
}

/// One thread's means to pull.
pub(super) struct Pull<'a, const W: usize> {
    layout: &'a Layout,
    decided: &'a Reader<'a, W>,
    owners: [Vector<W>; PLACES],
    /// This one's children are fetched while the other's are used.
    families: Box<[Family<'a, W>; 2]>,
    candidates: [u16; MAX_SLOTS + SHORTS],
}

impl<'a, const W: usize> Pull<'a, W> {
    pub(super) fn new(layout: &'a Layout, decided: &'a Reader<'a, W>) -> Self {
        let family = || Family {
            filled: [0; SYMMETRIES],
            children: [[Child { decided: &const { [0; W] }, from: 0, to: 0 }; MAX_SLIDES]; SYMMETRIES + 1],
            counts: [0; SYMMETRIES + 1],
            turns: 0,
        };
        let families = Box::new(std::array::from_fn(|_| family()));
        Self { layout, decided, owners: layout.owners(), families, candidates: [0; MAX_SLOTS + SHORTS] }
    }

    /// Adds the numbers of a block's losses to `losses`, in rising order.
    #[inline(always)]
    pub(super) fn block(&mut self, cpu: impl Sifter, group: usize, block: usize, losses: &mut Vec<u32>) {
        let (layout, ring) = (self.layout, self.layout.groups[group].rings[block].cells);
        let (home, inners) = (layout.home(cpu, ring), &layout.groups[group].inners);
        for next in 0..=inners.len() {
            if let Some(inner) = inners.get(next) {
                self.list_children(cpu, next % 2, ring | inner);
            }
            let Some(rank) = next.checked_sub(1) else { continue };
            let count = self.list_candidates(cpu, rank % 2, self.decided.vector(home, rank));
            let count = self.sift(cpu, rank % 2, count);

            // A side without a move has drawn.
            let (filled, mut mobile) = (ring | inners[rank], 0);
            each_direction!(|direction| mobile |= movers(filled, direction, BOARD ^ filled));
            let mobile = cpu.extract(mobile, filled) as u16;
            let lost = self.candidates[..count].iter().rev().filter(|&&colouring| mobile & !colouring != 0);
            losses.extend(
                lost.map(|&colouring| ((rank + 1) * 64 * W - 1 - layout.slot(colouring.into())) as u32),
            );
        }
    }

    #[inline(always)]
    fn list_children(&mut self, cpu: impl Sifter, family: usize, filled: Bits) {
        let (family, empty) = (&mut self.families[family], BOARD ^ filled);
        (family.filled, family.counts) = (images(filled), [0; SYMMETRIES + 1]);
        let mut lists = 0;
        each_direction!(|direction| for from in each(movers(filled, direction, empty)) {
            let to = slide(from, direction, empty);
            let home = self.layout.home(cpu, filled ^ from ^ to);
            let symmetry = home.symmetries.trailing_zeros() as usize % SYMMETRIES;
            let turned = |cell: Bits| CELL_IMAGES[symmetry][cell.trailing_zeros() as usize % 64];
            let (before, from, to) = (family.filled[symmetry], turned(from), turned(to));
            let after = before ^ from ^ to;
            let decided = self.decided.vector(home, self.layout.inner_rank(cpu, after));
            prefetch(decided);
            let (from, to) = (place_of(from, before), place_of(to, after));
            let list = std::hint::select_unpredictable((from ^ to) | symmetry == 0, IN_ORDER, symmetry);
            family.children[list][family.counts[list] % MAX_SLIDES] =
                Child { decided, from: from as u8, to: to as u8 };
            family.counts[list] += 1;
            lists |= 1 << list;
        });
        family.turns = lists & !(1 << IN_ORDER);
    }

    /// Lists the undecided colourings that no child in order saves. Returns how many.
    #[inline(always)]
    fn list_candidates(&mut self, cpu: impl Sifter, family: usize, own: &Vector<W>) -> usize {
        let family = &self.families[family];
        let mut left = exchanged(own);
        (0..W).for_each(|word| left[word] = !left[word]);
        for child in &family.children[IN_ORDER][..family.counts[IN_ORDER]] {
            let owned = &self.owners[usize::from(child.from)];
            (0..W).for_each(|word| left[word] &= child.decided[word] | owned[word]);
        }
        let mut count = 0;
        for (piece, &colourings) in self.layout.colourings.as_chunks().0[..2 * W].iter().enumerate() {
            let mask = (left[piece / 2] >> (piece % 2 * SHORTS)) as u32;
            self.candidates[count % MAX_SLOTS..][..SHORTS]
                .copy_from_slice(&cpu.shorts(colourings).keep(mask));
            count += mask.count_ones() as usize;
        }
        count
    }

    /// Keeps those of `count` candidates that no other child saves. Returns how many.
    #[inline(always)]
    fn sift(&mut self, cpu: impl Sifter, family: usize, mut count: usize) -> usize {
        let (family, [lower_slots, upper_slots]) = (&self.families[family], &self.layout.half_slots);
        for symmetry in each(family.turns).map(|bit| bit.trailing_zeros() as usize % SYMMETRIES) {
            let mut kept = 0;
            for start in (0..count).step_by(SHORTS) {
                let mut lanes = [0; SHORTS];
                lanes.copy_from_slice(&self.candidates[start % MAX_SLOTS..][..SHORTS]);
                let colourings = cpu.shorts(lanes);
                let turned = if symmetry == 0 { colourings } else { family.turn(colourings, symmetry) };
                let mut lost = u32::MAX >> SHORTS.saturating_sub(count - start);
                for child in &family.children[symmetry][..family.counts[symmetry]] {
                    // The crabs that the sliding one passes in the order each move one place the other way.
                    let (from, to) = (1u16 << child.from, 1u16 << child.to);
                    let (raised, lowered) = (from.saturating_sub(to), 2 * to.saturating_sub(from));
                    let after = turned.add(turned.and(raised)).sub(turned.and(lowered).shr(1));
                    let slots = after.look_up(lower_slots).add(after.shr(HALF).look_up(upper_slots));
                    let mut words = [0; MAX_SLOTS / 64];
                    words[..W].copy_from_slice(child.decided);
                    lost &= slots.pick_bits(&words) | turned.having(from);
                }
                // What is kept never overtakes what has yet to be read.
                self.candidates[kept % MAX_SLOTS..][..SHORTS].copy_from_slice(&colourings.keep(lost));
                kept += lost.count_ones() as usize;
            }
            count = kept;
        }
        count
    }
}

impl<const W: usize> Family<'_, W> {
    /// The `colourings` as they read on the board under `symmetry`.
    #[inline(always)]
    fn turn<S: Shorts>(&self, colourings: S, symmetry: usize) -> S {
        let (mut turned, mut cells) = (colourings.and(0), self.filled[0]);
        for place in 0..PLACES {
            let cell = CELL_IMAGES[symmetry][cells.trailing_zeros() as usize % 64];
            turned = turned.set_where(1 << place_of(cell, self.filled[symmetry]), colourings, 1 << place);
            cells &= cells.wrapping_sub(1);
        }
        turned
    }
}
