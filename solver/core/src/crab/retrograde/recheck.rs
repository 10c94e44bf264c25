//! Finding a level's losses once they are few: only a parent of one of the last wins can be among them.

use super::decided::{Reader, prefetch};
use super::layout::Layout;
use super::parents::Parents;
use crate::crab::bitboard::{BOARD, Bits, each_direction, lowest, movers, slide};
use crate::sys::{self, Sifter};

/// An undecided position none of whose children has been found undecided yet.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    mover: Bits,
    filled: Bits,
    /// Its block above its number.
    place: u64,
    /// The crabs still to be slid in the direction at hand.
    untried: Bits,
    /// The word and the bit of the child at hand.
    child: (&'a u64, u32),
}

/// One thread's means to recheck.
pub(super) struct Recheck<'a, const W: usize> {
    layout: &'a Layout,
    decided: &'a Reader<'a, W>,
    parents: Parents<'a>,
    candidates: Vec<Candidate<'a>>,
    trying: Vec<Candidate<'a>>,
}

impl<'a, const W: usize> Recheck<'a, W> {
    pub(super) fn new(layout: &'a Layout, decided: &'a Reader<'a, W>, parents: Parents<'a>) -> Self {
        Self { layout, decided, parents, candidates: Vec::new(), trying: Vec::new() }
    }

    /// Tells `lost` the group, block and number of each lost parent of a block's `wins`, perhaps more than
    /// once.
    #[inline(always)]
    pub(super) fn block(
        &mut self,
        cpu: impl Sifter,
        source: (usize, usize),
        mut wins: &[u32],
        mut lost: impl FnMut(usize, usize, u32),
    ) {
        let decided = self.decided;
        while !wins.is_empty() {
            self.parents
                .gather::<W>(cpu, source, &mut wins, |home, rank| prefetch(decided.vector(home, rank)));
            self.list_candidates(cpu);
            // All candidates try one child at a time, so that their waits for memory overlap.
            each_direction!(|direction| {
                std::mem::swap(&mut self.candidates, &mut self.trying);
                for candidate in &mut self.trying {
                    candidate.untried = movers(candidate.mover, direction, BOARD ^ candidate.filled);
                }
                while self.set_aside_the_tried() {
                    for candidate in &mut self.trying {
                        let (from, filled) = (lowest(candidate.untried), candidate.filled);
                        let after = filled ^ from ^ slide(from, direction, BOARD ^ filled);
                        candidate.untried ^= from;
                        candidate.child = decided.find(cpu, filled ^ candidate.mover, after);
                        sys::prefetch(candidate.child.0);
                    }
                    keep_if(&mut self.trying, |candidate| candidate.child.0 >> candidate.child.1 & 1 == 1);
                }
            });
            for Candidate { place, filled, .. } in self.candidates.drain(..) {
                lost(self.layout.home(cpu, filled).group.into(), (place >> u32::BITS) as usize, place as u32);
            }
        }
    }

    #[inline(always)]
    fn list_candidates(&mut self, cpu: impl Sifter) {
        for (home, slides) in self.parents.by_block() {
            let group = &self.layout.groups[usize::from(home.group)];
            for undone in slides {
                let rank = usize::from(undone.inner_rank);
                let vector = self.decided.vector(home, rank);
                for slot in self.parents.slots(undone) {
                    if vector[slot / 64 % W] >> (slot % 64) & 1 == 0 {
                        let filled = group.rings[usize::from(home.block)].cells | group.inners[rank];
                        let mover = cpu.deposit(self.layout.colourings[slot].into(), filled);
                        let place = u64::from(home.block) << u32::BITS | (rank * 64 * W + slot) as u64;
                        self.candidates.push(Candidate { mover, filled, place, untried: 0, child: (&0, 0) });
                    }
                }
            }
        }
    }

    /// Returns whether any are left to try.
    #[inline(always)]
    fn set_aside_the_tried(&mut self) -> bool {
        let start = self.candidates.len();
        self.candidates.extend_from_slice(&self.trying);
        let tried = move_to_front(&mut self.candidates[start..], |candidate| candidate.untried == 0);
        self.candidates.truncate(start + tried);
        keep_if(&mut self.trying, |candidate| candidate.untried != 0);
        !self.trying.is_empty()
    }
}

/// Overwrites the first `items` with those that pass `test`, and returns how many. It does not branch on the
/// test, which is as good as random.
#[inline(always)]
fn move_to_front<T: Copy>(items: &mut [T], test: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(test(&item));
    }
    kept
}

#[inline(always)]
fn keep_if<T: Copy>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    let kept = move_to_front(items, test);
    items.truncate(kept);
}
