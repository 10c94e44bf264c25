//! Places on the board and the ways between them.

use std::fmt;

use serde::{Serialize, Serializer};

use super::SIZE;
use super::bitboard::{self, Bits};

/// One of the 36 cells, ordered as they are read. It serializes as `[row, column]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[u8; 2]", inline))]
#[cfg_attr(feature = "schema", schemars(description = "A row and a column, from 0 at the top left."))]
pub struct Cell(u8);

impl Cell {
    /// The cell in `row` from the top and `column` from the left, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < SIZE && column < SIZE { Some(Self(((row + 1) * 8 + column + 1) as u8)) } else { None }
    }

    /// Every cell in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        bitboard::each(bitboard::BOARD).map(Self::from_bit)
    }

    /// The row from the top, 0 to 5.
    pub const fn row(self) -> usize {
        self.0 as usize / 8 - 1
    }

    /// The column from the left, 0 to 5.
    pub const fn column(self) -> usize {
        self.0 as usize % 8 - 1
    }

    /// The next cell in `direction`; `None` at the edge.
    pub(crate) const fn neighbour(self, direction: Direction) -> Option<Self> {
        let next = bitboard::shift(self.bit(), direction) & bitboard::BOARD;
        if next == 0 { None } else { Some(Self::from_bit(next)) }
    }

    pub(super) const fn bit(self) -> Bits {
        1 << self.0
    }

    pub(super) const fn from_bit(bit: Bits) -> Self {
        Self(bit.trailing_zeros() as u8)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({}, {})", self.row(), self.column())
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.column()].serialize(serializer)
    }
}

/// Where a crab slides, as seen on the screen. It displays as a word: `left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards the top row.
    Up,
    /// Towards the bottom row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// All four, in the order in which moves are listed.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `↑`, `↓`, `←` or `→`.
    pub const fn arrow(self) -> char {
        ['↑', '↓', '←', '→'][self as usize]
    }

    /// The way back.
    #[must_use]
    pub(crate) const fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    pub(super) const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub(super) const fn edge(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
