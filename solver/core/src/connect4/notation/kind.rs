//! The notations by name.

use std::fmt;

/// A way to write a position.
///
/// ```
/// use fourfold::connect4::{Moves, Notation, Numbering};
///
/// let grid = "......./......./......./......./...o.../..oxx..";
/// let moves = Moves::read(grid, None, Numbering::FromOne)?;
/// assert_eq!(moves.position(), "4453".parse()?);
/// assert_eq!(Notation::U128.write(&moves, Numbering::FromOne), "415577473864565633581056");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The columns played: `4453`, `4 4 5 3`, `ddec`, `1. d1 d2 2. e1 c1`, or a link. The empty board is `-`.
    Moves,
    /// The rows from the top, joined by `/` or on lines of their own.
    Grid,
    /// connect-rust's number, with two bits for each cell, on a board of up to 64.
    U128,
    /// A list of cells, such as Kaggle's, or the observation that holds it.
    Kaggle,
    /// A row of the UCI Connect-4 data set.
    Uci,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Moves, Self::Grid, Self::U128, Self::Kaggle, Self::Uci];

    /// `moves`, `grid`, `u128`, `kaggle` or `uci`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Grid => "grid",
            Self::U128 => "u128",
            Self::Kaggle => "kaggle",
            Self::Uci => "uci",
        }
    }

    /// Whether it records the order of play. The others record only the board.
    pub const fn keeps_order(self) -> bool {
        matches!(self, Self::Moves)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
