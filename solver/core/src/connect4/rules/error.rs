//! Why a move, or a list of them, cannot be played.

use thiserror::Error;

use super::column::{Column, Numbering};
use super::size::Size;

/// Why a disc cannot be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The column is full.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// The game is won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The column is one of a wider board.
    #[error("the board has no column {0}")]
    NoSuchColumn(Column),
}

/// Why a text is not a list of legal moves. Moves count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character in a list of digits names no column of the standard board.
    #[error("move {at}: {found:?} is not a column; {}", Size::STANDARD.columns_in_words(*numbering))]
    NotAColumn {
        /// The number of the move.
        at: usize,
        /// The character there.
        found: char,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// A disc was dropped into a full column.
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
    /// A character names no column, on another board or in a list of letters.
    #[error("move {at}: {found:?} is not a column; {}", columns_for(*found, *size, *numbering))]
    #[non_exhaustive]
    NotOnBoard {
        /// The number of the move.
        at: usize,
        /// The character there.
        found: char,
        /// The size of the board.
        size: Size,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// A number of two digits names no column.
    #[error("move {at}: {found} is not a column; {}", size.columns_in_words(*numbering))]
    #[non_exhaustive]
    PastTheEdge {
        /// The number of the move.
        at: usize,
        /// The number there.
        found: usize,
        /// The size of the board.
        size: Size,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// Digits are run together, on a board where a column's number may have two.
    #[error(
        "digits cannot be run together when {}; set the numbers apart, as in 5,6,10, or use letters from a",
        size.columns_in_words(*numbering)
    )]
    #[non_exhaustive]
    RunTogether {
        /// The size of the board.
        size: Size,
        /// The numbering in force.
        numbering: Numbering,
    },
}

fn columns_for(found: char, size: Size, numbering: Numbering) -> String {
    match size.columns().next_back() {
        Some(last) if found.is_alphabetic() => {
            format!("{}, or a to {}", size.columns_in_words(numbering), last.letter())
        }
        _ => size.columns_in_words(numbering),
    }
}

impl MovesError {
    /// Move `at` is `illegal`.
    pub(super) fn illegal(at: usize, illegal: IllegalMove, size: Size, numbering: Numbering) -> Self {
        match illegal {
            IllegalMove::ColumnFull(column) => Self::ColumnFull { at, column, numbering },
            IllegalMove::GameOver => Self::GameOver { at },
            IllegalMove::NoSuchColumn(column) => {
                Self::PastTheEdge { at, found: numbering.label(column), size, numbering }
            }
        }
    }
}

/// Why a text names no column that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ColumnError {
    /// It is not the number or the letter of a column on this board.
    #[error("that is not a column; {}", .0.columns_in_words(*.1))]
    Unknown(Size, Numbering),
    /// The column with this label is full.
    #[error("column {0} is full")]
    Full(usize),
    /// No move can be played.
    #[error("the game is over")]
    GameOver,
}
