//! Books and tables as the programs open them: mapped, and set aside with a note if they are overwritten.

use std::error::Error;
use std::path::Path;

use fourfold::connect4::sized::{Book, BookError};
use fourfold::crab::{Table, TableError};

use crate::note;

/// The book at `path`.
pub fn map_book(path: &Path) -> Result<Book, BookError> {
    Ok(Book::map(path)?.set_aside_if_overwritten(note_set_aside))
}

pub(crate) fn map_crab_table(path: &Path) -> Result<Table, TableError> {
    Ok(Table::map(path)?.set_aside_if_overwritten(note_set_aside))
}

fn note_set_aside(error: impl Error) {
    note(set_aside_message(&error));
}

/// What to tell the user when `error` has made a solver set a file aside.
pub fn set_aside_message(error: &dyn Error) -> String {
    format!("{error}. Until then, answers are found without it")
}
