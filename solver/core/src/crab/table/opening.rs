//! Opening tables: cutting one from a full table, and telling which positions it covers.

use std::convert::Infallible;
use std::sync::Mutex;

use super::format::{self, MAX_REACH};
use super::{Loss, Pages, Table, TableError};
use crate::crab::bitboard::{BOARD, Bits, any_move, each_slide_back, has_four};
use crate::crab::index::Numbering;
use crate::crab::{Board, Position};
use crate::storage::Fault;
use crate::sys;

/// An opening table has at least this reach, whatever its size. It then settles the first eight plies.
const LEAST_REACH: usize = 10;
/// A further ply makes an opening table more than so many times as large.
const LEAST_GROWTH: usize = 3;
const KEYS_PER_TASK: usize = 1 << 20;

impl Table {
    /// The bytes of an opening table, which has this one's losses near the start. Its [reach](Self::reach) is
    /// ten plies, and more if they fit in `most_bytes`. It takes a few minutes, and up to 5 GiB of memory.
    pub fn cut_opening(&self, most_bytes: usize) -> Result<Vec<u8>, TableError> {
        self.check_crabs()?;
        if self.reach().is_some() {
            return Err(self.error(Fault::Io(std::io::Error::other("it is an opening table already"))));
        }
        let (numbering, start) = (self.census().numbering, Board::start().position());
        let (mut near, mut cut) = (vec![numbering.key(start.mover, start.other)], Vec::new());
        for reach in 1..=MAX_REACH {
            near = with_children(numbering, &near);
            if reach < LEAST_REACH {
                continue;
            }
            let bytes = self.cut(&near, reach)?;
            if reach > LEAST_REACH && bytes.len() > most_bytes {
                break;
            }
            cut = bytes;
            if cut.len() * LEAST_GROWTH > most_bytes {
                break;
            }
        }
        Ok(cut)
    }

    /// The table of the losses among `keys`, which are in rising order.
    fn cut(&self, keys: &[u64], reach: usize) -> Result<Vec<u8>, TableError> {
        let (mut keys, mut losses) = (keys.iter().peekable(), Vec::<Loss>::new());
        self.each_loss(|loss| {
            while keys.next_if(|&&key| key < loss.key).is_some() {}
            losses.extend(keys.next_if_eq(&&loss.key).map(|_| loss));
            Ok(())
        })?;
        let coded = |order: u32| {
            let mut pages = Pages::new(self.shallowest(), 1 << order);
            pages.extend(losses.iter().copied());
            pages
        };
        // The gaps between the losses near the start are far from even, so each likely code is tried.
        let smallest = (0..24).map(coded).min_by_key(|pages| pages.bytes.len());
        Ok(format::assemble(self.census(), Some(reach), smallest.into_iter().collect()).concat())
    }

    /// Whether it has every deep loss up to two plies after `position`, and so settles each of its moves.
    pub(in crate::crab) fn covers(&self, position: Position) -> bool {
        self.reach().is_none_or(|reach| {
            (0..reach.saturating_sub(1)).any(|plies| is_reached(position.mover, position.other, plies))
        })
    }
}

/// The keys of some positions and of their children, in rising order.
fn with_children(numbering: Numbering, keys: &[u64]) -> Vec<u64> {
    let pieces: Vec<_> = keys.chunks(KEYS_PER_TASK).collect();
    let all = Mutex::new(keys.to_vec());
    let add_children = |(): &mut (), piece: usize| {
        let mut children = Vec::new();
        for (mover, other) in pieces[piece].iter().filter_map(|&key| numbering.position(key)) {
            if !has_four(other) {
                any_move(mover, BOARD ^ mover ^ other, |moved| {
                    children.push(numbering.key(other, moved));
                    false
                });
            }
        }
        children.sort_unstable();
        children.dedup();
        let mut all = sys::lock(&all);
        all.append(&mut children);
        #[expect(clippy::stable_sort_primitive, reason = "these are two sorted runs, which it merges")]
        all.sort();
        all.dedup();
        Ok::<_, Infallible>(())
    };
    let Ok(()) = sys::share_out((pieces.len(), sys::cores()), || (), add_children, &mut |_| ());
    std::mem::take(&mut sys::lock(&all))
}

/// Whether a game reaches this position in exactly `plies`, from the start or from its mirror image, which is
/// the start with the sides exchanged. The start has no other images.
fn is_reached(mover: Bits, other: Bits, plies: usize) -> bool {
    let start = Board::start().position();
    [(start.mover, start.other), (start.other, start.mover)]
        .into_iter()
        .any(|(mover_home, other_home)| leads_home((mover, mover_home), (other, other_home), plies))
}

/// Whether taking back `plies` slides can bring each side's crabs to its home cells.
fn leads_home(mover: (Bits, Bits), (other, other_home): (Bits, Bits), plies: usize) -> bool {
    let is_too_far =
        |(crabs, home): (Bits, Bits), slides: usize| (crabs & !home).count_ones() as usize > slides;
    if is_too_far(mover, plies / 2) || is_too_far((other, other_home), plies.div_ceil(2)) {
        return false;
    }
    let mut found = plies == 0;
    // A game stops at the first four.
    if !found && !has_four(mover.0) {
        each_slide_back(other, BOARD ^ mover.0 ^ other, |from, to| {
            found = found || leads_home((other ^ from ^ to, other_home), mover, plies - 1);
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_back_finds_just_the_positions_that_playing_forward_does() {
        let (numbering, start) = (Numbering { crabs: 6 }, Board::start().position());
        let mut near = vec![vec![numbering.key(start.mover, start.other)]];
        for plies in 0..6 {
            near.push(with_children(numbering, &near[plies]));
        }
        for &key in &near[6] {
            let (mover, other) = numbering.position(key).unwrap();
            let forward = near.iter().position(|keys| keys.binary_search(&key).is_ok());
            assert_eq!((0..=6).find(|&plies| is_reached(mover, other, plies)), forward);
        }
    }
}
