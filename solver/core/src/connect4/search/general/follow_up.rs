//! The follow-up rule, counted from the top of the board. docs/internals/search.md has the proof.

use super::geometry::Geometry;
use super::node::{Move, Node, win_with};
use crate::connect4::rules::{Cells, LineLength, Shape};
use crate::connect4::search::role::Role;
use crate::sys::Bits;

/// A position just after a move by the follower.
#[derive(Clone, Copy)]
pub(crate) struct FollowUp<const N: usize, B = u64> {
    discs: Cells<N, B>,
    /// The cells that the follower gets if they are ever played.
    pub claims: Cells<N, B>,
    /// The cells that the opponent cannot reach, because a claim at or under them is a threat.
    pub closed: Cells<N, B>,
    /// Every cell, if the follower cannot pair the cells at all.
    unpaired: Cells<N, B>,
}

impl<const N: usize, B: Bits> FollowUp<N, B> {
    #[inline(always)]
    pub(super) fn after<R: Role>(
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
        played: Move<N, B>,
    ) -> Self {
        let Move { cell, threats, .. } = played;
        let [discs, occupied] = [cell | cell.splat(node.mover.discs), cell | cell.splat(node.occupied())];
        Self::new(&geometry.shape, cell.splat(geometry.top_rows), [discs, threats, occupied], R::FIRST)
    }

    /// For a follower with these discs and threats, when the empty cells are even in number or `is_odd`.
    #[inline(always)]
    pub(crate) fn new(
        shape: &Shape<N, impl LineLength>,
        top_rows: Cells<N, B>,
        [discs, threats, occupied]: [Cells<N, B>; 3],
        is_odd: bool,
    ) -> Self {
        let later = shape.out_of_reach(occupied);
        // With an odd number of cells left, it needs a threat in the other rows, and claims those in its
        // column.
        let (rows, unpaired) = if is_odd {
            let odd = threats & later & !top_rows;
            (top_rows ^ shape.columns_of(odd ^ odd.without_lowest()), odd.where_empty())
        } else {
            (top_rows, discs.splat(Cells::of(0)))
        };
        let claims = later & rows;
        Self { discs, claims, closed: shape.and_above(threats & claims), unpaired }
    }

    /// Zero if following up keeps the opponent from ever making a line.
    #[inline(always)]
    pub(crate) fn leaks(self, shape: &Shape<N, impl LineLength>) -> B {
        let rest = self.discs.splat(shape.board) & !(self.discs | self.claims | self.closed);
        (shape.lines(rest) | self.unpaired).folded()
    }
}

impl<const N: usize> FollowUp<N, u64> {
    /// The least that an attacking follower scores, given that nothing [leaks](Self::leaks). A line within
    /// `low_rows` leaves enough cells empty above it to score `target`.
    #[inline(always)]
    pub(super) fn score(
        self,
        geometry: &Geometry<N, impl LineLength>,
        low_rows: Cells<N>,
        target: i32,
    ) -> i32 {
        debug_assert_eq!(self.leaks(&geometry.shape), 0);
        // Each closed column also keeps the cell under its threat empty; the winning exchange fills two
        // cells.
        let unplayed = (self.closed.count() + (self.closed & geometry.highest_row).count()) as i32 - 2;
        let by_threat = if self.closed.is_empty() { 0 } else { win_with(unplayed) };
        if by_threat >= target || geometry.shape.lines(self.discs | (self.claims & low_rows)).is_empty() {
            by_threat
        } else {
            target
        }
    }
}
