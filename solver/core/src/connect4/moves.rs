//! A game so far: the columns played, in order.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use thiserror::Error;

use super::{CELLS, Column, IllegalMove, Position};

/// How the columns are numbered in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// 1 to 7.
    #[default]
    FromOne,
    /// 0 to 6.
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

    /// The column that is called `label`.
    pub const fn column(self, label: usize) -> Option<Column> {
        match self {
            Self::FromOne => Column::from_number(label),
            Self::FromZero => Column::from_index(label),
        }
    }

    /// `columns are 1 to 7`.
    pub const fn range_in_words(self) -> &'static str {
        match self {
            Self::FromOne => "columns are 1 to 7",
            Self::FromZero => "zero-based columns are 0 to 6",
        }
    }
}

/// Why a text is not a list of legal moves. Moves count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character names no column.
    #[error("move {at}: {found:?} is not a column; {}", numbering.range_in_words())]
    NotAColumn {
        /// The number of the move.
        at: usize,
        /// The character there.
        found: char,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// A seventh disc was dropped into a column.
    #[error("move {at}: column {} is full", numbering.label(*column))]
    ColumnFull {
        /// The number of the move.
        at: usize,
        /// The full column.
        column: Column,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// Play went on after the end.
    #[error("move {at}: the game ended at move {}; remove the moves after it", at - 1)]
    GameOver {
        /// The number of the first move too many.
        at: usize,
    },
}

/// A legal sequence of moves from the empty board. It prints and serializes as its columns: `4453`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves {
    /// Beyond the moves played, always the first column, so that equal games compare equal.
    columns: [Column; CELLS],
    position: Position,
}

impl Moves {
    /// No moves yet.
    pub const fn new() -> Self {
        Self { columns: [Column::ALL[0]; CELLS], position: Position::new() }
    }

    /// Reads a digit per move. `-` and the empty string are the empty board.
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!(Moves::parse("3342", Numbering::FromZero)?, "4453".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, numbering: Numbering) -> Result<Self, MovesError> {
        let mut moves = Self::new();
        if text == "-" {
            return Ok(moves);
        }
        for (at, found) in (1..).zip(text.chars()) {
            let column = found.to_digit(10).and_then(|label| numbering.column(label as usize));
            let column = column.ok_or(MovesError::NotAColumn { at, found, numbering })?;
            moves.try_push(column).map_err(|illegal| match illegal {
                IllegalMove::ColumnFull(column) => MovesError::ColumnFull { at, column, numbering },
                IllegalMove::GameOver => MovesError::GameOver { at },
            })?;
        }
        Ok(moves)
    }

    /// The board after the last move.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The columns played, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns[..self.position.ply()]
    }

    /// Plays one more move, or changes nothing.
    ///
    /// ```
    /// use fourfold::connect4::{Column, Moves};
    ///
    /// let mut moves: Moves = "44".parse()?;
    /// moves.try_push(Column::ALL[4])?;
    /// assert_eq!(moves.to_string(), "445");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_push(&mut self, column: Column) -> Result<(), IllegalMove> {
        let next = self.position.try_play(column)?;
        self.columns[self.position.ply()] = column;
        self.position = next;
        Ok(())
    }

    /// The game as it stood after `plies` moves, or all of it if it is shorter.
    ///
    /// ```
    /// use fourfold::connect4::Moves;
    ///
    /// assert_eq!("4453".parse::<Moves>()?.prefix(2).to_string(), "44");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Self {
        let mut prefix = Self::new();
        for (ply, &column) in self.columns().iter().take(plies).enumerate() {
            prefix.columns[ply] = column;
            prefix.position = prefix.position.play_unchecked(column);
        }
        prefix
    }

    /// The columns as digits in `numbering`; the empty string for the empty board.
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!("4453".parse::<Moves>()?.to_text(Numbering::FromZero), "3342");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, numbering: Numbering) -> String {
        self.columns().iter().map(|&column| char::from(b'0' + numbering.label(column) as u8)).collect()
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::new()
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        Self::parse(text, Numbering::FromOne)
    }
}

impl FromStr for Position {
    type Err = MovesError;

    /// Reads the columns played, 1 to 7.
    fn from_str(text: &str) -> Result<Self, MovesError> {
        text.parse().map(|moves: Moves| moves.position)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Numbering::FromOne))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
