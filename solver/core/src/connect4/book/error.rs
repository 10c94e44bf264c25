//! What can be wrong with a book.

use std::io;
use std::sync::Arc;

use thiserror::Error;

use super::format::VERSION;

const WAY_OUT: &str = "copy it again, or rebuild it with `tablegen build`";

/// Why a book cannot be used. Each case carries the book's [name](super::Book::name).
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum BookError {
    /// There is no file at the path.
    #[error("book {name} is missing: no such file; check the path, or make one with `tablegen build`")]
    #[non_exhaustive]
    Missing { name: String },
    /// The file cannot be opened or mapped.
    #[error("book {name} cannot be read: {cause}")]
    #[non_exhaustive]
    Unreadable { name: String, cause: Arc<io::Error> },
    /// The file is something else.
    #[error("{name} is not a Fourfold book, or its first bytes are damaged; make one with `tablegen build`")]
    #[non_exhaustive]
    NotABook { name: String },
    /// A later release wrote it.
    #[error(
        "book {name} has format version {version}, and this program reads up to {VERSION}; upgrade Fourfold"
    )]
    #[non_exhaustive]
    LaterVersion { name: String, version: u32 },
    /// The end of the file is missing.
    #[error("book {name} is truncated: it has {found} bytes of at least {expected}; {WAY_OUT}")]
    #[non_exhaustive]
    Truncated { name: String, found: u64, expected: u64 },
    /// Its bytes are not what was written.
    #[error("book {name} is damaged: {cause}; {WAY_OUT}")]
    #[non_exhaustive]
    Damaged { name: String, cause: String },
}

/// A [`BookError`] that does not yet know its book.
#[derive(Debug)]
pub(super) enum Fault {
    Io(io::Error),
    NotABook,
    LaterVersion(u32),
    Truncated { found: u64, expected: u64 },
    Damaged(String),
}

impl Fault {
    pub(super) fn damaged(cause: &str) -> Self {
        Self::Damaged(cause.to_owned())
    }

    pub(super) fn in_book(self, name: &str) -> BookError {
        let name = name.to_owned();
        match self {
            Self::Io(cause) if cause.kind() == io::ErrorKind::NotFound => BookError::Missing { name },
            Self::Io(cause) => BookError::Unreadable { name, cause: Arc::new(cause) },
            Self::NotABook => BookError::NotABook { name },
            Self::LaterVersion(version) => BookError::LaterVersion { name, version },
            Self::Truncated { found, expected } => BookError::Truncated { name, found, expected },
            Self::Damaged(cause) => BookError::Damaged { name, cause },
        }
    }
}
