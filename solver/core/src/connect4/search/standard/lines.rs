//! Sets of the 48 lines of four that are not vertical, in a `u64`.
//!
//! A line is named by its leftmost cell, which lies in the low 32 bits of a bitboard. Horizontal lines keep
//! that bit and diagonal ones move it up by 32. Rising diagonals start in rows 1 to 3 and falling ones in
//! rows 4 to 6, so the two do not collide. The falling ones are also rotated by two bytes: the lines through
//! one cell then seldom share a byte, and move ordering can count them by bytes.

use std::sync::LazyLock;

use super::bitboard::{BOARD, four_starts};
use crate::connect4::rules::{Four, Rules};
use crate::connect4::search::line_set::NumberedLines;
use crate::connect4::search::reserve::Reserve;

/// The reserve rule, for the lines as they are numbered here.
pub(super) static RESERVE: LazyLock<Reserve<1, Four>> = LazyLock::new(|| {
    let numbered = NumberedLines::in_order(CELLS.into_iter().map(u128::from));
    Reserve::new(Rules::STANDARD, &numbered).expect("every line has a number")
});

pub(super) const ALL: u64 = within(BOARD);

/// The lines that lie wholly within `cells`.
#[inline(always)]
pub(super) const fn within(cells: u64) -> u64 {
    starting_at(four_starts(cells, 8), four_starts(cells, 7), four_starts(cells, 9))
}

/// The lines of each direction that start at the given cells, all of which start one.
#[inline(always)]
const fn starting_at(horizontal: u64, falling: u64, rising: u64) -> u64 {
    horizontal | ((falling as u32).rotate_left(16) as u64 | rising) << 32
}

/// The cells of each line.
pub(super) static CELLS: [u64; 64] = {
    let mut cells = [0; 64];
    let mut line = 0;
    while line < 64 {
        let (step, start) = if line < 32 {
            (8, line)
        } else if line % 8 < 3 {
            (9, line - 32)
        } else {
            (7, (line + 16) % 32)
        };
        if ALL >> line & 1 == 1 {
            cells[line] = (1 | 1 << step | 1 << (2 * step) | 1 << (3 * step)) << start;
        }
        line += 1;
    }
    cells
};

/// The lines through each cell. The extra entries let the cell above any bit be looked up unchecked.
static THROUGH: [u64; 66] = {
    let mut lines = [0; 66];
    let mut cell = 0;
    while cell < 64 {
        lines[cell] = ALL & !within(BOARD & !(1 << cell));
        cell += 1;
    }
    lines
};

#[inline(always)]
pub(super) fn through(cell: u64) -> u64 {
    THROUGH[cell.trailing_zeros() as usize]
}

#[inline(always)]
pub(super) fn through_cell_above(cell: u64) -> u64 {
    THROUGH[cell.trailing_zeros() as usize + 1]
}

/// The lines on which one side has discs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Started {
    pub one_or_more: u64,
    pub two_or_more: u64,
}

impl Started {
    pub(super) fn by(discs: u64) -> Self {
        let along = |step: u32| {
            let (a, b, c, d) = (discs, discs >> step, discs >> (2 * step), discs >> (3 * step));
            let starts = four_starts(BOARD, step);
            (starts & (a | b | c | d), starts & (a & b | c & d | (a | b) & (c | d)))
        };
        let (horizontal, falling, rising) = (along(8), along(7), along(9));
        Self {
            one_or_more: starting_at(horizontal.0, falling.0, rising.0),
            two_or_more: starting_at(horizontal.1, falling.1, rising.1),
        }
    }

    /// After a disc in `cell`.
    #[inline(always)]
    pub(super) fn with(self, cell: u64) -> Self {
        let lines = through(cell);
        Self {
            one_or_more: self.one_or_more | lines,
            two_or_more: self.two_or_more | (self.one_or_more & lines),
        }
    }

    /// The lines that the other side can still complete.
    #[inline(always)]
    pub(super) fn unblocked(self) -> u64 {
        ALL & !self.one_or_more
    }
}
