//! Making a book.

use std::io::{self, Write};

use super::format::{self, Kind};
use crate::connect4::Moves;

/// Writes books.
#[derive(Debug)]
pub struct BookWriter;

impl BookWriter {
    /// Writes a book that holds no position.
    pub fn write_empty(out: &mut dyn Write) -> io::Result<()> {
        let _ = super::sorted::encode;
        format::write(out, &Moves::new(), &[(Kind::Sorted, &[])])
    }
}
