//! Positions as other programs write them.

mod board;
mod cells;
mod detect;
mod error;
mod grid;
mod kind;
mod move_list;
mod order;
mod spreadsheet;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use self::board::Board;
pub use self::error::{NotationError, Unreachable};
pub use self::kind::Notation;
pub(in crate::connect4) use self::spreadsheet::has_exponent;
use super::{Column, Moves, Numbering, Size};
use crate::Player;

impl Notation {
    /// The notation that `text` has the form of on a board of `size`. Never [`U128`](Self::U128), which looks
    /// like moves.
    pub fn detect_on(text: &str, size: Size) -> Self {
        detect::notation(trim(text), size)
    }
}

impl Moves {
    /// Reads a position in `notation`, or else in the one that [its form tells](Notation::detect_on).
    /// A board becomes one of the orders of play that reach it, always the same one.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Moves, Numbering};
    ///
    /// let moves = Moves::read("..../..../.o../.x..", "4x4".parse()?, None, Numbering::FromOne)?;
    /// assert_eq!(moves.to_string(), "22");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(
        text: &str,
        size: Size,
        notation: Option<Notation>,
        numbering: Numbering,
    ) -> Result<Self, NotationError> {
        let text = trim(text);
        let board = match notation.unwrap_or_else(|| detect::notation(text, size)) {
            Notation::Moves => return move_list::read(text, size, numbering),
            Notation::Grid => grid::read(text, size)?,
            Notation::U128 => cells::read_u128(text, size)?,
            Notation::Kaggle => cells::read_kaggle(text, size)?,
            Notation::Uci => cells::read_uci(text, size)?,
        };
        Ok(order::find(board, numbering)?)
    }

    /// One of the games that reach a board, always the same one. `disc` tells what is in a row, counted from 0
    /// at the top, and a column.
    pub fn from_cells(
        size: Size,
        disc: impl Fn(usize, Column) -> Option<Player>,
    ) -> Result<Self, Unreachable> {
        let mut board = Board::empty(size);
        for (from_top, row) in (0..size.height()).rev().enumerate() {
            size.columns().for_each(|column| board.put(size.cell(column, row), disc(from_top, column)));
        }
        order::find(board, Numbering::FromOne)
    }

    /// Writes the position on one line. Only [`Notation::Moves`] uses `numbering`, and only [`Notation::U128`]
    /// can fail, on a board of over 64 cells.
    pub fn write(&self, notation: Notation, numbering: Numbering) -> Result<String, NotationError> {
        let board = || Board::from(self.position());
        Ok(match notation {
            Notation::Moves if self.columns().is_empty() => "-".to_owned(),
            Notation::Moves => self.to_text(numbering),
            Notation::Grid => grid::write(board()),
            Notation::U128 => cells::write_u128(board())?,
            Notation::Kaggle => cells::write_kaggle(board()),
            Notation::Uci => cells::write_uci(board()),
        })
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
