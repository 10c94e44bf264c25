//! Positions as other programs write them.
//!
//! Each file uses only those before it:
//!
//! - `kind`, `arrangement`, `side`: the names of notations, of orders of cells, and of what is in a cell.
//! - `remedy`, `error`: what can be wrong, and what would mend it.
//! - `board`, `order`: discs in cells, and a game that reaches them.
//! - `spreadsheet`, `printed`, `coded`, `annotations`, `caption`, `move_list`: the syntax of each text.
//! - `detect`, `stated`: which of those a text has, and the rules that it says it has.
//! - `form`: the user's settings, and the result of reading.
//! - `turns`, `cells`: who moved first on a board, and how its cells are laid out.
//! - `text`, `link`, `read`: reading moves or a board, a link to them, and either.
//! - `mistake`, `array`: where a text is wrong, and reading a program's arrays.

mod annotations;
mod arrangement;
mod array;
mod board;
mod caption;
mod cells;
mod coded;
mod detect;
mod error;
mod form;
mod kind;
mod link;
mod mistake;
mod move_list;
mod order;
mod printed;
mod read;
mod remedy;
mod side;
mod spreadsheet;
mod stated;
#[cfg(test)]
mod tests;
mod text;
mod turns;

pub use self::arrangement::{Arrangement, ParseArrangementError};
pub use self::array::Arrays;
use self::board::Board;
pub use self::error::{NotationError, Unreachable};
pub use self::form::{Form, Given};
pub use self::kind::Notation;
pub use self::remedy::Remedy;
pub use self::side::{ParseSideError, Side};
#[cfg(feature = "reader")]
pub(in crate::connect4) use self::stated::StatedRules;
use crate::Player;
use crate::connect4::rules::{Column, Moves, Numbering, Position, Rules, Size};

/// What the reader of files needs, to tell where on a line a position ends.
#[cfg(feature = "reader")]
pub(in crate::connect4) mod syntax {
    pub(in crate::connect4) use super::link::has_position as is_link;
    pub(in crate::connect4) use super::move_list::is_annotated;
    pub(in crate::connect4) use super::printed::is_list;
    pub(in crate::connect4) use super::spreadsheet::has_exponent;

    pub(in crate::connect4) fn is_cell(word: &str) -> bool {
        super::side::Symbol::named(word).is_some()
    }
}

impl Moves {
    /// Reads a position in `notation`, or else in the one that [its form tells](Notation::detect_on).
    /// [`Form::read`] also takes whose move it is, and tells how a board was read.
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
        match (Form { notation, numbering, ..Form::new(size) }).read(text) {
            Ok(given) => Ok(given.moves),
            Err(NotationError::Discs { reason, .. }) => Err(reason.into()),
            Err(error) => Err(error),
        }
    }

    /// One of the games that reach a board, always the same one. `disc` tells what is in a row, counted from
    /// 0 at the top, and a column.
    pub fn from_cells(
        size: Size,
        disc: impl Fn(usize, Column) -> Option<Player>,
    ) -> Result<Self, Unreachable> {
        Self::from_cells_with_rules(size.into(), disc)
    }

    /// As [`from_cells`](Self::from_cells), for a game with any `rules`.
    pub fn from_cells_with_rules(
        rules: Rules,
        disc: impl Fn(usize, Column) -> Option<Player>,
    ) -> Result<Self, Unreachable> {
        let (mut board, size) = (Board::empty(rules), rules.size());
        for (from_top, row) in (0..size.height()).rev().enumerate() {
            size.columns().for_each(|column| board.put(size.cell(column, row), disc(from_top, column)));
        }
        order::find(board, Numbering::FromOne)
    }

    /// One of the games that reach `position`, always the same one. On a large board the search for it may
    /// give up.
    pub fn reaching(position: Position) -> Option<Self> {
        order::replay(position.into(), Numbering::FromOne).ok()
    }

    /// Writes the position on one line. Only [`Notation::Moves`] uses `numbering`, and only
    /// [`Notation::U128`] can fail, on a board of over 64 cells.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Moves, Notation, Numbering};
    ///
    /// let grid = "4453".parse::<Moves>()?.write(Notation::Grid, Numbering::FromOne)?;
    /// assert_eq!(grid, "......./......./......./......./...o.../..oxx..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, notation: Notation, numbering: Numbering) -> Result<String, NotationError> {
        let board = || Board::from(self.position());
        Ok(match notation {
            Notation::Moves if self.columns().is_empty() => "-".to_owned(),
            Notation::Moves => self.to_text(numbering),
            Notation::Grid => coded::write_grid(board()),
            Notation::U128 => coded::write_u128(board())?,
            Notation::Kaggle => coded::write_kaggle(board()),
            Notation::Uci => coded::write_uci(board()),
        })
    }
}
