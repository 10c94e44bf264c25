//! The follow-up rule: what the side that has just moved gets by always answering on top of the last disc.
//! docs/internals/search.md has the proof.

use super::bitboard::{BOARD, BOTTOM, EVEN_ROWS, ODD_ROWS, has_four, rows};
use super::node::{Move, Node, win_at};
use super::threats::{and_above, out_of_reach};
use crate::connect4::rules::CELLS;
use crate::connect4::search::role::Role;
use crate::sys::Bits;

/// A position just after a move by the follower, whose role is `R`.
#[derive(Clone, Copy)]
pub(super) struct FollowUp<B> {
    /// The follower's discs and threats.
    discs: B,
    threats: B,
    occupied: B,
}

impl<B: Bits> FollowUp<B> {
    #[inline(always)]
    pub(super) fn after(node: &Node, Move { cell, threats, .. }: Move<B>) -> Self {
        Self {
            discs: cell | cell.splat(node.mover.discs),
            threats,
            occupied: cell | cell.splat(node.occupied()),
        }
    }

    /// The first player's lowest odd-row threat in the leftmost column that has one out of reach.
    #[inline(always)]
    fn odd_threat(self) -> B {
        let odd = self.threats & out_of_reach(self.occupied) & self.discs.splat(ODD_ROWS);
        odd ^ odd.without_lowest_bit()
    }

    /// The cells that the follower gets if they are ever played: the even rows, except that the first
    /// player gets the odd rows in the column of its odd threat.
    #[inline(always)]
    fn claims<R: Role>(self) -> B {
        let even = self.discs.splat(EVEN_ROWS);
        out_of_reach(self.occupied) & if R::FIRST { even ^ self.odd_threat().where_byte_set() } else { even }
    }

    /// Zero if following up keeps the opponent from ever making a four.
    #[inline(always)]
    pub(super) fn leaks<R: Role>(self) -> B {
        let claims = self.claims::<R>();
        let own = self.discs | claims;
        let rest = own.splat(BOARD) & !(own | and_above(self.threats & claims));
        let fours = four_starts(rest, 1) | four_starts(rest, 7) | four_starts(rest, 8) | four_starts(rest, 9);
        if R::FIRST { fours | self.odd_threat().where_zero() } else { fours }
    }
}

impl FollowUp<u64> {
    /// The least that the follower scores, given that nothing [leaks](Self::leaks).
    #[inline(always)]
    pub(super) fn score<R: Role>(self) -> i32 {
        debug_assert_eq!(self.leaks::<R>(), 0);
        if !R::ATTACKS {
            // A draw is all that a defender needs.
            return 0;
        }
        let claims = self.claims::<R>();
        let closed = and_above(self.threats & claims);
        // Each closed column also keeps the cell under its threat empty; the winning exchange fills two
        // cells.
        let unplayed = (closed.count_ones() + (closed & BOTTOM << 5).count_ones()) as i32 - 2;
        let by_threat = if closed == 0 { 0 } else { win_at(CELLS as i32 - unplayed) };
        // A four made no higher than row 4 leaves at least two cells empty above its last disc.
        let by_four = if by_threat >= 2 {
            0
        } else if has_four(self.discs | (claims & rows(0b1111))) {
            2
        } else {
            i32::from(has_four(self.discs | claims))
        };
        by_threat.max(by_four)
    }
}

#[inline(always)]
fn four_starts<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells & cells.shr(step);
    pairs & pairs.shr(2 * step)
}
