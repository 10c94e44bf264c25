//! Threats, and the moves that they leave. A threat is an empty cell that would complete a four.

use super::bitboard::{BOARD, BOTTOM};
use crate::sys::Bits;

#[inline(always)]
pub(super) fn playable<B: Bits>(occupied: B) -> B {
    (occupied + occupied.splat(BOTTOM)) & occupied.splat(BOARD)
}

/// The empty cells that cannot be played yet.
#[inline(always)]
pub(super) fn out_of_reach<B: Bits>(occupied: B) -> B {
    occupied.splat(BOARD) & !(occupied | (occupied + occupied.splat(BOTTOM)))
}

/// In each column, the lowest of `cells` and everything above it.
#[inline(always)]
pub(super) fn and_above<B: Bits>(cells: B) -> B {
    (cells | (cells.splat(BOTTOM << 6) - cells)) & cells.splat(BOARD)
}

/// The cells that complete a four with `discs` along `step`, whether or not they are empty.
#[inline(always)]
fn completing<B: Bits>(discs: B, step: u32) -> B {
    let one_behind = discs.shl(step);
    let pairs = discs & one_behind;
    // For a cell with two discs just ahead, the third is one behind it or three ahead.
    let third = one_behind | discs.shr(3 * step);
    (pairs.shr(2 * step) & third) | (pairs & (one_behind.shl(step) | discs.shr(2 * step))).shl(step)
}

#[inline(always)]
pub(super) fn threats<B: Bits>(discs: B, occupied: B) -> B {
    let pairs = discs & discs.shl(1);
    let on_top = (pairs & pairs.shl(1)).shl(1);
    (on_top | completing(discs, 7) | completing(discs, 8) | completing(discs, 9))
        & discs.splat(BOARD)
        & !occupied
}

/// The moves after which the side with `threats` cannot win at once.
#[inline(always)]
pub(super) fn safe_moves<B: Bits>(occupied: B, threats: B) -> B {
    let playable = playable(occupied);
    let to_block = playable & threats;
    let candidates =
        (to_block | (playable & to_block.where_zero())) & to_block.without_lowest_bit().where_zero();
    candidates & !threats.shr(1)
}
