//! The opening book in the standard board's own types.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use super::moves::Moves;
use super::position::Position;
use crate::connect4::opening_book::{self, BookError, Estimate};
use crate::connect4::rules::{self, Score, Size};

/// The exact score of every position that follows its [root](Self::root), up to a [depth](Self::depth), or of
/// a [selection](crate::connect4::sized::Book::is_selection). Clones share the bytes.
/// No answer comes from a byte that has not passed its checksum.
///
/// A book for another size of board is refused with [`BookError::OtherSize`].
#[derive(Clone)]
pub struct Book {
    sized: opening_book::Book,
    root: Moves,
}

impl Book {
    /// Opens the file at `path`, and answers from copies of it. See
    /// [`sized::Book::open`](crate::connect4::sized::Book::open).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::of(opening_book::Book::open(path)?)
    }

    /// Maps the file at `path` into memory. See [`sized::Book::map`](crate::connect4::sized::Book::map).
    pub fn map(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::of(opening_book::Book::map(path)?)
    }

    /// See [`sized::Book::set_aside_if_overwritten`](crate::connect4::sized::Book::set_aside_if_overwritten).
    #[must_use]
    pub fn set_aside_if_overwritten(self, report: impl FnOnce(BookError) + Send + 'static) -> Self {
        Self { sized: self.sized.set_aside_if_overwritten(report), ..self }
    }

    /// Takes bytes that came from anywhere, such as a download. Errors call the book `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::of(opening_book::Book::from_bytes(name, bytes)?)
    }

    /// Reads embedded bytes, such as `fourfold_tables::CONNECT4`. Its [name](Self::name) is `built-in`.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, BookError> {
        Self::of(opening_book::Book::from_static(bytes)?)
    }

    /// The path it was opened from, the name it was given, or `built-in`.
    pub fn name(&self) -> &str {
        self.sized.name()
    }

    /// The moves that its positions follow; none for a complete book.
    pub fn root(&self) -> &Moves {
        &self.root
    }

    /// The number of discs in its deepest positions.
    pub fn depth(&self) -> usize {
        self.sized.depth()
    }

    /// The version of the format that it is written in.
    pub fn format_version(&self) -> u32 {
        self.sized.format_version()
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.sized.bytes()
    }

    /// The score of `position`, if the book holds it or its mirror image.
    pub fn score(&self, position: Position) -> Result<Option<Score>, BookError> {
        self.sized.score(position.into())
    }

    /// Every position with `ply` discs, one of each mirror pair, with its score.
    pub fn entries(
        &self,
        ply: usize,
    ) -> Result<Box<dyn Iterator<Item = (Position, Score)> + Send + '_>, BookError> {
        Ok(Box::new(
            self.sized.entries(ply)?.filter_map(|(position, score)| Some((position.to_standard()?, score))),
        ))
    }

    /// Checks every byte now, rather than when it is first needed.
    pub fn verify_checksums(&self) -> Result<(), BookError> {
        self.sized.verify_checksums()
    }

    fn of(book: opening_book::Book) -> Result<Self, BookError> {
        let sized = book.for_size(Size::STANDARD)?;
        Ok(Self { root: Moves::of(sized.root()), sized })
    }
}

impl From<Book> for opening_book::Book {
    fn from(book: Book) -> Self {
        book.sized
    }
}

/// The name and what it holds: `built-in (12 plies)`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sized.fmt(f)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.sized, f)
    }
}

/// Every position that follows a root up to a depth, one of each mirror pair, finished games included.
/// It takes about as much memory as the book that it becomes.
#[derive(Debug)]
pub struct Draft(opening_book::Draft);

impl Draft {
    /// Says at once how large [`new`](Self::new) could turn out. Ask first: deep books outgrow any memory.
    pub fn estimate(root: &Moves, depth: usize) -> Estimate {
        opening_book::Draft::estimate(&(*root).into(), depth)
    }

    /// Lists the positions with up to `depth` discs. The depth is raised to the root's, and capped at 42.
    pub fn new(root: Moves, depth: usize) -> Self {
        Self(opening_book::Draft::new(root.into(), depth))
    }

    /// The number of discs in its deepest positions.
    pub fn depth(&self) -> usize {
        self.0.depth()
    }

    /// How many positions have `ply` discs.
    pub fn count(&self, ply: usize) -> usize {
        self.0.count(ply)
    }

    /// Moves that reach each position, depth first from the root.
    pub fn games(&self) -> impl Iterator<Item = Moves> + Send {
        self.0.games().map(|moves| Moves::of(&moves))
    }

    /// The positions that need a score, in an order that is the same in every release.
    /// Neighbours in it share much of their search.
    pub fn deepest(&self) -> impl Iterator<Item = Position> + Send {
        self.0.deepest().filter_map(rules::Position::to_standard)
    }

    /// Writes the book, given the score of each of the [deepest](Self::deepest) positions in their order.
    /// Every other score follows from those. The same scores always give the same bytes.
    pub fn write(self, scores: impl IntoIterator<Item = Score>, out: impl Write) -> io::Result<()> {
        self.0.write(scores, out)
    }
}
