//! Sets of the 48 lines of four that are not vertical, in a `u64`.
//!
//! A line is named by its leftmost cell, which lies in the low 32 bits of a bitboard. Horizontal lines keep
//! that bit and diagonal ones move it up by 32. Rising diagonals start in rows 1 to 3 and falling ones in
//! rows 4 to 6, so the two do not collide. The falling ones are also rotated by two bytes: the lines through
//! one cell then seldom share a byte, and move ordering can count them by bytes.

use crate::connect4::bitboard::{BOARD, four_starts};

pub(super) const ALL: u64 = within(BOARD);

/// The lines that lie wholly within `cells`.
#[inline(always)]
pub(super) const fn within(cells: u64) -> u64 {
    four_starts(cells, 8)
        | ((four_starts(cells, 7) as u32).rotate_left(16) as u64 | four_starts(cells, 9)) << 32
}

/// The cells of each line.
static CELLS: [u64; 64] = {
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

/// The cells of the line with bit number `line`.
#[inline(always)]
pub(super) fn cells(line: u32) -> u64 {
    CELLS[line as usize % 64]
}

#[inline(always)]
pub(super) fn through(cell: u64) -> u64 {
    THROUGH[cell.trailing_zeros() as usize]
}

#[inline(always)]
pub(super) fn through_cell_above(cell: u64) -> u64 {
    THROUGH[cell.trailing_zeros() as usize + 1]
}

/// The lines on which one side has discs.
#[derive(Clone, Copy, Default)]
pub(super) struct Started {
    pub one_or_more: u64,
    pub two_or_more: u64,
}

impl Started {
    pub(super) fn by(discs: u64) -> Self {
        let (mut started, mut rest) = (Self::default(), discs);
        while rest != 0 {
            started = started.with(rest);
            rest &= rest - 1;
        }
        started
    }

    /// After a disc in the lowest cell of `cell`.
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
