//! The moves of one node, side by side in vectors.

use std::hint::select_unpredictable;

use super::follow_up::FollowUp;
use super::node::{Move, Node};
use super::table::{Slot, Table};
use crate::connect4::rules::WIDTH;
use crate::connect4::search::role::Role;
use crate::sys::{Bits, LANES, Lanes, Vectors};

/// The moves, from left to right, in `VECTORS` vectors of `N` lanes. With a lane for each column, a move's
/// number is its column; otherwise they are packed. Spare lanes repeat the first move, so most steps need not
/// know which they are.
pub(super) struct Choices<L, const N: usize, const VECTORS: usize> {
    pub vectors: [Move<L>; VECTORS],
    /// What [leaks](FollowUp::leaks) if the mover follows up after each move.
    pub leaks: [L; VECTORS],
    /// All ones in the spare lanes.
    pub spare: [L; VECTORS],
}

impl<L: Lanes<N>, const N: usize, const VECTORS: usize> Choices<L, N, VECTORS> {
    #[inline(always)]
    pub(super) fn of<R: Role>(maker: impl Vectors<N, Lanes = L>, node: &Node) -> Self {
        let moves = maker.lanes([node.moves; N]);
        let blank = Move { cell: moves, threats: moves, replies: moves };
        let mut choices =
            Self { vectors: [blank; VECTORS], leaks: [moves; VECTORS], spare: [moves; VECTORS] };
        for vector in 0..VECTORS {
            let cells = if N * VECTORS > LANES {
                moves & maker.each(numbers(vector), column)
            } else {
                // Lane n drops its n lowest bits, then keeps the lowest of the rest.
                let mut rest = moves;
                for dropped in 1..N as u64 {
                    rest = rest & (rest - maker.each(numbers(vector), |lane| u64::from(lane >= dropped)));
                }
                rest ^ rest.without_lowest_bit()
            };
            choices.spare[vector] = cells.where_zero();
            let played = node.look_ahead(cells | (cells.where_zero() & moves.splat(lowest(node.moves))));
            choices.vectors[vector] = played;
            choices.leaks[vector] = FollowUp::after(node, played).leaks::<R>();
        }
        choices
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Move {
        debug_assert!(number < VECTORS * N);
        let (Move { cell, threats, replies }, lane) = (&self.vectors[number / N % VECTORS], number % N);
        Move {
            cell: cell.as_array()[lane],
            threats: threats.as_array()[lane],
            replies: replies.as_array()[lane],
        }
    }
}

/// Where `table` keeps the position after each of the [`Choices`] of `node`.
#[inline(always)]
pub(super) fn slots<'a, const N: usize, const VECTORS: usize>(
    node: &Node,
    table: Table<'a>,
) -> [[Slot<'a>; N]; VECTORS] {
    let first = lowest(node.moves);
    let mut slots = [[table.slot(node.hash_after(first)); N]; VECTORS];
    let mut rest = node.moves;
    for number in 1..WIDTH.min(VECTORS * N) {
        rest = rest.without_lowest_bit();
        let cell = if N * VECTORS > LANES { node.moves & column(number as u64) } else { lowest(rest) };
        slots[number / N][number % N] =
            table.slot(node.hash_after(select_unpredictable(cell == 0, first, cell)));
    }
    slots
}

/// The numbers of the moves in a `vector`.
#[inline(always)]
pub(super) fn numbers<const N: usize>(vector: usize) -> [u64; N] {
    let mut numbers = [0; N];
    for lane in 0..N {
        numbers[lane] = (vector * N + lane) as u64;
    }
    numbers
}

#[inline(always)]
fn column(number: u64) -> u64 {
    0xff << (8 * number)
}

#[inline(always)]
fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}
