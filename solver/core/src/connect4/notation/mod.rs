//! Positions as other programs write them.

mod board;
mod cells;
mod detect;
mod error;
mod grid;
mod move_list;
mod order;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use self::board::Board;
pub use self::error::{NotationError, Unreachable};
pub(super) use self::move_list::has_exponent;
use super::{Moves, Numbering};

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
    /// The columns played: `4453`, `4 4 5 3` or `4,4,5,3`. The empty board is `-`.
    Moves,
    /// Six rows from the top, joined by `/` or on lines of their own.
    Grid,
    /// connect-rust's number, with two bits for each cell.
    U128,
    /// Kaggle's list of 42 cells, or the observation that holds it as `board`.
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

    /// The notation that `text` has the form of. Never [`U128`](Self::U128), which looks like moves.
    pub fn detect(text: &str) -> Self {
        detect::notation(trim(text))
    }

    /// Whether it records the order of play. The others record only the board.
    pub const fn keeps_order(self) -> bool {
        matches!(self, Self::Moves)
    }

    /// Writes the position after `moves` on one line. Only [`Moves`](Self::Moves) uses `numbering`.
    pub fn write(self, moves: &Moves, numbering: Numbering) -> String {
        let board = Board::from(moves.position());
        match self {
            Self::Moves if moves.columns().is_empty() => "-".to_owned(),
            Self::Moves => moves.to_text(numbering),
            Self::Grid => grid::write(board),
            Self::U128 => cells::write_u128(board),
            Self::Kaggle => cells::write_kaggle(board),
            Self::Uci => cells::write_uci(board),
        }
    }
}

impl Moves {
    /// Reads a position in `notation`, or else in the one that [its form tells](Notation::detect).
    /// A board becomes one of the orders of play that reach it, always the same one.
    pub fn read(text: &str, notation: Option<Notation>, numbering: Numbering) -> Result<Self, NotationError> {
        let text = trim(text);
        let board = match notation.unwrap_or_else(|| detect::notation(text)) {
            Notation::Moves => return move_list::read(text, numbering),
            Notation::Grid => grid::read(text)?,
            Notation::U128 => cells::read_u128(text)?,
            Notation::Kaggle => cells::read_kaggle(text)?,
            Notation::Uci => cells::read_uci(text)?,
        };
        Ok(order::find(board, numbering)?)
    }
}

/// Pasted text may carry a byte-order mark or a zero-width space, which nobody can see to remove.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        let named = Self::ALL.iter().find(|notation| notation.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| NotationError::UnknownNotation(name.to_owned()))
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
