//! Threats and safe moves on the bitboards of one size of board.
//! A threat is an empty cell that would complete a four.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

use super::cells::Cells;
use super::size::Size;
use crate::sys::Bits;

/// The masks and steps of one size of board.
#[derive(Clone, Copy)]
pub(crate) struct Shape<const N: usize> {
    pub board: Cells<N>,
    pub bottom: Cells<N>,
    /// The spare bit above each column.
    roof: Cells<N>,
    height: u32,
    /// The steps along the lines that are not vertical.
    slants: [u32; 3],
}

impl<const N: usize> Shape<N> {
    pub(crate) fn of(size: Size) -> Self {
        debug_assert!(size.bits() <= 64 * N);
        let [_, slants @ ..] = size.steps().map(|step| step as u32);
        let (bottom, height) = (size.bottom(), size.height() as u32);
        Self {
            board: Cells::of(size.board()),
            bottom: Cells::of(bottom),
            roof: Cells::of(bottom << height),
            height,
            slants,
        }
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(crate) fn playable<B: Bits>(&self, occupied: Cells<N, B>) -> Cells<N, B> {
        (occupied.shl(1) | occupied.splat(self.bottom)) & occupied.splat(self.board) & !occupied
    }

    /// The empty cells that cannot be played yet.
    #[inline(always)]
    pub(crate) fn out_of_reach<B: Bits>(&self, occupied: Cells<N, B>) -> Cells<N, B> {
        occupied.splat(self.board & !self.bottom) & !occupied.shl(1)
    }

    /// In each column, the lowest of `cells` and everything above it.
    #[inline(always)]
    pub(crate) fn and_above<B: Bits>(&self, cells: Cells<N, B>) -> Cells<N, B> {
        (cells | cells.splat(self.roof).minus(cells)) & cells.splat(self.board)
    }

    /// The whole of each column that holds any of `cells`.
    #[inline(always)]
    pub(crate) fn columns_of<B: Bits>(&self, cells: Cells<N, B>) -> Cells<N, B> {
        let roof = cells.splat(self.roof);
        let marked = roof & !roof.minus(cells);
        marked.minus(marked.shr(self.height))
    }

    #[inline(always)]
    pub(crate) fn threats<B: Bits>(&self, discs: Cells<N, B>, occupied: Cells<N, B>) -> Cells<N, B> {
        let pairs = discs & discs.shl(1);
        let mut threats = (pairs & pairs.shl(1)).shl(1);
        for step in self.slants {
            // A cell completes a four with two discs on one side of it, and a third beyond those or opposite.
            let (behind, ahead) = (discs.shl(step), discs.shr(step));
            let (two_behind, two_ahead) = (behind & behind.shl(step), ahead & ahead.shr(step));
            threats = threats
                | (two_behind & (two_behind.shl(step) | ahead))
                | (two_ahead & (two_ahead.shr(step) | behind));
        }
        threats & discs.splat(self.board) & !occupied
    }

    /// The moves after which the side with `threats` cannot win at once.
    #[inline(always)]
    pub(crate) fn safe_moves<B: Bits>(&self, occupied: Cells<N, B>, threats: Cells<N, B>) -> Cells<N, B> {
        let playable = self.playable(occupied);
        let to_block = playable & threats;
        let candidates =
            (to_block | (playable & to_block.where_empty())) & to_block.without_lowest().where_empty();
        candidates & !threats.shr(1)
    }

    /// A cell of every four in a row that `cells` hold.
    #[inline(always)]
    pub(crate) fn fours<B: Bits>(&self, cells: Cells<N, B>) -> Cells<N, B> {
        cells.fours(self.slants)
    }
}
