//! The order in which a node's moves are tried, without those that the table has already ruled out.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::Node;
use super::table::{FAR, Slot};
use crate::sys::{Cpu, LANES, Lanes};

/// A lane's priority ends in its move's number.
const NUMBERS: u64 = 8;
/// Marks a move that has to be searched, and puts it above those that are ruled out.
const OPEN: u64 = 1 << 20;

/// Each lane holds the priority of a move still to be searched, or [`FAR`] plus the upper bound of a move
/// that is ruled out, or zero.
pub(super) struct Queue<L, const VECTORS: usize>([L; VECTORS]);

pub(super) enum Next {
    /// The number of the best move left.
    Try(usize),
    /// No move is left, and none of those ruled out scores above this.
    NoneAbove(i32),
}

/// Reads the entry of every move. Breaks with a lower bound if one is known to reach `target`, and otherwise
/// continues with each move's ceiling: [`FAR`] plus its upper bound.
#[inline(always)]
pub(super) fn look_up<C: Cpu, const VECTORS: usize>(
    cpu: C,
    slots: &[[Slot; LANES]; VECTORS],
    target: i32,
) -> ControlFlow<i32, [C::Lanes; VECTORS]> {
    let mut highest_floor = cpu.lanes([0; LANES]);
    let mut ceilings = [highest_floor; VECTORS];
    for vector in 0..VECTORS {
        // The entries are for the opponent, so their upper bounds are the mover's lower ones.
        let known = Slot::read_each(cpu, slots[vector]);
        highest_floor = highest_floor.max(known.high_from_far());
        ceilings[vector] = cpu.lanes([2 * FAR as u64; LANES]) - known.low_from_far();
    }
    if reaching(highest_floor, target).zero_lanes() == (1 << LANES) - 1 {
        Continue(ceilings)
    } else {
        Break(highest_floor.greatest() as i32 - FAR)
    }
}

/// All ones in the lanes whose score, plus [`FAR`], is at least `target`.
#[inline(always)]
fn reaching<L: Lanes>(scores: L, target: i32) -> L {
    scores.where_greater(scores.splat((FAR + target - 1) as u64))
}

impl<L: Lanes, const VECTORS: usize> Queue<L, VECTORS> {
    #[inline(always)]
    pub(super) fn new(
        cpu: impl Cpu<Lanes = L>,
        node: &Node,
        ranks: [L; VECTORS],
        ceilings: [L; VECTORS],
        target: i32,
    ) -> Self {
        let all = |value: u64| cpu.lanes([value; LANES]);
        let mut lanes = ranks;
        for vector in 0..VECTORS {
            let numbers = cpu.lanes([0, 1, 2, 3]) + all((vector * LANES) as u64);
            let priority = ranks[vector].shl(NUMBERS.ilog2()) | numbers | all(OPEN);
            let is_open = reaching(ceilings[vector], target);
            let in_use = all(node.moves.count_ones().into()).where_greater(numbers);
            lanes[vector] = ((priority & is_open) | (ceilings[vector] & !is_open)) & in_use;
        }
        Self(lanes)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Next {
        let best = self.0[0].max(self.0[VECTORS - 1]).greatest();
        if best < OPEN {
            return Next::NoneAbove(best as i32 - FAR);
        }
        for lanes in &mut self.0 {
            *lanes = *lanes & lanes.splat(best).where_greater(*lanes);
        }
        Next::Try(best as usize % (VECTORS * LANES))
    }
}
