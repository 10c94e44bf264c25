//! Discs in cells, as a notation gives them: not yet known to be a position.

use crate::Player;
use crate::connect4::rules::{Position, Rules, Size};

/// Each side's cells, as bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub rules: Rules,
    pub first: u128,
    pub second: u128,
}

/// The cells in reading order: the top row first, each row from the left.
pub(super) fn by_rows(size: Size) -> impl Iterator<Item = u128> {
    (0..size.height()).rev().flat_map(move |row| size.columns().map(move |column| size.cell(column, row)))
}

/// The cells column by column from the left, each from the bottom.
pub(super) fn by_columns(size: Size) -> impl Iterator<Item = u128> {
    size.columns().flat_map(move |column| (0..size.height()).map(move |row| size.cell(column, row)))
}

impl Board {
    pub(super) fn empty(rules: Rules) -> Self {
        Self { rules, first: 0, second: 0 }
    }

    pub(super) fn size(self) -> Size {
        self.rules.size()
    }

    /// Each side's discs without those of the start, if it has all of those.
    pub(super) fn dropped(self) -> Option<[u128; 2]> {
        let [first, second] = self.rules.start();
        (self.first & first == first && self.second & second == second)
            .then_some([self.first ^ first, self.second ^ second])
    }

    pub(super) fn put(&mut self, cell: u128, disc: Option<Player>) {
        match disc {
            Some(Player::First) => self.first |= cell,
            Some(Player::Second) => self.second |= cell,
            None => {}
        }
    }

    /// Which of three symbols stands for what is in `cell`.
    pub(super) fn symbol<T>(self, cell: u128, [first, second, empty]: [T; 3]) -> T {
        if self.first & cell != 0 {
            first
        } else if self.second & cell != 0 {
            second
        } else {
            empty
        }
    }

    pub(super) fn occupied(self) -> u128 {
        self.first | self.second
    }

    /// The discs that have an empty cell under them.
    pub(super) fn floating(self) -> u128 {
        self.occupied() & !(self.occupied() << 1 | self.size().bottom())
    }

    pub(super) fn swapped(self) -> Self {
        Self { first: self.second, second: self.first, ..self }
    }

    pub(super) fn upside_down(self) -> Self {
        let size = self.size();
        // Reversing all the bits also mirrors the board, and puts each column's spare bits at its bottom.
        let flip = |cells: u128| {
            size.mirror(cells.reverse_bits() >> (u128::BITS as usize - size.bits()))
                >> (size.stride() - size.height())
        };
        Self { first: flip(self.first), second: flip(self.second), ..self }
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self {
            rules: position.rules(),
            first: position.discs_of(Player::First),
            second: position.discs_of(Player::Second),
        }
    }
}
