//! Finding a level's wins: the undecided parents of the losses before it.

use super::decided::{Block, Writer};
use super::parents::Parents;
use crate::sys::Sifter;

/// Decides the parents of a block's `losses`. If `is_listed`, those that are new join their blocks' `new_wins`.
#[inline(always)]
pub(super) fn push<const W: usize>(
    cpu: impl Sifter,
    parents: &mut Parents,
    decided: &Writer<W>,
    source: (usize, usize),
    mut losses: &[u32],
    is_listed: bool,
) {
    while !losses.is_empty() {
        parents.gather::<W>(cpu, source, &mut losses, |home, rank| decided.prefetch(home, rank));
        for (home, slides) in parents.by_block() {
            let Block { vectors, new_wins } = &mut *decided.lock(home.group.into(), home.block.into());
            for undone in slides {
                let rank = usize::from(undone.inner_rank);
                let vector = &mut vectors[rank];
                for slot in parents.slots(undone) {
                    let (word, bit) = (&mut vector[slot / 64 % W], 1 << (slot % 64));
                    if is_listed && *word & bit == 0 {
                        new_wins.push((rank * 64 * W + slot) as u32);
                    }
                    *word |= bit;
                }
            }
        }
    }
}
