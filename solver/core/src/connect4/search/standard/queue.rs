//! The order in which a node's moves are tried, without those that the table has already ruled out.

use std::ops::ControlFlow::{self, Break, Continue};

use super::choices::numbers;
use super::table::{FAR, Slot};
use crate::sys::{Lanes, Vectors};

/// A lane's priority ends in its move's number.
const NUMBERS: u64 = 8;
/// Marks a move that has to be searched, and puts it above those that are ruled out.
const OPEN: u64 = 1 << 20;
/// Added to a rating, which is far smaller, puts it above every rank.
const PROMOTED: u64 = 1 << 24;

/// Each lane holds the priority of a move still to be searched, or [`FAR`] plus the upper bound of a move
/// that is ruled out, or zero.
#[derive(Clone, Copy)]
pub(super) struct Queue<L, const N: usize, const VECTORS: usize>([L; VECTORS]);

pub(super) enum Next {
    /// The number of the best move left.
    Try(usize),
    /// No move is left, and none of those ruled out scores above this.
    NoneAbove(i32),
}

/// Reads the entry of every move. Breaks with a lower bound if one is known to reach `target`, and otherwise
/// continues with each move's ceiling: [`FAR`] plus its upper bound.
#[inline(always)]
pub(super) fn look_up<V: Vectors<N>, const N: usize, const VECTORS: usize>(
    maker: V,
    slots: &[[Slot; N]; VECTORS],
    target: i32,
) -> ControlFlow<i32, [V::Lanes; VECTORS]> {
    let mut highest_floor = maker.lanes([0; N]);
    let mut ceilings = [highest_floor; VECTORS];
    for vector in 0..VECTORS {
        // The entries are for the opponent, so their upper bounds are the mover's lower ones.
        let known = Slot::read_each(maker, slots[vector]);
        highest_floor = highest_floor.max(known.high_from_far());
        ceilings[vector] = maker.lanes([2 * FAR as u64; N]) - known.low_from_far();
    }
    if reaching(highest_floor, target).zero_lanes() == (1 << N) - 1 {
        Continue(ceilings)
    } else {
        Break(highest_floor.greatest() as i32 - FAR)
    }
}

/// All ones in the lanes whose score, plus [`FAR`], is at least `target`.
#[inline(always)]
fn reaching<L: Lanes<N>, const N: usize>(scores: L, target: i32) -> L {
    scores.where_greater(scores.splat((FAR + target - 1) as u64))
}

impl<L: Lanes<N>, const N: usize, const VECTORS: usize> Queue<L, N, VECTORS> {
    #[inline(always)]
    pub(super) fn new(
        maker: impl Vectors<N, Lanes = L>,
        spare: [L; VECTORS],
        ranks: [L; VECTORS],
        ceilings: [L; VECTORS],
        target: i32,
    ) -> Self {
        let all = |value: u64| maker.lanes([value; N]);
        let mut lanes = ranks;
        for vector in 0..VECTORS {
            let numbers = maker.lanes(numbers(vector));
            let priority = ranks[vector].shl(NUMBERS.ilog2()) | numbers | all(OPEN);
            let is_open = reaching(ceilings[vector], target);
            lanes[vector] = ((priority & is_open) | (ceilings[vector] & !is_open)) & !spare[vector];
        }
        Self(lanes)
    }

    /// A bit for each move that is still to be searched.
    #[inline(always)]
    pub(super) fn open(&self) -> u32 {
        let mut open = 0;
        for vector in 0..VECTORS {
            let lanes = self.0[vector];
            open |= lanes.splat(OPEN).where_greater(lanes).zero_lanes() << (vector * N);
        }
        open
    }

    /// The rank that the open move `number` was queued with.
    #[inline(always)]
    pub(super) fn rank(&self, number: usize) -> u64 {
        self.0[number / N % VECTORS].as_array()[number % N] % OPEN / NUMBERS
    }

    /// Puts the open move `number` above all that are not promoted, and in the order of `rating` among those
    /// that are.
    #[inline(always)]
    pub(super) fn promote(&mut self, number: usize, rating: i32) {
        let priority = self.0[0].splat(PROMOTED.wrapping_add_signed(rating.into()) * NUMBERS + number as u64);
        for lanes in &mut self.0 {
            let is_open = lanes.where_greater(lanes.splat(OPEN - 1));
            let has_number = ((*lanes ^ priority) & lanes.splat(NUMBERS - 1)).where_zero();
            *lanes = lanes.max(priority & is_open & has_number);
        }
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
        Next::Try(best as usize % (VECTORS * N))
    }
}
