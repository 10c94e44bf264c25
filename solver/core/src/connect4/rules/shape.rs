//! Threats and safe moves on the bitboards of one set of rules.
//! A threat is an empty cell that would complete a line.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

use super::cells::Cells;
use super::rule_set::Rules;
use crate::sys::Bits;

/// The length of a winning line, as a number or as a type.
pub(crate) trait LineLength: Copy {
    fn of(rules: Rules) -> Self;
    fn discs(self) -> u32;
}

impl LineLength for u32 {
    fn of(rules: Rules) -> Self {
        rules.connect() as Self
    }

    #[inline(always)]
    fn discs(self) -> u32 {
        self
    }
}

/// Lets a search be compiled for lines of four alone. Asking for the length at each node would cost it 4%.
#[derive(Clone, Copy)]
pub(crate) struct Four;

impl LineLength for Four {
    fn of(rules: Rules) -> Self {
        assert_eq!(rules.connect(), 4);
        Self
    }

    #[inline(always)]
    fn discs(self) -> u32 {
        4
    }
}

/// The masks and steps of one set of rules.
#[derive(Clone, Copy)]
pub(crate) struct Shape<const N: usize, L = u32> {
    pub board: Cells<N>,
    pub bottom: Cells<N>,
    /// The spare bit above each column.
    roof: Cells<N>,
    height: u32,
    connect: L,
    /// The steps along the lines that are not vertical.
    slants: [u32; 3],
}

impl<const N: usize, L: LineLength> Shape<N, L> {
    pub(crate) fn of(rules: Rules) -> Self {
        let size = rules.size();
        debug_assert!(size.bits() <= 64 * N);
        let [_, slants @ ..] = size.steps().map(|step| step as u32);
        let (bottom, height) = (size.bottom(), size.height() as u32);
        Self {
            board: Cells::of(size.board()),
            bottom: Cells::of(bottom),
            roof: Cells::of(bottom << height),
            height,
            connect: L::of(rules),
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
        let completing = if self.connect.discs() == 4 {
            self.completing_fours(discs)
        } else {
            self.completing_any_length(discs)
        };
        completing & discs.splat(self.board) & !occupied
    }

    /// The cells that complete a four with `discs`, whether or not they are empty or on the board.
    #[inline(always)]
    fn completing_fours<B: Bits>(&self, discs: Cells<N, B>) -> Cells<N, B> {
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
        threats
    }

    /// The same for any length, with some of `discs` among them.
    #[inline(always)]
    fn completing_any_length<B: Bits>(&self, discs: Cells<N, B>) -> Cells<N, B> {
        let length = self.connect.discs();
        let mut threats = discs.line_starts(1, length - 1).shl(length - 1);
        for step in self.slants {
            // The first cells of ever longer runs: those that are all discs, and those that lack one at most.
            let (mut whole, mut nearly) = (discs, discs.splat(self.board));
            for _ in 1..length {
                let rest = whole.shr(step);
                (whole, nearly) = (discs & rest, rest | (discs & nearly.shr(step)));
            }
            // A run that leaves the board lacks a disc there, so it has no empty cell on the board.
            for _ in 0..length {
                threats = threats | nearly;
                nearly = nearly.shl(step);
            }
        }
        threats
    }

    /// The cells on top of two fewer of `discs` than a line has.
    #[inline(always)]
    pub(crate) fn two_short_of_vertical(&self, discs: Cells<N>) -> Cells<N> {
        let stacked = self.connect.discs() - 2;
        discs.line_starts(1, stacked).shl(stacked)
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

    /// A cell of every winning line that `cells` hold.
    #[inline(always)]
    pub(crate) fn lines<B: Bits>(&self, cells: Cells<N, B>) -> Cells<N, B> {
        cells.lines(self.slants, self.connect.discs())
    }
}
