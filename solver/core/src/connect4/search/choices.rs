//! The moves of one node, side by side in vectors.

use std::hint::select_unpredictable;

use super::follow_up::FollowUp;
use super::node::{Move, Node};
use super::role::Role;
use super::table::{Slot, Table};
use crate::connect4::WIDTH;
use crate::sys::{Bits, Cpu, LANES, Lanes};

/// Moves are numbered from 0, from left to right. Spare lanes repeat the first, so most steps need not
/// know how many there are.
pub(super) struct Choices<C: Cpu, const VECTORS: usize> {
    pub vectors: [Move<C::Lanes>; VECTORS],
    /// What [leaks](FollowUp::leaks) if the mover follows up after each move.
    pub leaks: [C::Lanes; VECTORS],
}

impl<C: Cpu, const VECTORS: usize> Choices<C, VECTORS> {
    #[inline(always)]
    pub(super) fn of<R: Role>(cpu: C, node: &Node) -> Self {
        let mut vectors = [look_ahead(cpu, node, node.moves); VECTORS];
        if let Some(second) = vectors.get_mut(1) {
            *second =
                look_ahead(cpu, node, (0..LANES).fold(node.moves, |moves, _| moves.without_lowest_bit()));
        }
        let mut leaks = [vectors[0].cell; VECTORS];
        for vector in 0..VECTORS {
            leaks[vector] = FollowUp::after(node, vectors[vector]).leaks::<R>();
        }
        Self { vectors, leaks }
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Move {
        debug_assert!(number < VECTORS * LANES);
        let (Move { cell, threats, replies }, lane) =
            (&self.vectors[number / LANES % VECTORS], number % LANES);
        Move {
            cell: cell.as_array()[lane],
            threats: threats.as_array()[lane],
            replies: replies.as_array()[lane],
        }
    }
}

/// Where `table` keeps the position after each move of `node`.
#[inline(always)]
pub(super) fn slots<'a, const VECTORS: usize>(node: &Node, table: Table<'a>) -> [[Slot<'a>; LANES]; VECTORS] {
    let lowest = |cells: u64| cells & cells.wrapping_neg();
    let mut slots = [[table.slot(node.hash_after(lowest(node.moves))); LANES]; VECTORS];
    let mut rest = node.moves;
    for number in 1..WIDTH.min(VECTORS * LANES) {
        rest = rest.without_lowest_bit();
        let cell = lowest(select_unpredictable(rest == 0, node.moves, rest));
        slots[number / LANES][number % LANES] = table.slot(node.hash_after(cell));
    }
    slots
}

/// The lowest four of `cells` as moves of `node`.
#[inline(always)]
fn look_ahead<C: Cpu>(cpu: C, node: &Node, cells: u64) -> Move<C::Lanes> {
    // Lane n drops its n lowest bits, then keeps the lowest of the rest.
    let mut rest = cpu.lanes([cells; LANES]);
    for drops in [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]] {
        rest = rest & (rest - cpu.lanes(drops));
    }
    rest = rest | (rest.where_zero() & rest.splat(node.moves));
    node.look_ahead(rest ^ rest.without_lowest_bit())
}
