//! The opening book: exact scores of early positions, from a file or from bytes in memory.

mod download;
mod draft;
mod error;
mod format;
mod job;
mod layer;
mod part;
mod score_byte;
mod section;
mod selection;
mod slots;
mod sparse;
mod walk;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use self::download::Download;
pub use self::draft::{Draft, Estimate};
pub use self::error::BookError;
use self::format::Header;
pub(crate) use self::format::{decode_rules, game_code};
pub use self::job::{Job, Shard};
pub use self::part::{Part, PartError};
use self::section::{Kind, Section};
pub use self::selection::Selection;
use crate::connect4::notation::Remedy;
use crate::connect4::rules::{Moves, Position, Rules, Score, Size};
use crate::storage::{Access, Fault, Origin, SetAside, Storage};

/// The exact score of every position that follows its [root](Self::root), up to a [depth](Self::depth), or of
/// a [selection](Self::is_selection). Clones share the bytes.
/// No answer comes from a byte that has not passed its checksum.
#[derive(Clone)]
pub struct Book(Arc<Inner>);

struct Inner {
    name: String,
    header: Header,
    storage: Storage,
    set_aside: SetAside,
}

impl Book {
    /// Opens the file at `path`, and answers from copies of it. A large one is read as it is needed, and at
    /// most 256 MiB of it are kept. [`map`](Self::map) is quicker to open, and takes less memory.
    ///
    /// If the file is overwritten meanwhile, the answers stay those of the book that was opened, or are
    /// [`BookError::Overwritten`]. Nothing that is done to the file can end the process.
    ///
    /// ```
    /// use fourfold::connect4::sized::Book;
    ///
    /// # let path = tempfile::NamedTempFile::new()?.into_temp_path();
    /// # std::fs::write(&path, fourfold_tables::CONNECT4)?;
    /// let book = Book::open(&path)?;
    /// assert_eq!(book.score("4453".parse()?)?.map(|score| score.get()), Some(-2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::from_file(path.as_ref(), Access::Copied)
    }

    /// Maps the file at `path` into memory. Opening is instant at any size, and all processes that map the
    /// file share one copy of it. Off Unix, and where a file cannot be mapped, it is copied as by
    /// [`open`](Self::open).
    ///
    /// If the file is overwritten or cut short meanwhile, the answers stay those of the book that was opened,
    /// or are [`BookError::Overwritten`]. To that end the first call installs a handler for `SIGBUS`, which
    /// passes every other cause of that signal on to the handler before it. A handler that is installed later
    /// must do the same.
    ///
    /// ```
    /// use fourfold::connect4::sized::Book;
    ///
    /// # let path = tempfile::NamedTempFile::new()?.into_temp_path();
    /// # std::fs::write(&path, fourfold_tables::CONNECT4)?;
    /// let book = Book::map(&path)?;
    /// assert_eq!(book.score("4453".parse()?)?.map(|score| score.get()), Some(-2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::from_file(path.as_ref(), Access::Mapped)
    }

    /// Lets a solver go on without this book and its clones, where it would fail with
    /// [`BookError::Overwritten`]. `report` is then given that error, once, on the thread that met it.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Book, Solver};
    ///
    /// # let path = tempfile::NamedTempFile::new()?.into_temp_path();
    /// # std::fs::write(&path, fourfold_tables::CONNECT4)?;
    /// let book = Book::map(&path)?;
    /// let book = book.set_aside_if_overwritten(|error| eprintln!("{error}"));
    /// let solver = Solver::builder().books([book]).build()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn set_aside_if_overwritten(self, report: impl FnOnce(BookError) + Send + 'static) -> Self {
        let error = Fault::Overwritten.in_book(self.name());
        self.0.set_aside.allow(move || report(error));
        self
    }

    /// Takes bytes that came from anywhere, such as a download. Errors call the book `name`.
    ///
    /// ```
    /// use fourfold::connect4::sized::Book;
    ///
    /// # let bytes = fourfold_tables::CONNECT4.to_vec();
    /// let book = Book::from_bytes("downloaded", bytes)?;
    /// assert_eq!(book.to_string(), "downloaded (12 plies)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::new(name.into(), Origin::Memory(bytes.into()))?.checked_if_small()
    }

    /// Reads embedded bytes, such as `fourfold_tables::CONNECT4`. Its [name](Self::name) is `built-in`.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, BookError> {
        Self::new("built-in".to_owned(), Origin::Memory(bytes.into()))
    }

    fn from_file(path: &Path, access: Access) -> Result<Self, BookError> {
        let name = path.display().to_string();
        let origin = Origin::file(path, access).map_err(|fault| fault.in_book(&name))?;
        Self::new(name, origin)?.checked_if_small()
    }

    fn new(name: String, origin: Origin) -> Result<Self, BookError> {
        let (header, storage) = format::read(origin).map_err(|fault| fault.in_book(&name))?;
        Ok(Self(Arc::new(Inner { name, header, storage, set_aside: SetAside::default() })))
    }

    fn checked_if_small(self) -> Result<Self, BookError> {
        self.0.storage.verify_if_small().map_err(|fault| fault.in_book(self.name()))?;
        Ok(self)
    }

    /// The path it was opened from, the name it was given, or `built-in`.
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

    /// Whether it holds only a [`Selection`] of hard positions, all of its depth.
    pub fn is_selection(&self) -> bool {
        self.section(self.depth()).is_some_and(|section| section.kind == Kind::Sparse)
    }

    /// The version of the format that it is written in.
    pub fn format_version(&self) -> u32 {
        self.0.header.version
    }

    /// The size of the board that it is for.
    pub fn size(&self) -> Size {
        self.root().size()
    }

    /// The rules of the game that it is for.
    pub fn rules(&self) -> Rules {
        self.root().rules()
    }

    /// Itself, if it is for four in a row on boards of the `wanted` size.
    pub fn for_size(self, wanted: Size) -> Result<Self, BookError> {
        self.for_rules(wanted.into())
    }

    /// Itself, if it is for the game with the `wanted` rules.
    pub fn for_rules(self, wanted: Rules) -> Result<Self, BookError> {
        let (name, found) = (self.name().to_owned(), self.rules());
        match Remedy::change_of_rules(found, wanted) {
            _ if found == wanted => Ok(self),
            Remedy::OtherSize(_) => {
                Err(BookError::OtherSize { name, found: found.size(), wanted: wanted.size() })
            }
            _ => Err(BookError::OtherRules { name, found, wanted }),
        }
    }

    /// Its length in bytes.
    pub fn bytes(&self) -> usize {
        self.0.storage.len() as usize
    }

    /// The score of `position`, if the book holds it or its mirror image.
    pub fn score(&self, position: Position) -> Result<Option<Score>, BookError> {
        if position.rules() != self.rules() {
            return Ok(None);
        }
        let Some(section) = self.section(position.ply()) else { return Ok(None) };
        match section.find(&self.0.storage, position) {
            Err(Fault::NotYet) => Ok(None),
            found => found.map_err(|fault| fault.in_book(self.name())),
        }
    }

    /// The [score](Self::score) as a solver gets it: a book that is set aside holds none.
    pub(crate) fn score_unless_set_aside(&self, position: Position) -> Result<Option<Score>, BookError> {
        if self.0.set_aside.is_done() {
            return Ok(None);
        }
        match self.score(position) {
            Err(BookError::Overwritten { .. }) if self.0.set_aside.attempt() => Ok(None),
            found => found,
        }
    }

    /// Every position with `ply` discs, one of each mirror pair, with its score.
    pub fn entries(
        &self,
        ply: usize,
    ) -> Result<Box<dyn Iterator<Item = (Position, Score)> + Send + '_>, BookError> {
        let Some(section) = self.section(ply) else { return Ok(Box::new(std::iter::empty())) };
        section.entries(&self.0.storage).map_err(|fault| fault.in_book(self.name()))
    }

    /// Checks every byte now, rather than when it is first needed.
    pub fn verify_checksums(&self) -> Result<(), BookError> {
        self.0.storage.verify().map_err(|fault| fault.in_book(self.name()))
    }

    fn section(&self, ply: usize) -> Option<&Section> {
        self.0.header.sections.get(ply.checked_sub(self.root().columns().len())?)
    }
}

impl BookError {
    pub(crate) fn contradiction(books: &[Book]) -> Self {
        Self::Contradictory { name: books.iter().map(Book::name).collect::<Vec<_>>().join(" or ") }
    }
}

/// The name and what it holds: `built-in (12 plies)`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = match self.rules() {
            Rules::STANDARD => String::new(),
            rules if rules == self.size().into() => format!("{}, ", self.size()),
            rules => format!("{rules}, "),
        };
        let after =
            if self.root().columns().is_empty() { String::new() } else { format!(", after {}", self.root()) };
        let some = if self.is_selection() { "hard positions of " } else { "" };
        write!(f, "{} ({game}{some}{} plies{after})", self.name(), self.depth())
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({self})")
    }
}
