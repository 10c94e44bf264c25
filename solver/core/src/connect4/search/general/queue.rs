//! The order in which a node's moves are tried, without those that the table has already ruled out.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::choices::{Choices, MOST_MOVES, Places};
use super::geometry::Geometry;
use super::history::Records;
use super::node::Node;
use super::order::Context;
use super::table::{Slot, Table};
use crate::connect4::rules::LineLength;
use crate::connect4::search::role::Role;
use crate::sys::{Cpu, LANES, Lanes};

/// A move's priority ends in its number.
const NUMBERS: u32 = MOST_MOVES.next_power_of_two() as u32;

/// The priority of each move that is still to be searched, and zero for the rest. It is filled in place,
/// because copying an array just after writing its elements stalls the processor.
#[derive(Default)]
pub(super) struct Queue([u32; MOST_MOVES]);

impl Queue {
    /// Reads the entries of the first `count` slots. Breaks with a lower bound if a move is known to reach
    /// `target`. Otherwise it takes in the moves that still may, and continues with the most that any other
    /// scores.
    #[inline(always)]
    pub(super) fn look_up<const N: usize>(
        &mut self,
        table: Table,
        slots: &[Slot<N>; MOST_MOVES],
        count: usize,
        target: i32,
    ) -> ControlFlow<i32, i32> {
        let (mut floor, mut ceiling) = (i32::MIN, i32::MIN);
        for number in 0..count {
            // The entries are for the opponent, so their upper bounds are the mover's lower ones.
            let known = table.read(slots[number]);
            let is_open = -known.low() >= target;
            floor = floor.max(-known.high());
            ceiling = ceiling.max(select_unpredictable(is_open, i32::MIN, -known.low()));
            self.0[number] = u32::from(is_open).wrapping_neg();
        }
        if floor >= target { Break(floor) } else { Continue(ceiling) }
    }

    /// Gives each move that was taken in its priority.
    #[inline(always)]
    pub(super) fn rank<R: Role, C: Cpu, const N: usize>(
        &mut self,
        cpu: C,
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
        records: &Records,
        places: &Places<N>,
        choices: &Choices<C::Lanes, N>,
    ) {
        let context = Context::of::<R>(geometry, node);
        for vector in 0..places.vectors() {
            let ranks = context.rank::<R, C>(
                cpu,
                geometry,
                node,
                records,
                places.by_vector[vector],
                choices.0[vector],
            );
            for lane in 0..LANES {
                let number = vector * LANES + lane;
                self.0[number] &= ranks.as_array()[lane] as u32 * NUMBERS + number as u32;
            }
        }
    }

    /// Whether there is any order to choose.
    #[inline(always)]
    pub(super) fn has_several(&self) -> bool {
        self.0.iter().filter(|&&priority| priority != 0).count() > 1
    }

    /// Adds to the rank of each move that is still to be searched, by its column.
    pub(super) fn raise<const N: usize>(&mut self, places: &Places<N>, added: &[u16]) {
        for (number, priority) in self.0.iter_mut().enumerate().filter(|(_, priority)| **priority != 0) {
            *priority += u32::from(added[usize::from(places.get(number).column)]) * NUMBERS;
        }
    }

    /// The number of the best move left.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<usize> {
        let mut best = 0;
        for number in 0..MOST_MOVES {
            best = best.max(self.0[number]);
        }
        for number in 0..MOST_MOVES {
            self.0[number] = select_unpredictable(self.0[number] == best, 0, self.0[number]);
        }
        (best != 0).then_some((best % NUMBERS) as usize % MOST_MOVES)
    }
}
