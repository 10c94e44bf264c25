//! The opening book: exact scores of early positions, read in place from a file or from embedded bytes.

mod dense;
mod draft;
mod error;
mod format;
mod layer;
mod sorted;
mod storage;
mod walk;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use self::dense::Slots;
pub use self::draft::{Draft, Estimate};
pub use self::error::BookError;
use self::error::Fault;
use self::format::{Header, Kind, Section};
use self::storage::{Bytes, Storage};
use super::{Moves, Position, Score};

/// Books up to this size are checked whole on opening, which takes a few milliseconds.
const CHECKED_ON_OPENING: usize = 16 << 20;

/// The exact score of every position that follows its [root](Self::root), up to a [depth](Self::depth).
/// Clones share the bytes. No answer comes from a byte that has not passed its checksum.
#[derive(Clone)]
pub struct Book(Arc<Inner>);

struct Inner {
    name: String,
    header: Header,
    storage: Storage,
}

impl Book {
    /// Maps the file at `path`. Replace a book by renaming another over it, never by writing into it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let name = path.as_ref().display().to_string();
        let bytes = Bytes::map(path.as_ref()).map_err(|fault| fault.in_book(&name))?;
        let book = Self::new(name, bytes)?;
        if book.size() <= CHECKED_ON_OPENING {
            book.verify_checksums()?;
        }
        Ok(book)
    }

    /// Reads embedded bytes, such as `fourfold_tables::CONNECT4`. Its [name](Self::name) is `built-in`.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, BookError> {
        Self::new("built-in".to_owned(), Bytes::Static(bytes))
    }

    fn new(name: String, bytes: Bytes) -> Result<Self, BookError> {
        let (header, layout) = format::read(&bytes).map_err(|fault| fault.in_book(&name))?;
        Ok(Self(Arc::new(Inner { name, header, storage: Storage::new(bytes, layout) })))
    }

    /// The path it was opened from, or `built-in`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The moves that its positions follow; none for a complete book.
    pub fn root(&self) -> &Moves {
        &self.0.header.root
    }

    /// The number of discs in its deepest positions.
    pub fn depth(&self) -> usize {
        self.0.header.depth()
    }

    /// The version of the format that it is written in.
    pub fn format_version(&self) -> u32 {
        format::VERSION
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.0.storage.len()
    }

    /// The score of `position`, if the book holds it or its mirror image.
    pub fn score(&self, position: Position) -> Result<Option<Score>, BookError> {
        let Some(section) = self.section(position.ply()) else { return Ok(None) };
        let found = match section.kind {
            Kind::Sorted => sorted::find(&self.0.storage, section, position),
            Kind::Dense => dense::find(&self.0.storage, section, position),
        };
        found.map_err(|fault| fault.in_book(self.name()))
    }

    /// Every position with `ply` discs, one of each mirror pair, with its score.
    pub fn entries(
        &self,
        ply: usize,
    ) -> Result<Box<dyn Iterator<Item = (Position, Score)> + Send + '_>, BookError> {
        let Some(section) = self.section(ply) else { return Ok(Box::new(std::iter::empty())) };
        let entries = self.0.storage.get(section.bytes.clone()).and_then(|bytes| {
            Ok(match section.kind {
                Kind::Sorted => Box::new(sorted::entries(bytes, ply)?) as Box<dyn Iterator<Item = _> + Send>,
                Kind::Dense => Box::new(dense::entries(bytes, ply)?),
            })
        });
        entries.map_err(|fault| fault.in_book(self.name()))
    }

    /// Checks every byte now, rather than when it is first needed.
    pub fn verify_checksums(&self) -> Result<(), BookError> {
        let check = |section: &Section| self.0.storage.get(section.bytes.clone()).map(drop);
        self.0.header.sections.iter().try_for_each(check).map_err(|fault: Fault| fault.in_book(self.name()))
    }

    fn section(&self, ply: usize) -> Option<&Section> {
        self.0.header.sections.get(ply.checked_sub(self.root().columns().len())?)
    }
}

/// The name and what it holds: `built-in (12 plies)`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.root().columns() {
            [] => write!(f, "{} ({} plies)", self.name(), self.depth()),
            _ => write!(f, "{} ({} plies, after {})", self.name(), self.depth(), self.root()),
        }
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({self})")
    }
}
