//! What can be wrong with a file of positions, and with one of its rows.

use std::io;

use thiserror::Error;

use super::MAX_ROW;
use crate::connect4::NotationError;

/// Why the rest of a file cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not text that can be read. The message says what it is, and what to do.
    #[error("this is {0}")]
    Unsupported(&'static str),
    /// The column of positions is missing, or the file does not tell which it is.
    #[error("line {line}: {cause}; name the column of positions with --column NAME or --column NUMBER")]
    #[non_exhaustive]
    Column {
        /// The first row.
        line: u64,
        /// What was looked for and what was found.
        cause: String,
    },
    /// The file has text, but all of it was taken for a title.
    #[error(
        "no line holds a position; write one on each line, such as 4453, or name their column with --column"
    )]
    NoPositions,
}

/// Why a row holds no position. The rows after it can still be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RowError {
    /// The text in the position's place is not one.
    #[error(transparent)]
    Position(#[from] NotationError),
    /// The row is over [`MAX_ROW`] bytes.
    #[error("the line is longer than {} KiB; put each position on a line of its own", MAX_ROW >> 10)]
    TooLong,
    /// The row does not tell where its position is. The message says why, and what to do.
    #[error("{0}")]
    Layout(String),
}

/// The start of a user's text in quotes, with control characters escaped.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
