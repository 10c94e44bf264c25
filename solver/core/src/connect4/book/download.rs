//! A book that is used while its bytes are still arriving.

use std::ops::Range;

use super::Book;
use super::error::BookError;
use crate::storage::Origin;

/// A [`Book`] that arrives in [pieces](Book::pieces). It holds the positions of the pieces that have passed
/// their checksums, so a solver searches the others.
///
/// ```
/// use fourfold::connect4::sized::{Book, Download, Solver};
///
/// let bytes = fourfold_tables::CONNECT4;
/// let pieces = Book::from_static(bytes)?.pieces(9, 1 << 20);
/// let download = Download::begin("opening", &bytes[pieces[0].clone()], bytes.len())?;
/// let solver = Solver::builder().books([download.book()]).build()?;
/// download.add(pieces[1].start, &bytes[pieces[1].clone()])?; // `solver` now has this piece too
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Download(Book);

impl Download {
    /// Checks the `first` piece of a book of `len` bytes. Errors call the book `name`.
    pub fn begin(name: impl Into<String>, first: &[u8], len: usize) -> Result<Self, BookError> {
        let download = Self(Book::new(name.into(), Origin::Arriving { first: first.to_vec(), len })?);
        download.add(0, first)?;
        Ok(download)
    }

    /// Checks the `piece` that starts at byte `at` of the book, and adds it. Pieces may come in any order,
    /// and again.
    pub fn add(&self, at: usize, piece: &[u8]) -> Result<(), BookError> {
        self.0.0.storage.supply(at, piece).map_err(|fault| fault.in_book(self.0.name()))
    }

    /// The book, which grows with each piece.
    pub fn book(&self) -> Book {
        self.0.clone()
    }
}

impl Book {
    /// Where to cut its bytes for a [`Download`]. The first piece holds the positions of up to `depth` discs,
    /// and each other has about `bytes`.
    pub fn pieces(&self, depth: usize, bytes: usize) -> Vec<Range<usize>> {
        let first = self.section(depth.min(self.depth())).map_or(0, |section| section.bytes.end);
        self.0.storage.pieces(first, bytes)
    }
}
