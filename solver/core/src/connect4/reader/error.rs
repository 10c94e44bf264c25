//! What can be wrong with a file of positions, and with one of its rows.

use std::io;

use thiserror::Error;

use crate::connect4::notation::{NotationError, Remedy};
use crate::connect4::rules::Size;

/// The longest row in bytes. A longer one is an error, and is never held in memory.
pub const MAX_ROW: usize = 64 << 10;

const EXCERPT_CHARS: usize = 60;

pub(super) const NOT_TEXT: &str =
    "a compressed file, a workbook or other binary data; unpack it, or save it as CSV in UTF-8";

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
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Column {
        /// The first row.
        line: u64,
        /// What was looked for and what was found.
        cause: String,
    },
    /// A row makes sense only if the columns count from 0, so the rows that also read from 1 would be
    /// misread.
    #[error(
        "line {line}: {cause}; so the file seems to count its columns from 0{}",
        if *.is_late { ", and then the rows above were misread" } else { "" }
    )]
    #[non_exhaustive]
    ZeroBased {
        /// That row.
        line: u64,
        /// What is wrong with it when columns count from 1.
        cause: String,
        /// Rows have been given out already.
        is_late: bool,
    },
    /// The first boards do not tell the arrangement of their cells.
    #[error(transparent)]
    Arrangement(NotationError),
    /// The file has text, but all of it was taken for a title.
    #[error("no line holds a position, such as 4453")]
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
    /// The row has no header above it, and more than one of its fields could be the position.
    #[error("a later field may be the position, and there is no header to tell")]
    UnclearColumn,
    /// The row has no header above it, and other fields beside a board's cells.
    #[error("the row seems to have a board's cells among other fields, and there is no header to tell which")]
    UnclearCells,
    /// The row says that it is for another size than the reader's.
    #[error("its size is {found}, but the board is {wanted}")]
    #[non_exhaustive]
    OtherSize {
        /// The row's.
        found: Size,
        /// The reader's.
        wanted: Size,
    },
    /// A position of another game was asked for as one of the standard board.
    #[error("the position is not one of four in a row on the standard board")]
    NotStandard,
    /// A game was asked for, and the row has a board.
    #[error("a board does not tell the order of the moves; give the columns played, such as 4455673")]
    NoOrder,
    /// A JSON object has nothing under the key of the position.
    #[error(
        "the object has no key {}",
        key.as_deref().map_or_else(|| "`moves` or `board`".to_owned(), excerpt)
    )]
    #[non_exhaustive]
    MissingKey {
        /// The key that was asked for, unless the usual ones were tried.
        key: Option<String>,
    },
}

/// The start of a user's text in quotes, with control characters escaped.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

impl RowError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Position(error) => error.remedy(),
            Self::OtherSize { found, .. } => Some(Remedy::OtherSize(Some(*found))),
            Self::UnclearColumn => Some(Remedy::NameColumn),
            Self::UnclearCells => Some(Remedy::NameCells),
            Self::MissingKey { .. } => Some(Remedy::NameKey),
            Self::NotStandard | Self::NoOrder | Self::TooLong | Self::Layout(_) => None,
        }
    }
}

impl ReadError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Column { .. } | Self::NoPositions => Some(Remedy::NameColumn),
            Self::ZeroBased { .. } => Some(Remedy::NumberFromZero),
            Self::Arrangement(error) => error.remedy(),
            Self::Unsupported(what) if *what == NOT_TEXT => Some(Remedy::NameEncoding),
            Self::Io(_) | Self::Unsupported(_) => None,
        }
    }
}
