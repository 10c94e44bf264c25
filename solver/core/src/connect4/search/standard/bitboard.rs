//! Sets of cells in a `u64`: a byte per column, with the rows in its low six bits.
//!
//! ```text
//! row 6 |  5 13 21 29 37 45 53
//! row 5 |  4 12 20 28 36 44 52
//! row 4 |  3 11 19 27 35 43 51
//! row 3 |  2 10 18 26 34 42 50
//! row 2 |  1  9 17 25 33 41 49
//! row 1 |  0  8 16 24 32 40 48
//! ```
//!
//! The spare bits of each byte stay clear, so a line cannot run from one column's top into the next.

/// The same rows in every column.
pub(super) const fn rows(byte: u8) -> u64 {
    0x0001_0101_0101_0101 * byte as u64
}

pub(super) const BOTTOM: u64 = rows(0b00_0001);
pub(super) const BOARD: u64 = rows(0b11_1111);
/// Rows 1, 3 and 5.
pub(super) const ODD_ROWS: u64 = rows(0b01_0101);
pub(super) const EVEN_ROWS: u64 = rows(0b10_1010);

/// The step from a cell to the next along a line: up, right, down-right and up-right.
pub(super) const STEPS: [u32; 4] = [1, 8, 7, 9];

/// The first cell of every four in a row that `cells` hold along `step`.
pub(super) const fn four_starts(cells: u64, step: u32) -> u64 {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

pub(super) fn has_four(cells: u64) -> bool {
    STEPS.iter().fold(0, |starts, &step| starts | four_starts(cells, step)) != 0
}
