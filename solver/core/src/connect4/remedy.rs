//! What a user could do about an error. Each front end says it in its own terms.

use super::reader::{ReadError, RowError};
use super::{BookError, MovesError, Notation, NotationError, Numbering, SolveError};

/// A setting or a step that would probably mend an error. An error's message gives only the cause.
///
/// ```
/// use fourfold::connect4::{Moves, Remedy};
///
/// let error = "3302".parse::<Moves>().unwrap_err();
/// assert_eq!(error.to_string(), "move 3: '0' is not a column; columns are 1 to 7");
/// assert_eq!(error.remedy(), Some(Remedy::NumberFromZero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Read the columns with [`Numbering::FromZero`].
    NumberFromZero,
    /// Read the position in this notation.
    ReadAs(Notation),
    /// Name the column of a table that holds the positions, or give its number.
    NameColumn,
    /// Name the key of a JSON object that holds the position.
    NameKey,
    /// Make a new book.
    BuildBook,
    /// Check the books, to find the one with a wrong score.
    VerifyBook,
}

impl MovesError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::NotAColumn { found: '0', numbering: Numbering::FromOne, .. })
            .then_some(Remedy::NumberFromZero)
    }
}

impl NotationError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Moves(error) => error.remedy(),
            Self::LooksLikeU128(_) => Some(Remedy::ReadAs(Notation::U128)),
            Self::Malformed { resembles, .. } => resembles.map(Remedy::ReadAs),
            _ => None,
        }
    }
}

impl RowError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Position(error) => error.remedy(),
            Self::UnclearColumn => Some(Remedy::NameColumn),
            Self::MissingKey { .. } => Some(Remedy::NameKey),
            Self::TooLong | Self::Layout(_) => None,
        }
    }
}

impl ReadError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Column { .. } | Self::NoPositions).then_some(Remedy::NameColumn)
    }
}

impl BookError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Missing { .. } | Self::NotABook { .. } | Self::Truncated { .. } | Self::Damaged { .. } => {
                Some(Remedy::BuildBook)
            }
            Self::Contradictory { .. } => Some(Remedy::VerifyBook),
            Self::Unreadable { .. } | Self::LaterVersion { .. } | Self::Overwritten { .. } => None,
        }
    }
}

impl SolveError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        if let Self::Book(error) = self { error.remedy() } else { None }
    }
}
