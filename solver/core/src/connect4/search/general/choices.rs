//! The moves of one node, side by side in vectors. They are numbered from the left.

use std::array;

use super::follow_up::FollowUp;
use super::geometry::{Geometry, Place};
use super::node::{Move, Node};
use super::table::{Slot, Table};
use crate::connect4::rules::{Cells, LineLength, Size};
use crate::connect4::search::role::Role;
use crate::sys::{Cpu, LANES, Lanes, Vectors};

const MOST_VECTORS: usize = Size::MAX_WIDTH.div_ceil(LANES);
pub(super) const MOST_MOVES: usize = MOST_VECTORS * LANES;

/// Where each move lands. Spare lanes repeat the first move.
pub(super) struct Places<'a, const N: usize> {
    pub by_vector: [[&'a Place<N>; LANES]; MOST_VECTORS],
    count: usize,
}

impl<'a, const N: usize> Places<'a, N> {
    #[inline(always)]
    pub(super) fn of(geometry: &'a Geometry<N, impl LineLength>, node: &Node<N>) -> Self {
        let first = geometry.place(node.moves.first());
        let mut places = Self { by_vector: [[first; LANES]; MOST_VECTORS], count: node.moves.count() };
        let mut rest = node.moves.without_first();
        for number in 1..places.count() {
            places.by_vector[number / LANES][number % LANES] = geometry.place(rest.first());
            rest = rest.without_first();
        }
        places
    }

    /// The number of moves. The cap is never reached, and spares a check on each index.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.count.min(MOST_MOVES)
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> &'a Place<N> {
        self.by_vector[number / LANES % MOST_VECTORS][number % LANES]
    }

    /// How many vectors they take.
    #[inline(always)]
    pub(super) fn vectors(&self) -> usize {
        self.count.div_ceil(LANES).min(MOST_VECTORS)
    }

    /// Where `table` keeps the position after each move.
    #[inline(always)]
    pub(super) fn slots<'t>(&self, node: &Node<N>, table: Table<'t>) -> [Slot<'t, N>; MOST_MOVES] {
        let key_after = node.keys();
        let mut slots = [table.slot(key_after(self.by_vector[0][0])); MOST_MOVES];
        for number in 1..self.count() {
            slots[number] = table.slot(key_after(self.get(number)));
        }
        slots
    }

    /// Whether a move leaves no safe reply. It is quicker than working out the [`Choices`].
    #[inline(always)]
    pub(super) fn has_unanswerable_move(
        &self,
        cpu: impl Cpu,
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
    ) -> bool {
        let mut unanswerable = 0;
        for vector in 0..self.vectors() {
            unanswerable |= node.look_ahead(geometry, self.cells(cpu, vector)).replies.folded().zero_lanes();
        }
        unanswerable != 0
    }

    #[inline(always)]
    fn cells<V: Vectors>(&self, maker: V, vector: usize) -> Cells<N, V::Lanes> {
        let [a, b, c, d] = self.by_vector[vector];
        let mut cells = [maker.lanes([0; LANES]); N];
        for word in 0..N {
            cells[word] = maker.lanes([a.cell.0[word], b.cell.0[word], c.cell.0[word], d.cell.0[word]]);
        }
        Cells(cells)
    }
}

/// Each move looked at one reply ahead, and what [leaks](FollowUp::leaks) if the mover follows up after it.
pub(super) struct Choices<L, const N: usize>(pub [(Move<N, L>, L); MOST_VECTORS]);

/// What may settle a node without a deeper search.
#[derive(Clone, Copy)]
pub(super) struct Shortcuts {
    /// Whether a move leaves no safe reply.
    pub has_unanswerable_move: bool,
    /// A bit for each move after which nothing leaks.
    pub watertight: u32,
}

impl<L: Lanes, const N: usize> Choices<L, N> {
    #[inline(always)]
    pub(super) fn blank(maker: impl Vectors<Lanes = L>) -> Self {
        let zero = maker.lanes([0; LANES]);
        let none = Cells([zero; N]);
        Self([(Move { cell: none, threats: none, replies: none }, zero); MOST_VECTORS])
    }

    /// It fills them in place, since they are too large to copy at every node.
    #[inline(always)]
    pub(super) fn work_out<R: Role>(
        &mut self,
        maker: impl Vectors<Lanes = L>,
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
        places: &Places<N>,
    ) -> Shortcuts {
        let (mut unanswerable, mut watertight) = (0, 0);
        for vector in 0..places.vectors() {
            let moves = node.look_ahead(geometry, places.cells(maker, vector));
            let leaks = FollowUp::after::<R>(geometry, node, moves).leaks(&geometry.shape);
            unanswerable |= moves.replies.folded().zero_lanes();
            watertight |= leaks.zero_lanes() << (vector * LANES);
            self.0[vector] = (moves, leaks);
        }
        Shortcuts { has_unanswerable_move: unanswerable != 0, watertight }
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Move<N> {
        let (Move { cell, threats, replies }, _) = &self.0[number / LANES % MOST_VECTORS];
        let lane =
            |cells: &Cells<N, L>| Cells(array::from_fn(|word| cells.0[word].as_array()[number % LANES]));
        Move { cell: lane(cell), threats: lane(threats), replies: lane(replies) }
    }
}
