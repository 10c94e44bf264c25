//! The size of a board.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Serialize, Serializer};
use thiserror::Error;

use super::column::{Column, Numbering};

/// The number of columns of the standard board.
pub const WIDTH: usize = 7;
/// The number of its rows.
pub const HEIGHT: usize = 6;
/// The number of its cells, and so of plies in the longest game.
pub const CELLS: usize = WIDTH * HEIGHT;

/// The fewest columns, and the fewest rows.
const SHORTEST_SIDE: usize = 4;
pub(super) const MAX_BITS: usize = u128::BITS as usize;
pub(super) const MAX_HEIGHT: usize = MAX_BITS / SHORTEST_SIDE - 1;

/// Columns by rows. It parses from and displays as `8x7`.
///
/// A board has 4 to 12 columns and at least 4 rows, and columns × (rows + 1) is at most 128.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[cfg_attr(feature = "schema", schemars(extend("pattern" = "^[0-9]+x[0-9]+$")))]
#[cfg_attr(feature = "schema", schemars(description = "Columns by rows. Answers leave out 7x6."))]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why there is no such [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two numbers.
    #[error("a size is columns by rows, such as 8x7")]
    Form,
    /// There are too few or too many columns.
    #[error("a board has {SHORTEST_SIDE} to {most} columns, not {0}", most = Size::MAX_WIDTH)]
    Columns(usize),
    /// There are too few rows, or too many for that many columns.
    #[error("a board of {columns} columns has {SHORTEST_SIDE} to {} rows, not {rows}", most_rows(*columns))]
    #[non_exhaustive]
    Rows {
        /// The columns asked for.
        columns: usize,
        /// The rows asked for.
        rows: usize,
    },
}

const fn most_rows(columns: usize) -> usize {
    MAX_BITS / columns - 1
}

impl Size {
    /// 7 columns by 6 rows.
    pub const STANDARD: Self = Self { width: WIDTH as u8, height: HEIGHT as u8 };
    /// The most columns.
    pub const MAX_WIDTH: usize = 12;
    /// The most cells.
    pub const MAX_CELLS: usize = SHORTEST_SIDE * MAX_HEIGHT;
    /// How long a question about a [large](Self::is_large) board should take unless the user says otherwise.
    pub const LARGE_BOARD_TIME: Duration = Duration::from_secs(10);

    /// The size with so many columns and rows.
    pub const fn new(columns: usize, rows: usize) -> Result<Self, SizeError> {
        if columns < SHORTEST_SIDE || columns > Self::MAX_WIDTH {
            Err(SizeError::Columns(columns))
        } else if rows < SHORTEST_SIDE || rows > most_rows(columns) {
            Err(SizeError::Rows { columns, rows })
        } else {
            Ok(Self { width: columns as u8, height: rows as u8 })
        }
    }

    /// Every size there is.
    pub fn all() -> impl Iterator<Item = Self> {
        (SHORTEST_SIDE..=Self::MAX_WIDTH)
            .flat_map(|columns| (SHORTEST_SIDE..).map_while(move |rows| Self::new(columns, rows).ok()))
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, and so of plies in the longest game.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether it has more cells than the standard board, so that an opening may take too long to solve.
    pub const fn is_large(self) -> bool {
        self.cells() > CELLS
    }

    /// [`LARGE_BOARD_TIME`](Self::LARGE_BOARD_TIME), if it is large.
    pub fn default_time_limit(self) -> Option<Duration> {
        self.is_large().then_some(Self::LARGE_BOARD_TIME)
    }

    /// Itself, unless it is the standard size, which JSON and links leave unsaid.
    pub fn if_unusual(self) -> Option<Self> {
        (self != Self::STANDARD).then_some(self)
    }

    /// The column at `index`, from 0 at the left.
    pub const fn column(self, index: usize) -> Option<Column> {
        if index < self.width() { Some(Column(index as u8)) } else { None }
    }

    /// Its columns from left to right.
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + Clone {
        (0..self.width).map(Column)
    }

    /// Its columns in the order that breaks ties between moves: nearest the centre, then left.
    pub fn centre_first(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        let Self { width, .. } = self;
        (0..width).map(move |rank| {
            Column(if (rank + width) % 2 == 0 { width - 2 - rank } else { width - 1 + rank } / 2)
        })
    }

    /// The column that is called `label`.
    pub const fn column_called(self, label: usize, numbering: Numbering) -> Option<Column> {
        self.column(label.wrapping_sub(numbering.label(Column(0))))
    }

    /// The column that `text` is the number or the letter of.
    pub fn column_named(self, text: &str, numbering: Numbering) -> Option<Column> {
        match text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                self.column((letter.to_ascii_lowercase() - b'a').into())
            }
            _ => self.column_called(text.parse().ok()?, numbering),
        }
    }

    /// Whether each column's number is one digit, so that moves can be written as digits run together.
    pub const fn has_digits_for(self, numbering: Numbering) -> bool {
        numbering.label(Column(self.width - 1)) < 10
    }

    /// `columns are 1 to 7`.
    pub fn columns_in_words(self, numbering: Numbering) -> String {
        let last = numbering.label(Column(self.width - 1));
        match numbering {
            Numbering::FromOne => format!("columns are 1 to {last}"),
            Numbering::FromZero => format!("zero-based columns are 0 to {last}"),
        }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Form)?;
        let number = |text: &str| text.trim().parse().map_err(|_| SizeError::Form);
        Self::new(number(columns)?, number(rows)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Size({self})")
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
