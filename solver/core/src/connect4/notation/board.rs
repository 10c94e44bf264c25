//! Discs in cells, as a notation gives them: not yet known to be a position.

use crate::Player;
use crate::connect4::{Column, HEIGHT, Position, bitboard};

/// What a cell holds.
pub(super) type Disc = Option<Player>;

/// The order in which a notation names its three kinds of cell.
pub(super) const DISCS: [Disc; 3] = [Some(Player::First), Some(Player::Second), None];

/// Each side's cells, as bitboards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Board {
    pub first: u64,
    pub second: u64,
}

/// The cells in reading order: the top row first, each row from the left.
pub(super) fn by_rows() -> impl Iterator<Item = u64> {
    (0..HEIGHT).rev().flat_map(|row| Column::ALL.map(|column| bitboard::cell(column, row)))
}

/// The cells column by column from the left, each from the bottom.
pub(super) fn by_columns() -> impl Iterator<Item = u64> {
    Column::ALL.into_iter().flat_map(|column| (0..HEIGHT).map(move |row| bitboard::cell(column, row)))
}

impl Board {
    pub(super) fn put(&mut self, cell: u64, disc: Disc) {
        match disc {
            Some(Player::First) => self.first |= cell,
            Some(Player::Second) => self.second |= cell,
            None => {}
        }
    }

    /// Which of `symbols`, given in the order of [`DISCS`], stands for what is in `cell`.
    pub(super) fn symbol<T>(self, cell: u64, [first, second, empty]: [T; 3]) -> T {
        if self.first & cell != 0 {
            first
        } else if self.second & cell != 0 {
            second
        } else {
            empty
        }
    }

    pub(super) fn occupied(self) -> u64 {
        self.first | self.second
    }

    pub(super) fn swapped(self) -> Self {
        Self { first: self.second, second: self.first }
    }

    pub(super) fn upside_down(self) -> Self {
        let flip = |cells: u64| cells.reverse_bits().swap_bytes() >> (8 - HEIGHT);
        Self { first: flip(self.first), second: flip(self.second) }
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self { first: position.discs_of(Player::First), second: position.discs_of(Player::Second) }
    }
}
