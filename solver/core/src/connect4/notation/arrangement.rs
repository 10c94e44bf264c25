//! The orders in which a board's cells are listed.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::connect4::rules::{Column, Size};

/// The order in which a board's cells are listed. Columns always go from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arrangement {
    /// Row by row from the top, as a board is drawn.
    RowsDown,
    /// Row by row from the bottom.
    RowsUp,
    /// Column by column, each from the bottom.
    ColumnsUp,
    /// Column by column, each from the top.
    ColumnsDown,
}

/// A text is no [`Arrangement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("an arrangement is rows-down, rows-up, columns-up or columns-down")]
#[non_exhaustive]
pub struct ParseArrangementError;

impl Arrangement {
    /// Every arrangement.
    pub const ALL: &[Self] = &[Self::RowsDown, Self::RowsUp, Self::ColumnsUp, Self::ColumnsDown];

    /// `rows-down`, `rows-up`, `columns-up` or `columns-down`.
    pub const fn name(self) -> &'static str {
        ["rows-down", "rows-up", "columns-up", "columns-down"][self as usize]
    }

    pub(super) const fn is_by_rows(self) -> bool {
        matches!(self, Self::RowsDown | Self::RowsUp)
    }

    /// The bitboard of the cells whose places in a list of the lowest `rows` rows are the bits of `places`.
    pub(super) fn place(self, mut places: u128, size: Size, rows: usize) -> u128 {
        let run = if self.is_by_rows() { size.width() } else { rows } as u32;
        let top = rows - 1;
        let mut cells = 0;
        while places != 0 {
            let place = places.trailing_zeros();
            let (outer, inner) = ((place / run) as usize, (place % run) as usize);
            let (column, row) = match self {
                Self::RowsDown => (inner, top - outer),
                Self::RowsUp => (inner, outer),
                Self::ColumnsUp => (outer, inner),
                Self::ColumnsDown => (outer, top - inner),
            };
            cells |= size.cell(Column(column as u8), row);
            places &= places - 1;
        }
        cells
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Arrangement {
    type Err = ParseArrangementError;

    fn from_str(name: &str) -> Result<Self, ParseArrangementError> {
        Self::ALL
            .iter()
            .copied()
            .find(|each| each.name().eq_ignore_ascii_case(name))
            .ok_or(ParseArrangementError)
    }
}
