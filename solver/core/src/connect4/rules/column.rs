//! A column of the board.

use std::fmt;

use serde::{Serialize, Serializer};

/// A column. It prints and serializes as its number, from 1 at the left.
///
/// The constants and constructors here are for the standard board. [`Size`](super::Size) has those of any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("maximum" = 12)))]
#[cfg_attr(feature = "schema", schemars(description = "From 1, or from 0 if the request is zero-based."))]
pub struct Column(pub(crate) u8);

impl Column {
    /// From left to right.
    pub const ALL: [Self; 7] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The order that breaks ties between moves: nearest the centre, then left.
    pub const CENTRE_FIRST: [Self; 7] = [Self(3), Self(2), Self(4), Self(1), Self(5), Self(0), Self(6)];

    /// The column at `index`, 0 to 6.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::ALL.len() { Some(Self(index as u8)) } else { None }
    }

    /// The column that people call `number`, 1 to 7.
    ///
    /// ```
    /// use fourfold::connect4::Column;
    ///
    /// assert_eq!(Column::from_number(4), Column::from_index(3));
    /// assert_eq!(Column::from_number(0), None);
    /// ```
    pub const fn from_number(number: usize) -> Option<Self> {
        Self::from_index(number.wrapping_sub(1))
    }

    /// From 0 at the left.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 1 at the left.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// From `a` at the left.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }

    /// The column as far from the right edge of the standard board as this one is from the left.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(6u8.saturating_sub(self.0))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.0 + 1)
    }
}

/// How the columns are numbered in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// From 1: on the standard board, 1 to 7.
    #[default]
    FromOne,
    /// From 0: on the standard board, 0 to 6.
    FromZero,
}

impl Numbering {
    /// What `column` is called.
    pub const fn label(self, column: Column) -> usize {
        match self {
            Self::FromOne => column.number(),
            Self::FromZero => column.index(),
        }
    }

    /// The column of the standard board that is called `label`.
    pub const fn column(self, label: usize) -> Option<Column> {
        match self {
            Self::FromOne => Column::from_number(label),
            Self::FromZero => Column::from_index(label),
        }
    }
}
