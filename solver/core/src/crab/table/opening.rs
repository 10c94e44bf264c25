//! Opening tables: cutting one from a full table, and telling which positions it covers.

use std::convert::Infallible;
use std::sync::Mutex;

use super::format::{self, MAX_REACH};
use super::{Entry, Pages, Table, TableError};
use crate::crab::bitboard::{BOARD, Bits, any_move, each, each_slide_back, has_four, image};
use crate::crab::index::Numbering;
use crate::crab::{Board, CRABS, Position, SYMMETRIES};
use crate::storage::Fault;
use crate::sys;

/// An opening table has at least this reach, whatever its size. It then settles the first eight plies.
pub(super) const LEAST_REACH: usize = 10;
/// A further ply makes an opening table more than so many times as large.
const LEAST_GROWTH: usize = 3;
const KEYS_PER_TASK: usize = 1 << 20;
const CORNERS: Bits = 0x0042_0000_0000_4200;

impl Table {
    /// The bytes of an opening table, which has this one's losses near the start. Its [reach](Self::reach) is
    /// ten plies, and more if they fit in `most_bytes`. It takes a few minutes, and up to 5 GiB of memory.
    pub fn cut_opening(&self, most_bytes: usize) -> Result<Vec<u8>, TableError> {
        self.check_crabs()?;
        if self.reach().is_some() {
            return Err(self.error(Fault::Io(std::io::Error::other("it is an opening table already"))));
        }
        let numbering = self.census().numbering;
        let (mut near, mut cut) = (vec![self.key(self.start())], Vec::new());
        for reach in 1..=MAX_REACH {
            near = with_children(numbering, &near);
            if reach < LEAST_REACH {
                continue;
            }
            let losses = vec![Pages::smallest(&self.losses_among(&near)?)];
            let bytes =
                format::assemble(self.census(), self.shallowest(), Some(reach), losses, None).concat();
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

    /// Its losses among `keys`, which are in rising order.
    pub(super) fn losses_among(&self, keys: &[u64]) -> Result<Vec<Entry>, TableError> {
        let (mut keys, mut losses) = (keys.iter().peekable(), Vec::new());
        self.each_entry(self.0.header.losses, |loss| {
            while keys.next_if(|&&key| key < loss.key).is_some() {}
            losses.extend(keys.next_if_eq(&&loss.key).map(|_| loss));
            Ok(())
        })?;
        Ok(losses)
    }

    /// The start of its game. With fewer crabs, the first corners in reading order stay empty.
    pub(super) fn start(&self) -> Position {
        let start = Board::start().position();
        let left_out: Bits = each(CORNERS).take(2 * (CRABS - self.census().crabs())).sum();
        Position { mover: start.mover & !left_out, other: start.other & !left_out, ..start }
    }

    /// Whether it has every deep loss up to two plies after `position`, and so settles each of its moves.
    pub(super) fn is_within_reach(&self, position: Position) -> bool {
        self.reach().is_none_or(|reach| {
            let starts = images(self.start());
            (0..reach.saturating_sub(1)).any(|plies| is_reached(&starts, position.sides(), plies))
        })
    }
}

/// The keys of some positions and of their children, in rising order.
pub(super) fn with_children(numbering: Numbering, keys: &[u64]) -> Vec<u64> {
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

/// The sides of its different images. The real start has two: its mirror image has the sides exchanged.
pub(super) fn images(position: Position) -> Vec<[Bits; 2]> {
    let mut images = Vec::new();
    for sides in (0..SYMMETRIES).map(|symmetry| position.sides().map(|side| image(side, symmetry))) {
        if !images.contains(&sides) {
            images.push(sides);
        }
    }
    images
}

/// Whether a game from one of `starts` reaches the position with these sides in exactly `plies`.
fn is_reached(starts: &[[Bits; 2]], [mover, other]: [Bits; 2], plies: usize) -> bool {
    starts.iter().any(|homes| leads_home((mover, homes[plies % 2]), (other, homes[1 - plies % 2]), plies))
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
            assert_eq!((0..=6).find(|&plies| is_reached(&images(start), [mover, other], plies)), forward);
        }
    }
}
