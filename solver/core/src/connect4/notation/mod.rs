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
pub(super) use self::spreadsheet::has_exponent;
use super::{Column, HEIGHT, Moves, Numbering, Position, WIDTH};
use crate::Player;

impl Notation {
    /// The notation that `text` has the form of. Never [`U128`](Self::U128), which looks like moves.
    ///
    /// ```
    /// use fourfold::connect4::Notation;
    ///
    /// assert_eq!(Notation::detect("4 4 5 3"), Notation::Moves);
    /// ```
    pub fn detect(text: &str) -> Self {
        detect::notation(trim(text))
    }

    /// Writes the position after `moves` on one line. Only [`Moves`](Self::Moves) uses `numbering`.
    ///
    /// ```
    /// use fourfold::connect4::{Notation, Numbering};
    ///
    /// let grid = Notation::Grid.write(&"4453".parse()?, Numbering::FromOne);
    /// assert_eq!(grid, "......./......./......./......./...o.../..oxx..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!(Moves::read("4, 4, 5, 3", None, Numbering::FromOne)?, "4453".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// One of the games that reach the board with these discs, given in rows from the top; always the same one.
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        let mut board = Board::default();
        board::by_rows().zip(rows.as_flattened()).for_each(|(cell, &disc)| board.put(cell, disc));
        order::find(board, Numbering::FromOne)
    }
}

impl Position {
    /// The position with these discs, given in rows from the top, if a game can reach it.
    ///
    /// ```
    /// use fourfold::Player::{First, Second};
    /// use fourfold::connect4::{Position, Unreachable};
    ///
    /// let mut cells = [[None; 7]; 6];
    /// cells[4][3] = Some(Second);
    /// assert!(matches!(Position::from_cells(cells), Err(Unreachable::Floating { .. })));
    /// cells[5][3] = Some(First);
    /// assert_eq!(Position::from_cells(cells)?, "44".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        Moves::from_cells(rows).map(|moves| moves.position())
    }

    /// Whose disc is in each cell, in rows from the top.
    pub fn cells(self) -> [[Option<Player>; WIDTH]; HEIGHT] {
        std::array::from_fn(|from_top| Column::ALL.map(|column| self.disc(column, HEIGHT - 1 - from_top)))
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
