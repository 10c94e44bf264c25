//! What can be wrong with a book.

use std::io;
use std::sync::Arc;

use thiserror::Error;

use crate::connect4::notation::Remedy;
use crate::connect4::rules::{Rules, Size};
use crate::storage::Fault;

/// Why a book cannot be used. Each case carries the book's [name](super::Book::name).
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum BookError {
    /// There is no file at the path.
    #[error("book {name} is missing: no such file; check the path")]
    #[non_exhaustive]
    Missing { name: String },
    /// The file cannot be opened or read.
    #[error("book {name} cannot be read: {cause}")]
    #[non_exhaustive]
    Unreadable { name: String, cause: Arc<io::Error> },
    /// The file is something else.
    #[error("{name} is not a Fourfold book, or its first bytes are damaged")]
    #[non_exhaustive]
    NotABook { name: String },
    /// A later release wrote it.
    #[error(
        "book {name} has format version {version}, and this program reads up to {latest}; upgrade Fourfold"
    )]
    #[non_exhaustive]
    LaterVersion { name: String, version: u32, latest: u32 },
    /// The end of the file is missing.
    #[error("book {name} is truncated: it has {found} bytes of at least {expected}; copy it again")]
    #[non_exhaustive]
    Truncated { name: String, found: u64, expected: u64 },
    /// Its bytes are not what was written.
    #[error("book {name} is damaged: {cause}; copy it again")]
    #[non_exhaustive]
    Damaged { name: String, cause: String },
    /// It is for another size of board.
    #[error("book {name} is for the {found} board, not {wanted}")]
    #[non_exhaustive]
    OtherSize { name: String, found: Size, wanted: Size },
    /// Something wrote into the file after it was opened.
    #[error("book {name} was overwritten while it was in use; start again to use the new one")]
    #[non_exhaustive]
    Overwritten { name: String },
    /// A position is scored higher than any of its moves. The name is those of all the books in use.
    #[error("the scores in book {name} contradict each other")]
    #[non_exhaustive]
    Contradictory { name: String },
    /// It is for a game with another length of line, or another start.
    #[error("book {name} is for {found}, not {wanted}")]
    #[non_exhaustive]
    OtherRules { name: String, found: Rules, wanted: Rules },
}

impl Fault {
    pub(super) fn in_book(self, name: &str) -> BookError {
        let name = name.to_owned();
        match self {
            Self::Io(cause) if cause.kind() == io::ErrorKind::NotFound => BookError::Missing { name },
            Self::Io(cause) => BookError::Unreadable { name, cause: Arc::new(cause) },
            Self::NotYet => {
                BookError::Unreadable { name, cause: Arc::new(io::Error::other("not all of it has arrived")) }
            }
            Self::Foreign => BookError::NotABook { name },
            Self::LaterVersion { version, latest } => BookError::LaterVersion { name, version, latest },
            Self::Overwritten => BookError::Overwritten { name },
            Self::Truncated { found, expected } => BookError::Truncated { name, found, expected },
            Self::Damaged(cause) => BookError::Damaged { name, cause },
        }
    }
}

impl BookError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Missing { .. } | Self::NotABook { .. } | Self::Truncated { .. } | Self::Damaged { .. } => {
                Some(Remedy::BuildBook)
            }
            Self::OtherSize { found, .. } => Some(Remedy::OtherSize(Some(*found))),
            Self::OtherRules { found, .. } => Some(Remedy::OtherRules(*found)),
            Self::Contradictory { .. } => Some(Remedy::VerifyBook),
            Self::Unreadable { .. } | Self::LaterVersion { .. } | Self::Overwritten { .. } => None,
        }
    }
}
