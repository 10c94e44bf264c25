//! Where the cells of a board lie in a bitboard.
//!
//! Each column takes a run of bits, its rows from the lowest, with at least one spare bit on top so that no
//! line runs from one column into the next. The run is a byte on every board that fits 64 bits that way,
//! as the standard one does.

use std::ops::RangeInclusive;

use super::column::Column;
use super::size::{MAX_BITS, MAX_HEIGHT, Size};

impl Size {
    /// The bits from a cell to the one on its right.
    pub(crate) const fn stride(self) -> usize {
        if self.width() <= 8 && self.height() < 8 { 8 } else { self.height() + 1 }
    }

    /// The bits that a bitboard takes.
    pub(crate) const fn bits(self) -> usize {
        self.width() * self.stride()
    }

    /// Whether a bitboard fits in 64 bits.
    pub(crate) const fn is_narrow(self) -> bool {
        self.bits() <= u64::BITS as usize
    }

    /// The cell in `row`, counted from 0 at the bottom.
    pub(crate) const fn cell(self, column: Column, row: usize) -> u128 {
        1 << (column.index() * self.stride() + row)
    }

    /// The cells of `column`; none if it is past the edge.
    pub(crate) const fn column_cells(self, column: Column) -> u128 {
        if column.index() < self.width() {
            ((1u64 << self.height()) as u128 - 1) << (column.index() * self.stride())
        } else {
            0
        }
    }

    /// The cells of the lowest row.
    pub(crate) fn bottom(self) -> u128 {
        static BY_STRIDE: [u128; MAX_HEIGHT + 2] = {
            let (mut table, mut stride) = ([0; MAX_HEIGHT + 2], 1);
            while stride < table.len() {
                let mut bit = 0;
                while bit < MAX_BITS {
                    table[stride] |= 1 << bit;
                    bit += stride;
                }
                stride += 1;
            }
            table
        };
        BY_STRIDE[self.stride()] & u128::MAX >> (MAX_BITS - self.bits())
    }

    /// The cells of these rows, counted from 0 at the bottom.
    pub(crate) fn rows(self, rows: RangeInclusive<usize>) -> u128 {
        self.bottom() * u128::from((2u64 << rows.end()) - (1 << rows.start()))
    }

    pub(crate) fn board(self) -> u128 {
        self.rows(0..=self.height() - 1)
    }

    /// The highest row and every second one below it. As the board fills, they tend to go to the side that
    /// would drop the last disc.
    pub(crate) fn top_rows(self) -> u128 {
        (0..self.height()).rev().step_by(2).map(|row| self.rows(row..=row)).sum()
    }

    /// The column and row of each of `cells`, from the left and from the bottom.
    pub(crate) fn places(self, cells: u128) -> impl Iterator<Item = (Column, usize)> {
        let all = self.columns().flat_map(move |column| (0..self.height()).map(move |row| (column, row)));
        all.filter(move |&(column, row)| cells & self.cell(column, row) != 0)
    }

    /// `bits` with left and right swapped, the spare ones too.
    pub(crate) const fn mirror(self, bits: u128) -> u128 {
        let stride = self.stride();
        if stride == 8 {
            return bits.swap_bytes() >> (MAX_BITS - self.bits());
        }
        let (mut image, mut column) = (0, 0);
        while column < self.width() {
            image = image << stride | (bits >> (column * stride) & ((1 << stride) - 1));
            column += 1;
        }
        image
    }

    /// The step from a cell to the next along a line: up, down-right, right and up-right.
    pub(crate) const fn steps(self) -> [usize; 4] {
        [1, self.stride() - 1, self.stride(), self.stride() + 1]
    }
}
