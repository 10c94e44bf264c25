//! A column of the board.

use std::fmt;

use serde::{Serialize, Serializer};

/// One of the seven columns. It prints and serializes as its number, 1 to 7 from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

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

    /// 0 to 6 from the left.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 1 to 7 from the left.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The column as far from the right edge as this one is from the left.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(6 - self.0)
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
