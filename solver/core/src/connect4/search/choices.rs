//! The moves of one node: found a vector at a time, then handed out best first.

use super::node::{Move, Node};
use super::table::Hash;
use crate::sys::{Bits, Cpu, LANES, Lanes};

/// Room for seven moves, in whole vectors.
const ROOM: usize = 2 * LANES;
const NO_MOVE: i32 = i32::MIN;

/// Moves are numbered from 0, from left to right.
pub(super) struct Choices {
    pub count: usize,
    moves: Move<[[u64; LANES]; 2]>,
    pub hashes: [Hash; ROOM],
    /// For each move still to be tried, its rank above its number.
    ranks: [i32; ROOM],
}

impl Choices {
    #[inline(always)]
    pub(super) fn of(node: &Node) -> Self {
        let count = (node.moves.count_ones() as usize).min(ROOM);
        Self { count, moves: Move::default(), hashes: [Hash::default(); ROOM], ranks: [NO_MOVE; ROOM] }
    }

    /// Whether the moves take a second vector.
    #[inline(always)]
    pub(super) fn is_wide(&self) -> bool {
        self.count > LANES
    }

    /// Works out the moves of the first or second `vector`. Spare lanes get no cell.
    #[inline(always)]
    pub(super) fn find<C: Cpu>(&mut self, cpu: C, node: &Node, vector: usize) -> Move<C::Lanes> {
        let skipped = (0..vector * LANES).fold(node.moves, |moves, _| moves.without_lowest_bit());
        // Lane n drops its n lowest bits, then keeps the lowest of the rest.
        let mut rest = cpu.lanes([skipped; LANES]);
        for drops in [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]] {
            rest = rest & (rest - cpu.lanes(drops));
        }
        let found = node.look_ahead(rest ^ rest.without_lowest_bit());
        self.moves.cell[vector] = found.cell.to_array();
        self.moves.threats[vector] = found.threats.to_array();
        self.moves.replies[vector] = found.replies.to_array();
        found
    }

    #[inline(always)]
    pub(super) fn vector<C: Cpu>(&self, cpu: C, vector: usize) -> Move<C::Lanes> {
        let Move { cell, threats, replies } = &self.moves;
        Move {
            cell: cpu.lanes(cell[vector]),
            threats: cpu.lanes(threats[vector]),
            replies: cpu.lanes(replies[vector]),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Move {
        let at = |lanes: &[[u64; LANES]; 2]| lanes.as_flattened()[number % ROOM];
        Move {
            cell: at(&self.moves.cell),
            threats: at(&self.moves.threats),
            replies: at(&self.moves.replies),
        }
    }

    /// Puts a move in the queue if it is `wanted`.
    #[inline(always)]
    pub(super) fn offer(&mut self, number: usize, rank: i32, wanted: bool) {
        self.ranks[number % ROOM] =
            std::hint::select_unpredictable(wanted, rank * ROOM as i32 + number as i32, NO_MOVE);
    }

    /// Takes the number of the best move out of the queue.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<usize> {
        let best = self.ranks.into_iter().fold(NO_MOVE, i32::max);
        let number = best as usize % ROOM;
        self.ranks[number] = NO_MOVE;
        (best != NO_MOVE).then_some(number)
    }
}
